"""How the player walks. Its numbers are the rules in content/walking.toml."""

from periple import Behaviour, Mover, World, hookimpl
from periple_plugins.walking.easing import DoorwayEasing


@hookimpl(trylast=True)
def periple_player(world: World) -> Mover:
    rule = world.game.content.rule
    return Mover(
        half=rule("base:walk_half"),
        speed=rule("base:walk_speed"),
        acceleration=rule("base:walk_acceleration"),
        friction=rule("base:walk_friction"),
    )


@hookimpl
def periple_behaviours(world: World) -> list[Behaviour]:
    margin = world.game.content.rule("base:doorway_margin")
    return [DoorwayEasing(world, margin)] if margin else []
