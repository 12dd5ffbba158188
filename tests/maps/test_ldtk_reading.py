import json

import pytest

from map_samples import entities, entity, intgrid, ldtk, ldtk_layer, level, types, walls
from periple import Neighbour, Session, load_map

CELLS = [1, 2, 0, 0, 3, 1]
PLAIN = level("A", intgrid(CELLS))


def tiles(name, *placed):
    grid = [{"px": [x, y], "src": [8 * number, 0], "t": number} for x, y, number in placed]
    return ldtk_layer(name, "Tiles", gridTiles=grid, __tilesetDefUid=7)


@pytest.mark.parametrize(
    ("name", "values", "rule", "expected"),
    [
        ("Level", ("walls", "water", "ladder"), "intgrid:Level=1", "#.. ..#"),
        ("Collisions", ("water", "Wall", "spikes"), "intgrid:Collisions=2", ".#. ..."),
        ("Collisions", ("dirt", "ladder", "stone"), "intgrid:Collisions=1,3", "#.. .##"),
        ("Collisions", (None,), "intgrid:Collisions=1,2,3", "##. .##"),
        ("Level", ("Sand", "deep_water", "base__tree"), "terrain", ".#. .#."),
        ("Level", (None,), "none", "... ..."),
    ],
)
def test_the_rule_is_detected(load, shared_game, name, values, rule, expected):
    found = load(ldtk(level("A", intgrid(CELLS, name)), values=values))
    assert (found.report.rule, walls(shared_game, found)) == (rule, expected)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("intgrid:Level=2,3", ".#. .#."),
        ("intgrid:level=Water", ".#. ..."),
        ("intgrid:Level!=2", "#.. .##"),
        ("intgrid:Level", "##. .##"),
        ("layer:Rocks", "..# #.."),
        ("property:hard", "..# ..."),
        ("objects:Crate", "... #.."),
    ],
)
def test_a_given_rule_replaces_the_detected_one(load, shared_game, rule, expected):
    layers = entities(entity("Crate", 0, 8)), tiles("Rocks", (16, 0, 1), (0, 8, 2)), intgrid(CELLS)
    project = ldtk(level("A", *layers), tags=[{"enumValueId": "Hard", "tileIds": [1]}])
    assert walls(shared_game, load(project, blocking=rule)) == expected


def test_values_left_free_are_reported_and_drawn(load):
    found = load(ldtk(PLAIN))
    assert 'Value 2 (water) of "Level" does not block: 1 cell.' in found.report.notes
    assert types(found, found.ground)[0] == ["wall", "shallow_water", "grass"]


def test_a_short_intgrid_is_filled_with_a_warning(load, shared_game):
    found = load(ldtk(level("A", intgrid([1, 0, 1]))))
    assert walls(shared_game, found) == "#.# ..."
    assert "3 values for 6 cells" in found.warnings[0].cause


def test_old_projects_list_only_painted_cells(load, shared_game):
    old = ldtk_layer("Level", "IntGrid", intGrid=[{"coordId": 4, "v": 0}])
    assert walls(shared_game, load(ldtk(level("A", old), jsonVersion="0.7.2"))) == "... .#."


def test_the_level_is_walked_on_the_grid_of_its_walls(load):
    fine = intgrid([0] * 24, "Light", grid=4, layerDefUid=2)
    found = load(
        ldtk(level("A", entities(entity("Player", 20, 16, (0.5, 1))), fine, intgrid(CELLS)))
    )
    assert (found.width, found.height, found.spawns["start"].at) == (3, 2, (2, 1))


def test_levels_may_be_in_their_own_files(load, write, refusal, shared_game):
    project = ldtk(PLAIN | {"layerInstances": None, "externalRelPath": "map/A.ldtkl"})
    assert '"map/A.ldtkl" is missing' in refusal(project)
    write("map/A.ldtkl", json.dumps(PLAIN))
    assert walls(shared_game, load(project)) == "#.. ..#"


def test_levels_are_found_in_every_world(load, refusal):
    worlds = [
        {"identifier": "Up", "levels": [PLAIN]},
        {"identifier": "Down", "levels": [PLAIN, level("Cave")]},
    ]
    project = ldtk(worlds=worlds)
    assert load(project).levels == ("Up/A", "Down/A", "Cave")
    assert [load(project, level=name).level for name in (None, "down/a", " CAVE ")] == [
        "Up/A",
        "Down/A",
        "Cave",
    ]
    assert 'Did you mean "Cave"' in refusal(project, level="Cav")


def test_neighbours_share_an_edge_at_the_same_depth(load):
    others = [
        level("East", worldX=24, worldY=8),
        level("North", worldY=-16),
        level("Corner", worldX=-24, worldY=16),
        level("Below", worldY=16, worldDepth=1),
    ]
    found = load(ldtk(PLAIN, *others))
    assert found.neighbours == (Neighbour("East", 3, 1, 3, 2), Neighbour("North", 0, -2, 3, 2))
    assert (found.neighbour_at(3.1, 1.5).level, found.neighbour_at(3.1, 0.5)) == ("East", None)


def test_a_linear_world_lays_its_levels_end_to_end(load):
    project = ldtk(PLAIN, level("B"), level("C"), worldLayout="LinearVertical", defaultGridSize=8)
    assert [(other.level, other.row) for other in load(project, level="B").neighbours] == [
        ("A", -2),
        ("C", 2),
    ]


def test_entities_become_things_and_a_reference_leads_to_its_level(load, shared_game):
    link = {"entityIid": "Spawn16", "levelIid": "iid-B"}
    here = entities(
        entity("Portal", 0, 8, id="Stairs", to=link),
        entity("Person", 8, 0, id="Bo", Text="Hello", patrol=[{"cx": 2, "cy": 0}], event=None),
        entity("Button", 8, 8),
    )
    found = load(ldtk(level("A", here), level("B", entities(entity("Spawn", 16, 8, id="Landing")))))
    assert list(found.things) == ["stairs", "bo"]
    assert (found.things["bo"].text, found.things["bo"].patrol) == ("Hello", ((2, 0),))
    there = load_map(shared_game, found.things["stairs"].to, near=found)
    assert (there.level, there.spawns["landing"].at) == ("B", found.things["stairs"].spawn)


def test_layers_over_the_entities_are_over_the_walkers(load):
    found = load(
        ldtk(level("A", tiles("Leaves", (0, 0, 1)), entities(), tiles("Floor", (0, 0, 0))))
    )
    assert [(one.name, one.above) for one in found.artwork.layers] == [
        ("Floor", False),
        ("Leaves", True),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ldtk(), "no level"),
        (ldtk(PLAIN)[:-40], "cut off"),
        (ldtk(level("A", intgrid(["x"] * 6))), "whole numbers"),
        (ldtk(level("A", intgrid([], __cWid=10**6, __cHei=10**6))), "too large"),
        (ldtk(level("A", pxWid=10**8)), "too large"),
        (ldtk(level("A", tiles("T", (0, 0, 0)) | {"__tilesetDefUid": 9})), "tileset of layer"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_refusal_names_its_cause(refusal, text, said):
    assert said in refusal(text)


def test_walking_off_an_edge_enters_the_next_level(game, write):
    west = level("West", entities(entity("Player", 8, 8)), intgrid([0] * 6))
    east = level("East", intgrid([0, 0, 1, 0, 0, 1]), worldX=24)
    world = Session.open(game, write("world.ldtk", ldtk(west, east))).world
    for _ in range(120):
        world.step((1, 0))
    assert (world.map.level, tuple(world.player.cell)) == ("East", (1, 1))
