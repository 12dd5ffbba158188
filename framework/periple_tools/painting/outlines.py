"""A small path language, in which icons and sprites are written.

`M x y` starts a line, `L x y ...` goes on straight, `Q cx cy x y ...` goes on by curves and `Z`
closes it. `O x y r` is a circle, `E x y rx ry` an ellipse and `R x y w h r` a rounded rectangle.
"""

import math
import re
from functools import lru_cache

Point = tuple[float, float]

_COMMAND = re.compile(r"([MLQZOER])([^MLQZOER]*)")
_CURVE_STEPS = 8
_CIRCLE = [(math.cos(i * math.tau / 32), math.sin(i * math.tau / 32)) for i in range(33)]


@lru_cache(maxsize=4096)
def trace(path: str) -> list[list[Point]]:
    """Turn a path into lines of points."""
    lines: list[list[Point]] = []
    for command, text in _COMMAND.findall(path):
        numbers = [float(word) for word in text.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        if command == "M":
            lines.append(points)
        elif command == "L":
            lines[-1] += points
        elif command == "Q":
            for control, end in zip(points[::2], points[1::2], strict=True):
                lines[-1] += _curve(lines[-1][-1], control, end)
        elif command == "Z":
            lines[-1].append(lines[-1][0])
        elif command == "R":
            lines.append(_rounded(*numbers))
        else:
            x, y, across, down = numbers[0], numbers[1], numbers[2], numbers[-1]
            lines.append([(x + across * c, y + down * s) for c, s in _CIRCLE])
    return lines


def _curve(start: Point, control: Point, end: Point) -> list[Point]:
    points = []
    for step in range(1, _CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t * t
        points.append(
            (a * start[0] + b * control[0] + c * end[0], a * start[1] + b * control[1] + c * end[1])
        )
    return points


def _rounded(x: float, y: float, width: float, height: float, radius: float = 0) -> list[Point]:
    left, right = x + radius, x + width - radius
    top, bottom = y + radius, y + height - radius
    centres = [(right, bottom), (left, bottom), (left, top), (right, top)]
    points = [
        (cx + radius * c, cy + radius * s)
        for quarter, (cx, cy) in enumerate(centres)
        for c, s in _CIRCLE[quarter * 8 : quarter * 8 + 9 : 2]
    ]
    return [*points, points[0]]
