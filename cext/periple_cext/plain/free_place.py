"""Finds the nearest place where a box overlaps nothing."""

from collections.abc import Iterator

from ..units import UNIT
from .sweep import covered
from .walls import Walls

Point = tuple[int, int]


def nearest_free(
    walls: Walls, x: int, y: int, half: int, heading_x: float, heading_y: float
) -> Point | None:
    """Return the nearest free centre, or None if the box fits nowhere.

    Among equally near places, the one most against the heading wins, then the one to its right.
    """
    span = -(-2 * half // UNIT)
    if span > walls.width or span > walls.height:
        return None
    inside_x = min(max(x, half), walls.width * UNIT - half)
    inside_y = min(max(y, half), walls.height * UNIT - half)
    columns, rows = covered(inside_x, half), covered(inside_y, half)
    if not walls.any_in(columns, rows):
        return inside_x, inside_y

    sign_x, sign_y = (heading_x > 0) - (heading_x < 0), (heading_y > 0) - (heading_y < 0)
    if not (sign_x or sign_y):
        sign_y = 1
    outside = (inside_x - x) ** 2 + (inside_y - y) ** 2
    corners = range(walls.width - span + 1), range(walls.height - span + 1)
    best: tuple[int, int, int, int, int] | None = None
    for radius in range(max(walls.width, walls.height)):
        if best is not None and outside + (max(radius - 2, 0) * UNIT) ** 2 > best[0]:
            break
        for column, row in _ring(columns[0], rows[0], radius, *corners):
            for wide, tall in _free_windows(walls, column, row, span):
                to_x = min(max(x, column * UNIT + half), (column + wide) * UNIT - half)
                to_y = min(max(y, row * UNIT + half), (row + tall) * UNIT - half)
                dx, dy = to_x - x, to_y - y
                along, leftward = dx * sign_x + dy * sign_y, dx * sign_y - dy * sign_x
                place = (dx * dx + dy * dy, along, leftward, to_x, to_y)
                best = place if best is None else min(best, place)
    return None if best is None else best[3:]


def _ring(column: int, row: int, radius: int, columns: range, rows: range) -> Iterator[Point]:
    """Yield the cells `radius` away along either axis that are among `columns` and `rows`."""
    for side in (-radius, radius):
        if row + side in rows:
            nearby = columns[max(column - radius, 0) : column + radius + 1]
            yield from ((near, row + side) for near in nearby)
        if column + side in columns:
            nearby = rows[max(row - radius, 0) : row + radius + 1]
            yield from ((column + side, near) for near in nearby)


def _free_windows(walls: Walls, column: int, row: int, span: int) -> Iterator[Point]:
    """Yield the sizes of the free windows at this corner. A box covers span or span + 1 cells."""
    if not walls.at(column, row):
        for wide in (span, span + 1):
            for tall in (span, span + 1):
                if not walls.any_in(range(column, column + wide), range(row, row + tall)):
                    yield wide, tall
