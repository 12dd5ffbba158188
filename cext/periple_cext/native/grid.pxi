# What Grid builds on. grid.py has checked the arguments of each private method.

cdef double MIN_COORDINATE = units.MIN_COORDINATE, MAX_COORDINATE = units.MAX_COORDINATE
cdef double MAX_HALF = units.MAX_HALF
cdef double HUGE_MOVE = 2.0**200

cdef enum:
    REMEMBERED_CHANGES = 64


cdef inline int32_t position_units(double cells) noexcept nogil:
    return <int32_t>round_even(min(max(cells, MIN_COORDINATE), MAX_COORDINATE) * UNIT)


cdef inline Swept sweep_cells(
    const Tables* tables, int32_t x, int32_t y, int32_t half, double dx, double dy
) noexcept nogil:
    """Sweep by a move in cells, which may be too long to multiply."""
    cdef double largest = max(fabs(dx), fabs(dy))
    if largest > HUGE_MOVE:
        # A power of two keeps the direction of two long moves. Beside a long move, the length of
        # a short one matters and the direction does not: no grid is wide enough to show it.
        if min(fabs(dx), fabs(dy)) > largest / 2.0**100:
            dx, dy = ldexp(dx, 150 - ilogb(largest)), ldexp(dy, 150 - ilogb(largest))
        elif fabs(dx) == largest:
            dx, dy = copysign(HUGE_MOVE, dx), copysign(min(fabs(dy), 2.0**100), dy)
        else:
            dx, dy = copysign(min(fabs(dx), 2.0**100), dx), copysign(HUGE_MOVE, dy)
    return sweep_box(tables, x, y, half, round_even(dx * UNIT), round_even(dy * UNIT))


cdef class GridCore:
    cdef Tables tables
    cdef cnp.ndarray cells
    # Bodies use the latest changes to check only those among them that a new wall could overlap.
    cdef uint64_t revision
    cdef Cell changes[REMEMBERED_CHANGES]

    def __init__(self, cnp.ndarray cells not None):
        if self.cells is not None:
            raise TypeError("a Grid cannot be initialised twice")
        self.cells = cells
        self.tables.height = <int32_t>cnp.PyArray_DIM(cells, 0) - 2
        self.tables.width = <int32_t>cnp.PyArray_DIM(cells, 1) - 2
        self.tables.stride = self.tables.width + 2
        self.tables.cells = <uint8_t*>cnp.PyArray_DATA(cells) + self.tables.stride + 1

    def __dealloc__(self):
        free(self.tables.around)
        free(self.tables.lines)

    def sweep(self, double x, double y, double dx, double dy, double half=0.3):
        """Move a box centred on (x, y) by (dx, dy). Return x, y, hit_x and hit_y."""
        cdef int32_t start_x, start_y, size
        cdef bint displaced
        cdef Swept end
        if not (isfinite(x) and isfinite(y) and isfinite(dx) and isfinite(dy) and isfinite(half)):
            raise ValueError("x, y, dx, dy and half must be finite, not NaN or infinite")
        if half <= 0:
            raise ValueError("half must be greater than zero")
        size = max(<int32_t>round_even(min(half, MAX_HALF) * UNIT), 1)
        start_x, start_y = position_units(x), position_units(y)
        displaced = overlaps(&self.tables, start_x, start_y, size)
        if displaced and not move_to_free_place(&self.tables, &start_x, &start_y, size, dx, dy):
            return <double>start_x / UNIT, <double>start_y / UNIT, True, True
        end = sweep_cells(&self.tables, start_x, start_y, size, dx, dy)
        if not displaced:
            # Rounding the start and the move apart must not turn a flush end into a hit.
            end.hit_x = end.hit_x and position_units(x + dx) != end.x
            end.hit_y = end.hit_y and position_units(y + dy) != end.y
        return <double>end.x / UNIT, <double>end.y / UNIT, end.hit_x, end.hit_y

    def _set(self, int column, int row, bint blocked):
        if blocks_at(&self.tables, column, row) != blocked:
            set_cell(&self.tables, column, row, blocked)
            self.changes[self.revision % REMEMBERED_CHANGES] = Cell(column, row)
            self.revision += 1

    def _set_surfaces(self, cnp.ndarray surfaces not None, cnp.ndarray factors not None):
        cdef const uint8_t* indexes = <uint8_t*>cnp.PyArray_DATA(surfaces)
        cdef const float* rows = <float*>cnp.PyArray_DATA(factors)
        cdef Py_ssize_t i, count = cnp.PyArray_DIM(factors, 0)
        require_around(&self.tables)
        cdef uint16_t* around = self.tables.around
        for i in range(self.tables.width * self.tables.height):
            around[i] = around[i] & 0xFF | indexes[i] << 8
        for i in range(count):
            self.tables.speed_factor[i] = rows[3 * i]
            self.tables.acceleration_factor[i] = rows[3 * i + 1]
            self.tables.friction_factor[i] = rows[3 * i + 2]
        self.tables.surface_count = <int32_t>count

    def _set_surface(self, int column, int row, int index):
        require_around(&self.tables)
        cdef uint16_t* entry = self.tables.around + row * self.tables.width + column
        entry[0] = entry[0] & 0xFF | index << 8

    def _rays(self, cnp.ndarray origins, cnp.ndarray directions, cnp.ndarray reaches):
        cdef cnp.npy_intp i, count = cnp.PyArray_DIM(origins, 0)
        cdef cnp.ndarray result = cnp.PyArray_EMPTY(1, &count, cnp.NPY_FLOAT64, 0)
        cdef const double* start = <double*>cnp.PyArray_DATA(origins)
        cdef const double* heading = <double*>cnp.PyArray_DATA(directions)
        cdef const double* reach = <double*>cnp.PyArray_DATA(reaches)
        cdef double* distances = <double*>cnp.PyArray_DATA(result)
        cdef bint aimless = False
        with nogil:
            for i in range(count):
                aimless |= (heading[2 * i] == 0) & (heading[2 * i + 1] == 0)
            for i from 0 <= i < count by RAY_BATCH:
                cast_rays(
                    &self.tables, start + 2 * i, heading + 2 * i, reach + i, distances + i,
                    <int>min(count - i, <cnp.npy_intp>RAY_BATCH),
                )
        if aimless:
            raise ValueError("directions must not be zero")
        return result

    def _path(self, int column, int row, int goal_column, int goal_row):
        return find_path(&self.tables, Cell(column, row), Cell(goal_column, goal_row))
