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
    # Row by row, since numpy would widen every label of a large map to 8 bytes at once.
    sizes = np.zeros(int(labels.max()) + 1, dtype=np.int64)
    for row in labels:
        np.add.at(sizes, row, 1)
    inside = labels == sizes[1:].argmax() + 1
    rows, columns = np.arange(free.shape[0]), np.arange(free.shape[1])
    count = int(sizes[1:].max())
    # Whole numbers, so that every machine picks the same cell.
    middle_row = int(rows @ inside.sum(axis=1)) // count
    middle_column = int(columns @ inside.sum(axis=0)) // count
    across = ((columns - middle_column) ** 2).astype(np.int32)
    distances = np.add.outer(((rows - middle_row) ** 2).astype(np.int32), across)
    distances[~inside] = np.iinfo(np.int32).max
    row, column = divmod(int(distances.argmin()), free.shape[1])
    return column, row
