"""numba: a compiled loop that sweeps along x, then y. It never tunnels, but bends the path."""

import numba
import numpy as np
from numpy.typing import NDArray

from periple_bench.crowd import HALF, Crowd, Intents
from periple_bench.landscapes import Blocked

SKIN = 1e-9


def _sweep_axis(blocked: Blocked, along: float, side: float, move: float) -> float:
    """`blocked` is indexed [side, along]."""
    low, high = int(side - HALF), int(side + HALF)
    if move > 0:
        for cell in range(int(along + HALF) + 1, int(along + HALF + move) + 1):
            if blocked[low, cell] | blocked[high, cell]:
                return cell - HALF - SKIN
    elif move < 0:
        for cell in range(int(along - HALF) - 1, int(max(along - HALF + move, 0.0)) - 1, -1):
            if blocked[low, cell] | blocked[high, cell]:
                return cell + 1 + HALF + SKIN
    return along + move


def _step(blocked: Blocked, positions: NDArray[np.float64], intents: Intents, scale: float) -> None:
    transposed = blocked.T
    for i in range(len(positions)):
        x = _compiled_axis(blocked, positions[i, 0], positions[i, 1], intents[i, 0] * scale)
        positions[i, 1] = _compiled_axis(transposed, positions[i, 1], x, intents[i, 1] * scale)
        positions[i, 0] = x


_compiled_axis = numba.njit(fastmath=True, forceinline=True, _nrt=False)(_sweep_axis)
_compiled_step = numba.njit(fastmath=True, _nrt=False)(_step)


class Engine:
    def __init__(self, crowd: Crowd) -> None:
        self._blocked, self._speed = crowd.blocked, crowd.speed
        self.positions = np.array(crowd.positions, order="C")
        self.step(crowd.schedule[0], 0.0)

    def step(self, intents: Intents, dt: float) -> None:
        _compiled_step(self._blocked, self.positions, intents, self._speed * dt)
