"""Casts one ray, cell by cell."""

import math

from .walls import Walls


def cast(walls: Walls, x: float, y: float, dx: float, dy: float, reach: float) -> float:
    if not (0 <= x <= walls.width and 0 <= y <= walls.height):
        return 0.0
    # A power of two keeps the squares in range and the direction exact.
    largest = max(abs(dx), abs(dy))
    scale = 2.0**-600 if largest > 2.0**200 else 2.0**600 if largest < 2.0**-200 else 1.0
    dx, dy = dx * scale, dy * scale
    if dy == 0:
        return _along_axis(walls, x, y, dx, reach, vertical=False)
    if dx == 0:
        return _along_axis(walls, y, x, dy, reach, vertical=True)

    column, step_x, line_x = _first_cell(x, dx)
    row, step_y, line_y = _first_cell(y, dy)
    if walls.at(column, row):
        return 0.0
    length = math.sqrt(dx * dx + dy * dy)
    while True:
        gap_x, gap_y = abs(line_x - x), abs(line_y - y)
        time_x, time_y = gap_x * abs(dy), gap_y * abs(dx)
        distance = gap_x * length / abs(dx) if time_x <= time_y else gap_y * length / abs(dy)
        if distance >= reach:
            return reach
        if time_x == time_y and walls.at(column + step_x, row) and walls.at(column, row + step_y):
            return distance
        if time_x <= time_y:
            column, line_x = column + step_x, line_x + step_x
        if time_y <= time_x:
            row, line_y = row + step_y, line_y + step_y
        if walls.at(column, row):
            return distance


def _first_cell(start: float, direction: float) -> tuple[int, int, int]:
    """Return the cell that the ray is first inside, its step, and the next line it meets."""
    if direction > 0:
        return math.floor(start), 1, math.floor(start) + 1
    return math.ceil(start) - 1, -1, math.ceil(start) - 1


def _along_axis(
    walls: Walls, start: float, side: float, direction: float, reach: float, *, vertical: bool
) -> float:
    """A ray on a cell line has a lane on each side. It stops where both have just blocked."""
    cell, step, line = _first_cell(start, direction)
    lanes = (math.ceil(side) - 1, math.floor(side))
    distance, before = 0.0, [False, False]
    while distance < reach:
        now = [walls.at(lane, cell) if vertical else walls.at(cell, lane) for lane in lanes]
        if (now[0] or before[0]) and (now[1] or before[1]):
            return distance
        distance, before = abs(line - start), now
        cell, line = cell + step, line + step
    return reach
