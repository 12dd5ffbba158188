"""Box2D v3 through pyb2d3's batch interface, with its speed cap raised."""

from typing import Any

import numpy as np
import pyb2d3 as b2d
from numpy.typing import NDArray

from periple_bench.crowd import HALF, Crowd, Intents
from periple_bench.landscapes import Blocked, wall_rectangles

SUB_STEPS = 4


def _frictionless(group: int = 0) -> Any:
    return b2d.shape_def(
        material=b2d.surface_material(friction=0),
        filter=b2d.make_filter(group_index=group),
        enable_contact_events=False,
        enable_sensor_events=False,
    )


def walled_world(blocked: Blocked) -> Any:
    world = b2d.World(gravity=(0, 0), maximum_linear_speed=1e5)
    ground, shape = world.create_static_body(), _frictionless()
    for left, top, width, height in wall_rectangles(blocked):
        centre = (left + width / 2, top + height / 2)
        ground.create_shape(shape, b2d.box(hx=width / 2, hy=height / 2, center=centre))
    return world


class Engine:
    def __init__(self, crowd: Crowd) -> None:
        self._speed = crowd.speed
        self._world, self._bodies = walled_world(crowd.blocked), b2d.Bodies()
        shape, box = _frictionless(group=-1), b2d.box(hx=HALF, hy=HALF)
        for x, y in crowd.positions.tolist():
            body = self._world.create_dynamic_body(position=(x, y), fixed_rotation=True)
            body.create_shape(shape, box)
            self._bodies.append(body)

    @property
    def positions(self) -> NDArray[np.float32]:
        return np.asarray(self._bodies.get_positions())

    def step(self, intents: Intents, dt: float) -> None:
        self._bodies.set_linear_velocities(intents * self._speed)
        self._world.step(dt, SUB_STEPS)
