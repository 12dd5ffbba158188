import pytest

from map_sketches import open_map, push, told, wait, walk, with_mod
from periple import PeripleError

AMBUSH = '[things.ambush]\nkind = "encounter"\nat = "A"\ntext = "Bandits!"\nfacing = "north"'


def plugin(write, body):
    return with_mod(write, "", "from periple import *\n" + body)


def test_periple_player_gives_the_body(write):
    game = plugin(write, "@hookimpl\ndef periple_player(world):\n    return Mover(speed=9)")
    world = open_map(game, write, "@" + "." * 20).world
    push(world, (1, 0))
    assert world.player.velocity == (9, 0)


def test_periple_behaviours_act_at_every_step_with_no_hook_call(write):
    code = """
class Wind(Behaviour):
    def __init__(self, world):
        self.world = world
    def step(self):
        self.world.player.nudge(1 / 64, 0)

@hookimpl
def periple_behaviours(world):
    return [Wind(world)]
"""
    game = plugin(write, code)
    world = open_map(game, write, "@....").world
    game.hook = None
    wait(world, 64 / 60)
    assert world.player.position == (1.5, 0.5)


def test_periple_interact_goes_before_the_base_rule(write):
    code = """
@hookimpl
def periple_interact(world, placed):
    world.journey.begin(Story(text="Hands off the " + placed.name))
    return True
"""
    session = open_map(plugin(write, code), write, "@C", '[things.box]\nkind = "chest"\nat = "C"')
    walk(session.world, (1, 0))
    assert told(session).endswith("Hands off the box")
    assert not session.world.things["box"].done


def test_the_base_plugin_settles_an_encounter_with_a_scene(shared_game, write):
    session = open_map(shared_game, write, "@A..", AMBUSH)
    push(session.world, (1, 0))
    push(session.world, (-1, 0))
    assert told(session).count("Bandits!") == 1


def test_periple_encounter_hands_a_combat_mod_the_cells_and_facings(write):
    game = plugin(write, "@hookimpl\ndef periple_encounter(world, encounter):\n    return True")
    session = open_map(game, write, "@A..", AMBUSH)
    world = session.world
    push(world, (1, 0))
    sides = [(each.thing, each.cell, each.facing) for each in world.encounter.participants]
    assert sides == [(None, (1, 0), (1, 0)), ("ambush", (1, 0), (0, -1))]
    assert (world.frozen, world.player.cell) == (True, (1, 0))
    assert "Bandits!" not in told(session)
    world.end_encounter()
    push(world, (1, 0))
    assert world.player.cell == (3, 0)


def test_a_mod_that_fails_on_a_thing_is_turned_off_and_rolled_back(write):
    code = """
@hookimpl
def periple_interact(world, placed):
    world.journey.apply(Effects(set="spoiled"))
    world.go(None, (3, 0))
    raise KeyError("oops")
"""
    game = plugin(write, code)
    things = '[things.box]\nkind = "chest"\nat = "C"\nwhen = { not_flags = "spoiled" }'
    world = open_map(game, write, "@C..", things).world
    push(world, (1, 0))
    with pytest.raises(PeripleError, match=r"plugin\.py:7"):
        world.interact()
    assert world.player.cell == (0, 0)
    assert world.interact()
    assert world.things["box"].done


@pytest.mark.parametrize("method", ["step", "figures", "snapshot"])
def test_a_behaviour_that_fails_is_turned_off_and_the_walk_goes_on(write, method):
    code = f"""
class Faulty(Behaviour):
    id = "trial:faulty"
    def {method}(self):
        raise KeyError("oops")

@hookimpl
def periple_behaviours(world):
    return [Faulty()]
"""
    world = open_map(plugin(write, code), write, "@...").world
    with pytest.raises(PeripleError, match="trial"):
        getattr(world, method)()
    push(world, (1, 0))
    assert world.player.cell == (3, 0)
