"""numpy: move along x, then y, in sub-steps shorter than a cell."""

import math

import numpy as np

from periple_bench.crowd import HALF, Crowd, Intents

SKIN = 1e-9


class Engine:
    def __init__(self, crowd: Crowd) -> None:
        self._cells, self._speed = crowd.blocked.ravel(), crowd.speed
        self._strides = (1, crowd.blocked.shape[1])
        self._axes = crowd.positions.T.copy()
        self.positions = self._axes.T

    def step(self, intents: Intents, dt: float) -> None:
        parts = math.floor(self._speed * dt) + 1
        moves = np.array(intents.T, np.float64, order="C") * (self._speed * dt / parts)
        reaches = np.copysign(HALF, moves)
        for _ in range(parts):
            for axis in (0, 1):
                along, side, reach = self._axes[axis], self._axes[1 - axis], reaches[axis]
                along += moves[axis]
                cell = (along + reach).astype(np.intp)
                line, stride = cell * self._strides[axis], self._strides[1 - axis]
                hit = self._cells.take(line + (side - HALF).astype(np.intp) * stride)
                hit |= self._cells.take(line + (side + HALF).astype(np.intp) * stride)
                stopped = np.flatnonzero(hit)
                along[stopped] = cell[stopped] + 0.5 - reach[stopped] * ((0.5 + HALF + SKIN) / HALF)
