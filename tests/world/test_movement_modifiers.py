import pytest

from map_sketches import open_map, push, wait, walk, with_mod
from periple import Creature, Session

SWIMMING = """
    [movement.swimming]
    name = "Swimming"
    who = "player"
    grants = "swim"
    on = "deep_water"
    speed = 0.5
"""


@pytest.mark.parametrize(("ground", "speed"), [(".", 4), (":", 3.4), (",", 2.8)])
def test_sand_and_shallow_water_slow_a_little(shared_game, write, ground, speed):
    world = open_map(shared_game, write, "@" + ground * 12).world
    push(world, (1, 0))
    assert world.player.velocity[0] == pytest.approx(speed)
    assert world.player.explain().value == pytest.approx(speed)


def test_modifiers_of_two_mods_stack_and_are_named(write):
    code = """
        from periple import MovementModifier, hookimpl

        @hookimpl
        def periple_movement_modifiers():
            return [MovementModifier(id="boots", name="Boots", speed={"add": 2})]
    """
    game = with_mod(write, '[movement.dunes]\nname = "Dunes"\non = "sand"\nspeed = 0.5', code)
    world = open_map(game, write, "@" + ":" * 12).world
    push(world, (1, 0))
    explained = world.player.explain()
    assert [game.say(each.label) for each in explained.modifiers] == ["Soft sand", "Boots", "Dunes"]
    assert explained.value == pytest.approx((4 + 2) * 0.85 * 0.5)
    assert world.player.velocity[0] == pytest.approx(explained.value)


def test_low_friction_makes_the_player_slide(write):
    game = with_mod(write, '[movement.ice]\nname = "Ice"\non = "grass"\nfriction = 0.05')
    world = open_map(game, write, "@" + "." * 14).world
    push(world, (1, 0))
    released = world.player.position[0]
    wait(world, 3)
    assert world.player.position[0] - released == pytest.approx(4**2 / (2 * 3), abs=0.05)


def test_additions_below_zero_stop_a_body_and_never_reverse_it(write):
    game = with_mod(write, '[movement.tar]\nname = "Tar"\nspeed = { add = -9 }')
    world = open_map(game, write, "..@..").world
    push(world, (1, 0))
    assert world.player.position == (2.5, 0.5)


def test_deep_water_blocks_until_a_mod_grants_swimming(shared_game, write):
    rows = "@.~~~.."
    world = open_map(shared_game, write, rows).world
    push(world, (1, 0), 4)
    assert world.player.cell == (1, 0)
    world = open_map(with_mod(write, SWIMMING), write, rows).world
    push(world, (1, 0), 4)
    assert world.player.cell == (6, 0)


def test_a_modifier_follows_its_condition(write):
    game = with_mod(write, SWIMMING + 'when = { flags = "taught" }')
    lesson = '[things.lesson]\nkind = "pickup"\nat = "L"\nflag = "taught"'
    session = open_map(game, write, "L@.~~~..", lesson)
    walk(session.world, (7, 0))
    assert session.world.player.cell == (2, 0)
    walk(session.world, (0, 0))
    walk(session.world, (7, 0))
    assert session.world.player.cell == (7, 0)


def test_an_ability_can_spare_a_mover(write):
    game = with_mod(write, SWIMMING + '[patch.movement."base:wading"]\nunless = "swim"')
    world = open_map(game, write, "@,,,,,,,").world
    push(world, (1, 0))
    assert world.player.velocity == (4, 0)


def test_movers_with_the_same_abilities_share_one_grid(write):
    game = with_mod(write, SWIMMING)
    world = open_map(game, write, "@:~.").world
    wolf, guard = (game.content.get(Creature, f"base:{name}") for name in ("wolf", "guard"))
    assert world.grid_for(wolf) is world.grid_for(guard)
    assert world.grid_for(wolf).blocked[0, 2]
    assert not world.player.grid.blocked[0, 2]


def test_only_the_collision_layer_slows(shared_game, write):
    text = 'ground = "::::::::"\ncollision = "........"\n[legend]\n":" = "sand"\n"." = "grass"\n'
    world = Session.open(
        shared_game, write("painted.toml", text + "[spawns]\nstart = [0, 0]")
    ).world
    push(world, (1, 0))
    assert world.player.velocity == (4, 0)
