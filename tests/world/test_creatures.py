import numpy as np
import pytest

from map_sketches import open_map, push, told, wait, with_mod

BITE = 'event = { text = "Caught.", lose = { hp = 1 } }\n'


def creature(kind="guard", rest="", event=BITE):
    return f'[things.it]\nkind = "creature"\ncreature = "{kind}"\nat = "G"\n{event}{rest}\n'


def cell_of(world):
    return tuple(int(part) for part in world.figures()[0].positions[0])


def alert(world):
    return bool(world.figures()[0].alert.any())


def trail(world, seconds):
    cells = []
    for _ in range(seconds * 60):
        world.step()
        if cell_of(world) not in cells[-1:]:
            cells.append(cell_of(world))
    return cells


def test_a_patrol_goes_round_walls_and_comes_back(shared_game, write):
    things = creature(rest="patrol = [[2, 0]]", event="")
    world = open_map(shared_game, write, "G#.#@\n...#.", things).world
    there = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    assert trail(world, 9)[:9] == there + there[-2::-1]


def test_a_wanderer_stays_near_its_post(shared_game, write):
    rows = "\n".join(["@" + "." * 10] + ["." * 11] * 4 + [".....G....."] + ["." * 11] * 5)
    world = open_map(shared_game, write, rows, creature("deer", "wander = 2", event="")).world
    cells = np.array(trail(world, 20))
    assert len(cells) > 4
    assert np.abs(cells - 5).max() <= 2


def test_a_sentry_turns_on_the_spot(shared_game, write):
    things = creature(rest='turns = ["north", "east"]')
    world = open_map(shared_game, write, "@#G", things).world
    facings = set()
    for _ in range(400):
        world.step()
        facings.add(tuple(world.figures()[0].facings[0].round(3)))
    assert facings == {(0, -1), (1, 0)}
    assert world.figures()[0].positions.tolist() == [[2.5, 0.5]]


@pytest.mark.parametrize(
    ("rows", "facing", "sees"),
    [
        ("G...@", "east", True),
        ("G...@", "west", False),
        ("G.#.@", "east", False),
        ("G.~.@", "east", True),
        ("G.....@", "east", False),
        ("G@", "west", True),
        ("G#\n#@", "southeast", False),
    ],
)
def test_sight_has_a_range_a_cone_and_a_line(shared_game, write, rows, facing, sees):
    world = open_map(shared_game, write, rows, creature(rest=f'facing = "{facing}"')).world
    wait(world, 1.2)
    assert alert(world) == sees


def test_a_chase_follows_a_real_path(shared_game, write):
    things = creature(rest='facing = "east"')
    session = open_map(shared_game, write, "G.~.@\n..~..\n..~..\n.....", things)
    assert (2, 3) in trail(session.world, 5)
    assert told(session).count("Caught.") == 1


def test_a_pursuer_who_cannot_swim_stops_at_the_shore_and_gives_up(write):
    game = with_mod(write, '[movement.swim]\nname = "Swim"\nwho = "player"\ngrants = "swim"')
    session = open_map(game, write, "G.@~~..", creature(rest='facing = "east"'))
    wait(session.world, 1.1)
    assert alert(session.world)
    push(session.world, (1, 0), 0.5)
    assert trail(session.world, 6) == [(1, 0), (2, 0), (1, 0), (0, 0)]
    assert not alert(session.world)
    assert "Caught." not in told(session)


def test_a_creature_gives_up_at_the_end_of_its_leash(shared_game, write):
    session = open_map(shared_game, write, "G..@" + "." * 30, creature("dog", 'facing = "east"'))
    wait(session.world, 1.1)
    push(session.world, (1, 0), 1.9)
    assert cell_of(session.world)[0] >= 5
    push(session.world, (1, 0), 6)
    assert cell_of(session.world) == (0, 0)
    assert "Caught." not in told(session)


def test_after_an_encounter_the_player_is_left_in_peace_for_a_while(shared_game, write):
    session = open_map(shared_game, write, "G.@", creature(rest='facing = "east"'))
    wait(session.world, 2)
    assert told(session).count("Caught.") == 1
    wait(session.world, 3.5)
    assert told(session).count("Caught.") == 1
    wait(session.world, 2)
    assert told(session).count("Caught.") == 2


def test_a_creature_met_once_is_gone(shared_game, write):
    session = open_map(shared_game, write, "G.@", creature(rest='facing = "east"\nonce = true'))
    wait(session.world, 10)
    assert told(session).count("Caught.") == 1
    assert session.world.figures() == []


def test_a_harmless_creature_ignores_the_player(shared_game, write):
    session = open_map(shared_game, write, "G@", creature(rest='facing = "east"', event=""))
    wait(session.world, 3)
    assert (alert(session.world), cell_of(session.world)) == (False, (0, 0))


def test_opening_a_door_leaves_creatures_where_they_were(shared_game, write):
    things = creature(rest="patrol = [[9, 0]]", event="") + '[things.d]\nkind = "door"\nat = "D"'
    plain, opened = (open_map(shared_game, write, "G.........\n@D........", things) for _ in "ab")
    for session in (plain, opened):
        push(session.world, (1, 0), 3)
    assert opened.world.interact()
    for session in (plain, opened):
        wait(session.world, 1)
    assert (
        opened.world.figures()[0].positions.tolist() == plain.world.figures()[0].positions.tolist()
    )
    assert cell_of(plain.world) != (0, 0)
