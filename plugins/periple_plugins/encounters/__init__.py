"""Settles encounters with a scene: a text, choices and tests. A combat mod can go before it."""

from periple import Encounter, World, hookimpl


@hookimpl(trylast=True)
def periple_encounter(world: World, encounter: Encounter) -> bool:
    if encounter.event:
        # An open scene keeps the map frozen by itself, and is kept in saves.
        world.journey.begin(encounter.event)
    world.end_encounter()
    return True
