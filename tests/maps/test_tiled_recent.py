"""What Tiled has added since 1.9, and what scripts write in its formats."""

import numpy as np
import pytest

from map_samples import (
    BLUE,
    GREEN,
    RED,
    json_layer,
    layer,
    objects,
    properties,
    tile,
    tileset,
    tmj,
    tmx,
    walls,
)
from periple_tools.painting.tiles import TilePainter


def drawn(game_map):
    """The pixels of the map's tile layers, as [row, column]."""
    return np.asarray(TilePainter(game_map).paint((0, 0, game_map.width, game_map.height)))


def collection(tile_attributes="", more="", inner=""):
    return (
        f'<tileset firstgid="1" name="c" tilewidth="32" tileheight="8" columns="0" {more}>'
        f'<tile id="0" {tile_attributes}><image source="sheet.png" width="32" height="8"/>{inner}'
        "</tile></tileset>"
    )


def test_a_tile_may_be_a_rectangle_of_a_collections_image(load):
    part = collection('x="8" y="0" width="16" height="8"')
    pixels = drawn(load(tmx(part, layer("A", "1,0,0,0,0,0"))))
    assert [tuple(pixels[4, x]) for x in (0, 7, 8, 15)] == [GREEN, GREEN, BLUE, BLUE]
    assert not pixels[:, 16:, 3].any()


def test_tiles_drawn_at_the_grids_size_are_stretched_to_one_cell(load):
    wide = collection('width="16" height="8"', 'tilerendersize="grid"')
    pixels = drawn(load(tmx(wide, layer("A", "0,1,0,0,0,0"))))
    assert (tuple(pixels[0, 8]), tuple(pixels[7, 15])) == (RED, GREEN)
    assert np.count_nonzero(pixels[:, :, 3]) == 8 * 8


def test_tiles_fitted_to_the_grid_keep_their_shape_and_are_centred(load):
    more = 'tilerendersize="grid" fillmode="preserve-aspect-fit"'
    pixels = drawn(load(tmx(collection('width="16" height="8"', more), layer("A", "1,0,0,0,0,0"))))
    rows, columns = np.nonzero(pixels[:, :, 3])
    assert (set(rows), set(columns)) == ({2, 3, 4, 5}, set(range(8)))


@pytest.mark.parametrize(
    ("more", "expected"), [("", "##. ..."), ('tilerendersize="grid"', "#.. ...")]
)
def test_a_tiles_shapes_shrink_with_it(load, shared_game, more, expected):
    shape = '<objectgroup><object x="0" y="0" width="16" height="8"/></objectgroup>'
    text = tmx(collection('width="16" height="8"', more, shape), layer("A", "1,0,0,0,0,0"))
    assert walls(shared_game, load(text)) == expected


def test_a_capsule_has_straight_sides_and_round_ends_in_either_form(load, shared_game):
    xml = '<object type="collision" x="0" y="0" width="80" height="32"><capsule/></object>'
    written = {"type": "collision", "x": 0, "y": 0, "width": 80, "height": 32, "capsule": True}
    group = {"type": "objectgroup", "name": "Objects", "objects": [written]}
    for text in (tmx(objects(xml), width=10, height=4), tmj(group, width=10, height=4)):
        assert walls(shared_game, load(text)) == ".########. ########## ########## .########."


def test_whole_numbers_written_as_decimals_are_tiles(load, refusal, shared_game):
    assert (
        walls(shared_game, load(tmj(json_layer("Collision", [1.0, 0.0, 0, 0, 0, 2])))) == "#.. ..#"
    )
    assert "tile numbers" in refusal(tmj(json_layer("Collision", [1.5, 0, 0, 0, 0, 0])))


def test_a_rule_can_name_a_layer_with_an_equals_sign(load, shared_game):
    text = tmx(tileset(tile(0)), layer("z=1", "1,0,0,0,0,3"), layer("z", "0,2,0,0,0,0"))
    assert walls(shared_game, load(text, blocking="layer:z=1")) == "#.. ..#"


def test_a_pair_of_collision_tiles_is_known_by_its_count_alone(load, shared_game):
    pair = (
        '<tileset firstgid="1" name="collision" tilewidth="8" tileheight="8" tilecount="2">'
        '<image source="absent.png"/></tileset>'
    )
    assert walls(shared_game, load(tmx(pair, layer("Collision", "1,2,0,0,0,1")))) == ".#. ..."


def test_a_tileset_opened_as_a_map_is_told_apart(refusal):
    assert "If it is a tileset" in refusal('{"type": "tileset", "tiles": []}', "tiles.json")


@pytest.mark.parametrize("value", [True, "yes", "3"])
def test_another_games_blocking_property_is_not_taken_for_a_rule(load, shared_game, value):
    text = tmx(properties(blocking=value), tileset(), layer("Collision", "1,0,0,0,0,0"))
    assert walls(shared_game, load(text)) == "#.. ..."
