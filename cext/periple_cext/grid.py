"""The grid of blocking cells."""

import operator
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import arguments
from .backend import GridCore
from .units import MAX_FACTOR, MAX_SIDE, MAX_SURFACES

Cell = Sequence[int] | NDArray[np.integer]


class Grid(GridCore):
    """Square cells that block or do not. Everything outside them blocks.

    `blocked` is a 2-D array, [row, column], in which non-zero blocks. It is copied.

    >>> grid = Grid([[0, 0, 1], [0, 0, 0]])
    >>> grid.sweep(0.5, 0.5, 9.0, 0.0, half=0.25)
    (1.75, 0.5, True, False)
    """

    def __init__(self, blocked: ArrayLike) -> None:
        source = arguments.real_array("blocked", blocked)
        if source.ndim != 2:
            raise ValueError(f"blocked must be 2-D, [row, column], not shape {source.shape}")
        height, width = source.shape
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise ValueError(f"a grid has 1 to {MAX_SIDE} cells a side, not {width}×{height}")
        if source.dtype.kind == "f" and not np.isfinite(source).all():
            raise ValueError("blocked must be finite, not NaN or infinite")
        # A blocking rim stands for the outside, so that no inner loop checks bounds.
        cells = np.ones((height + 2, width + 2), np.uint8)
        inside = cells[1:-1, 1:-1].view(np.bool_)
        np.not_equal(source, 0, out=inside)
        super().__init__(cells)
        # Through a read-only buffer, so that the flag cannot be turned back.
        frozen = np.frombuffer(cells.data.toreadonly(), np.bool_).reshape(cells.shape)
        self._blocked: NDArray[np.bool_] = frozen[1:-1, 1:-1]
        self._surface_count = 1

    def __repr__(self) -> str:
        return f"<Grid {self.width}×{self.height}>"

    @property
    def width(self) -> int:
        return int(self._blocked.shape[1])

    @property
    def height(self) -> int:
        return int(self._blocked.shape[0])

    @property
    def blocked(self) -> NDArray[np.bool_]:
        """A read-only (height, width) view, which follows `set`."""
        return self._blocked.view()

    def set(self, column: int, row: int, blocked: bool | int) -> None:
        """Make one cell block or not. A body that it overlaps is freed at its next step."""
        self._set(*self._inside(column, row), bool(blocked))

    def set_surfaces(self, surfaces: ArrayLike, factors: ArrayLike) -> None:
        """Give each cell a surface, which acts on the bodies whose centre is in it.

        `surfaces` is (height, width) integers that index `factors`. That is (k, 3), with k up
        to 256: multipliers of speed, acceleration and friction. Both are copied.
        """
        table = arguments.finite("factors", factors)
        if table.ndim != 2 or table.shape[1] != 3 or not 0 < len(table) <= MAX_SURFACES:
            raise ValueError(
                f"factors must have shape (k, 3), k from 1 to {MAX_SURFACES}, not {table.shape}"
            )
        if (table < 0).any():
            raise ValueError("factors must not be negative")
        indexes = arguments.real_array("surfaces", surfaces)
        if indexes.dtype.kind == "f":
            raise TypeError(f"surfaces must hold integers, not {indexes.dtype}")
        if indexes.shape != self._blocked.shape:
            raise ValueError(f"surfaces must have shape {self._blocked.shape}, not {indexes.shape}")
        if int(indexes.min()) < 0 or int(indexes.max()) >= len(table):
            raise ValueError(f"surfaces must be from 0 to {len(table) - 1}, the rows of factors")
        self._set_surfaces(
            np.ascontiguousarray(indexes, np.uint8),
            np.minimum(table + 0.0, MAX_FACTOR).astype(np.float32),
        )
        self._surface_count = len(table)

    def set_surface(self, column: int, row: int, index: int) -> None:
        """Give one cell another of the surfaces that `set_surfaces` declared."""
        surface = arguments.index_below("surface", index, self._surface_count)
        self._set_surface(*self._inside(column, row), surface)

    def rays(
        self, origins: ArrayLike, directions: ArrayLike, reach: ArrayLike
    ) -> NDArray[np.float64]:
        """Return (n,) distances in cells to the first blocking cell, or `reach` if that is less.

        `origins` and `directions` are (n, 2); a direction has any length but zero. `reach` is
        one number, or one a ray.

        >>> Grid([[0, 0, 1]]).rays([(0.5, 0.5)], [(1, 0)], 10).tolist()
        [1.5]
        """
        starts = arguments.pairs("origins", origins)
        headings = arguments.pairs("directions", directions, len(starts))
        return self._rays(starts, headings, arguments.amounts("reach", reach, len(starts)))

    def path(self, start: Cell, goal: Cell) -> NDArray[np.int64] | None:
        """Return a shortest 8-way path that cuts no corner, or None if there is none.

        The ends are (column, row). The path is (n, 2): every cell, both ends included.

        >>> Grid([[0, 1], [0, 0]]).path((0, 0), (1, 1)).tolist()
        [[0, 0], [0, 1], [1, 1]]
        """
        column, row = map(operator.index, start)
        goal_column, goal_row = map(operator.index, goal)
        height, width = self._blocked.shape
        if not (0 <= column < width and 0 <= row < height):
            return None
        if not (0 <= goal_column < width and 0 <= goal_row < height):
            return None
        return self._path(column, row, goal_column, goal_row)

    def _inside(self, column: int, row: int) -> tuple[int, int]:
        return (
            arguments.index_below("column", column, self.width),
            arguments.index_below("row", row, self.height),
        )
