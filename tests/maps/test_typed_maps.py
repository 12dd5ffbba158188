import re
from pathlib import Path

import pytest

from map_samples import types, walls
from periple import load_map

LEGEND = """
[legend]
"." = "grass"
"," = "sand"
"#" = "wall"
"~" = "deep_water"
T = "tree"
f = "flowers"
X = "solid"
"""


def typed(*rows, more="", tables=""):
    """The first row is on line 2."""
    return "ground = '''\n" + "\n".join(rows) + f"\n'''\n{more}\n{LEGEND}{tables}"


def test_the_manual_s_map_loads(load, shared_game):
    manual = (Path(__file__).parents[2] / "docs/maps.md").read_text(encoding="utf-8")
    glade = load(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    assert (glade.name, glade.width, glade.height) == ("The glade", 14, 5)
    assert glade.start(shared_game.content).at == (2, 2)
    assert {name: thing.at for name, thing in glade.things.items()} == {
        "notice": (5, 2),
        "old_chest": (12, 1),
    }


def test_collision_is_derived_from_ground_and_decor(load, shared_game):
    found = load(typed(".#~", "Tf."))
    assert walls(shared_game, found) == ".## #.."
    assert walls(shared_game, found, ["swim"]) == ".#. #.."


def test_decor_lets_no_one_over_ground_that_blocks(load, shared_game):
    found = load(typed("~~", more="decor = 'fT'"))
    assert walls(shared_game, found) == "##"
    assert walls(shared_game, found, ["swim"]) == ".#"


def test_movement_reads_only_a_collision_layer_that_is_given(load, shared_game):
    found = load(typed("#T..", more="collision = '..X~'"))
    assert walls(shared_game, found) == "..##"
    assert walls(shared_game, found, ["swim"]) == "..#."


def test_the_collision_layer_can_be_set_aside(load, shared_game):
    assert (
        walls(shared_game, load(typed("#.", more="collision = '.X'"), blocking="terrain")) == "#."
    )


def test_decor_stands_on_the_nearest_open_ground(load):
    found = load(typed("#####", ",TT#.", "#####"))
    assert types(found, found.ground)[1] == ["sand", "sand", "sand", "wall", "grass"]


def test_rows_may_be_indented_and_overlays_may_use_spaces(load):
    found = load(typed("  ... ", "  ...", "  ...", more="decor = '''\n\n   T\n  f\n'''"))
    assert types(found, found.decor) == [["", "", ""], ["", "tree", ""], ["flowers", "", ""]]


def test_marks_make_wide_things_copies_and_patrols(load):
    tables = """
[things.gate]
kind = "door"
at = "G"
[things.coin]
kind = "pickup"
at = "c"
[things.guard]
kind = "person"
at = [1, 1]
text = "Halt"
patrol = ["1", [3, 1]]
"""
    things = load(typed("cGGc", "1...", tables=tables)).things
    assert (things["gate"].at, things["gate"].size) == ((1, 0), (2, 1))
    assert [things[name].at for name in ("coin_0_0", "coin_3_0")] == [(0, 0), (3, 0)]
    assert things["guard"].patrol == ((0, 1), (3, 1))


def test_spawns_take_three_forms(load):
    tables = '[spawns]\na = "@"\nB = [2, 0]\nc = { at = [0, 0], facing = "west" }'
    spawns = load(typed(".@.", tables=tables)).spawns
    assert [(name, spawn.at, spawn.facing) for name, spawn in spawns.items()] == [
        ("a", (1, 0), None),
        ("b", (2, 0), None),
        ("c", (0, 0), (-1, 0)),
    ]


def test_with_no_spawn_the_start_is_in_the_largest_area(load, shared_game):
    assert load(typed("..#.#...", "#########"[:8])).start(shared_game.content).at == (6, 0)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (typed("..", "...", "..."), r"map.toml:2 .*ragged.* 2 characters.* 3"),
        (typed("...", ".?."), r'map.toml:3 The character "\?", in column 1'),
        ('ground = [\n"..",\n"..",\n"...",\n]' + LEGEND, r"map.toml:4 .*ragged"),
        (typed(".", tables='g = "gras"'), r'map.toml:14 .*"gras".*"grass"'),
        (typed(".", tables='gg = "grass"'), r"map.toml:14 .*not one character"),
        (typed(".", more="colision = '.'"), r"map.toml:4 .*colision"),
        (typed("..", "..", more="decor = '..'"), r"map.toml:5 .*1 rows"),
        (typed("..", more="collision = 'X'"), r"map.toml:4 .*ragged"),
        (typed(".", tables="[spawns]\nstart = [1, 0]"), r"map.toml:15 .*outside the map"),
        (typed("@@", tables='[spawns]\nstart = "@"'), r"map.toml:15 .*2 cells"),
        (
            typed(".", tables='[things.a]\nkind = "chest"\nat = "C"'),
            r"map.toml:16 .*not in the rows",
        ),
        (typed(".", tables='[things.a]\nkind = "chets"\nat = [0, 0]'), r"map.toml:15 .*chest"),
        (typed(".", tables='[things.a]\nkind = ""\nat = [0, 0]'), r"map.toml:15 "),
        (typed("." * 16385), r"too large"),
        (typed(""), r"no rows"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_is_named_with_its_line(refusal, text, said):
    assert re.search(said, refusal(text))


def test_all_faults_come_at_once(refusal):
    assert len(refusal(typed(".?", tables='g = "gras"\n[spawns]\na = [5, 5]')).splitlines()) == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_files_read_the_same(shared_game, tmp_path, encoding):
    path = tmp_path / "Forêt noire.TOML"
    path.write_bytes(
        typed(".é", "#.", tables='"é" = " Wall "').replace("\n", "\r\n").encode(encoding)
    )
    assert walls(shared_game, load_map(shared_game, path)) == ".# #."
