"""The markers of hooks, and the four hooks that give content."""

from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from periple.journey import Biome, TravelAction
    from periple.maps import Terrain
    from periple.world import MovementModifier

PROJECT = "periple"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def periple_terrain_types() -> "list[Terrain]":
    """Terrain types, as `[terrain.id]` makes them."""
    raise NotImplementedError


@hookspec
def periple_biomes() -> "list[Biome]":
    """Biomes, as `[biome.id]` makes them."""
    raise NotImplementedError


@hookspec
def periple_travel_actions() -> "list[TravelAction]":
    """Travel actions, as `[action.id]` makes them."""
    raise NotImplementedError


@hookspec
def periple_movement_modifiers() -> "list[MovementModifier]":
    """Movement modifiers, as `[movement.id]` makes them."""
    raise NotImplementedError


CONTENT_HOOKS = (
    "periple_terrain_types",
    "periple_biomes",
    "periple_travel_actions",
    "periple_movement_modifiers",
)
