"""A figure is a few solids in its own space, turned to its facing and drawn far to near."""

import math
from collections.abc import Callable
from functools import partial

from periple_tools.painting.colors import Rgb, tone
from periple_tools.painting.pen import Pen

FACINGS = 8  # clockwise on screen from the east
FRAMES = 7  # standing, then six of the walk
_TILT = 0.5  # how much distance along the ground shows as height on screen

# To the figure's right, ahead of it, and up from the ground, in hundredths of a cell.
Spot = tuple[float, float, float]


class Pose:
    def __init__(self, pen: Pen, facing: int, frame: int) -> None:
        self.pen = pen
        self.turn = facing * math.tau / FACINGS
        self.east, self.south = math.cos(self.turn), math.sin(self.turn)
        cycle = (frame - 0.5) * math.tau / (FRAMES - 1)
        self.stride = math.sin(cycle) if frame else 0.0
        self.lift = math.cos(cycle) if frame else 0.0
        self.bob = abs(self.lift) * 3
        self._parts: list[tuple[float, Callable[[], None]]] = []

    def nearness(self, spot: Spot) -> float:
        return spot[0] * self.east + spot[1] * self.south

    def at(self, spot: Spot) -> tuple[float, float]:
        x = spot[1] * self.east - spot[0] * self.south
        return round(x, 2), round(self.nearness(spot) * _TILT - spot[2], 2)

    def path(self, *spots: Spot) -> str:
        return "M " + " ".join("{} {}".format(*self.at(spot)) for spot in spots)

    def add(self, nearness: float, draw: Callable[[], None]) -> None:
        self._parts.append((nearness, draw))

    def ball(self, spot: Spot, radius: float, color: Rgb, bias: float = 0) -> None:
        """A shaded sphere. `bias` brings it forward in the order of drawing."""
        self.limb([spot, spot], radius * 2, color, bias)

    def dot(self, spot: Spot, radius: float, color: Rgb, bias: float = 0) -> None:
        self.add(self.nearness(spot) + bias, partial(self.pen.disc, *self.at(spot), radius, color))

    def limb(self, spots: list[Spot], width: float, color: Rgb, bias: float = 0) -> None:
        path = self.path(*spots)

        def draw() -> None:
            self.pen.line(path, tone(color, -0.22), width)
            with self.pen.moved(-width * 0.05, -width * 0.08):
                self.pen.line(path, color, width * 0.78)

        self.add(sum(map(self.nearness, spots)) / len(spots) + bias, draw)

    def sheet(self, spots: list[Spot], color: Rgb, bias: float = 0) -> None:
        """A flat piece, which keeps some thickness when it is seen edge on."""
        path = self.path(*spots) + " Z"

        def draw() -> None:
            self.pen.fill(path, color)
            self.pen.line(path, color, 4)

        self.add(sum(map(self.nearness, spots)) / len(spots) + bias, draw)

    def draw(self) -> None:
        for _, draw in sorted(self._parts, key=lambda part: part[0]):
            draw()
