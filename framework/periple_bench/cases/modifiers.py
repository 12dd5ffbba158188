"""What movement modifiers add to a step of the world, with its creatures and their minds."""

import itertools
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from periple import Game
from periple.session import Session
from periple_bench.trial import Budget, Contender, Options, Ratio, Trial, Work

SIDE = 128
MODIFIERS = 50

_GROUNDS = {"g": "grass", "d": "dirt", "s": "sand", "w": "shallow_water", "#": "wall"}
_LAP = [push for push in ((1, 0), (0, 1), (-1, 0), (0, -1)) for _ in range(90)]
_MOD = """
[mod]
id = "bench"
version = "1.0.0"
requires = ["base"]

[creature.rover]
name = "Rover"
pause = 0
event = { text = "Caught." }

# The base modifiers are cancelled, so that "none" is none.
[patch.movement."base:sand"]
speed = 1
[patch.movement."base:wading"]
speed = 1
"""


def trials(options: Options) -> Iterator[Trial]:
    many = f"{MODIFIERS} modifiers"
    for count in (0, options.bodies or 1000):
        yield Trial(
            f"A step of the world with {count:,} creatures",
            unit="step",
            contenders=[
                Contender("none", partial(_prepare, 0, count)),
                Contender(many, partial(_prepare, MODIFIERS, count)),
            ],
            targets=[Ratio([many], "none", at_most=1.1), Budget(many, seconds=1e-3)],
        )


def _modifiers_text(count: int) -> str:
    """Each changes all three numbers, a little either way, so the walk stays comparable."""
    grounds = itertools.cycle(list(_GROUNDS.values())[:4])
    return "".join(
        f'[movement.m{number}]\nname = "Modifier"\non = "{next(grounds)}"\n'
        f"speed = {1 + (number % 5 - 2) / 100}\nacceleration = 1.01\nfriction = {{ add = 1 }}\n"
        for number in range(count)
    )


def _map_text(creatures: int) -> str:
    luck = np.random.default_rng(4)
    cells = luck.choice(list(_GROUNDS), (SIDE, SIDE), p=[0.4, 0.2, 0.15, 0.15, 0.1])
    cells[SIDE // 2, SIDE // 2] = "g"
    posts = luck.choice(np.argwhere(cells != "#"), creatures)
    lines = ["ground = '''", *map("".join, cells.tolist()), "'''"]
    lines += [f'legend."{letter}" = "{name}"' for letter, name in _GROUNDS.items()]
    lines.append(f"spawns.start = [{SIDE // 2}, {SIDE // 2}]")
    lines += [
        f'things.c{number} = {{ kind = "creature", creature = "bench:rover", wander = 6, '
        f"at = [{column}, {row}] }}"
        for number, (row, column) in enumerate(posts.tolist())
    ]
    return "\n".join(lines)


def _prepare(modifiers: int, creatures: int) -> Work:
    with tempfile.TemporaryDirectory() as name:
        mod, path = Path(name, "bench"), Path(name, "field.toml")
        mod.mkdir()
        (mod / "mod.toml").write_text(_MOD + _modifiers_text(modifiers), encoding="utf-8")
        path.write_text(_map_text(creatures), encoding="utf-8")
        world = Session.open(Game.load(mods=[mod], user_mods=False), path, seed=1).world
    assert world is not None
    pushes = itertools.cycle(_LAP)
    return Work.calling(
        lambda: world.step(next(pushes)),
        facts=lambda: {"modifiers underfoot": len(world.player.explain("friction").modifiers)},
    )
