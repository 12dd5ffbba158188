"""Chooses the ground under decor and marks that were typed among the ground's rows."""

import numpy as np
from numpy.typing import NDArray


def spread_ground(ground: NDArray[np.uint16], spreads: NDArray[np.bool_]) -> NDArray[np.uint16]:
    """Fill cells that hold 0 from the nearest ground whose palette index `spreads`.

    Each takes the commonest such ground among its four neighbours, ring by ring.
    """
    stride = ground.shape[1] + 2
    sources = np.pad(ground * spreads[ground], 1).ravel()
    waiting = np.pad(ground == 0, 1).ravel()
    sides = np.array([-1, 1, stride, -stride])
    ring = np.flatnonzero(waiting)
    ring = ring[np.logical_or.reduce([sources[ring + side] != 0 for side in sides])]
    while ring.size:
        around = sources[ring[:, None] + sides]
        votes = (around[:, :, None] == around[:, None, :]).sum(axis=2, dtype=np.uint8) * (
            around != 0
        )
        sources[ring] = around[np.arange(ring.size), votes.argmax(axis=1)]
        waiting[ring] = False
        beyond = (ring[:, None] + sides).ravel()
        ring = np.unique(beyond[waiting[beyond]])
    return np.where(ground == 0, sources.reshape(-1, stride)[1:-1, 1:-1], ground)
