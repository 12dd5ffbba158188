"""A die that tumbles, then shows its face."""

import math
from functools import lru_cache

from kivy.clock import Clock
from kivy.graphics import Color, Line, Mesh, Rectangle
from kivy.graphics.texture import Texture

from periple_app.kit import Measured, dp, lettering_texture, sp, theme

TUMBLE_SECONDS = 0.55
_CORNERS = {4: 3, 6: 4, 8: 4, 10: 5, 12: 5}


@lru_cache(maxsize=128)
def _numeral(face: int, px: int) -> Texture:
    """`px` only keeps the sizes of text apart in the cache."""
    return lettering_texture(str(face), "title")


class Die(Measured):
    """`passed` colours it, for a test. `size` is in dp."""

    def __init__(
        self, sides: int, face: int, passed: bool | None, size: float = 30, tumble: bool = False
    ) -> None:
        super().__init__()
        self.sides, self.face, self.passed, self.side = sides, face, passed, size
        self._left = TUMBLE_SECONDS if tumble else 0.0
        if tumble:
            Clock.schedule_interval(self._tumble, 0)

    def natural_width(self) -> float:
        return sp(self.side)

    def height_for(self, width: float) -> float:
        return sp(self.side)

    def _tumble(self, seconds: float) -> bool:
        self._left = max(0, self._left - seconds)
        self.arrange()
        return self._left > 0

    def arrange(self) -> None:
        corners, reach = _CORNERS.get(self.sides, 6), sp(self.side) / 2
        turn = math.pi / (4 if self.sides == 6 else 2) + 24 * self._left**2
        x, y = self.center
        rim = [
            (x + reach * math.cos(angle), y + reach * math.sin(angle))
            for angle in (turn + math.tau * i / corners for i in range(corners))
        ]
        settled = {True: theme.GOOD, False: theme.BAD, None: theme.TEAL}[self.passed]
        face = 1 + int(self._left * 14) * 7 % self.sides if self._left else self.face
        numeral = _numeral(face, sp(25))
        high = reach * (1.3 if face < 100 else 0.9)
        wide = high * numeral.width / numeral.height
        self.canvas.clear()
        with self.canvas:
            Color(*(theme.FAINT if self._left else settled))
            vertices = [value for point in rim for value in (*point, 0, 0)]
            Mesh(vertices=vertices, indices=list(range(corners)), mode="triangle_fan")
            Line(points=[value for point in rim for value in point], close=True, width=dp(1.3))
            if corners == 6:
                Color(1, 1, 1, 0.2)
                Line(points=[value for point in rim[::2] for value in point], close=True)
            Color(*theme.CREAM)
            Rectangle(texture=numeral, pos=(x - wide / 2, y - high / 2), size=(wide, high))
