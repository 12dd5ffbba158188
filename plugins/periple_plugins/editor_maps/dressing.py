"""Reads the shapes of an outdoor collision mask as houses, hedges, woods and boulders."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from periple import MapReading

Cells = NDArray[np.uint16]
Mask = NDArray[np.bool_]

SETTLEMENTS = frozenset({"town", "village", "city", "hamlet", "ville"})
OPEN_AIR = SETTLEMENTS | {"outdoor", "outside", "overworld", "forest", "route", "garden", "park"}
_MOST_TOWN_CELLS = 256 * 256
_HOUSE_WIDTHS, _HOUSE_HEIGHTS = range(3, 13), range(3, 9)
_ROOFS = ("base:roof", "base:thatched_roof", "base:slate_roof")


def dress_outdoors(
    reading: MapReading, ground: Cells, decor: Cells, solid: Mask, settled: bool
) -> None:
    """Give a look that blocks to each solid cell. Only a settlement gets houses."""
    left = solid.copy()
    if settled and solid.size <= _MOST_TOWN_CELLS:
        for number, (rows, columns) in enumerate(_houses(solid)):
            front, middle = (rows.stop - 1, columns), slice(columns.start + 1, columns.stop - 1)
            ground[rows, columns] = reading.type_index(_ROOFS[number % len(_ROOFS)])
            ground[front] = reading.type_index("base:house_wall")
            decor[front[0], middle][::2] = reading.type_index("base:window")
            decor[front][~solid[front]] = reading.type_index("base:door_open")
            left[rows, columns] = False
    around = np.pad(left, ((2, 1), (1, 1)), mode="edge")
    west, east, north, south = (
        around[2:-1, :-2],
        around[2:-1, 2:],
        around[1:-2, 1:-1],
        around[3:, 1:-1],
    )
    lone = left & ~(west | east | north | south)
    # A tree goes only where its crown hides no open ground.
    wooded = left & west & east & north & south & around[:-3, 1:-1]
    wooded[::2, ::2] = wooded[1::2, 1::2] = False
    np.putmask(ground, left & ~lone, reading.type_index("base:hedge"))
    np.putmask(decor, lone, reading.type_index("base:boulder"))
    np.putmask(decor, wooded, reading.type_index("base:tree"))
    wooded[::3] = wooded[:, 1::3] = False
    np.putmask(decor, wooded, reading.type_index("base:pine"))


def _houses(solid: Mask) -> Iterator[tuple[slice, slice]]:
    """Blocks of the right size with open ground in front, and at most a doorway cut into them."""
    free = solid.copy()
    height, width = solid.shape
    for bottom in range(2, height - 1):
        facing_south = free[bottom - 2 : bottom + 1].all(axis=0) & ~solid[bottom + 1]
        wall = facing_south.copy()
        wall[1:-1] |= facing_south[:-2] & facing_south[2:] & ~solid[bottom, 1:-1]
        edges = np.flatnonzero(np.diff(wall, prepend=False, append=False)).tolist()
        for start, stop in zip(edges[::2], edges[1::2], strict=True):
            top = bottom
            while top > 0 and bottom - top < _HOUSE_HEIGHTS[-1] and free[top - 1, start:stop].all():
                top -= 1
            has_door = not solid[bottom, start:stop].all()
            alone = start > 0 and stop < width and not solid[top:bottom, [start - 1, stop]].any()
            if has_door:
                top = max(top, bottom - 4)
            fits = stop - start in _HOUSE_WIDTHS and bottom + 1 - top in _HOUSE_HEIGHTS
            if fits and (has_door or alone):
                free[top : bottom + 1, start:stop] = False
                yield slice(top, bottom + 1), slice(start, stop)
