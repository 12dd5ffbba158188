# The exact sweep of one box, of any size over any distance. plain/sweep.py is its twin.

# Position steps: more than any grid is wide, so a move cut to this still ends on a wall.
cdef double LONGEST_MOVE = 2.0**30 + UNIT
cdef double EXACT_PRODUCTS = 2.0**53

cdef struct Axis:
    int32_t sign
    int32_t length      # cut short by a hit
    double rate         # the uncut length, on any scale that both axes share
    int32_t to_enter    # distance at which the front meets the next line
    int32_t to_leave    # distance at which the rear leaves its cell
    ptrdiff_t step      # between cells, in the direction of the move
    ptrdiff_t rear, front

cdef struct Swept:
    int32_t x, y
    bint hit_x, hit_y


cdef inline double round_even(double value) noexcept nogil:
    """rint, without the library call that plain x86-64 would make."""
    cdef double shift = copysign(4503599627370496.0, value)
    return (value + shift) - shift if fabs(value) < 4503599627370496.0 else value


cdef inline Axis axis_of(int32_t centre, int32_t half, double move, ptrdiff_t step) noexcept nogil:
    cdef Axis axis
    cdef int32_t mirror = -<int32_t>(move < 0)
    axis.sign = mirror | 1
    axis.rate = fabs(move)
    axis.length = <int32_t>(axis.rate if axis.rate < LONGEST_MOVE else LONGEST_MOVE)
    centre *= axis.sign
    axis.to_enter = -(centre + half) & (UNIT - 1)
    axis.to_leave = UNIT - ((centre - half) & (UNIT - 1))
    axis.step = step * axis.sign
    axis.rear = step * ((centre - half) >> SHIFT ^ mirror)
    axis.front = step * ((centre + half - 1) >> SHIFT ^ mirror)
    return axis


cdef inline double lateness(double a, double a_rate, double b, double b_rate) noexcept nogil:
    """Return a number with exactly the sign of a / a_rate - b / b_rate."""
    cdef double first = a * b_rate, second = b * a_rate
    if first >= EXACT_PRODUCTS and first == second:
        return fma(a, b_rate, -first) - fma(b, a_rate, -second)
    return first - second


cdef inline void leave_cells(Axis* axis, const Axis* clock) noexcept nogil:
    """Drop the cells that `axis` has left by the time that `clock` meets its next line."""
    while lateness(axis.to_leave, axis.rate, clock.to_enter, clock.rate) <= 0:
        axis.rear += axis.step
        axis.to_leave += UNIT


cdef inline bint blocked_ahead(const uint8_t* cells, const Axis* axis, const Axis* side) noexcept nogil:
    cdef const uint8_t* line = cells + axis.front + axis.step
    cdef ptrdiff_t at = side.rear
    cdef uint8_t blocked = line[at] | line[side.front]
    if side.front != at + side.step * (side.front != at):
        while at != side.front:
            blocked |= line[at]
            at += side.step
    return blocked


cdef inline void enter(Axis* axis) noexcept nogil:
    axis.front += axis.step
    axis.to_enter += UNIT


cdef inline bint slide_along(const uint8_t* cells, Axis* axis, Axis* stopped) noexcept nogil:
    """Stop one axis at its next line and finish the other. Return whether that one hits too."""
    stopped.length = stopped.to_enter
    while stopped.to_leave <= stopped.length:
        stopped.rear += stopped.step
        stopped.to_leave += UNIT
    while axis.to_enter < axis.length:
        if blocked_ahead(cells, axis, stopped):
            axis.length = axis.to_enter
            return True
        enter(axis)
    return False


cdef Swept sweep_box(
    const Tables* tables, int32_t x, int32_t y, int32_t half, double dx, double dy
) noexcept nogil:
    """Move a box that overlaps nothing by whole position steps."""
    cdef const uint8_t* cells = tables.cells
    cdef Axis across = axis_of(x, half, dx, 1), down = axis_of(y, half, dy, tables.stride)
    cdef bint hit_x = False, hit_y = False
    cdef double order
    # The larger movement goes on at a corner, and at 45° the box keeps to its right. Letting that
    # axis win ties is enough: the other then meets the corner cell.
    cdef bint y_wins = (down.rate > across.rate) | (dx == dy)
    while (across.to_enter < across.length) | (down.to_enter < down.length):
        order = lateness(across.to_enter, across.rate, down.to_enter, down.rate)
        if down.to_enter >= down.length or (order < 0) | ((order == 0) & (not y_wins)):
            leave_cells(&down, &across)
            if blocked_ahead(cells, &across, &down):
                hit_x, hit_y = True, slide_along(cells, &down, &across)
                break
            enter(&across)
        else:
            leave_cells(&across, &down)
            if blocked_ahead(cells, &down, &across):
                hit_x, hit_y = slide_along(cells, &across, &down), True
                break
            enter(&down)
    return Swept(x + across.sign * across.length, y + down.sign * down.length, hit_x, hit_y)
