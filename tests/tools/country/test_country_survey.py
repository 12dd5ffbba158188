import pytest

from periple import Journey
from periple_tools.country import Spot, chart_of_journey, progress_of

FORKS = """
party = { rations = 99, members = [{ name = "Ana" }] }

[[routes]]
name = "North"
stages = [{ biome = "hills", km = 90, forks = [{ route = "Canal", at = 45, hidden = true }] }]

[[routes]]
name = "South"

[[routes.stages]]
biome = "plains"
km = 90
way = "road"
forks = [{ route = "Canal", at = 30, hidden = true }, { route = "North", at = 60, joins = 70 }]
scenes = [{ at = 15, name = "Inn", text = "Soup." }, { at = 80, name = "Wolves", text = "Run." }]

[[routes]]
name = "Canal"
start = false
stages = [{ biome = "desert", km = 40 }]
"""


@pytest.fixture
def journey(shared_game, write):
    return Journey.open(shared_game, write("forks.toml", FORKS), route="South", events=False)


def test_a_hidden_fork_is_charted_once_revealed_from_the_route_being_walked(journey):
    assert [way.name for way in chart_of_journey(journey, players=True).ways] == ["North", "South"]
    journey.play("travel")
    journey.play("reveal Canal")
    chart = chart_of_journey(journey, players=True)
    assert chart.ways[2].leaves == Spot("South", 30)
    assert chart.links == ((Spot("South", 60), Spot("North", 70)),)
    assert (Spot("North", 45), Spot("Canal", 0)) in chart_of_journey(journey).links


def test_a_stage_takes_its_stroke_from_its_fields_and_its_name_from_its_biome(journey):
    north, south, _ = (way.legs[0] for way in chart_of_journey(journey).ways)
    assert (north.name, north.stroke, south.stroke) == ("Hills", "dashed", "solid")


def test_progress_follows_a_fork_and_marks_only_met_scenes_for_players(journey):
    for line in ("skip 9", "skip 9", "fork North", "travel"):
        journey.play(line)
    progress = progress_of(journey, players=True)
    assert progress.walked == (("South", 0, 60), ("North", 70, 85))
    assert [(mark.title, mark.spot) for mark in progress.marks] == [("Inn", Spot("South", 15))]
    assert [mark.title for mark in progress_of(journey).marks if not mark.met] == ["Wolves"]
