"""What terrain, and bodies that leave the quickest path, add to a walking crowd."""

from collections.abc import Iterator

import numpy as np

from periple_bench import movers
from periple_bench.crowd import FAST, INSTANT, Crowd, stepping
from periple_bench.landscapes import scattered
from periple_bench.trial import Contender, Options, Ratio, Trial, Work

SPEED_FACTORS = (1.0, 1.1, 0.85, 0.7)
LARGE_HALF = 1.0


def trials(options: Options) -> Iterator[Trial]:
    crowd = Crowd(scattered(), options.bodies or 1000)

    def prepare(unusual_share: float) -> Work:
        rng, bodies = np.random.default_rng(7), movers.periple_bodies(crowd)
        surfaces = rng.integers(len(SPEED_FACTORS), size=crowd.blocked.shape)
        bodies.grid.set_surfaces(surfaces, [(factor, 1, 1) for factor in SPEED_FACTORS])
        unusual = rng.permutation(crowd.count)[: round(crowd.count * unusual_share)]
        for index in unusual[::2]:
            bodies.tune(index, speed=FAST, acceleration=INSTANT)
        for index in unusual[1::2]:
            bodies.tune(index, half=LARGE_HALF)
        return stepping(bodies, crowd)

    yield Trial(
        f"{crowd.count:,} bodies on terrain, 5% of them fast or large",
        unit="body-step",
        contenders=[
            Contender("uniform", lambda: stepping(movers.periple_bodies(crowd), crowd)),
            Contender("terrain", lambda: prepare(0)),
            Contender("terrain and 5%", lambda: prepare(0.05)),
        ],
        targets=[Ratio(["terrain and 5%"], "uniform", at_most=1.5)],
    )
