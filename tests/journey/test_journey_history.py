"""Dice, results from the table, undo, rerolls and snapshots."""

import tomllib
from collections import Counter

import pytest
import tomli_w
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from journeys import each, member, play, set_out, stage
from periple import Game, Journey, Message, PeripleError, Refused
from periple.journey.dice import mix


def resumed(journey):
    return Journey.restore(journey.game, tomllib.loads(tomli_w.dumps(journey.snapshot())))


def faces(entries):
    return [entry.dice for entry in entries if entry.dice]


def test_the_dice_are_the_published_splitmix64_stream():
    assert [mix(1234567, n) for n in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_a_die_shows_each_face_about_equally(shared_game):
    journey = set_out(shared_game)
    counts = Counter(journey.roll(20, Message("x")) for _ in range(20_000))
    assert sorted(counts) == list(range(1, 21))
    assert all(850 < count < 1150 for count in counts.values())


@pytest.mark.parametrize("seed", [0, -5, 2**80])
def test_undo_gives_no_reroll(shared_game, seed):
    journey = resumed(set_out(shared_game, seed=seed))
    first = [faces(journey.play(line)) for line in ("explore", "hunt apart", "camp")]
    play(journey, "undo", "undo", "undo")
    assert [faces(journey.play(line)) for line in ("explore", "hunt apart", "camp")] == first


@pytest.mark.parametrize(
    "line",
    ["hunt : 21", "hunt : 0", "hunt : pass 7", "hunt : pass pass", "hunt : fail 1", "wait : 1",
     "hunt : 1.5", "hunt : 3 : 4", "hunt: 3", "skip 1 : pass", "undo : 1", ": 3", "undo",
     "Ana=hunt ana=camp", "Zed=hunt", "Ana=", "=hunt", "Ana=glean", '"Ana=hunt', "hunt Ana",
     "skip", "skip 0", "skip -1", "skip 2 weeks", "skip ²", "choose 1", "reroll", "glean",
     "glean Ana gold", "fork Nowhere", "fork High road", "apart", "orient Ana", "set hp 3",
     "set Ana hp 21", "set km nan", "weather frogs", "roll nothing", "note"],
)  # fmt: skip
def test_a_refused_line_changes_nothing(shared_game, line):
    journey = set_out(shared_game)
    before = journey.snapshot()
    with pytest.raises(Refused):
        journey.play(line)
    assert journey.snapshot() == before


@pytest.mark.parametrize(
    "line",
    ['"Jean Luc"=hunt D\'Arc=FISH : PASS 5', " 'jean  luc' = base:hunt d’arc=hunt : 20 5 # both"],
)
def test_lines_ignore_case_and_spaces_and_take_quoted_names(shared_game, line):
    assert play(set_out(shared_game, members=["Jean Luc", "D'Arc"]), line)["rations"] == 29


@pytest.mark.parametrize(
    "name", ["apart", "skip", "note", "rations", 'A "B"', "a=b", "x : y", "#1"]
)
def test_every_offered_line_plays_whatever_the_members_name(shared_game, name):
    journey = set_out(shared_game, members=[name, "Bo"], party={"ingredients": 1})
    for offer in (*journey.offers(journey.members[0]), *journey.free_offers()):
        journey.play(offer.line)
        journey.undo()
    assert play(journey, journey.free_offers()[1].line + " : pass" + " 1" * 10)["rations"] == 34


def test_a_screen_can_ask_for_real_dice_one_at_a_time(shared_game):
    journey = set_out(shared_game)
    before, line, asked = journey.snapshot(), "Ana=camp Bo=hunt :", []
    for answer in ("?", "pass", "3"):
        roll = journey.next_roll(line)
        asked.append((roll.member.name, roll.sides, roll.check is not None))
        line += " " + answer
    assert asked == [("Ana", 20, True), ("Bo", 20, True), ("Bo", 4, False)]
    assert journey.next_roll(line) is None
    assert journey.snapshot() == before


def test_a_reroll_spends_the_rollers_flux_and_changes_only_the_last_test(shared_game):
    journey = set_out(shared_game)
    play(journey, "travel", "travel", "travel : fail fail")
    before = journey.snapshot()
    state = play(journey, "reroll : pass")
    assert (state["km"], state["cycle"]) == (45, "night")
    assert (each(journey, "exhausted"), each(journey, "flux")) == ([True, False], [2, 1])
    play(resumed(journey), "undo")
    play(journey, "reroll Ana : 2", "reroll Ana : 20")
    assert (each(journey, "exhausted"), each(journey, "flux")) == ([False, False], [0, 1])
    with pytest.raises(Refused, match="Flux"):
        journey.play("reroll Ana")
    play(journey, "undo", "undo", "undo")
    assert journey.snapshot() == before


def test_a_rerolled_test_leads_to_its_own_yield(shared_game):
    journey = set_out(shared_game)
    assert play(journey, "hunt : fail", "reroll : pass 5")["rations"] == 29
    assert play(journey, "reroll : pass 1")["rations"] == 25


def test_a_reroll_is_paid_from_the_flux_held_at_the_test(shared_game):
    journey = set_out(shared_game, members=[member("Ana", flux=0)])
    play(journey, "wait", "wait", "wait", "sleep : fail")
    (offer,) = [offer for offer in journey.free_offers() if offer.action.rerolls]
    assert each(journey, "flux") == [2]
    assert offer.reason is not None
    with pytest.raises(Refused):
        journey.play(offer.line)


def test_a_snapshot_grows_in_step_with_the_journey(shared_game):
    def size(days):
        journey = set_out(shared_game, *[stage(km=30)] * (days + 1), party={"rations": 9999})
        play(journey, *["glean Ana", "travel", "travel", "camp", "sleep"] * days)
        return len(tomli_w.dumps(journey.snapshot()))

    assert size(50) < 11 * size(5)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("members", []),
        ("seed", "x"),
        ("party", {}),
        ("plan", 3),
        ("journal", [{"a": 1}]),
        ("biomes", ""),
    ],
)
def test_an_unsound_snapshot_is_refused(shared_game, key, value):
    with pytest.raises(PeripleError):
        Journey.restore(shared_game, set_out(shared_game).snapshot() | {key: value})


WORDS = [
    *("travel", "travel", "travel", "sleep", "sleep", "camp", "hunt", "gather apart", "explore"),
    *("wait", "Ana=hunt Bo=camp", "orient", "glean Bo", "glean Ana rations", "skip 1", "repeat"),
    *("skip 2 cycles", "reroll", "reroll Ana", "remedy Ana", "watch Bo", "choose 1", "choose 2"),
    *("fork Low road", "onward", "roll night", "roll forest", "weather storm 2", "set Ana hp 0"),
    *("set cold 4", "set km 20", "set Bo max_hp 3", "dismiss", "note hello"),
]
RESULTS = st.lists(st.sampled_from(["pass", "fail", "1", "4", "20", "?"]), max_size=2)


class RandomPlay(RuleBasedStateMachine):
    """Plays one journey straight on, and a twin that is saved and resumed along the way."""

    game = None

    @initialize(seed=st.integers(0, 99))
    def begin(self, seed):
        RandomPlay.game = RandomPlay.game or Game.load(user_mods=False)
        choices = {
            "a": {"label": "A", "test": {"skill": "search"}, "failure": {"lose": {"hp": "1d6"}}},
            "b": {"label": "B", "delay": 2, "km": -4},
        }
        first = stage(
            "forest", 40, way="wild", encounters=2, forks=[{"route": "Low road", "at": 22}]
        )
        first["scenes"] = [{"text": "A sight", "at": 7}, {"text": "A choice", "choices": choices}]
        low = {"name": "Low road", "stages": [stage("marsh", 33.3)]}
        self.journey = set_out(
            self.game,
            first,
            stage("ice", 70),
            routes=[low],
            party={"rations": 5},
            seed=seed,
            events=True,
        )
        self.twin = resumed(self.journey)
        self.past = []

    @rule(words=st.sampled_from(WORDS), results=st.just([]) | RESULTS)
    def play_a_line(self, words, results):
        line = " ".join([words, ":", *results]) if results else words
        before = self.journey.snapshot()
        self.journey.offers(), self.journey.free_offers(), self.journey.readouts(players=True)
        try:
            self.journey.play(line)
        except Refused:
            assert self.journey.snapshot() == before
        else:
            self.past.append(before)
            self.twin.play(line)

    @rule()
    def undo(self):
        if self.past:
            self.journey.undo()
            self.twin.undo()
            assert self.journey.snapshot() == self.past.pop()

    @rule()
    def save_and_resume(self):
        self.twin = Journey.restore(self.game, self.twin.snapshot())

    @invariant()
    def all_is_in_range_and_the_twin_agrees(self):
        state = self.journey.state()
        assert state == self.twin.state()
        assert state["rations"] >= 0 and 0 <= state["km"] <= state["length"]
        for sheet in state["members"]:
            assert 0 <= sheet["hp"] <= sheet["max_hp"] and 0 <= sheet["flux"] <= sheet["max_flux"]
            assert sheet["down"] == (sheet["hp"] == 0)

    def teardown(self):
        if hasattr(self, "twin"):
            assert resumed(self.twin).snapshot() == self.journey.snapshot()


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(
    max_examples=25, stateful_step_count=40, derandomize=True, deadline=None, database=None
)
