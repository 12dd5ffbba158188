"""Loading ten times the mods and ten times the entries."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from periple import Game
from periple_bench.trial import Contender, Options, Ratio, Trial, Work

ENTRIES_A_MOD = 50


def trials(options: Options) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory() as name:
        mods = [_write_mod(Path(name), number) for number in range(200)]
        few, many = "20 mods, 1,000 entries", "200 mods, 10,000 entries"
        yield Trial(
            "Loading data mods, with the shipped ones",
            unit="load",
            contenders=[
                Contender("no mod", partial(_prepare, [])),
                Contender(few, partial(_prepare, mods[:20])),
                Contender(many, partial(_prepare, mods)),
            ],
            targets=[Ratio([many], few, at_most=12)],
        )


def _prepare(mods: list[Path]) -> Work:
    return Work.calling(lambda: Game.load(mods, user_mods=False))


def _write_mod(parent: Path, number: int) -> Path:
    """Mods come in chains of ten. Each extends and patches the one before it."""
    earlier = f"m{number - 1}" if number % 10 else None
    parts = [f'[mod]\nid = "m{number}"\nversion = "1.0"\nrequires = ["{earlier or "base"}"]']
    for entry in range(ENTRIES_A_MOD // 2):
        ancestor = f'extends = "{earlier}:t{entry}"' if earlier else 'pattern = "pebbles"'
        parts.append(f'[terrain.t{entry}]\n{ancestor}\nname = "Ground"\ncolor = "#{entry:06x}"')
        parts.append(f'[movement.v{entry}]\nname = "Going"\non = ["t{entry}"]\nspeed = 0.9')
    if earlier:
        parts.append(f'[patch.movement."{earlier}:v0"]\nspeed = 0.8\nadd.on = ["t1"]')
    folder = parent / f"m{number}"
    folder.mkdir()
    (folder / "mod.toml").write_text("\n\n".join(parts), encoding="utf-8")
    return folder
