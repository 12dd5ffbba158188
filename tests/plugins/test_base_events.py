"""What the shipped event tables promise to any journey."""

import itertools
import re
from collections import Counter

import pytest

from periple import Biome, Event


@pytest.fixture(scope="module")
def events(shared_game):
    every = shared_game.content.all(Event)
    return {id: event for id, event in every.items() if id.startswith("base:")}


def test_every_table_is_stocked_and_no_event_repeats(shared_game, events):
    tables = Counter(table for event in events.values() for table in event.tables)
    biomes = [b.table for b in shared_game.content.all(Biome).values() if b.id.startswith("base:")]
    assert min(tables[table] for table in [*biomes, "base:points_of_interest", "base:night"]) >= 6
    assert sum(bool(event.tables) for event in events.values()) >= 60
    assert not any(event.repeats for event in events.values())


def test_each_event_of_a_table_is_a_choice_and_many_come_back(events):
    drawn = [event for event in events.values() if event.tables]
    assert all(len(event.choices) >= 2 for event in drawn)
    assert sum(any(p.later and p.later.days for p in event.parts()) for event in drawn) >= 10


def test_an_event_that_nobody_met_falls_on_one_member(playtest):
    play = playtest()
    journey = play.set_out(members=[{"name": "Ana"}, {"name": "Bo"}])
    assert "Bo sits down" in play.play("pick adder : 2")
    assert [journey.get("hp", member) for member in journey.members] == [20, 19]


def mean(amount):
    dice = re.fullmatch(r"(\d*)d(\d+)", str(amount))
    return int(dice[1] or 1) * (int(dice[2]) + 1) / 2 if dice else int(amount)


def worth(effects, events):
    """Each way that some effects can turn out, as amounts of things of which more is better."""
    if effects is None:
        return [Counter()]
    sure = Counter(km=effects.km, time=-effects.delay, found=bool(effects.discover))
    sure.update({what: mean(amount) for what, amount in effects.gain.items()})
    spent = [*effects.lose.items(), *getattr(effects, "cost", {}).items()]
    sure.subtract({what: mean(amount) for what, amount in spent})
    for sign, conditions in ((1, effects.give), (-1, effects.clear)):
        sure.update({c: sign if c.endswith(("kit", "camp")) else -sign for c in conditions})
    sure["weather"] -= bool(effects.weather)
    steps = [[sure], *(worth(aside, events) for aside in effects.also)]
    if getattr(effects, "test", None):
        steps.append(worth(effects.success, events) + worth(effects.failure, events))
    if effects.later:
        steps.append(worth(events[effects.later.event], events))
    if choices := getattr(effects, "choices", None):
        steps.append([way for choice in choices.values() for way in worth(choice, events)])
    ways = []
    for parts in itertools.product(*steps):
        ways.append(Counter())
        for part in parts:
            ways[-1].update(part)
    return ways


def test_no_choice_is_worse_than_another_in_every_way(events):
    beaten = [
        f"{event.id}: {poor.label}"
        for event in events.values()
        for good, poor in itertools.permutations(event.choices.values(), 2)
        if all(
            better[what] >= worse[what]
            for better, worse in itertools.product(worth(good, events), worth(poor, events))
            for what in {*better, *worse}
        )
    ]
    assert beaten == []
