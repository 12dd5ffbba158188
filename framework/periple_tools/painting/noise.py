"""Repeatable randomness: the same numbers on every machine and in every version of numpy."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Field = NDArray[np.floating[Any]]  # float32, which numpy's types lose track of in arithmetic

PERIOD = 4  # textures repeat after this many cells


def chance(x: ArrayLike, y: ArrayLike, seed: int) -> Field:
    """A number from 0 to 1 for each pair of whole coordinates."""
    bits = np.asarray(x, np.int64) * 374761393 + np.asarray(y, np.int64) * 668265263
    bits = (bits + seed * 1442695041) & 0xFFFFFFFF
    bits = ((bits ^ (bits >> 13)) * 1274126177) & 0xFFFFFFFF
    bits = ((bits ^ (bits >> 16)) * 1103515245) & 0xFFFFFF
    return np.asarray(bits / 0x1000000, np.float32)


def ramp(value: ArrayLike, low: float, high: float) -> Field:
    """Rise smoothly from 0 at `low` to 1 at `high`, which may be the smaller."""
    t = np.clip((np.asarray(value, np.float32) - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t), np.float32)


def centres(count: int, px: int) -> Field:
    """The middles of so many pixels, in cells."""
    return ((np.arange(count) + 0.5) / px).astype(np.float32)


def swell(x: Field, y: Field, seed: int, wrap: tuple[int, int] = (1 << 30, 1 << 30)) -> Field:
    """Smooth noise from -1 to 1 with a bump about each unit, as (len(y), len(x))."""
    column, row = np.floor(x).astype(np.int64), np.floor(y).astype(np.int64)
    across, down = ramp(x - column, 0, 1), ramp(y - row, 0, 1)[:, None]
    columns = np.arange(column.min(), column.max() + 2)
    rows = np.arange(row.min(), row.max() + 2)
    knots = chance(columns % wrap[0], (rows % wrap[1])[:, None], seed) * 2 - 1
    column, row = column - columns[0], row - rows[0]
    lines = knots[:, column] * (1 - across) + knots[:, column + 1] * across
    return np.asarray(lines[row] * (1 - down) + lines[row + 1] * down, np.float32)


@lru_cache(maxsize=64)
def clouds(px: int, across: int, down: int, seed: int) -> Field:
    """Noise that repeats with the textures, with so many bumps each way."""
    axis = centres(PERIOD * px, px) / PERIOD
    return swell(axis * across + 0.37, axis * down + 0.61, seed, (across, down))


class Stones(NamedTuple):
    """A paving of irregular stones, for each pixel."""

    joint: Field  # how far the nearest joint is, in stones
    luck: Field  # from 0 to 1, the same over a stone
    slope: Field  # positive on the side that faces the light


@lru_cache(maxsize=12)
def stones(px: int, across: int, down: int, jitter: float) -> Stones:
    """Voronoi cells that repeat with the textures."""
    axis = centres(PERIOD * px, px) / PERIOD
    x, y = axis * across, axis * down
    column, row = x.astype(np.int64), y.astype(np.int64)
    knots = np.arange(across), np.arange(down)[:, None]
    seeds = [0.5 + (chance(*knots, seed) - 0.5) * jitter for seed in (1, 2)] + [chance(*knots, 3)]
    nearest, second, luck, slope = np.full((4, len(y), len(x)), 9, np.float32)
    for j in (-1, 0, 1):
        for i in (-1, 0, 1):
            sx, sy, value = (s[(row + j) % down][:, (column + i) % across] for s in seeds)
            dx, dy = sx + (i - x % 1), sy + (j - y % 1)[:, None]
            distance = dx * dx + dy * dy
            closer = distance < nearest
            second = np.minimum(second, np.maximum(distance, nearest))
            nearest = np.minimum(nearest, distance)
            np.copyto(luck, value, where=closer)
            np.copyto(slope, dx * 0.5 + dy, where=closer)
    return Stones(np.sqrt(second) - np.sqrt(nearest), luck, slope)
