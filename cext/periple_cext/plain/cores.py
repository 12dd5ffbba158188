"""What Grid and Bodies build on when the extension is missing. `_native.pyi` is the contract."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import arguments, units
from ..units import BLOCK, FIELDS, UNIT
from .free_place import nearest_free
from .paths import find_path
from .rays import cast
from .steering import narrow, steer
from .sweep import sweep
from .walls import Walls

KERNELS = ("python",)
_BOX_FIELDS = [units.X, units.Y, units.HALF]


def _position_units(cells: float) -> int:
    return round(min(max(cells, units.MIN_COORDINATE), units.MAX_COORDINATE) * UNIT)


def _move_units(cells: float) -> int:
    # A float this large is whole already, and scaling it could overflow.
    return int(cells) * UNIT if abs(cells) > 2.0**53 else round(cells * UNIT)


class GridCore:
    def __init__(self, cells: NDArray[np.uint8]) -> None:
        self._cells = cells
        self._walls = Walls(cells)
        self._surfaces = np.zeros((self._walls.height, self._walls.width), np.uint8)
        self._factors: NDArray[np.float32] = np.ones((1, 3), np.float32)

    def sweep(
        self, x: float, y: float, dx: float, dy: float, half: float = 0.3
    ) -> tuple[float, float, bool, bool]:
        """Move a box centred on (x, y) by (dx, dy). Return x, y, hit_x and hit_y."""
        if not all(map(math.isfinite, (x, y, dx, dy, half))):
            raise ValueError("x, y, dx, dy and half must be finite, not NaN or infinite")
        x, y, dx, dy, half = map(float, (x, y, dx, dy, half))
        if half <= 0:
            raise ValueError("half must be greater than zero")
        size = max(round(min(half, units.MAX_HALF) * UNIT), 1)
        start = _position_units(x), _position_units(y)
        free = nearest_free(self._walls, *start, size, dx, dy)
        if free is None:
            return start[0] / UNIT, start[1] / UNIT, True, True
        end_x, end_y, hit_x, hit_y = sweep(
            self._walls, *free, _move_units(dx), _move_units(dy), size
        )
        if free == start:
            # Rounding the start and the move apart must not turn a flush end into a hit.
            hit_x = hit_x and _position_units(x + dx) != end_x
            hit_y = hit_y and _position_units(y + dy) != end_y
        return end_x / UNIT, end_y / UNIT, hit_x, hit_y

    def _set(self, column: int, row: int, blocked: bool) -> None:
        self._cells[row + 1, column + 1] = blocked

    def _set_surfaces(self, surfaces: NDArray[np.uint8], factors: NDArray[np.float32]) -> None:
        self._surfaces[:] = surfaces
        self._factors = factors

    def _set_surface(self, column: int, row: int, index: int) -> None:
        self._surfaces[row, column] = index

    def _rays(
        self,
        origins: NDArray[np.float64],
        directions: NDArray[np.float64],
        reaches: NDArray[np.float64],
    ) -> NDArray[np.float64]:
        if not directions.any(axis=1).all():
            raise ValueError("directions must not be zero")
        rays = np.column_stack((origins, directions, reaches)).tolist()
        return np.array([cast(self._walls, *ray) for ray in rays], np.float64)

    def _path(
        self, column: int, row: int, goal_column: int, goal_row: int
    ) -> NDArray[np.int64] | None:
        cells = find_path(self._walls, (column, row), (goal_column, goal_row))
        return None if cells is None else np.array(cells, np.int64)


class BodiesCore:
    def __init__(self, grid: GridCore) -> None:
        self._ground = grid
        self._threads, self._kernel = 1, 0
        self._adopt(np.zeros((0, FIELDS, BLOCK), np.int32), 0)

    def __len__(self) -> int:
        return self._count

    def step(self, intents: ArrayLike, dt: float) -> None:
        """Advance every body by `dt` seconds, steered by (n, 2) `intents`."""
        if not (math.isfinite(dt) and dt >= 0):
            raise ValueError("dt must be finite and not negative")
        wishes = arguments.pairs("intents", intents, self._count)
        block, lane = self._slots()
        fields = self._storage[block, :, lane].T.copy()
        floats = fields.view(np.float32)
        stuck = self._settle(fields)
        grid = self._ground
        columns, rows = np.where(stuck, 0, fields[units.X : units.Y + 1] // UNIT)
        with np.errstate(all="ignore"):
            seconds = np.float32(min(float(dt), units.MAX_DT))
            steer(floats, narrow(wishes).T, grid._factors[grid._surfaces[rows, columns]].T, seconds)
            velocities = floats[units.VX : units.VY + 1]
            velocities[:, stuck] = 0
            moves = (velocities * (seconds * UNIT)).T.tolist()
        for index in np.flatnonzero(~stuck):
            x, y, half = fields[_BOX_FIELDS, index].tolist()
            dx, dy = moves[index]
            x, y, hit_x, hit_y = sweep(grid._walls, x, y, round(dx), round(dy), half)
            fields[: units.Y + 1, index] = x, y
            velocities[[hit_x, hit_y], index] = 0
        self._storage[block, :, lane] = fields.T

    def _settle(self, fields: NDArray[np.int32]) -> NDArray[np.bool_]:
        """Free the bodies that overlap a wall. Return which of them fit nowhere."""
        stuck = np.zeros(self._count, np.bool_)
        facings = fields[units.FACING_X : units.FACING_Y + 1].view(np.float32).T.tolist()
        for index, (x, y, half) in enumerate(fields[_BOX_FIELDS].T.tolist()):
            free = nearest_free(self._ground._walls, x, y, half, *facings[index])
            if free is None:
                stuck[index] = True
            else:
                fields[: units.Y + 1, index] = free
        return stuck

    def _slots(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        return np.divmod(np.arange(self._count), BLOCK)

    def _adopt(self, blocks: NDArray[np.int32], count: int) -> None:
        self._storage, self._count = blocks, count

    def _begin_edit(self) -> None:
        """Nothing to note: this back end looks for overlaps at every step."""

    def _pairs(self, field: int) -> NDArray[np.float64]:
        block, lane = self._slots()
        raw = np.ascontiguousarray(self._storage[block, field : field + 2, lane])
        values = raw / UNIT if field == units.X else raw.view(np.float32).astype(np.float64)
        values.flags.writeable = False
        return values
