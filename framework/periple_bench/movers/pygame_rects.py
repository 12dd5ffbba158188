"""pygame-ce: an FRect a body, moved along x, then y, against the walls near its cell."""

import os

import numpy as np
from numpy.typing import NDArray

from periple_bench.crowd import HALF, Crowd, Intents
from periple_bench.landscapes import wall_rectangles

# Its greeting would go to standard output, among the JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from pygame import FRect

SKIN = 1e-4


class Engine:
    def __init__(self, crowd: Crowd) -> None:
        self._speed = crowd.speed
        corners = (crowd.positions - HALF).tolist()
        self._boxes = [FRect(left, top, 2 * HALF, 2 * HALF) for left, top in corners]
        self._intents: Intents | None = None
        self._moves: list[tuple[FRect, list[float]]] = []
        # By the cell of a box's top left corner: the walls that it could overlap.
        self._near: list[list[list[FRect]]] = [
            [[] for _ in range(crowd.blocked.shape[1])] for _ in range(crowd.blocked.shape[0])
        ]
        for left, top, width, height in wall_rectangles(crowd.blocked):
            wall = FRect(left, top, width, height)
            for row in self._near[max(top - 1, 0) : top + height]:
                for walls in row[max(left - 1, 0) : left + width]:
                    walls.append(wall)

    @property
    def positions(self) -> NDArray[np.float64]:
        return np.array([box.center for box in self._boxes])

    def step(self, intents: Intents, dt: float) -> None:
        if intents is not self._intents:
            moves = (intents * (self._speed * dt)).tolist()
            self._intents, self._moves = intents, list(zip(self._boxes, moves, strict=True))
        near = self._near
        for box, (dx, dy) in self._moves:
            try:
                if dx:
                    box.x += dx
                    walls = near[int(box.y)][int(box.x)]
                    if (hit := box.collidelist(walls)) >= 0:
                        if dx > 0:
                            box.right = walls[hit].left - SKIN
                        else:
                            box.left = walls[hit].right
                if dy:
                    box.y += dy
                    walls = near[int(box.y)][int(box.x)]
                    if (hit := box.collidelist(walls)) >= 0:
                        if dy > 0:
                            box.bottom = walls[hit].top - SKIN
                        else:
                            box.top = walls[hit].bottom
            except IndexError:
                continue  # It has tunnelled off the map.
