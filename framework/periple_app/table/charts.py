"""The forecast's charts. Each pace has a colour, and always the same place among its fellows."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture

from periple_app.kit import Measured, dp, lettering_texture, say, sp, theme
from periple_app.kit.drawing import draw_rounded
from periple_app.kit.text import line_height
from periple_app.kit.theme import Rgba
from periple_app.road.odds import percent

_COLORS = (theme.TEAL, theme.rgba("#cf7527"), theme.rgba("#6b4a8c"), theme.GOOD, theme.FAINT)
_RULE = theme.faded(theme.EDGE, 0.4)


def pace_color(number: int) -> Rgba:
    return _COLORS[number % len(_COLORS)]


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int) -> Texture:
    return lettering_texture(text, "small")


def _width(text: str) -> int:
    return int(_lettering(text, sp(100)).width)


def _write(text: str, x: float, y: float, color: Rgba = theme.FAINT, anchor: float = 0.5) -> None:
    """Add text to the open canvas. `y` is its middle, and `anchor` the part of it left of `x`."""
    texture = _lettering(text, sp(100))
    Color(*color)
    corner = round(x - texture.width * anchor), round(y - texture.height / 2)
    Rectangle(texture=texture, pos=corner, size=texture.size)


def _block(color: Rgba, x: float, y: float, width: float, height: float) -> None:
    Color(*color)
    Rectangle(pos=(round(x), round(y)), size=(max(1, round(width)), max(1, round(height))))


class Swatch(Measured):
    def __init__(self, pace: int) -> None:
        super().__init__()
        self.pace = pace

    def natural_width(self) -> float:
        return sp(14)

    def height_for(self, width: float) -> float:
        return sp(14)

    def arrange(self) -> None:
        self.canvas.clear()
        with self.canvas:
            draw_rounded(pace_color(self.pace), self.x, self.y, self.width, self.height, dp(3))


class Bars(Measured):
    """A bar for each pace with its figure, and perhaps a mark across them all."""

    grow = 1

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count
        self.parts: Sequence[float] = ()
        self.figures: Sequence[str] = ()
        self.mark: float | None = None

    def show(
        self, parts: Sequence[float], figures: Sequence[str], mark: float | None = None
    ) -> None:
        """`parts` and `mark` are fractions of the full length."""
        if (parts, figures, mark) != (self.parts, self.figures, self.mark):
            self.parts, self.figures, self.mark = parts, figures, mark
            self.arrange()

    def natural_width(self) -> float:
        return sp(110)

    def height_for(self, width: float) -> float:
        return sp(15) * self.count + dp(2)

    def arrange(self) -> None:
        length, thick = self.width - sp(50), dp(9)
        self.canvas.clear()
        with self.canvas:
            for number, (part, words) in enumerate(zip(self.parts, self.figures, strict=True)):
                y = round(self.top - dp(1) - sp(15) * (number + 0.5))
                draw_rounded(
                    theme.faded(theme.EDGE, 0.22), self.x, y - thick // 2, length, thick, dp(3)
                )
                if part > 0:
                    filled = max(dp(3), round(length * min(1, part)))
                    draw_rounded(pace_color(number), self.x, y - thick // 2, filled, thick, dp(3))
                _write(words, self.right, y, theme.INK if part else theme.FAINT, 1)
            if self.mark is not None:
                _block(theme.INK, self.x + length * self.mark - dp(1), self.y, dp(2), self.height)


class Arrivals(Measured):
    """The chance of arriving on each day. Where days are too many, each column gathers several."""

    def __init__(self, deadline: int | None) -> None:
        super().__init__()
        self.deadline = deadline
        self.chances: Sequence[Mapping[int, float]] = ()
        self.days = range(1, 2)

    def show(self, chances: Sequence[Mapping[int, float]], days: range) -> None:
        self.chances, self.days = chances, days
        self.arrange()

    def natural_width(self) -> float:
        return sp(200)

    def height_for(self, width: float) -> float:
        return sp(160)

    def arrange(self) -> None:
        line, days = line_height("small"), self.days
        left, floor = self.x + _width(percent(1)) + dp(4), self.y + line
        wide, tall = max(1, self.right - left), self.top - floor - line / 2
        least = max(_width(str(days[-1])) + dp(5), dp(5) * len(self.chances) + dp(4))
        step = math.ceil(len(days) / max(1, wide // least))
        starts = days[::step]
        column = wide / len(starts)
        bar = min(dp(20), (column - dp(4)) / max(1, len(self.chances)))
        self.canvas.clear()
        with self.canvas:
            if self.deadline is not None and self.deadline < days[-1]:
                x = left + column * max(0, self.deadline + 1 - days[0]) / step
                _block(theme.faded(theme.BAD, 0.08), x, floor, self.right - x, tall)
                _block(theme.BAD, x, floor, dp(1), tall)
            for level in (0, 0.5, 1):
                _block(_RULE if level else theme.EDGE, left, floor + tall * level - 1, wide, dp(1))
                if level:
                    _write(percent(level), left - dp(4), floor + tall * level, anchor=1)
            _write(say("day"), left - dp(4), self.y + line / 2, anchor=1)
            for index, start in enumerate(starts):
                middle = left + column * (index + 0.5)
                _write(str(start), middle, self.y + line / 2, theme.INK)
                for number, chances in enumerate(self.chances):
                    chance = sum(chances.get(day, 0) for day in range(start, start + step))
                    if chance > 0:
                        x = middle + bar * (number - len(self.chances) / 2)
                        _block(pace_color(number), x, floor, bar - 1, max(dp(2), tall * chance))
