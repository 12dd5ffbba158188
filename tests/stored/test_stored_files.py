"""These files stand for what users have written. They are never edited."""

import json
from pathlib import Path

HERE = Path(__file__).parent


def test_a_journey_of_format_1_still_plays(cli):
    file = HERE / "journey-format-1.toml"
    result = cli("journey", file, "--json", "--route", "The pass", input="skip all\n")
    state = json.loads(result.stdout)
    assert (state["arrived"], state["km"], state["day"], state["rations"]) == (True, 80, 3, 12)


def test_a_map_of_format_1_still_opens(playtest):
    play = playtest()
    world = play.walk(HERE / "map-format-1.toml")
    assert (world.map.width, world.map.height) == (11, 7)
    assert set(world.map.things) == {"keeper", "key", "gate", "larder", "dog", "road"}
