"""Walking a map in real time."""

from periple.world.behaviour import Behaviour, Encounter, Figures
from periple.world.movers import Creature, MovementModifier, Mover
from periple.world.placed import Placed
from periple.world.world import World

KINDS = (Creature, MovementModifier)

__all__ = [
    "Behaviour",
    "Creature",
    "Encounter",
    "Figures",
    "MovementModifier",
    "Mover",
    "Placed",
    "World",
]
