"""A square of texture that repeats, and the strokes that patterns are made of."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from periple_tools.painting.colors import SHADE, SUNLIGHT, Rgb
from periple_tools.painting.noise import PERIOD, Field, centres, chance, clouds, ramp
from periple_tools.painting.outlines import trace
from periple_tools.painting.pen import Picture
from periple_tools.painting.style import Style


def stain(pixels: Field, share: ArrayLike, color: Rgb | Field) -> None:
    """Move (3, h, w) pixels towards a colour, or towards other pixels, in place."""
    target = np.array(color, np.float32)[:, None, None] if isinstance(color, tuple) else color
    pixels += (target - pixels) * np.asarray(share, np.float32)


def light(pixels: Field, amount: ArrayLike) -> None:
    """Lighten where the amount is positive and darken where it is negative, in place."""
    stain(pixels, np.clip(amount, 0, 1), SUNLIGHT)
    stain(pixels, np.clip(np.negative(amount), 0, 1), SHADE)


def picture_of(pixels: Field, opacity: ArrayLike = 1.0, left: int = 0, top: int = 0) -> Picture:
    rgba: NDArray[np.uint8] = np.empty((*pixels.shape[1:], 4), np.uint8)
    rgba[..., :3] = np.clip(pixels + 0.5, 0, 255).transpose(1, 2, 0)
    rgba[..., 3] = np.clip(opacity, 0, 1) * 255 + 0.5
    return Picture(Image.fromarray(rgba), left, top)


def cut(texture: Field, left: int, top: int, width: int, height: int) -> Field:
    """Copy a part of a texture that repeats."""
    rows = texture.take(np.arange(top, top + height), axis=-2, mode="wrap")
    return rows.take(np.arange(left, left + width), axis=-1, mode="wrap")


class Swatch:
    """`pixels` is (3, side, side); `x` and `y` are each pixel's place in cells."""

    def __init__(self, style: Style, px: int) -> None:
        self.px, self.color, self.accent = px, style.color, style.accent
        self.x = centres(PERIOD * px, px)[None, :]
        self.y = self.x.T
        self.pixels: Field = np.empty((3, PERIOD * px, PERIOD * px), np.float32)
        self.stain_all(style.color)

    def stain_all(self, color: Rgb) -> None:
        self.pixels[:] = np.array(color)[:, None, None]

    def stain(self, share: ArrayLike, color: Rgb) -> None:
        stain(self.pixels, share, color)

    def light(self, amount: ArrayLike) -> None:
        light(self.pixels, amount)

    def noise(self, across: int, down: int = 0, seed: int = 0) -> Field:
        return clouds(self.px, across, down or across, seed)

    def near(self, distance: ArrayLike, width: float) -> Field:
        """1 within `width` cells, fading over about a pixel."""
        return ramp(distance, width + 0.6 / self.px, width - 0.6 / self.px)

    def marks(self, path: str, per_side: int, seed: int, width: float = 0, drop: int = 0) -> Field:
        """Strew a shape (in hundredths of a cell), as lines if it has a width."""
        mask = _strewn(self.px, path, per_side, seed, width)
        return np.roll(mask, max(1, drop * self.px // 100), axis=0) if drop else mask

    def courses(self, across: int, down: int, joint: float, upright: bool = False) -> None:
        """Lay staggered blocks, so many to a period, each with its own tone and a lit edge."""
        x, y = (self.y, self.x) if upright else (self.x, self.y)
        v = y * down / PERIOD
        row = np.floor(v)
        u = x * across / PERIOD + row * 0.5 + chance(row, 0, 4) * 0.25
        inside_x, inside_y = (u % 1) * PERIOD / across, (v % 1) * PERIOD / down
        edge = np.minimum(
            np.minimum(inside_x, PERIOD / across - inside_x),
            np.minimum(inside_y, PERIOD / down - inside_y),
        )
        self.light(
            (chance(np.floor(u) % across, row, 5) - 0.5) * 0.17
            + self.near(inside_y, 0.045) * 0.13
            - self.near(edge, 0.013) * joint
        )


@lru_cache(maxsize=48)
def _strewn(px: int, path: str, per_side: int, seed: int, width: float) -> Field:
    side = PERIOD * px * 2
    mask = Image.new("L", (side, side))
    draw = ImageDraw.Draw(mask)
    grid = np.arange(per_side), np.arange(per_side)[:, None]
    xs = (grid[0] + chance(*grid, seed)) * side / per_side
    ys = (grid[1] + chance(*grid, seed + 50)) * side / per_side
    sizes = (0.7 + 0.6 * chance(*grid, seed + 100)) * px / 50
    for x, y, size in zip(*(values.ravel().tolist() for values in (xs, ys, sizes)), strict=True):
        for left in _with_wrap(x, side, px):
            for top in _with_wrap(y, side, px):
                for line in trace(path):
                    points = [(left + a * size, top + b * size) for a, b in line]
                    if width:
                        draw.line(points, fill=255, width=max(1, round(width * px / 50)))
                    else:
                        draw.polygon(points, fill=255)
    return np.asarray(mask.reduce(2), np.float32) / np.float32(255)


def _with_wrap(at: float, side: int, margin: int) -> tuple[float, ...]:
    if at < margin:
        return at, at + side
    return (at, at - side) if at > side - margin else (at,)
