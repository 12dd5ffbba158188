"""A player who presses anything, with every device at once, never meets a crash."""

import os
from random import Random

import pytest

from app_driver import LAYOUTS, Driver
from periple_app.kit import FilePicker, Focusable, focus

KEYS = ["up", "down", "left", "right", "enter", "escape", "tab", "spacebar", "m", "w", "f3", "="]
PAD = ["up", "down", "left", "right", "a", "b", "y", "start", "lb", "rb"]
# For a longer hunt: PERIPLE_RANDOM_GAMES=50.
GAMES = int(os.environ.get("PERIPLE_RANDOM_GAMES", "1"))


@pytest.mark.parametrize("seed", range(GAMES))
def test_random_input_leaves_the_app_running(game, seed, monkeypatch):
    dice = Random(seed)
    monkeypatch.setattr("secrets.randbelow", dice.randrange)
    seen = set()
    with Driver(game, size=(800, 600), language=dice.choice(["en", "fr"])) as ui:
        ui.app.on_quit = lambda: None

        def anywhere():
            return dice.uniform(0, ui.app.stage.width), dice.uniform(0, ui.app.stage.height)

        for _ in range(200):
            seen.add(type(ui.screen))
            bounds = map(focus.visible_bounds, ui.widgets(Focusable))
            in_sight = [box for box in bounds if not box.empty]
            roll = dice.random()
            if isinstance(ui.dialog, FilePicker):
                # It could be led to write outside the test's folder.
                ui.dialog.close()
            elif roll < 0.5 and in_sight:
                left, bottom, right, top = dice.choice(in_sight)
                ui.tap_at((left + right) / 2, (bottom + top) / 2)
            elif roll < 0.7:
                ui.key(dice.choice(KEYS), seconds=dice.choice([0, 0, 0.3]))
            elif roll < 0.85:
                ui.pad(dice.choice(PAD))
            elif roll < 0.95:
                ui.drag(anywhere(), anywhere(), steps=2)
            elif roll < 0.99:
                ui.type(dice.choice(["[b]", "é", "-1", "1e9", " "]))
            else:
                ui.resize(**LAYOUTS[dice.choice(["small", "desktop", "small-portrait"])])
        assert ui.app.stage.parent is not None
    assert len(seen) > 1
