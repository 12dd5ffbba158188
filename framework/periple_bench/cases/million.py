"""A crowd too large for the caches: its time, its memory and what a second thread gains."""

import tracemalloc
from collections.abc import Iterator

from periple_bench import movers
from periple_bench.crowd import DT, Crowd, stepping
from periple_bench.landscapes import scattered
from periple_bench.trial import Contender, Facts, Options, Ratio, Trial
from periple_cext import COMPILED


def trials(options: Options) -> Iterator[Trial]:
    if not (COMPILED or options.bodies):
        raise ImportError("a million bodies need the compiled core")
    large = Crowd(scattered(), options.bodies or 1_000_000)
    small = Crowd(large.blocked, max(large.count // 10, 1))
    yield Trial(
        f"{large.count:,} walking bodies, by threads",
        unit="body-step",
        contenders=[
            Contender("a tenth as many", lambda: stepping(movers.periple_bodies(small), small)),
            Contender(
                "one thread",
                lambda: stepping(movers.periple_bodies(large), large, lambda: _memory(large)),
            ),
            Contender(
                "two threads", lambda: stepping(movers.periple_bodies(large, threads=2), large)
            ),
        ],
        targets=[
            Ratio(["one thread"], "a tenth as many", at_most=1.5),
            Ratio(["one thread"], "two threads", at_least=1.7),
        ],
        wall_clock=True,
    )


def _memory(crowd: Crowd) -> Facts:
    intents = crowd.schedule[0]
    tracemalloc.start()
    try:
        bodies = movers.periple_bodies(crowd)
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.clear_traces()
        bodies.step(intents, DT)
        allocated = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    return {"Bytes a body": held / crowd.count, "Bytes allocated in a step": allocated}
