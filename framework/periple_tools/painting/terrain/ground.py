"""Ground tiles. Each spans the centres of four cells, so that it holds their whole boundary.

Corners are given as top left, top right, bottom left, bottom right. `column` and `row` are the
bottom right cell's, within the textures' period.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from periple_tools.painting.colors import SHADE, Rgb, mix, tone
from periple_tools.painting.noise import Field, centres, clouds, ramp
from periple_tools.painting.pen import Pen, Picture
from periple_tools.painting.style import Style
from periple_tools.painting.terrain.relief import Relief, rank_of, relief_of
from periple_tools.painting.terrain.swatch import cut, light, picture_of, stain
from periple_tools.painting.terrain.textures import texture

_EARTH: Rgb = (104, 74, 52)
_FOAM: Rgb = (255, 253, 240)
_BANK_CELLS = 0.13
_BRINK_CELLS = 0.31  # under 1 / π, or the shift would fold over itself


def _spread(corners: Sequence[bool], across: Field, down: Field) -> Field:
    a, b, c, d = (float(corner) for corner in corners)
    top, bottom = a + (b - a) * across, c + (d - c) * across
    return np.asarray(top + (bottom - top) * down[:, None])


@lru_cache(maxsize=512)
def _share(px: int, corners: tuple[bool, ...], drop: float = 0.0) -> Field:
    """How much of each pixel belongs to the corners that are set, shifted down by `drop`."""
    t = centres(px, px)
    # The shift fades at the tile's edges, where the next tile must agree with this one.
    lowered = t - drop * np.sin(t * np.pi)
    return _spread(corners, (t + ramp(t, 0, 1)) / 2, (lowered + ramp(lowered, 0, 1)) / 2)


@lru_cache(maxsize=8)
def raggedness(px: int) -> Field:
    return clouds(px, 7, 7, 11) * 0.1 + clouds(px, 17, 17, 12) * 0.055


def around_corner(source: Field, px: int, column: int, row: int) -> Field:
    return cut(source, column * px - px // 2, row * px - px // 2, px, px)


def ground_tile(px: int, corners: tuple[Style, ...], column: int, row: int) -> Picture:
    lowest, *others = sorted(dict.fromkeys(corners), key=rank_of)
    pixels = around_corner(texture(lowest, px), px, column, row)
    for style in others:
        surface = around_corner(texture(style, px), px, column, row)
        if relief_of(style) == Relief.FLOOR:
            _lay_floor(pixels, surface, style, corners, px)
        else:
            _spread_over(pixels, surface, style, corners, (px, column, row))
    return picture_of(pixels, 1, -px // 2, -px // 2)


def _lay_floor(
    pixels: Field, surface: Field, style: Style, corners: tuple[Style, ...], px: int
) -> None:
    own, t = [corner == style for corner in corners], centres(px, px)
    sharp, soft = (t > 0.5).astype(np.float32), ramp(t, 0.38, 0.62)
    inside, near = _spread(own, sharp, sharp), _spread(own, soft, soft)
    if style.pattern == "weave":
        stain(surface, ramp(near, 0.99, 0.9), style.accent or tone(style.color, 0.4))
    if style.image is None:
        light(surface, ramp(near, 0.8, 0.6) * -0.2)
    light(pixels, near * -0.3)
    stain(pixels, inside, surface)


def _spread_over(
    pixels: Field,
    surface: Field,
    style: Style,
    corners: tuple[Style, ...],
    place: tuple[int, int, int],
) -> None:
    px, rank = place[0], rank_of(style)
    natural = tuple(relief_of(corner) < Relief.FLOOR for corner in corners)
    # What lies higher still counts as this one, so that nothing lower shows between the two.
    covered = tuple(n and rank_of(c) >= rank for n, c in zip(natural, corners, strict=True))
    wet = tuple(relief_of(corner) == Relief.LIQUID for corner in corners)
    whole = _share(px, natural) + np.float32(1e-4)
    ragged = around_corner(raggedness(px), *place)
    level = _share(px, covered) / whole + ragged
    if relief_of(style) == Relief.LIQUID:
        stain(pixels, ramp(level, 0.2, 0.8), surface)
        return
    own = ramp(_share(px, tuple(corner == style for corner in corners)), 0, 0.2)
    lowered = _share(px, covered, _BANK_CELLS) / (_share(px, natural, _BANK_CELLS) + 1e-4) + ragged
    edge = 1.2 / px
    if any(wet):
        shore = own * ramp(_share(px, wet) / whole, 0.1, 0.3)
        reach = np.maximum(level, lowered)
        stain(
            pixels, shore * (ramp(reach, 0.15, 0.5) * 0.2 + ramp(reach, 0.39, 0.44) * 0.55), _FOAM
        )
        stain(pixels, shore * ramp(lowered, 0.5 - edge, 0.5 + edge), _bank(style))
    if style.pattern != "depths" and any(corner.pattern == "depths" for corner in corners):
        brink = own * ramp(_share(px, tuple(c.pattern == "depths" for c in corners)), 0.02, 0.12)
        fall = _share(px, covered, _BRINK_CELLS) / (_share(px, natural, _BRINK_CELLS) + 1e-4)
        fall = fall + ragged + around_corner(clouds(px, 36, 5, 16), *place) * 0.13
        stain(pixels, brink * ramp(fall, 0.2, 0.85), tone(_bank(style), -0.25))
        light(surface, brink * ramp(level, 0.66, 0.56) * 0.16)
    if style.pattern in ("blades", "leaves"):
        level = level + around_corner(clouds(px, 52, 26, 13), *place) * 0.075
    if style.pattern in ("blades", "leaves", "drifts"):
        light(pixels, own * ramp((level + lowered) / 2, 0.38, 0.52) * -0.15)
        light(surface, ramp(level, 0.66, 0.5) * 0.1)
    elif not any(wet):
        level = level + around_corner(clouds(px, 44, 44, 14), *place) * 0.06
    edge *= 1 if any(wet) or style.pattern in ("blades", "drifts", "cobbles") else 2.5
    stain(pixels, ramp(level, 0.5 - edge, 0.5 + edge), surface)


def _bank(style: Style) -> Rgb:
    if style.pattern in ("blades", "leaves"):
        return mix(style.color, _EARTH, 0.85)
    return tone(style.color, -0.25)


def surf(px: int, dry: tuple[bool, ...], column: int, row: int) -> Picture:
    """A line of foam a little off the shore, which comes and goes."""
    level = np.maximum(_share(px, dry), _share(px, dry, _BANK_CELLS))
    level = level + around_corner(raggedness(px), px, column, row) * np.minimum(level * 4, 1)
    broken = ramp(around_corner(clouds(px, 10, 10, 15), px, column, row), -0.6, 0.1)
    return _veil(_FOAM, ramp(np.abs(level - 0.24), 0.05, 0.01) * broken * 0.6)


def cast_shadow(px: int, raised: tuple[bool, ...]) -> Picture:
    """The shadow that walls throw down and to the right."""
    t = centres(px, px)
    thrown = _spread(raised, ramp(t, 0.6, 0.92), ramp(t, 0.55, 0.85))
    close = _spread(raised, ramp(t, 0.3, 0.7), ramp(t, 0.3, 0.7))
    return _veil(SHADE, thrown * 0.27 + close * 0.12)


def _veil(color: Rgb, opacity: Field) -> Picture:
    px = len(opacity)
    pixels = np.broadcast_to(np.array(color, np.float32)[:, None, None], (3, px, px))
    return picture_of(pixels, opacity, -px // 2, -px // 2)


def wavelet(px: int, style: Style, variant: int) -> Picture:
    """A crest or a glint, which drifts and fades on the water."""
    pen = Pen(px, (40, 20, 20))
    pen.outlined = False
    crest = style.accent or tone(style.color, 0.5 if style.pattern == "waves" else 0.68)
    if style.pattern == "waves":
        shapes = (
            "M -24 2 Q -15 2 -9 -5 Q -1 3 8 -4 Q 14 2 23 2 Q 13 6 8 1 Q -1 8 -9 0 Q -14 6 -24 2",
            "M -17 2 Q -7 2 0 -5 Q 7 2 17 2 Q 7 7 0 0 Q -7 7 -17 2",
        )
    else:
        shapes = ("E -3 -3 13 1.6 E 8 4 7 1.4", "E 0 0 9 1.6 E 15 0 2.5 1.4")
    pen.fill(shapes[variant], crest)
    return pen.finish()
