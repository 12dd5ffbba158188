"""Counts the bodies that an engine lets through a wall."""

from collections.abc import Callable

import numpy as np

from periple_bench.crowd import DT, Crowd, Mover
from periple_bench.landscapes import closed_rooms

SPEEDS = (4, 60, 240, 6000)
BODIES, STEPS, PITCH = 100, 90, 6


def tunnelled(make: Callable[[Crowd], Mover], speed: float) -> int:
    """Shut bodies in small rooms. Count those whose centre ever gets past a wall's far face."""
    crowd = Crowd(closed_rooms(8 * PITCH + 1, PITCH), BODIES, speed, hold=15)
    room_centres = crowd.positions // PITCH * PITCH + (PITCH + 1) / 2
    mover, escaped = make(crowd), np.zeros(BODIES, np.bool_)
    for intents in crowd.schedule[:STEPS]:
        mover.step(intents, DT)
        escaped |= ~(np.abs(mover.positions - room_centres) <= (PITCH + 1) / 2).all(axis=1)
    return int(escaped.sum())
