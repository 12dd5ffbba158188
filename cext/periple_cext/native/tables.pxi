# Builds and updates the tables that are derived from the cells. layout.h describes them.

cdef inline bint blocks_at(const Tables* tables, int column, int row) noexcept nogil:
    return tables.cells[row * tables.stride + column]


cdef inline uint8_t neighbours_of(const uint8_t* cell, ptrdiff_t stride) noexcept nogil:
    return (
        cell[-stride - 1] | cell[-stride] << 1 | cell[1 - stride] << 2
        | cell[-1] << 3 | cell[1] << 4
        | cell[stride - 1] << 5 | cell[stride] << 6 | cell[stride + 1] << 7
    )


cdef int require_around(Tables* tables) except -1:
    cdef ptrdiff_t row, column, width = tables.width, stride = tables.stride
    cdef const uint8_t* cells
    cdef uint16_t* around
    if tables.around:
        return 0
    tables.around = <uint16_t*>calloc(width * tables.height, sizeof(uint16_t))
    if not tables.around:
        raise MemoryError()
    for row in range(tables.height):
        cells, around = tables.cells + row * stride, tables.around + row * width
        for column in range(width):
            around[column] = neighbours_of(cells + column, stride)
    return 0


cdef int require_lines(Tables* tables) except -1:
    cdef int row, column
    cdef ptrdiff_t size
    if tables.lines:
        return 0
    tables.row_bytes = (tables.width + 2 * LINE_MARGIN + 7) // 8
    tables.column_bytes = (tables.height + 2 * LINE_MARGIN + 7) // 8
    tables.rows_offset = tables.row_bytes
    tables.columns_offset = (tables.height + 2) * tables.row_bytes + tables.column_bytes
    size = tables.columns_offset + (tables.width + 1) * tables.column_bytes
    tables.lines = <uint8_t*>malloc(size)
    if not tables.lines:
        raise MemoryError()
    memset(tables.lines, 0xFF, size)
    for row in range(0, tables.height, 8):
        for column in range(0, tables.width, 8):
            if row + 8 <= tables.height and column + 8 <= tables.width:
                pack_square(tables, column, row)
            else:
                pack_edge(tables, column, row)
    return 0


cdef inline uint8_t* row_line(const Tables* tables, int row) noexcept nogil:
    return tables.lines + tables.rows_offset + row * tables.row_bytes + LINE_MARGIN // 8


cdef inline uint8_t* column_line(const Tables* tables, int column) noexcept nogil:
    return tables.lines + tables.columns_offset + column * tables.column_bytes + LINE_MARGIN // 8


cdef inline void pack_square(Tables* tables, int column, int row) noexcept nogil:
    """Write 8×8 cells into both kinds of line."""
    cdef uint64_t cells, transposed = 0
    cdef int i
    for i in range(8):
        cells = read_word(tables.cells + (row + i) * tables.stride + column)
        # The product gathers the low bit of each byte into the top byte.
        row_line(tables, row + i)[column >> 3] = <uint8_t>(cells * 0x0102040810204080ULL >> 56)
        transposed |= cells << i
    for i in range(8):
        column_line(tables, column + i)[row >> 3] = <uint8_t>(transposed >> 8 * i)


cdef void pack_edge(Tables* tables, int left, int top) noexcept nogil:
    cdef int column, row
    for row in range(top, min(top + 8, tables.height)):
        for column in range(left, min(left + 8, tables.width)):
            pack_cell(tables, column, row)


cdef inline void pack_cell(Tables* tables, int column, int row) noexcept nogil:
    cdef int blocked = blocks_at(tables, column, row)
    cdef uint8_t* byte = row_line(tables, row) + (column >> 3)
    byte[0] = byte[0] & ~(1 << (column & 7)) | blocked << (column & 7)
    byte = column_line(tables, column) + (row >> 3)
    byte[0] = byte[0] & ~(1 << (row & 7)) | blocked << (row & 7)


cdef void set_cell(Tables* tables, int column, int row, bint blocked) noexcept nogil:
    cdef int near_column, near_row
    cdef uint16_t* entry
    tables.cells[row * tables.stride + column] = blocked
    if tables.lines:
        pack_cell(tables, column, row)
    if tables.around:
        for near_row in range(max(row - 1, 0), min(row + 2, tables.height)):
            for near_column in range(max(column - 1, 0), min(column + 2, tables.width)):
                entry = tables.around + near_row * tables.width + near_column
                entry[0] = entry[0] & 0xFF00 | neighbours_of(
                    tables.cells + near_row * tables.stride + near_column, tables.stride
                )
