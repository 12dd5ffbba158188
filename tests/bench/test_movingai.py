import contextlib
import json
import random

import pytest

from periple import PeripleError
from periple_bench.scenarios import scenario_trials

MAP = "type octile\nheight 3\nwidth 4\nmap\n.@G.\n.TS.\n...W\n"
SCENARIO = (
    "version 1\n"
    "0\tmaps/small yard.map\t4\t3\t0\t0\t3\t0\t6.41421356\n"
    "0 maps/small yard.map 4 3 2 0 3 1 1.41\n"
)


def run(cli, write, map_text=MAP, scenario=SCENARIO):
    write("small yard.map", map_text)
    return cli("bench", "--json", "--scen", str(write("yard.scen", scenario)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n"])
def test_every_length_is_checked_and_only_the_scenario_runs(cli, write, line_end):
    result = run(cli, write, MAP.replace("\n", line_end), SCENARIO.replace("\n", line_end))
    [trial] = json.loads(result.stdout)["trials"]
    assert "all 2 lengths are optimal" in trial["title"]
    assert {timing["facts"]["Total length"] for timing in trial["timings"]} == {"7.828"}


def test_the_map_can_be_named(cli, write):
    scenario, elsewhere = write("yard.scen", SCENARIO), write("other.map", MAP)
    assert "yard.scen:2: The map" in cli("bench", "--scen", str(scenario)).stderr
    assert cli("bench", "--scen", str(scenario), "--map", str(elsewhere)).exit_code == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("6.41421356", "6.41", None),
        ("6.41421356", "6.40000000", "yard.scen:2: The scenario gives a length of 6.4, but"),
        (
            "3 1 1.41",
            "3 2 1.41",
            "yard.scen:3: The scenario gives a length of 1.41, but there is no",
        ),
        ("3 1 1.41", "1.41", "yard.scen:3: Expected"),
        ("1.41\n", "nan\n", "yard.scen:3: The length"),
        (".TS.", ".TS", "yard.map:6: This row has 3 cells"),
        (".TS.", ".Té.", "yard.map:6: Unknown terrain 'é'"),
        ("height 3", "height 4", "yard.map:7: The map has 3 rows"),
        ("width 4", "width 99999", "yard.map:3: The width"),
        ("width 4\n", "", "yard.map:1: The header gives no width"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(cli, write, old, new, message):
    result = run(cli, write, MAP.replace(old, new), SCENARIO.replace(old, new))
    assert result.exit_code == (1 if message else 0)
    assert (message or "") in result.stderr


def test_damaged_files_are_read_or_refused_and_never_crash(write):
    source, accepted = random.Random(0), 0
    for _ in range(300):
        texts = [MAP, SCENARIO]
        which = source.randrange(2)
        at = source.randrange(len(texts[which]))
        noise = source.choice(["", " ", "\n", "-", "9" * 5000, "²", "/", "e9", "@"])
        texts[which] = texts[which][:at] + noise + texts[which][at + source.randrange(3) :]
        write("small yard.map", texts[0])
        with contextlib.suppress(PeripleError):
            accepted += bool(list(scenario_trials(write("yard.scen", texts[1]), None)))
    assert 0 < accepted < 300
