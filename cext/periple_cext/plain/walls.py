"""Cell look-ups for the plain-Python algorithms."""

import numpy as np
from numpy.typing import NDArray


class Walls:
    """Reads a grid that has a blocking rim, at columns -1 to width and rows -1 to height."""

    def __init__(self, cells: NDArray[np.uint8]) -> None:
        self.height, self.width = cells.shape[0] - 2, cells.shape[1] - 2
        self._cells = cells.data

    def at(self, column: int, row: int) -> bool:
        return self._cells[row + 1, column + 1] != 0

    def any_in(self, columns: range, rows: range) -> bool:
        return any(self.at(column, row) for row in rows for column in columns)
