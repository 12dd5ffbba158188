"""What a large map costs before its first step, and what a door costs afterwards."""

import itertools
from collections.abc import Iterator

from periple_bench.landscapes import scattered
from periple_bench.trial import Contender, Options, Trial, Work
from periple_cext import Bodies, Grid

SIDE = 4096


def trials(options: Options) -> Iterator[Trial]:
    blocked = scattered(SIDE)

    def toggle() -> Work:
        grid, states = Bodies(Grid(blocked), []).grid, itertools.cycle((True, False))
        return Work.calling(lambda: grid.set(9, 9, next(states)))

    yield Trial(
        f"A {SIDE}×{SIDE} grid",
        unit="call",
        contenders=[
            Contender("Grid", lambda: Work.calling(lambda: Grid(blocked))),
            Contender("Grid and tables", lambda: Work.calling(lambda: Bodies(Grid(blocked), []))),
            Contender("set one cell", toggle),
        ],
    )
