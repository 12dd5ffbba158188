# Finds the nearest place where a box overlaps nothing. plain/free_place.py is its twin.

cdef struct Place:
    int64_t squared, along, leftward
    int32_t x, y

cdef struct PlaceSearch:
    int32_t x, y, half, span, sign_x, sign_y
    int wall_column, wall_row   # the last wall met: it rules out most nearby windows at once
    Place best


cdef inline bint overlaps(const Tables* tables, int32_t x, int32_t y, int32_t half) noexcept nogil:
    cdef int column, row
    cdef uint8_t blocked = 0
    if (
        x < half or x > tables.width * UNIT - half
        or y < half or y > tables.height * UNIT - half
    ):
        return True
    for row in range((y - half) >> SHIFT, ((y + half - 1) >> SHIFT) + 1):
        for column in range((x - half) >> SHIFT, ((x + half - 1) >> SHIFT) + 1):
            blocked |= blocks_at(tables, column, row)
    return blocked


cdef bint window_is_free(
    const Tables* tables, PlaceSearch* search, int left, int top, int wide, int tall
) noexcept nogil:
    cdef int column, row
    if left <= search.wall_column < left + wide and top <= search.wall_row < top + tall:
        return False
    for row in range(top + tall - 1, top - 1, -1):
        for column in range(left + wide - 1, left - 1, -1):
            if blocks_at(tables, column, row):
                search.wall_column, search.wall_row = column, row
                return False
    return True


cdef inline bint is_better(const Place* place, const Place* best) noexcept nogil:
    if place.squared != best.squared:
        return place.squared < best.squared
    if place.along != best.along:
        return place.along < best.along
    return place.leftward < best.leftward


cdef void try_corner(const Tables* tables, PlaceSearch* search, int left, int top) noexcept nogil:
    """Try each window with this top left cell. A box covers span or span + 1 cells each way."""
    cdef int wide, tall
    cdef int64_t dx, dy
    cdef Place place
    for wide in range(search.span, search.span + 2):
        for tall in range(search.span, search.span + 2):
            place.x = min(max(search.x, left * UNIT + search.half), (left + wide) * UNIT - search.half)
            place.y = min(max(search.y, top * UNIT + search.half), (top + tall) * UNIT - search.half)
            dx, dy = <int64_t>place.x - search.x, <int64_t>place.y - search.y
            place.squared = dx * dx + dy * dy
            place.along = dx * search.sign_x + dy * search.sign_y
            place.leftward = dx * search.sign_y - dy * search.sign_x
            if is_better(&place, &search.best) and window_is_free(
                tables, search, left, top, wide, tall
            ):
                search.best = place


cdef void try_corners(
    const Tables* tables, PlaceSearch* search, int left, int top, int right, int bottom
) noexcept nogil:
    cdef int column, row
    left, right = max(left, 0), min(right, tables.width - search.span)
    if left > right:
        return
    for row in range(max(top, 0), min(bottom, tables.height - search.span) + 1):
        for column in range(left, right + 1):
            if not blocks_at(tables, column, row):
                try_corner(tables, search, column, row)


cdef bint move_to_free_place(
    const Tables* tables, int32_t* x, int32_t* y, int32_t half, double heading_x, double heading_y
) noexcept nogil:
    """Return False, and leave x and y alone, if the box fits nowhere."""
    cdef PlaceSearch search
    cdef int64_t inside_x, inside_y, outside, nearest
    cdef int radius, left, top
    search.span = <int32_t>((2 * <int64_t>half + UNIT - 1) >> SHIFT)
    if search.span > tables.width or search.span > tables.height:
        return False
    search.x, search.y, search.half = x[0], y[0], half
    search.sign_x = (heading_x > 0) - (heading_x < 0)
    search.sign_y = (heading_y > 0) - (heading_y < 0)
    if not (search.sign_x or search.sign_y):
        search.sign_y = 1
    search.wall_column = search.wall_row = -1
    search.best = Place(INT64_MAX, 0, 0, x[0], y[0])

    inside_x = min(max(x[0], half), tables.width * UNIT - half)
    inside_y = min(max(y[0], half), tables.height * UNIT - half)
    outside = (inside_x - x[0]) * (inside_x - x[0]) + (inside_y - y[0]) * (inside_y - y[0])
    left, top = <int>((inside_x - half) >> SHIFT), <int>((inside_y - half) >> SHIFT)
    for radius in range(max(tables.width, tables.height)):
        nearest = max(radius - 2, 0) * UNIT
        if nearest * nearest > search.best.squared - outside:
            break
        try_corners(tables, &search, left - radius, top - radius, left + radius, top - radius)
        try_corners(tables, &search, left - radius, top + radius, left + radius, top + radius)
        try_corners(tables, &search, left - radius, top - radius, left - radius, top + radius)
        try_corners(tables, &search, left + radius, top - radius, left + radius, top + radius)
    x[0], y[0] = search.best.x, search.best.y
    return search.best.squared != INT64_MAX
