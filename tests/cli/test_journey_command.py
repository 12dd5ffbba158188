import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journeys import set_out
from periple import Refused
from periple.journey.dice import parse_amount

FILE = """name = "To the coast"

[party]
rations = 24

[[party.members]]
name = "Ana"
hp = 10
max_hp = 20
flux = 2
max_flux = 10
skills = { travel = 10, search = 10, tinkering = 10, orientation = 10 }

[[party.members]]
name = "Zoé"

[[routes]]
name = "High road"

[[routes.stages]]
name = "Uplands"
biome = "plains"
km = 160
way = "road"
secret = "Bandits at the ford"

[[routes]]
name = "Pass"
stages = [{ biome = "mountain", km = 80 }]
"""


@pytest.fixture
def file(write):
    return write("coast.toml", FILE)


def test_json_is_the_state_reached_and_nothing_else(cli, file):
    result = cli("journey", file, "--json", input="travel\n\n# a comment\n TRAVEL \r\n")
    state = json.loads(result.stdout)
    expected = {"day": 1, "cycle": "evening", "km": 30.0, "arrived": False, "failed": False}
    expected |= {"lost": False, "mounts_exhausted": False, "rations": 24, "ingredients": 0}
    assert (result.exit_code, result.stderr) == (0, "")
    assert expected.items() <= state.items()
    assert {"name": "Ana", "hp": 10, "flux": 2, "exhausted": False}.items() <= state["members"][
        0
    ].items()


def test_a_refusal_stops_a_pipe_names_the_line_and_still_prints_the_state(cli, file):
    result = cli("journey", file, "--json", input="travel\ntravle\ntravel\n")
    assert (result.exit_code, json.loads(result.stdout)["km"]) == (1, 15)
    assert "line 2" in result.stderr and 'Did you mean "travel"?' in result.stderr


def test_the_terminal_tells_the_story_in_either_language_and_keeps_secrets(cli, file):
    english = cli("journey", file, input="help\nZoé=hunt : 14 3\n").stdout
    assert "Zoé: 14 + 7 against 19, passes" in english and "Bandits" not in english
    assert "Chasser" in cli("journey", file, "--lang", "fr", input="hunt\n").stdout
    assert "Bandits" in cli("journey", file, input="secrets\n").stdout


def test_route_picks_a_route_and_suggests_on_a_typo(cli, file):
    assert (
        json.loads(cli("journey", file, "--json", "--route", "pass", input="travel").stdout)["km"]
        == 10
    )
    result = cli("journey", file, "--route", "Pas")
    assert result.exit_code == 1 and 'Did you mean "Pass"?' in result.stderr


def test_a_save_resumes_with_its_dice_options_and_history(cli, file, tmp_path):
    lines = ["explore\n", "hunt\n", "camp\n", "sleep\n", "undo\n", "undo\n", "hunt\n", "sleep\n"]
    straight = cli("journey", file, "--json", "--seed", "7", "--no-events", input="".join(lines))
    save = tmp_path / "my save.toml"
    cli("journey", file, "--seed", "7", "--no-events", "--save", save, input="".join(lines[:4]))
    assert cli("journey", save, "--json", input="".join(lines[4:])).stdout == straight.stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_and_lines_from_windows_just_work(cli, file, tmp_path, encoding):
    other = tmp_path / "windows.toml"
    text = FILE.replace("plains", " Plains ").replace('"road"', '"Road"').replace("\n", "\r\n")
    other.write_bytes(text.encode(encoding))
    lines = "travel\r\nzoé=hunt : pass 2\r\n"
    clean = cli("journey", file, "--json", input=lines)
    assert cli("journey", other, "--json", input=lines.encode(encoding)).stdout == clean.stdout


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('"plains"', '"planes"', 22, "plains"),
        ("km = 160", "km = -3", 23, "km"),
        ("km = 160", "kms = 160", 20, '"kms"'),
        ("km = 160", "km = nan", 23, "km"),
        ("km = 160", "km = true", 23, "number"),
        ('"Zoé"', '" ANA"', 15, "another name"),
        ("hp = 10", "hp = 30", 8, "max_hp"),
        ("flux = 2", "flx = 2", 10, '"flux"'),
        ("rations = 24", "rations = 2.5", 4, "whole number"),
        ("rations = 24", 'guide = "Anna"', 4, '"Ana"'),
        ("search = 10", "serch = 10", 12, "search"),
        ('way = "road"', 'way = "raod"', 24, '"road"'),
        ('way = "road"', "cold = -1", 24, "from 0"),
        ('way = "road"', "grueling = true", 24, '"gruelling"'),
        ('way = "road"', 'forks = [{ route = "Pas" }]', 24, '"Pass"'),
        ('name = "Pass"', 'name = "high road"', 28, "Two routes"),
    ],
)
def test_a_mistake_gets_its_file_line_cause_and_a_fix(cli, write, old, new, line, words):
    file = write("bad.toml", FILE.replace(old, new, 1))
    result = cli("journey", file)
    assert result.exit_code == 1
    assert f"{file}:{line}" in result.stderr and words in result.stderr


PIECES = """travel hunt glean skip set weather pick roll fork choose reroll Ana Bo = : " ' apart all
cycles hp km flag cycle route night 1 0 -1 99999999999999999999 1e999 pass fail ? # é \0"""


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=5), st.sampled_from([" ", ""]))
def test_any_line_is_played_or_refused(shared_game, words, space):
    journey = set_out(shared_game)
    before = journey.state()
    try:
        journey.play(space.join(words))
    except Refused:
        assert journey.state() == before


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("0123456789dD+-− ²", max_size=14))
def test_any_amount_is_read_within_limits_or_refused(text):
    try:
        _, dice, sides, extra = parse_amount(text)
    except ValueError as error:
        assert "amount" in str(error)
    else:
        assert dice <= 100 and sides <= 1000 and abs(extra) <= 1_000_000


def test_a_long_script_is_saved_to_its_last_line_even_if_that_is_refused(cli, file, tmp_path):
    save, lines = tmp_path / "long.toml", "set rations 99\n" + "sleep\n" * 170 + "nonsense\n"
    played = cli("journey", file, "--json", "--no-events", "--save", save, input=lines)
    assert (played.exit_code, json.loads(played.stdout)["day"]) == (1, 43)
    assert cli("journey", save, "--json").stdout == played.stdout


def test_texts_typed_in_a_file_are_not_translated(cli, write):
    file = write("j.toml", FILE.replace('"Pass"', '"Travel"'))
    assert "choisi\xa0: Travel" in cli("journey", file, "--lang", "fr", input="fork travel").stdout


def test_an_empty_file_is_called_empty(cli, write):
    result = cli("journey", write("save.toml", ""))
    assert result.exit_code == 1 and "save.toml: The file is empty" in result.stderr
