"""What mods can add to a journey, and what happens when they fail or go."""

import json

import pytest

from journeys import each, journey_text, member, modded, play, said, set_out, stage, write_mod
from periple import Game, Journey, ModFailure, Refused

WATER = """
[resource.water]
name = "Water"
icon = "drop"
daily = 1
[biome.salt]
extends = "base:desert"
name = "Salt flats"
km_per_cycle = 12
heat = 0
[action.dig]
name = "Dig for water"
when = { biome = "salt" }
unavailable = "The ground is too hard."
test = { skill = "search", who = "together" }
success = { gain = { water = "1d6" } }
"""
CLOAK = """
[condition.cloaked]
name = "Fur cloak"
[bonus.cloak]
name = "fur cloak"
to = "cold"
when = { has = "cloaked" }
add = -2
"""
PADDLE = """
from periple import TravelAction, hookimpl

def splash(journey, turn):
    journey.change("rations", 1)

@hookimpl
def periple_travel_actions():
    paddle = TravelAction(
        id="paddle", extends="base:travel", name="Paddle", km_per_cycle=25, then=splash
    )
    return [paddle]
"""
HOOKS = """
from periple import Check, Explained, Message, Modifier, Readout, hookimpl

@hookimpl
def periple_check(skill, members):
    if skill == "base:search":
        return Check(members[-1], skill, 6, Explained(0), Explained(4))

@hookimpl
def periple_journey_modifiers(subject):
    return [Modifier("test:boots", Message("boots"), factor=1.1)] if subject == "speed" else []

@hookimpl
def periple_cycle_ends(journey):
    journey.remember("test:cycles", journey.recall("test:cycles", 0) + 1)

@hookimpl
def periple_day_ends(journey):
    journey.change("ingredients", journey.roll(4, Message("dew")))

@hookimpl
def periple_journey_readouts(journey):
    return [Readout(Message("Cycles"), "clock", Message(str(journey.recall("test:cycles"))))]
"""
FAULTY = """
from periple import hookimpl

@hookimpl
def periple_cycle_ends(journey):
    journey.change("rations", 5)
    if journey.km > 15:
        raise RuntimeError("boom")
"""


def thirsty(game):
    return set_out(game, stage("salt"), party={"water": 3})


def test_a_data_mod_adds_an_action_a_biome_and_water_that_is_drunk_daily(tmp_path):
    journey = thirsty(modded(tmp_path, WATER))
    assert journey.preview("dig").odds == 0.7
    state = play(journey, "travel", "test:dig : pass 2", "camp : pass", "sleep")
    assert (state["km"], state["water"]) == (12, 3)
    assert play(journey, "skip 2")["water"] == 0
    assert each(journey, "hp") == [20, 20]
    assert "Ana: recovery +4, −2 Water lacking" in said(journey, "skip 1")
    with pytest.raises(Refused, match="too hard"):
        set_out(journey.game).play("dig")


def test_a_mods_additions_reach_the_terminal_the_save_and_the_forecast(tmp_path, cli, write):
    mod, save = write_mod(tmp_path, WATER), tmp_path / "save.toml"
    file = write("j.toml", journey_text(stage("salt", 48), party={"water": 9}))
    played = cli("journey", file, "--mod", mod, "--save", save, input="dig : pass 6\n")
    assert "Water 15" in played.stdout
    assert json.loads(cli("journey", save, "--mod", mod, "--json").stdout)["water"] == 15
    forecast = cli("forecast", file, "--mod", mod, "--json", "--no-events", "--runs", "5")
    steady = json.loads(forecast.stdout)["routes"][0]
    assert (steady["water_needed"], steady["mean_water"]) == (2, 7)


def test_state_whose_mod_is_gone_is_kept_and_whole_when_it_returns(tmp_path, shared_game):
    game = modded(tmp_path, WATER)
    journey = thirsty(game)
    play(journey, "dig : pass 4")
    orphan = Journey.restore(shared_game, journey.snapshot())
    state = play(orphan, "travel", "explore", "sleep")
    assert (state["km"], "water" in state) == (12, False)
    back = Journey.restore(game, orphan.snapshot())
    assert back.state()["water"] == 7
    assert play(back, *["undo"] * 4)["water"] == 3


def test_a_fur_cloak_shields_one_member_from_cold_but_not_from_heat(tmp_path):
    game, members = modded(tmp_path, CLOAK), [member("Ana", cloaked=True), "Bo"]
    for fields, hp in (
        ({"cold": 3}, [13, 11]),
        ({"cold": 1}, [14, 13]),
        ({"cold": 3, "heat": 2}, [12, 11]),
    ):
        journey = set_out(game, stage(**fields), members=members)
        journey.play("skip 1")
        assert each(journey, "hp") == hp


def test_an_action_that_extends_travel_keeps_the_forced_march(tmp_path):
    journey = set_out(modded(tmp_path, code=PADDLE))
    state = play(journey, "paddle", "travel", "test:paddle : pass fail")
    assert (state["km"], state["rations"], each(journey, "exhausted")) == (65, 26, [False, True])
    with pytest.raises(Refused, match="Exhausted"):
        journey.play("paddle")


def test_a_mod_cannot_take_a_base_actions_word(tmp_path):
    journey = set_out(modded(tmp_path, '[action.hunt]\nname = "Trap"\ngain = { rations = 9 }'))
    assert play(journey, "hunt : fail")["rations"] == 24
    assert play(journey, "test:hunt")["rations"] == 33


def test_hooks_change_tests_numbers_cycles_days_and_readouts(tmp_path):
    """periple_check, periple_journey_modifiers, periple_cycle_ends, periple_day_ends and
    periple_journey_readouts."""
    journey = set_out(modded(tmp_path, code=HOOKS))
    assert journey.preview("hunt").odds == 0.5
    with pytest.raises(Refused, match="d6 has no face"):
        journey.play("hunt : 7")
    play(journey, "travel", "wait", "camp : pass")
    with pytest.raises(Refused, match="d4 has no face"):
        journey.play("sleep : 5")
    state = play(journey, "sleep : 3")
    assert (state["km"], state["ingredients"]) == (16.5, 3)
    assert ("Cycles", "4") in [(str(r.label), str(r.text)) for r in journey.readouts()]


def test_a_mod_that_raises_is_turned_off_and_its_command_rolled_back(tmp_path):
    journey = set_out(modded(tmp_path, code=FAULTY))
    before = play(journey, "travel")
    with pytest.raises(ModFailure, match=r"plugin\.py:8"):
        journey.play("travel")
    assert journey.state() == before
    assert play(journey, "travel")["rations"] == before["rations"]


def test_the_kernel_holds_a_journey_with_every_plugin_off():
    journey = Journey.roadless(Game.load(shipped=False, user_mods=False))
    assert (journey.offers(), journey.readouts(), journey.failed) == ([], [], False)
    with pytest.raises(Refused):
        journey.play("travel")


def test_a_save_follows_ids_that_a_mod_has_renamed(tmp_path):
    journey = thirsty(modded(tmp_path, WATER))
    journey.play("dig : pass 4")
    renamed = WATER.replace("water", "drink").replace("salt", "pan").replace("= 12", "= 20")
    aliases = '[alias.resource]\nwater = "drink"\n[alias.biome]\nsalt = "pan"'
    journey = Journey.restore(modded(tmp_path, renamed + aliases), journey.snapshot())
    state = play(journey, "travel")
    assert (state["drink"], state["km"]) == (7, 20)
    assert play(journey, "undo", "undo")["drink"] == 3


def test_periple_biomes_adds_a_biome_in_code_with_its_own_stage_fields(tmp_path):
    code = """
from periple import Biome, hookimpl

@hookimpl
def periple_biomes():
    return [Biome(id="ash", extends="base:mountain", name="Ash", km_per_cycle=8, heat=3)]
"""
    journey = set_out(modded(tmp_path, code=code), stage("ash"))
    assert (play(journey, "skip 1")["km"], each(journey, "hp")) == (16, [11, 11])


def test_a_renamed_stage_field_keeps_its_values_in_files_and_saves(tmp_path):
    field = '[stage_field.{0}]\nname = "Mud"\ndefault = 0\n[biome.bog]\nextends = "base:marsh"\n'
    field += 'name = "Bog"\n{0} = 1\n'
    stages = stage("bog", 10), stage(km=15, mud=2), stage(km=15), stage()
    old = set_out(modded(tmp_path, field.format("mud")), *stages)
    play(old, "set km 30", "set mud 3", "set km 0")
    game = modded(tmp_path, field.format("mire") + '[alias.stage_field]\nmud = "mire"')
    assert set_out(game, stage(mud=2)).field("mire") == 2
    journey, depths = Journey.restore(game, old.snapshot()), []
    for km in (5, 20, 30, 50):
        journey.play(f"set km {km}")
        depths.append(journey.field("mire"))
    assert depths == [1, 2, 3, 0]


def test_the_roads_events_wait_until_the_party_has_left_a_map(tmp_path):
    content = """
[map.ford]
file = "ford.toml"
[table.own]
name = "Own"
[biome.vale]
name = "Vale"
km_per_cycle = 15
table = "own"
encounters = 1
[event.wedding]
tables = { own = 1 }
text = "A wedding."
gain = { rations = 1 }
[event.letter]
text = "A letter."
gain = { rations = 10 }
[event.bank]
text = "The bank."
gain = { rations = 100 }
"""
    (write_mod(tmp_path) / "ford.toml").write_text('ground = ".."\nlegend = { "." = "grass" }')
    game = modded(tmp_path, content)
    wade = {"wade": {"label": "Wade", "map": "test:ford", "next": "bank"}}
    ford = {"text": "A ford.", "at": 5, "later": {"cycles": 1, "event": "letter"}, "choices": wade}
    journey = set_out(game, stage("vale", scenes=[ford]), events=True, walks_maps=True)
    assert play(journey, "travel", "choose 1")["rations"] == 124
    journey = Journey.restore(game, journey.snapshot())
    journey.leave_map()
    assert (journey.state()["rations"], journey.km) == (135, 15)
