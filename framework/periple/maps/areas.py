"""The connected open areas of a grid."""

import numpy as np
from numpy.typing import NDArray


def label_areas(free: NDArray[np.bool_]) -> NDArray[np.int32]:
    """Give each area of free cells its own number above 0, and blocked cells 0.

    Cells join by their sides only, since two walls that meet at a corner close that gap.
    """
    begins = free.copy()
    begins[:, 1:] &= ~free[:, :-1]
    runs = np.cumsum(begins, dtype=np.int32).reshape(free.shape)
    runs *= free
    # Two runs that touch are joined once, where the later of them begins.
    touching = free[1:] & free[:-1] & (begins[1:] | begins[:-1])
    upper, lower = runs[:-1][touching], runs[1:][touching]
    root = np.arange(int(begins.sum()) + 1, dtype=np.int32)
    while upper.size:
        np.minimum.at(root, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(shorter := root[root], root):
            root = shorter
        upper, lower = root[upper], root[lower]
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    return root[runs]


def middle_of_largest_area(free: NDArray[np.bool_]) -> tuple[int, int] | None:
    """The column and row of the cell nearest the centre of the largest area, if any is free."""
    if not free.any():
        return None
    labels = label_areas(free)
    largest = np.bincount(labels.ravel())[1:].argmax() + 1
    rows, columns = np.nonzero(labels == largest)
    # Whole numbers, so that every machine picks the same cell.
    middle_row, middle_column = int(rows.sum()) // rows.size, int(columns.sum()) // rows.size
    nearest = ((rows - middle_row) ** 2 + (columns - middle_column) ** 2).argmin()
    return int(columns[nearest]), int(rows[nearest])
