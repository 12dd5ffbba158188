import base64
import gzip
import json
import re
import sys
import tracemalloc
import zlib

import numpy as np
import pytest

from map_samples import json_layer, layer, objects, properties, tile, tileset, tmj, tmx, walls
from periple import load_map

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

GIDS = [1, 0, 0x80000002, 0, 0xE0000001, 3]
RAW = np.array(GIDS, dtype="<u4").tobytes()
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed(data, compression="zlib"):
    text = base64.b64encode(data).decode()
    form = f'encoding="base64" compression="{compression}"'
    return f'<layer name="A" width="3" height="2"><data {form}>\n {text}\n</data></layer>'


def gids(found):
    return found.artwork.layers[0].cells.ravel().tolist()


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_reads_alike_in_both_forms(load, compression):
    data = PACKERS[compression](RAW)
    in_json = json_layer(
        "A", base64.b64encode(data).decode(), encoding="base64", compression=compression
    )
    assert gids(load(tmx(tileset(), packed(data, compression)))) == gids(load(tmj(in_json))) == GIDS


def test_csv_xml_and_json_lists_read_alike(load):
    elements = "".join(f'<tile gid="{gid}"/>\n' if gid else "<tile/>" for gid in GIDS)
    assert gids(load(tmx(tileset(), layer("A", ",\n ".join(map(str, GIDS)))))) == GIDS
    assert gids(load(tmx(tileset(), f'<layer name="A"><data>{elements}</data></layer>'))) == GIDS
    assert gids(load(tmj(json_layer("A", GIDS)))) == GIDS


def test_long_csv_keeps_every_number(load):
    random = np.random.default_rng(0)
    cells = (random.integers(0, 2**32, 40_000) >> random.integers(0, 32, 40_000)).tolist()
    data = f'<layer name="A"><data encoding="csv">{",".join(map(str, cells))}</data></layer>'
    assert gids(load(tmx(data, width=200, height=200))) == cells


def test_an_infinite_map_is_cut_to_its_tiles(load, shared_game):
    chunks = '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>'
    chunks += '<chunk x="0" y="0" width="2" height="2">0,1,0,0</chunk>'
    found = load(
        tmx(
            tileset(),
            f'<layer name="Collision"><data encoding="csv">{chunks}</data></layer>',
            '<layer name="Empty"><data encoding="csv"/></layer>',
            objects('<object type="start" x="4" y="-4"/>'),
            more='infinite="1"',
        )
    )
    assert walls(shared_game, found) == "#.. ..#"
    assert found.spawns["start"].at == (1, 0)


def test_groups_pass_on_what_they_set_and_keep_the_order(load):
    inner = layer("A", "1,0,0,0,0,0", 'opacity="0.5" offsetx="2"')
    layers = load(
        tmx(
            tileset(),
            f'<group name="G" opacity="0.5" offsetx="1" offsety="3">{inner}</group>',
            f'<group name="Hidden" visible="0">{inner}</group>',
            layer("A", "2,0,0,0,0,0"),
        )
    ).artwork.layers
    assert [(one.cells[0, 0], one.opacity, one.offset) for one in layers] == [
        (1, 0.25, (3, 3)),
        (2, 1, (0, 0)),
    ]


def test_layers_from_one_named_above_are_over_the_walkers(load):
    names = ["Overworld", "Overlay", "AbovePlayer", "Birds"]
    found = load(tmx(tileset(), *(layer(name, "1,0,0,0,0,0") for name in names)))
    assert [one.above for one in found.artwork.layers] == [False, False, True, True]


def test_tilesets_and_templates_may_be_in_the_other_form(load, write, shared_game):
    sheet = {"type": "tileset", "tilewidth": 8, "tileheight": 8, "image": "../sheet.png"}
    collides = [{"name": "collides", "type": "bool", "value": True}]
    write("sets/a.tsj", json.dumps(sheet | {"tiles": [{"id": 1, "properties": collides}]}))
    write(
        "sign.tj",
        json.dumps({"object": {"class": "sign", "properties": [{"name": "text", "value": "Hi"}]}}),
    )
    found = load(
        tmx(
            r'<tileset firstgid="5" source="Sets\A.tsj"/>',
            layer("A", "5,6,5,5,5,5"),
            objects('<object id="9" template="sign.tj" x="20" y="12"/>'),
        )
    )
    assert walls(shared_game, found) == ".#. ..."
    assert (found.things["sign_9"].at, found.things["sign_9"].text) == ((2, 1), "Hi")
    assert not found.warnings


def test_a_template_brings_its_own_tileset(load, write):
    write("sub/own.tsx", tileset('<tile id="2" type="trigger"/>', image="../sheet.png"))
    write(
        "sub/box.tx",
        '<template><tileset firstgid="1" source="own.tsx"/>'
        '<object gid="3" width="8" height="8"/></template>',
    )
    placed = {
        "type": "objectgroup",
        "objects": [{"id": 1, "template": "sub/box.tx", "x": 8, "y": 8}],
    }
    found = load(tmj(placed))
    assert found.things["trigger_1"].at == (1, 0)
    assert found.artwork.tiles[found.artwork.layers[0].sprites[0].tile].box == (16, 0, 8, 8)


def test_json_from_before_tiled_1_2_reads(load, shared_game):
    old = {
        "firstgid": 1,
        "tilewidth": 8,
        "tileheight": 8,
        "image": "sheet.png",
        "tiles": {"0": {}},
        "tileproperties": {"1": {"solid": "true"}},
    }
    found = load(
        tmj(json_layer("A", [1, 2, 1, 1, 1, 2]), tilesets=[old], properties={"name": "Old"}),
        "old.json",
    )
    assert (found.name, walls(shared_game, found)) == ("Old", ".#. ..#")


def test_class_list_and_toml_properties_fill_a_thing(load):
    inner = """<properties><property name="text">Two\nlines</property>
    <property name="look" type="class">
    <properties><property name="color" value="#102030"/></properties></property>
    <property name="turns" type="list"><item value="north"/><item value="east"/></property>
    <property name="toml" value="patrol = [[2, 1]]"/>
    <property name="foreign" value="x"/></properties>"""
    ana = load(
        tmx(objects(f'<object name="Ana" class="Person" x="1" y="1">{inner}</object>'))
    ).things["ana"]
    assert (ana.text, ana.look.color, ana.turns, ana.patrol) == (
        "Two\nlines",
        "#102030",
        ((0, -1), (1, 0)),
        ((2, 1),),
    )


def test_spawns_are_told_from_monster_areas(load):
    found = load(
        tmx(
            objects(
                f'<object type="spawn" name="Rat" x="0" y="0">{properties(monster_id=3)}</object>',
                f'<object type="spawn" name="Cellar" x="9" y="9">'
                f"{properties(facing='up')}</object>",
                '<object name="Spawn Point" x="17" y="1"/>',
            )
        )
    )
    assert [(name, spawn.at, spawn.facing) for name, spawn in found.spawns.items()] == [
        ("start", (2, 0), None),
        ("cellar", (1, 1), (0, -1)),
    ]


def test_other_games_warps_become_portals(load):
    warp = properties(dest_map="002-1", dest_x=4, dest_y=5)
    teleport = {"act1": "transition_teleport player,inn.tmx,6,7,0.3", "cond1": "is char_at player"}
    found = load(
        tmx(
            objects(
                f'<object name="a" type="warp" x="0" y="0" width="16" height="8">{warp}</object>',
                f'<object name="b" type="event" x="0" y="8">{properties(**teleport)}</object>',
                f'<object name="c" type="event">{properties(**teleport, cond2="is won")}</object>',
            )
        )
    )
    assert [(thing.to, thing.spawn, thing.size) for thing in found.things.values()] == [
        ("002-1.tmx", (4, 5), (2, 1)),
        ("inn.tmx", (6, 7), (1, 1)),
    ]


@pytest.mark.parametrize(
    ("part", "said"),
    [
        (objects('<object type="sign" x="1" y="1"/>'), "left out"),
        (objects('<object type="chest" x="100" y="1"/>'), "outside the map"),
        (tileset(image="gone.png") + layer("A", "1,1,1,1,1,1"), '"gone.png" is missing'),
        (tileset(image="map.tmx") + layer("A", "1,1,1,1,1,1"), "cannot be read"),
        (tileset() + layer("A", "1,9,1,1,1,1"), "tile 9"),
        (tileset(tile(0, terrain="gras")) + layer("A", "1,1,1,1,1,1"), '"gras"'),
    ],
    ids=lambda value: value[:20],
)
def test_what_can_be_done_without_is_one_warning(load, part, said):
    (warning,) = load(tmx(part)).warnings
    assert said in warning.cause
    assert warning.warning
    assert warning.place.line in (3, 4)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "ISO-8859-1"])
def test_old_and_windows_xml_reads(shared_game, tmp_path, encoding):
    text = tmx(properties(name="Forêt")).replace("\n", '\r\n<!DOCTYPE map SYSTEM "map.dtd">\r\n', 1)
    text = text.replace("UTF-8", encoding) if encoding.startswith("ISO") else text
    (tmp_path / "a.TMX").write_bytes(text.encode(encoding))
    assert load_map(shared_game, tmp_path / "a.TMX").name == "Forêt"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        *(
            (tmx(more=f'orientation="{name}"'), f"tmx:2 .*{name}")
            for name in ("isometric", "staggered", "hexagonal", "oblique")
        ),
        (tmj(orientation="isometric"), "isometric"),
        (
            tmx('<tileset firstgid="1" source="gone.tsx"/>'),
            'tmx:3 The tileset "gone.tsx" is missing',
        ),
        (tmx('<tileset firstgid="1" source="map.tmx"/>'), "not a tileset"),
        (tmx(objects('<object template="gone.tx"/>')), 'tmx:4 The template "gone.tx" is missing'),
        (tmx(layer("A", "1,1,1")), "tmx:3 .*cut off: it has 3 of"),
        (tmx(layer("A", "1,1,1,1,1,1,1")), "more than"),
        *(
            (tmx(layer("A", f"1,1,1,1,1,{bad},")), "other than tile numbers")
            for bad in ("x", "-1", "", "1.5", 2**32, 10**12)
        ),
        (tmx(packed(zlib.compress(RAW)[:-3])), "cut off"),
        (tmx(packed(zstd.compress(RAW)[:-3], "zstd")), "cut off"),
        (tmx(packed(RAW)), "damaged"),
        (tmx(packed(RAW, "lzma")), '"lzma"'),
        (tmx(layer("A", "1,1,1,1,1,1"))[:-20], "tmx:3 The file is cut off"),
        (tmj(json_layer("A", GIDS))[:-30], "The file is cut off"),
        (tmj(json_layer("A", GIDS), json_layer("B", [1])), 'tmj:23 .*"B" is cut off'),
        (tmx().replace("\n", '\n<!DOCTYPE map [<!ENTITY a "b">]>', 1), "tmx:2 .*entit"),
        (tmx("<group>" * 200), "100 levels"),
        ('{"layers": ' + "[" * 100_000, "100 levels"),
        (tmx(width="wide"), '"width" must be a number'),
        (tmx(width=0), "no room"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_refusal_names_its_cause(refusal, text, said):
    assert re.search(said, refusal(text))


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj", "a.ldtk"])
def test_an_empty_file_is_called_empty(refusal, name):
    assert "is empty" in refusal("\n", name)


FAR_CHUNKS = "".join(
    f'<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>' for at in (0, 10**6)
)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (tmx(layer("A", "1"), width=4097, height=4096), "too large"),
        (tmx(*[layer("A", "1")] * 9, width=4096, height=4096), "too large"),
        (
            tmx(f'<layer><data encoding="csv">{FAR_CHUNKS}</data></layer>', more='infinite="1"'),
            "too large",
        ),
        (tmx(packed(zlib.compress(bytes(2**25), 1))), "more than"),
    ],
    ids=["cells", "layers", "chunks", "bomb"],
)
def test_too_much_is_refused_before_memory_is_spent(load, refusal, text, said):
    load(tmx())
    tracemalloc.start()
    try:
        assert said in refusal(text)
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()
