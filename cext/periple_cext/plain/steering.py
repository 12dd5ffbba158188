"""Turns intents into velocities and facings.

Each line is one float32 operation, in the order of native/steer.h. A change of order changes bits.
"""

import numpy as np
from numpy.typing import NDArray

from .. import units

Floats = NDArray[np.float32]


def narrow(intents: NDArray[np.float64]) -> Floats:
    """Return float32 intents, shortening any whose square would overflow."""
    largest = np.abs(intents).max(axis=1, keepdims=True)
    return (intents / np.where(largest > units.MAX_INTENT, largest, 1.0)).astype(np.float32)


def steer(fields: Floats, intents: Floats, factors: Floats, dt: np.float32) -> None:
    """Update (FIELDS, n) `fields` from (2, n) `intents` and (3, n) surface `factors`."""
    velocity = fields[units.VX : units.VY + 1]
    facing = fields[units.FACING_X : units.FACING_Y + 1]
    squared = intents[0] * intents[0] + intents[1] * intents[1]
    moving = squared >= units.MIN_INTENT_SQUARED
    direction = intents / np.sqrt(squared)
    facing[:] = np.where(moving, direction, facing)
    wanted = np.where(moving, np.where(squared > 1, direction, intents), 0)
    target = wanted * (fields[units.SPEED] * factors[0])
    rate = np.where(
        moving, fields[units.ACCELERATION] * factors[1], fields[units.FRICTION] * factors[2]
    )
    change = rate * dt
    gap = target - velocity
    distance = np.sqrt(gap[0] * gap[0] + gap[1] * gap[1])
    steered = np.where(distance > change, velocity + gap * (change / distance), target)
    velocity[:] = np.where(np.abs(steered) >= units.MIN_SPEED, steered, 0)
