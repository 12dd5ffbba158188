"""Drawing paths with smooth edges, on a sheet whose unit is a hundredth of a cell."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFilter

from periple_tools.painting.colors import INK, Rgb
from periple_tools.painting.outlines import Point, trace

_OUTLINE_UNITS = 2.2


@dataclass(frozen=True)
class Picture:
    """An RGBA image, and where its top left lies from its anchor, in pixels."""

    image: Image.Image
    left: int = 0
    top: int = 0


def draw_line(
    draw: ImageDraw.ImageDraw, points: list[Point], ink: int | tuple[int, ...], width: float
) -> None:
    """Draw a line with round ends and joints."""
    draw.line(points, fill=ink, width=max(1, round(width)))
    radius = width / 2 - 0.5
    if radius >= 1:
        for x, y in points:
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill=ink)


class Pen:
    """Draws around an anchor at (0, 0), with y down.

    `reach` is how far the sheet goes to each side, upwards and downwards.
    """

    def __init__(self, cell_px: float, reach: tuple[int, int, int] = (100, 200, 70)) -> None:
        side, up, down = (math.ceil(units * cell_px / 100) for units in reach)
        self._oversample = 4 if cell_px <= 32 else 3 if cell_px <= 64 else 2
        self._scale = cell_px * self._oversample / 100
        self._anchor = (side, up)
        self._size = (2 * side * self._oversample, (up + down) * self._oversample)
        self._sheet = Image.new("RGBA", self._size)
        self._draw = ImageDraw.Draw(self._sheet)
        self._hazes: list[tuple[str, Rgb, float, float]] = []
        self._shift: Point = (0.0, 0.0)
        self._stretch: Point = (1.0, 1.0)
        self.outlined = True

    def fill(self, path: str, color: Rgb, edge: Rgb | None = None) -> None:
        """Fill each line of a path. `edge` draws a thin line around it."""
        for points in self._place(path):
            self._draw.polygon(points, fill=color)
        if edge is not None:
            self.line(path, edge, 1.8)

    def line(self, path: str, color: Rgb, width: float = 2.0) -> None:
        for points in self._place(path):
            draw_line(self._draw, points, color, width * self._scale * abs(self._stretch[1]))

    def disc(self, x: float, y: float, radius: float, color: Rgb, squash: float = 1.0) -> None:
        ((left, top), (right, bottom)) = sorted(
            self._point(x + sign * radius, y + sign * radius * squash) for sign in (-1, 1)
        )
        self._draw.ellipse((left, min(top, bottom), right, max(top, bottom)), fill=color)

    def shadow(self, x: float, y: float, across: float, down: float) -> None:
        """Cast a soft shadow on the ground, under everything else."""
        self.haze(f"E {x} {y} {across} {down}", (16, 18, 40), 0.3, 2.5)

    def haze(self, path: str, color: Rgb, opacity: float, blur: float) -> None:
        """Lay a blurred, see-through shape under everything else."""
        self._hazes.append((path, color, opacity, blur))

    @contextmanager
    def moved(self, x: float, y: float, scale: float = 1.0, mirror: bool = False) -> Iterator[None]:
        """Draw from another origin, at another size or mirrored."""
        shift, stretch = self._shift, self._stretch
        self._shift = (shift[0] + x * stretch[0], shift[1] + y * stretch[1])
        self._stretch = (stretch[0] * (-scale if mirror else scale), stretch[1] * scale)
        yield
        self._shift, self._stretch = shift, stretch

    @contextmanager
    def within(self, path: str, color: Rgb | None = None) -> Iterator[None]:
        """Keep drawing inside a shape, which is first filled if a colour is given."""
        below = self._sheet
        mask = Image.new("L", self._size)
        for points in self._place(path):
            ImageDraw.Draw(mask).polygon(points, fill=255)
        self._sheet = below.copy() if color is None else Image.new("RGBA", self._size, color)
        self._draw = ImageDraw.Draw(self._sheet)
        yield
        below.paste(self._sheet, mask=mask)
        self._sheet, self._draw = below, ImageDraw.Draw(below)

    def finish(self) -> Picture:
        """Outline the drawing, put it on its shadows and crop it."""
        drawing = self._sheet.reduce(self._oversample)
        image = Image.new("RGBA", drawing.size, (*INK, 0))
        px_per_unit = self._scale / self._oversample
        for path, color, opacity, blur in self._hazes:
            mask = Image.new("L", drawing.size)
            for points in self._place(path):
                shrunk = [(x / self._oversample, y / self._oversample) for x, y in points]
                ImageDraw.Draw(mask).polygon(shrunk, fill=round(255 * opacity))
            _lay(image, color, mask.filter(ImageFilter.GaussianBlur(blur * px_per_unit)))
        if self.outlined:
            spread = drawing.getchannel("A").filter(
                ImageFilter.BoxBlur(_OUTLINE_UNITS * px_per_unit)
            )
            _lay(image, INK, spread.point([min(165, level * 2) for level in range(256)]))
        image.alpha_composite(drawing)
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        image = image.crop((left - 1, top - 1, right + 1, bottom + 1))
        return Picture(image, left - 1 - self._anchor[0], top - 1 - self._anchor[1])

    def _point(self, x: float, y: float) -> Point:
        return (
            (self._shift[0] + x * self._stretch[0]) * self._scale
            + self._anchor[0] * self._oversample,
            (self._shift[1] + y * self._stretch[1]) * self._scale
            + self._anchor[1] * self._oversample,
        )

    def _place(self, path: str) -> list[list[Point]]:
        return [[self._point(x, y) for x, y in points] for points in trace(path)]


def _lay(image: Image.Image, color: Rgb, opacity: Image.Image) -> None:
    layer = Image.new("RGBA", image.size, color)
    layer.putalpha(opacity)
    image.alpha_composite(layer)
