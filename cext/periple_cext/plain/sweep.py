"""The exact sweep of a box, in integer position steps."""

from ..units import UNIT
from .walls import Walls


def covered(centre: int, half: int) -> range:
    """Return the cells that a box overlaps along one axis. Touching does not count."""
    return range((centre - half) // UNIT, (centre + half - 1) // UNIT + 1)


class _Axis:
    """A box's progress along one axis. Distances count from where the move began."""

    def __init__(self, centre: int, half: int, move: int) -> None:
        self.start, self.length, self.sign = centre, abs(move), -1 if move < 0 else 1
        self.hit = False
        cells = covered(centre, half)[:: self.sign]
        self.rear, self.front = cells[0], cells[-1]
        self.to_enter = -(self.sign * centre + half) % UNIT
        self.to_leave = UNIT - (self.sign * centre - half) % UNIT

    @property
    def cells(self) -> range:
        return range(self.rear, self.front + self.sign, self.sign)

    @property
    def ahead(self) -> range:
        return range(self.front + self.sign, self.front + self.sign + 1)

    @property
    def enters_more(self) -> bool:
        return not self.hit and self.to_enter < self.length

    @property
    def end(self) -> int:
        return self.start + self.sign * (self.to_enter if self.hit else self.length)

    def leave_cells(self, elapsed: int, total: int) -> None:
        """Drop the cells that are behind once elapsed/total of the move is done."""
        while self.to_leave * total <= self.length * elapsed and (
            not self.hit or self.to_leave <= self.to_enter
        ):
            self.rear += self.sign
            self.to_leave += UNIT

    def enter(self, blocked: bool) -> None:
        if blocked:
            self.hit = True
        else:
            self.front += self.sign
            self.to_enter += UNIT


def sweep(walls: Walls, x: int, y: int, dx: int, dy: int, half: int) -> tuple[int, int, bool, bool]:
    """Move a box that overlaps nothing, visiting in order each cell line that its front meets."""
    across, down = _Axis(x, half, dx), _Axis(y, half, dy)
    while across.enters_more or down.enters_more:
        new_column, new_row = across.enters_more, down.enters_more
        if new_column and new_row:
            order = across.to_enter * down.length - down.to_enter * across.length
            new_column, new_row = order <= 0, order >= 0
        first = across if new_column else down
        across.leave_cells(first.to_enter, first.length)
        down.leave_cells(first.to_enter, first.length)
        stop_x = new_column and walls.any_in(across.ahead, down.cells)
        stop_y = new_row and walls.any_in(across.cells, down.ahead)
        corner_only = new_column and new_row and not (stop_x or stop_y)
        if corner_only and walls.any_in(across.ahead, down.ahead):
            # The larger movement goes on. At 45° the box keeps to its right.
            stop_x = abs(dy) > abs(dx) or dx == dy
            stop_y = not stop_x
        if new_column:
            across.enter(stop_x)
        if new_row:
            down.enter(stop_y)
    return across.end, down.end, across.hit, down.hit
