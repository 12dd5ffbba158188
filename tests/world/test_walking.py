import hashlib
import math
import random

import pytest

from map_sketches import open_map, push, wait, walk, with_mod

FIELD = "\n".join(["." * 21] * 10 + ["." * 10 + "@" + "." * 10] + ["." * 21] * 10)
EIGHT = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
GAP = """
    .......
    ...@...
    ###.###
    .......
    .......
"""


def turned(rows, quarters):
    """Rows turned clockwise."""
    lines = rows.split()
    for _ in range(quarters):
        lines = ["".join(column) for column in zip(*lines[::-1], strict=True)]
    return "\n".join(lines)


def turn(vector, quarters):
    x, y = vector
    for _ in range(quarters):
        x, y = -y, x
    return x, y


@pytest.mark.parametrize("intent", EIGHT)
def test_every_direction_is_walked_at_four_cells_a_second(shared_game, write, intent):
    world = open_map(shared_game, write, FIELD).world
    push(world, intent)
    assert math.hypot(*world.player.velocity) == pytest.approx(4, abs=1e-5)


def test_a_half_pushed_stick_walks_at_half_speed(shared_game, write):
    world = open_map(shared_game, write, FIELD).world
    push(world, (0.5, 0))
    assert world.player.velocity == (2, 0)


def test_a_release_stops_within_a_sixth_of_a_cell_and_keeps_the_facing(shared_game, write):
    world = open_map(shared_game, write, FIELD).world
    push(world, (-1, 0))
    released = world.player.position[0]
    wait(world, 1)
    assert 0 < released - world.player.position[0] <= 0.15
    assert (world.player.velocity, world.player.facing) == ((0, 0), (-1, 0))


def test_the_walking_speed_is_a_rule_that_a_mod_patches(write):
    game = with_mod(write, '[patch.rule."base:walk_speed"]\nvalue = 6')
    world = open_map(game, write, FIELD).world
    push(world, (1, 0))
    assert world.player.velocity == (6, 0)


@pytest.mark.parametrize("rate", [7, 30, 60, 144, 1000])
def test_the_frame_rate_changes_nothing(shared_game, write, rate):
    stepped, framed = (open_map(shared_game, write, FIELD).world for _ in range(2))
    push(stepped, (1, 0.3), 2)
    for _ in range(2 * rate):
        assert 0 <= framed.advance(1 / rate, (1, 0.3)) < 1
    assert (framed.steps, framed.player.position) == (120, stepped.player.position)


@pytest.mark.parametrize("intent", [(math.nan, 0), (0, math.inf)])
def test_an_intent_that_is_not_finite_changes_nothing(shared_game, write, intent):
    world = open_map(shared_game, write, FIELD).world
    with pytest.raises(ValueError, match="finite"):
        world.step(intent)
    assert world.steps == 0


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize("offset", [-0.55, -0.25, 0.25, 0.55])
def test_a_clipped_doorway_is_eased_into(shared_game, write, quarters, offset):
    world = open_map(shared_game, write, turned(GAP, quarters)).world
    world.player.nudge(*turn((offset, 0), quarters))
    start, forward = world.player.position, turn((0, 1), quarters)
    push(world, forward)
    assert math.dist(start, world.player.position) > 2.5
    assert world.player.facing == forward


def test_a_doorway_missed_by_more_than_the_margin_is_a_wall(shared_game, write):
    world = open_map(shared_game, write, GAP).world
    world.player.nudge(0.75, 0)
    push(world, (0, 1))
    assert world.player.position == pytest.approx((4.25, 1.7), abs=1e-4)


def test_easing_can_be_turned_off(write):
    game = with_mod(write, '[patch.rule."base:doorway_margin"]\nvalue = 0')
    world = open_map(game, write, GAP).world
    world.player.nudge(0.25, 0)
    push(world, (0, 1))
    assert world.player.cell == (3, 1)


@pytest.mark.parametrize("intent", [(0, 1), (1, 1)])
def test_a_body_one_cell_wide_finds_a_door_one_cell_wide(write, intent):
    game = with_mod(write, '[patch.rule."base:walk_half"]\nvalue = 0.5')
    world = open_map(game, write, GAP).world
    world.player.nudge(-0.3 - 1.5 * intent[0], 0)
    push(world, intent, 2)
    assert world.player.cell[1] > 2


def test_a_tap_walks_round_walls_and_stops_on_the_cell(shared_game, write):
    world = open_map(shared_game, write, GAP).world
    walk(world, (0, 3))
    wait(world, 0.5)
    assert world.player.position == pytest.approx((0.5, 3.5), abs=0.1)


def test_a_tap_across_a_river_walks_to_the_near_bank(shared_game, write):
    world = open_map(shared_game, write, "@..~..\n...~..\n...~..").world
    walk(world, (5, 2))
    assert world.player.cell == (2, 2)


def test_a_tap_far_outside_the_map_does_nothing(shared_game, write):
    world = open_map(shared_game, write, GAP).world
    assert not world.walk_to((-500, 9000))


def test_steering_ends_a_walk(shared_game, write):
    world = open_map(shared_game, write, FIELD).world
    world.walk_to((0, 0))
    world.step((1, 0))
    assert not world.walking


def test_a_replay_with_creatures_gives_the_pinned_state(shared_game, write):
    rows = "@...#....:::..\n..#.#.,,.:#:..\n..#...,,..#...\n......~~......\n.#....~~...#.."
    wolves = "".join(
        f'[things.wolf{n}]\nkind = "creature"\ncreature = "wolf"\nat = [{9 + n}, 3]\n'
        f'wander = 4\nevent = {{ text = "Bitten." }}\n'
        for n in range(4)
    )
    session = open_map(shared_game, write, rows, wolves)
    world, draws, digest = session.world, random.Random(1), hashlib.sha256()
    for _ in range(100):
        push(world, (EIGHT + [(1, 0)] * 2)[int(draws.random() * 10)], 0.5)
        digest.update(repr((world.player.position, world.figures()[0].positions.tolist())).encode())
    assert len(session.journey.journal) > 1
    assert digest.hexdigest()[:16] == "1096d8c6cd353537"
