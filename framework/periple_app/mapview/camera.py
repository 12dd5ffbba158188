"""Which part of the map is on screen."""

import math

_CATCH_UP = 9.0  # each second, the distance to the target shrinks by e to this power


class Camera:
    """Looks at (x, y) in cells, and never past the map's edge unless the map is the smaller."""

    def __init__(self) -> None:
        self.target = (0.0, 0.0)
        self.map_size = (1, 1)
        self._at: tuple[float, float] | None = None

    def jump(self) -> None:
        """Be on the target at once."""
        self._at = None

    def advance(self, seconds: float) -> None:
        (x, y), (to_x, to_y) = self._at or self.target, self.target
        left = math.exp(-_CATCH_UP * seconds)
        self._at = to_x + (x - to_x) * left, to_y + (y - to_y) * left

    def centre(self, across: float, down: float) -> tuple[float, float]:
        """The middle of a view of so many cells."""
        x, y = self._at or self.target
        return _kept_in(x, across, self.map_size[0]), _kept_in(y, down, self.map_size[1])


def _kept_in(at: float, seen: float, length: int) -> float:
    return length / 2 if seen >= length else min(max(at, seen / 2), length - seen / 2)
