"""What stands above the ground: cliffs, walls, house fronts, roofs, bridges and stairs."""

import numpy as np

from periple_tools.painting.colors import tone
from periple_tools.painting.noise import Field, centres, ramp
from periple_tools.painting.pen import Picture
from periple_tools.painting.style import Style
from periple_tools.painting.terrain.ground import around_corner, raggedness
from periple_tools.painting.terrain.swatch import cut, light, picture_of, stain
from periple_tools.painting.terrain.textures import texture

# Heights and widths in cells.
_WALL_HEIGHT = 0.75
_CLIFF_HEIGHT = 1.2
_HEDGE_HEIGHT = 0.45
_EAVES = 0.14
ROOF_SPAN = 6  # a roof is flat further than this from its edges


def _weights(at: Field, count: int) -> Field:
    """How much each of `count` cells, centred on 0, 1, 2..., counts at each place."""
    tent = np.clip(1 - np.abs(at[:, None] - np.arange(count)), 0, 1)
    return np.asarray((tent + ramp(tent, 0, 1)) / 2, np.float32)


def mound_tile(
    px: int, style: Style, own: tuple[bool, ...], raised: tuple[bool, ...], column: int, row: int
) -> Picture:
    """A piece of cliff or hedge around a cell's top left corner.

    `own` says which of the four cells there it covers. `raised` is two columns of five rows, from
    the row above those cells.
    """
    t, edge = centres(px, px), 1.2 / px
    across = _weights(t, 2).T
    solid = np.array(raised, np.float32).reshape(5, 2) @ across
    height = _CLIFF_HEIGHT if style.pattern == "crags" else _HEDGE_HEIGHT

    def level(drop: float) -> Field:
        top = row * px - px // 2 + round(drop * px)
        ragged = cut(raggedness(px), column * px - px // 2, top, px, px)
        return _weights(t + 1 + drop, 5) @ solid + ragged * 1.3

    here = level(0)
    summit = np.minimum(np.minimum(level(height), level(height / 2)), here + 0.2)
    summit = np.maximum(summit, np.minimum(1 - level(-0.3), level(0.3)))
    pixels = around_corner(texture(style, px, front=True), px, column, row)
    light(pixels, -0.1 - ramp(level(0.3), 0.8, 0.2) * 0.22 - ramp(summit, 0.3, 0.5) * 0.2)
    top = around_corner(texture(style, px), px, column, row)
    light(top, ramp(np.minimum(summit, here - 0.05), 0.68, 0.55) * 0.2)
    stain(pixels, ramp(np.minimum(summit, here - 0.07), 0.5 - edge, 0.5 + edge), top)
    light(pixels, ramp(here, 0.54, 0.49) * -0.3)
    mine = _weights(t, 2) @ np.array(own, np.float32).reshape(2, 2) @ across
    share = mine / (_weights(t + 1, 5) @ solid + 1e-4) + around_corner(
        raggedness(px), px, column, row
    )
    opacity = ramp(here, 0.47 - edge, 0.47 + edge) * ramp(share, 0.4, 0.46)
    return picture_of(pixels, opacity, -px // 2, -px // 2)


def wall_tile(px: int, style: Style, joined: tuple[bool, ...], column: int, row: int) -> Picture:
    """One cell of wall. `joined` says which of the 3 × 3 cells around it stand up too."""
    cells, t = np.array(joined, np.float32).reshape(3, 3), centres(px, px)

    def solid(dx: float, dy: float) -> Field:
        rows, columns = (np.clip(t + shift + 1, 0, 2.5).astype(int) for shift in (dy, dx))
        return np.asarray(cells[rows][:, columns])

    def summit(dx: float, dy: float) -> Field:
        return solid(dx, dy) * solid(dx, dy + _WALL_HEIGHT)

    def rim(width: float) -> Field:
        inner = [summit(dx, dy) for dx in (-width, width) for dy in (-width, width)]
        return np.asarray(1 - np.min(inner, axis=0), np.float32)

    line = max(0.03, 1 / px)
    pixels = cut(texture(style, px, front=True), column * px, row * px, px, px)
    light(
        pixels,
        (-0.06 if style.pattern == "timber" else -0.17)
        - summit(0, -0.08) * 0.2
        - ramp(t, 0.6, 1)[:, None] * 0.14,
    )
    light(pixels, (1 - solid(-line, line) * solid(line, line)) * -0.4)
    top = cut(texture(style, px), column * px, row * px, px, px)
    if style.pattern == "battlements":
        tooth = np.abs(t * 2 % 1 - 0.5) > 0.2
        merlons = (1 - summit(0, -0.24) * summit(0, 0.24)) * tooth
        merlons = np.maximum(merlons, (1 - summit(-0.2, 0) * summit(0.2, 0)) * tooth[:, None])
        light(top, merlons * 0.5 - rim(0.2) * 0.14 - 0.1)
    else:
        # A darker core keeps a thick wall from passing for a floor.
        core = 1 - rim(0.2) if style.pattern in ("bricks", "blocks") else 0
        light(top, rim(0.11) * 0.16 - core * 0.2)
    light(top, rim(line) * -0.42)
    stain(pixels, summit(0, 0), top)
    return picture_of(pixels)


def house_front(px: int, style: Style, ends: tuple[bool, ...], column: int, row: int) -> Picture:
    """A wall under a roof, seen full height. `ends` are its left, right, top and bottom."""
    x = centres(px, px)[None, :]
    y = x.T
    pixels = cut(texture(style, px, front=True), column * px, row * px, px, px)
    sides = np.maximum(ends[0] * ramp(x, 0.05, 0.02), ends[1] * ramp(x, 0.95, 0.98))
    under_eaves, foot = ends[2] * ramp(y, 0.42, 0.12), ends[3] * ramp(y, 0.94, 0.99)
    light(pixels, -np.maximum(sides, foot) * 0.4 - under_eaves * 0.36)
    return picture_of(pixels)


def roof_tile(px: int, style: Style, runs: tuple[int, ...], column: int, row: int) -> Picture:
    """One cell of a hipped roof. `runs` counts the roof cells left, right, above and below."""
    eaves = round(_EAVES * px)
    left, right, top, bottom = (0 if run else eaves for run in runs)
    width, height = px + left + right, px + top + bottom
    x = centres(width, px)[None, :] - left / px
    y = centres(height, px)[:, None] - top / px
    west, east, north, south = np.broadcast_arrays(
        runs[0] + x + _EAVES,
        runs[1] + 1 - x + _EAVES,
        runs[2] + y + _EAVES,
        runs[3] + 1 - y + _EAVES,
    )
    # Seen from the front, the far slope and the hips look shorter than the near slope.
    flat = np.full_like(west, ROOF_SPAN)
    rises = np.stack([south, north * 2.1, west * 1.9, east * 1.9, flat])
    facet = rises.argmin(axis=0)
    lowest, next_lowest = np.sort(rises, axis=0)[:2]
    surface = texture(style, px)
    at = column * px - left, row * px - top, width, height
    pixels = cut(surface, *at)
    stain(pixels, facet == 1, cut(surface[:, ::-1], *at))
    stain(pixels, facet == 2, cut(surface[:, ::-1].transpose(0, 2, 1), *at))
    stain(pixels, facet == 3, cut(surface.transpose(0, 2, 1), *at))
    slopes = np.array([-0.07, 0.12, 0.17, -0.3, 0.0], np.float32)
    light(pixels, slopes[facet] + np.minimum(lowest, 2.5) * 0.04)
    crease = next_lowest - lowest
    light(pixels, ramp(crease, 0.36, 0.16) * -0.22)
    stain(pixels, ramp(crease, 0.19, 0.13), tone(style.color, 0.24))
    border = np.minimum(np.minimum(west, east), np.minimum(north, south))
    stain(pixels, ramp(south, 0.1, 0.08), tone(style.color, -0.36))
    light(pixels, ramp(border, 0.045, 0.02) * -0.5)
    return picture_of(pixels, 1, -left, -top)


def deck_tile(
    px: int, style: Style, sideways: bool, edges: tuple[bool, ...], column: int, row: int
) -> Picture:
    """One cell of bridge or stairs. `edges` are its two sides, which get rails, then its ends."""
    if sideways:
        column, row = row, column
    sides = edges[:2]
    # The ends rest on the bank.
    before, after = (round(_EAVES * px) * (end and style.pattern == "planks") for end in edges[2:])
    length = px + before + after
    pixels = cut(texture(style, px), column * px, row * px - before, px, length)
    x, y = centres(px, px)[None, :], centres(length, px)[:, None] - before / px
    light(pixels, ramp(np.abs(y - 0.5), 0.5 + _EAVES - 0.05, 0.5 + _EAVES) * -0.4)
    inward = np.minimum(x if sides[0] else x * 0 + 1, 1 - x if sides[1] else 1)
    light(pixels, ramp(inward, 0.26, 0.12) * -0.3)
    rail = style.accent or tone(style.color, -0.16 if style.pattern == "planks" else 0.05)
    stain(pixels, ramp(inward, 0.15, 0.13), rail)
    light(pixels, ramp(np.abs(inward - 0.08), 0.04, 0.01) * 0.2 - ramp(inward, 0.04, 0.01) * 0.45)
    if style.pattern == "planks":
        post = np.maximum(np.abs(inward - 0.1), np.abs(y - 0.5))
        stain(pixels, ramp(post, 0.125, 0.105), tone(rail, -0.45))
        stain(pixels, ramp(post, 0.085, 0.065), tone(rail, 0.28))
    if sideways:
        return picture_of(pixels.transpose(0, 2, 1), left=-before)
    return picture_of(pixels, top=-before)
