# Casts one ray, cell by cell. plain/rays.py is its twin.

cdef double HUGE_DIRECTION = 2.0**200, DIRECTION_RESCALE = 2.0**600


cdef inline int first_line(double start, bint forward) noexcept nogil:
    """Return the first cell line that a ray from `start`, not negative, meets."""
    cdef int cell = <int>start
    return cell + forward - ((cell == start) & (not forward))


cdef double cast_along_axis(
    const uint8_t* cells, ptrdiff_t along, ptrdiff_t sideways,
    double start, double side, bint forward, double reach,
) noexcept nogil:
    """A ray on a cell line has a lane on each side. It stops where both have just blocked."""
    cdef int line = first_line(start, forward), step = 2 * forward - 1, now, before = 0
    cdef ptrdiff_t low = first_line(side, False) * sideways, high = <int>side * sideways
    cdef ptrdiff_t at = (line - forward) * along
    cdef double distance = 0
    while distance < reach:
        now = cells[at + low] | cells[at + high] << 1
        if now | before == 3:
            return distance
        distance, before = fabs(line - start), now
        line += step
        at += step * along
    return reach


cdef inline double cast_ray(
    const Tables* tables, double x, double y, double dx, double dy, double reach
) noexcept nogil:
    cdef const uint8_t* cell
    cdef double largest = max(fabs(dx), fabs(dy))
    cdef double length, gap_x, gap_y, time_x, time_y, distance, limit
    cdef int line_x, line_y, step_x, step_y, across, down
    cdef ptrdiff_t next_row
    if not (0 <= x <= tables.width and 0 <= y <= tables.height):
        return 0
    # A power of two keeps the squares in range and the direction exact.
    if largest > HUGE_DIRECTION:
        dx, dy = dx / DIRECTION_RESCALE, dy / DIRECTION_RESCALE
    elif largest * HUGE_DIRECTION < 1:
        dx, dy = dx * DIRECTION_RESCALE, dy * DIRECTION_RESCALE
    if dy == 0:
        return cast_along_axis(tables.cells, 1, tables.stride, x, y, dx > 0, reach)
    if dx == 0:
        return cast_along_axis(tables.cells, tables.stride, 1, y, x, dy > 0, reach)

    line_x, line_y = first_line(x, dx > 0), first_line(y, dy > 0)
    step_x, step_y = 2 * (dx > 0) - 1, 2 * (dy > 0) - 1
    next_row = step_y * tables.stride
    cell = tables.cells + (line_y - (dy > 0)) * tables.stride + line_x - (dx > 0)
    if cell[0]:
        return 0
    dx, dy = fabs(dx), fabs(dy)
    length = sqrt(dx * dx + dy * dy)
    # Each turn crosses a line, and √2 lines a cell is the most. Counting turns keeps the division
    # out of the loop: a ray that stops beyond its reach is cut afterwards.
    limit = reach * 1.5 + 3
    while True:
        gap_x, gap_y = fabs(line_x - x), fabs(line_y - y)
        time_x, time_y = gap_x * dy, gap_y * dx
        across, down = not time_x > time_y, not time_y > time_x
        if across & down and cell[step_x] and cell[next_row]:
            break
        line_x += step_x & -across
        line_y += step_y & -down
        cell += (step_x & -across) + (next_row & -down)
        limit -= 1
        if cell[0] or limit < 0:
            break
    distance = (gap_x if across else gap_y) * length / (dx if across else dy)
    return distance if distance < reach else reach
