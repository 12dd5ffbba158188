"""arcade: a PhysicsEngineSimple a body, against spatially hashed walls. No window is opened."""

import arcade
import numpy as np
from numpy.typing import NDArray

from periple_bench.crowd import HALF, Crowd, Intents
from periple_bench.landscapes import wall_rectangles

PIXELS = 40
"""A cell's side. arcade searches for contacts in whole pixels."""


class Engine:
    def __init__(self, crowd: Crowd) -> None:
        self._speed = crowd.speed
        walls = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=PIXELS, lazy=True)
        for left, top, width, height in wall_rectangles(crowd.blocked):
            centre = ((left + width / 2) * PIXELS, (top + height / 2) * PIXELS)
            walls.append(arcade.SpriteSolidColor(width * PIXELS, height * PIXELS, *centre))
        side = round(2 * HALF * PIXELS)
        centres = (crowd.positions * PIXELS).tolist()
        self._sprites = [arcade.SpriteSolidColor(side, side, x, y) for x, y in centres]
        self._engines = [arcade.PhysicsEngineSimple(sprite, walls) for sprite in self._sprites]

    @property
    def positions(self) -> NDArray[np.float64]:
        return np.array([sprite.position for sprite in self._sprites], np.float64) / PIXELS

    def step(self, intents: Intents, dt: float) -> None:
        moves = (intents * (self._speed * dt * PIXELS)).tolist()
        for sprite, engine, move in zip(self._sprites, self._engines, moves, strict=True):
            sprite.change_x, sprite.change_y = move
            engine.update()
