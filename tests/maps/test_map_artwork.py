import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from map_samples import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    layer,
    ldtk,
    ldtk_layer,
    level,
    objects,
    save_noise,
    tile,
    tileset,
    tmx,
)
from periple import load_map
from periple_tools.painting import paint_map
from periple_tools.painting.tiles import TilePainter

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
FLIPPED = ",".join(str(bits << 29 | 2) for bits in (1, 2, 3, 4, 5, 7))
FULL = layer("Ground", "1,2,3,4,5,6")


def sheet(size=(8, 8), more="", inner="", image=""):
    return (
        f'<tileset firstgid="1" name="n" tilewidth="{size[0]}" tileheight="{size[1]}" {more}>'
        f'{inner}<image source="noise.png" width="64" height="40" {image}/></tileset>'
    )


COLLECTION = (
    '<tileset firstgid="1" name="c" tilewidth="11" tileheight="13" columns="0">'
    '<tile id="4"><image source="small.png" width="11" height="13"/></tile></tileset>'
)
PICTURES = {
    "flips": tmx(sheet(), layer("A", FLIPPED)),
    "margin and spacing": tmx(sheet(more='margin="2" spacing="3"'), layer("A", "1,2,5,6,7,11")),
    "stale image size": tmx(sheet().replace('width="64"', 'width="32"'), FULL),
    "opacity and tint": tmx(
        sheet(), FULL, layer("A", FLIPPED, 'opacity="0.5" tintcolor="#ff8040"')
    ),
    "large tiles": tmx(sheet((16, 12)), FULL),
    "large flipped tiles": tmx(sheet((16, 12)), layer("A", FLIPPED)),
    "render order": tmx(
        sheet((16, 12)), FULL, more='orientation="orthogonal" renderorder="left-up"'
    ),
    "tile offset": tmx(sheet(inner='<tileoffset x="-3" y="2"/>'), FULL),
    "layer offset": tmx(sheet(), FULL, layer("A", FLIPPED, 'offsetx="3" offsety="5"')),
    "collection": tmx(COLLECTION, layer("A", "0,0,5,5,0,0")),
    "image layer": tmx(
        '<imagelayer name="I" offsetx="2" offsety="1"><image source="small.png"/></imagelayer>'
    ),
    "tile objects": tmx(
        sheet(),
        objects(
            '<object id="1" gid="2" x="3" y="12" width="8" height="8"/>',
            f'<object id="2" gid="{2**31 + 3}" x="12" y="2" width="8" height="8" rotation="90"/>',
        ),
    ),
}


def rasterized(path, folder, *options):
    command = ["tmxrasterizer", "--no-smoothing", *options, str(path), str(folder / "tiled.png")]
    subprocess.run(command, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    return Image.open(folder / "tiled.png").convert("RGBA")


def difference(ours, theirs):
    """The largest difference in a channel, once both lie on black."""
    images = (ours.convert("RGBA"), theirs.crop((0, 0, *ours.size)))
    first, second = (np.asarray(image.convert("RGBa"), dtype=int) for image in images)
    return np.abs(first - second).max()


def whole(found, **options):
    return TilePainter(found).paint((0, 0, found.width, found.height), **options)


@needs_tiled
@pytest.mark.parametrize("name", PICTURES)
def test_the_picture_is_the_one_that_tiled_draws(load, tmp_path, name):
    save_noise(tmp_path / "noise.png", 64, 40)
    save_noise(tmp_path / "small.png", 11, 13)
    found = load(PICTURES[name])
    assert difference(whole(found), rasterized(found.path, tmp_path)) <= 2


@needs_tiled
@pytest.mark.skipif("PERIPLE_MAP_CORPUS" not in os.environ, reason="PERIPLE_MAP_CORPUS is not set")
def test_tiled_s_own_example_matches_its_rasterizer(shared_game, tmp_path):
    path = Path(os.environ["PERIPLE_MAP_CORPUS"], "tiled/examples/orthogonal-outside.tmx")
    found = load_map(shared_game, path)
    ours, theirs = (
        paint_map(shared_game, found),
        rasterized(path, tmp_path, "--hide-layer", "Objects"),
    )
    assert ours.size == theirs.size
    for sprite in found.artwork.layers[-1].sprites:
        box = tuple(
            round(edge)
            for edge in (
                sprite.x - 1,
                sprite.y - 1,
                sprite.x + sprite.width + 1,
                sprite.y + sprite.height + 1,
            )
        )
        theirs.paste(ours.crop(box), box)
    assert difference(ours, theirs) == 0


@pytest.mark.parametrize("name", PICTURES)
def test_painting_cell_by_cell_gives_the_same_picture(load, tmp_path, name):
    save_noise(tmp_path / "noise.png", 64, 40)
    save_noise(tmp_path / "small.png", 11, 13)
    found = load(PICTURES[name])
    painter, joined = TilePainter(found), Image.new("RGBA", (24, 16))
    for row, column in np.ndindex(2, 3):
        joined.paste(painter.paint((column, row, 1, 1)), (8 * column, 8 * row))
    assert difference(joined, whole(found)) == 0


def test_an_animated_tile_follows_the_clock(load):
    frames = (
        '<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>'
    )
    found = load(tmx(tileset(tile(0, frames)), layer("A", "1,0,0,0,0,0")))
    assert [whole(found, time_ms=ms).getpixel((0, 0)) for ms in (0, 99, 100, 150)] == [
        GREEN,
        GREEN,
        BLUE,
        GREEN,
    ]
    painter = TilePainter(found)
    assert painter.frame((0, 0, 1, 1), time_ms=0) != painter.frame((0, 0, 1, 1), time_ms=100)
    assert painter.frame((9, 9, 1, 1)) == ()


def test_a_tile_object_that_the_game_draws_is_not_drawn_twice(load):
    placed = (f'<object gid="1" type="{kind}" x="0" y="8"/>' for kind in ("chest", "shrub"))
    assert len(load(tmx(tileset(), objects(*placed))).artwork.layers[0].sprites) == 1


def test_a_transparent_colour_is_not_drawn(load):
    found = load(
        tmx(tileset().replace("<image", '<image trans="ff0000"'), layer("A", "1,2,0,0,0,0"))
    )
    assert [whole(found).getpixel((x, 0)) for x in (0, 8)] == [CLEAR, GREEN]


def test_a_wall_whose_image_is_missing_shows_through_the_floor(load):
    gone = tileset(tile(0, collides=True), first=5, image="gone.png")
    found = load(tmx(tileset(), gone, layer("Floor", "1,1,1,1,1,1"), layer("Props", "5,6,0,0,0,0")))
    assert TilePainter(found).needs_terrain
    assert [whole(found).getpixel((x, 0)) for x in (0, 8)] == [CLEAR, RED]


def test_an_image_that_is_cut_off_falls_back_with_a_warning(load, tmp_path):
    save_noise(tmp_path / "noise.png", 64, 40)
    (tmp_path / "noise.png").write_bytes((tmp_path / "noise.png").read_bytes()[:200])
    painter = TilePainter(load(tmx(sheet(), FULL)))
    assert painter.needs_terrain
    assert len(painter.warnings) == 1


def test_ldtk_tiles_stack_flip_and_fade(load):
    placed = [
        {"px": [0, 0], "src": [0, 0]},
        {"px": [0, 0], "src": [16, 0]},
        {"px": [8, 0], "src": [4, 0], "f": 1},
        {"px": [16, 0], "src": [8, 0], "a": 0.2},
    ]
    auto = ldtk_layer(
        "Auto", "AutoLayer", autoLayerTiles=placed, __tilesetDefUid=7, __pxTotalOffsetY=4
    )
    picture = whole(load(ldtk(level("A", auto))))
    assert [picture.getpixel((x, 4)) for x in (0, 8, 15, 16)] == [BLUE, GREEN, RED, (0, 255, 0, 51)]
    assert picture.getpixel((0, 3)) == CLEAR


def test_art_too_large_for_one_picture_is_reduced_part_by_part(load, shared_game, monkeypatch):
    monkeypatch.setattr("periple_tools.painting.pictures._MOST_ART_PX", 12 * 8)
    monkeypatch.setattr("periple_tools.painting.pictures._BLOCK_PX", 16)
    found, warnings = load(tmx(tileset(), layer("A", "1,2,3,3,1,2"))), []
    picture = paint_map(shared_game, found, warn=warnings.append)
    assert picture.size == (12, 8) and "4×4 pixels" in warnings[0].cause
    cells = [picture.getpixel((x, y)) for y in (0, 7) for x in (0, 5, 11)]
    assert cells == [RED, GREEN, BLUE, BLUE, RED, GREEN]


def test_cells_too_large_to_draw_are_refused_by_name(load, cli, write, tmp_path):
    text = tmx(tileset(), layer("A", "1,0,0,0,0,0")).replace('="8"', '="1000000"', 2)
    result = cli("map", write("huge.tmx", text), "--png", tmp_path / "out.png")
    assert result.exit_code == 1 and "too large to draw" in result.stderr
