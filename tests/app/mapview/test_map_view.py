import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import app_driver  # noqa: F401

# isort: split
from kivy.core.window import Window
from kivy.graphics.context import get_context
from kivy.metrics import Metrics

from periple import Look, load_map
from periple_app.mapview import MapView
from periple_app.shell.frames import photograph
from periple_tools.painting import paint_map

VALLEY = Path(__file__).parents[2] / "tools" / "painting" / "valley.toml"
RED = Look(shape="blob", color="#ff0000", accent="#ff0000")


@pytest.fixture
def showing(shared_game):
    views = []

    def show(path, size=(480, 384), zoom=48, still=True):
        Metrics.density = 1
        view = MapView(still=still, size_hint=(None, None), size=size, zoom=zoom)
        Window.add_widget(view)
        views.append(view)
        view.show(shared_game, load_map(shared_game, path))
        return view

    yield show
    for view in views:
        Window.remove_widget(view)


def pixels(view, seconds=0.0):
    view.draw(seconds)
    return np.asarray(photograph(view)).astype(int)


def stand(view, positions, velocity=(0, 0), facing=(0, 1), **options):
    count = len(positions)
    view.set_figures(positions, [facing] * count, [velocity] * count, [0] * count, **options)


def reds(picture):
    return (picture[..., 0] > 170) & (picture[..., 1] < 40)


def lawn(write, rows):
    legend = '[legend]\n"." = "grass"\nT = "tree"\nW = "deep_water"\n'
    return write("lawn.toml", "ground = '''\n" + "\n".join(rows.split()) + "\n'''\n" + legend)


def tiled(write, tiles="", layers=""):
    """Two cells side by side, from a sheet of a red and a blue tile."""
    path = write(
        "own.tmx",
        '<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">'
        '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">'
        f'<image source="own.png" width="16" height="8"/>{tiles}</tileset>'
        '<layer name="Ground" width="2" height="1"><data encoding="csv">1,2</data></layer>'
        f"{layers}</map>",
    )
    sheet = Image.new("RGB", (16, 8), "#00ff00")
    sheet.paste("#0000ff", (8, 0, 16, 8))
    sheet.save(path.with_name("own.png"))
    return path


def test_the_window_shows_what_the_png_does(showing, shared_game):
    shown = pixels(showing(VALLEY, (48 * 24, 23 * 24), zoom=24))
    painted = np.asarray(paint_map(shared_game, load_map(shared_game, VALLEY), 24))[..., :3]
    assert np.abs(shown - painted).mean() < 1.5


def test_water_moves_unless_the_view_is_still(showing, write):
    pond = lawn(write, "..... .WWW. .WWW. .WWW. .....")
    for still in (True, False):
        view = showing(pond, still=still)
        assert (pixels(view) == pixels(view, 0.8)).all() == still


def test_the_camera_follows_and_stops_at_the_edge(showing):
    view = showing(VALLEY, still=False)
    view.follow(20, 12, snap=True)
    assert view.to_cell(*view.center) == (20, 12)
    view.follow(0, 0)
    view.draw(0.05)
    assert 5 < view.to_cell(*view.center)[0] < 20
    view.draw(5)
    assert view.visible == (0, 0, 10, 8)
    assert view.to_cell(*view.to_screen(3.5, 2.25)) == (3.5, 2.25)


def test_zoom_stays_within_its_bounds(showing):
    view = showing(VALLEY)
    view.zoom_by(1000)
    near = pixels(view)
    assert view.cell_px == 128
    view.zoom_by(1e-6)
    assert view.cell_px == 12
    assert (pixels(view) != near).any()


def test_a_tree_hides_who_is_behind_it_and_not_who_is_in_front(showing, write):
    view = showing(lawn(write, "... ... ... .T. ..."))
    view.hero = None
    view.set_looks([RED])
    seen = []
    for y in (2.8, 3.9):
        stand(view, [(1.5, y)])
        seen.append(reds(pixels(view)).sum())
    assert seen[0] == 0 and seen[1] > 300
    stand(view, [(1.5, 2.8)])
    hidden = pixels(view)
    view.hero = 0
    assert (pixels(view) - hidden)[..., 0].max() > 60


def test_a_figure_turns_and_walks(showing, write):
    view = showing(lawn(write, "... ... ..."), still=False)
    stand(view, [(1.5, 1.5)])
    assert (pixels(view) == pixels(view, 0.1)).all()
    standing = pixels(view)
    stand(view, [(1.5, 1.5)], facing=(1, 0))
    assert (pixels(view) != standing).any()
    stand(view, [(1.5, 1.5)], velocity=(4, 0), facing=(1, 0))
    assert len({pixels(view, 0.08).tobytes() for _ in range(6)}) >= 4


def test_a_figure_sinks_into_water(showing, write):
    view = showing(lawn(write, "...WWW ...WWW ...WWW"))
    view.set_looks([RED])
    stand(view, [(1.5, 1.5), (4.5, 1.5)])
    picture = reds(pixels(view))
    assert 50 < picture[:, 240:].sum() < picture[:, :240].sum() * 0.7


def test_more_figures_than_a_mesh_holds_are_all_drawn(showing, write):
    view = showing(lawn(write, "....... ....... ....... ......."))
    view.set_looks([RED])
    stand(view, [(1.5, 1.5)] * 17_000 + [(5.5, 3.0), (500, 500)])
    assert reds(pixels(view))[:, 300:].any()
    assert view.figures_in_view == 17_001


def test_a_chest_opens(showing, write):
    view = showing(lawn(write, "... ... ..."))
    pictures = set()
    for props in ([], [(1, 1, "base:chest")], [(1, 1, "base:chest_open")], [(1, 1, "gone:thing")]):
        view.set_props(props)
        pictures.add(pixels(view).tobytes())
    assert len(pictures) == 3


def test_the_debug_layer_marks_what_blocks_and_each_box(showing, write):
    view = showing(lawn(write, "... ... ..."), size=(144, 144))
    stand(view, [(0.5, 2.5)], halves=0.4)
    plain, blocked = pixels(view), np.zeros((3, 3), bool)
    view.show_collision(blocked)
    for row, column in ((0, 2), (1, 2)):
        blocked[row, column] = True
        changed = (pixels(view) != plain).any(axis=2).reshape(3, 48, 3, 48).any(axis=(1, 3))
        assert np.argwhere(changed != blocked).tolist() == [[2, 0]]
    view.show_collision(None)
    assert (pixels(view) == plain).all()


@pytest.mark.parametrize("own_art", [False, True])
def test_the_picture_comes_back_after_a_lost_gl_context(showing, write, own_art):
    view = showing(tiled(write) if own_art else VALLEY)
    stand(view, [(0.5, 0.5)])
    before = pixels(view)
    get_context().reload()
    assert before.std() > 10
    assert (pixels(view) == before).all()


def test_the_picture_is_the_same_however_the_camera_came_there(showing):
    view = showing(VALLEY, (960, 768), zoom=96)
    view.follow(30, 15)
    direct = pixels(view)
    for zoom, x, y in [(96, 5, 5), (20, 40, 5), (96, 40, 20), (48, 5, 20), (96, 30, 15)]:
        view.zoom = zoom
        view.follow(x, y)
        view.draw()
    assert np.abs(pixels(view) - direct).max() <= 2


def test_a_tile_is_animated(showing, write):
    frames = '<frame tileid="0" duration="100"/><frame tileid="1" duration="100"/>'
    path = tiled(write, f'<tile id="0"><animation>{frames}</animation></tile>')
    view = showing(path, (96, 48), still=False)
    assert [pixels(view, step)[24, 24].argmax() for step in (0, 0.12, 0.1)] == [1, 2, 1]


def test_a_layer_above_hides_figures(showing, write):
    roof = '<layer name="Above" width="2" height="1"><data encoding="csv">0,1</data></layer>'
    view = showing(tiled(write, layers=roof), (96, 48))
    view.set_looks([RED])
    stand(view, [(0.5, 0.6), (1.5, 0.6)])
    picture = reds(pixels(view))
    assert picture[:, :48].any() and not picture[:, 48:].any()


def test_a_missing_image_gives_our_terrain(showing, write):
    path = tiled(write)
    path.with_name("own.png").unlink()
    picture = pixels(showing(path, (96, 48)))
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 20


@pytest.mark.skipif("PERIPLE_MAP_CORPUS" not in os.environ, reason="needs PERIPLE_MAP_CORPUS")
def test_a_real_map_is_the_same_in_the_window_and_the_png(showing, shared_game):
    path = Path(os.environ["PERIPLE_MAP_CORPUS"]) / "tiled/examples/orthogonal-outside.tmx"
    painted = paint_map(shared_game, load_map(shared_game, path))
    shown = pixels(showing(path, painted.size, zoom=16))
    assert np.abs(shown - np.asarray(painted)[..., :3]).max() <= 1
