"""Races Périple's paths against python-tcod's, under the same rules."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from periple_bench.landscapes import Blocked
from periple_bench.trial import Contender, Facts, Work
from periple_cext import Grid

Cell = tuple[int, int]
Query = tuple[Cell, Cell]
Finder = Callable[[Cell, Cell], NDArray[np.integer] | None]

STRAIGHT, DIAGONAL = 5741, 8119
"""tcod needs integer costs. This ratio is within 10⁻⁸ of √2."""


def length_of(path: NDArray[np.integer] | None) -> float | None:
    return None if path is None else float(np.hypot(*np.diff(path, axis=0).T).sum())


def contenders(blocked: Blocked, queries: Sequence[Query]) -> list[Contender]:
    return [
        Contender("periple", lambda: _work(Grid(blocked).path, queries)),
        Contender("tcod", lambda: _work(tcod_finder(blocked), queries), peer=True),
    ]


def tcod_finder(blocked: Blocked) -> Finder:
    """A* on a graph that is built once and cuts no corner."""
    import tcod.path

    free = np.ascontiguousarray(~blocked.T, np.int8)
    graph = tcod.path.CustomGraph(free.shape)
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        graph.add_edge((dx, dy), STRAIGHT, cost=free)
    for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        sides_free = np.roll(free, -dx, 0) & np.roll(free, -dy, 1)
        graph.add_edge((dx, dy), DIAGONAL, cost=free, condition=sides_free)
    graph.set_heuristic(cardinal=STRAIGHT, diagonal=DIAGONAL)
    finder = tcod.path.Pathfinder(graph)

    def find(start: Cell, goal: Cell) -> NDArray[np.integer] | None:
        finder.clear()
        finder.add_root(start)
        path: NDArray[np.integer] = finder.path_to(goal)
        return path if tuple(path[0]) == start else None

    return find


def _work(find: Finder, queries: Sequence[Query]) -> Work:
    paths: list[NDArray[np.integer] | None] = []

    def run() -> None:
        paths[:] = [find(start, goal) for start, goal in queries]

    def facts() -> Facts:
        return {"Total length": f"{sum(length_of(path) or 0 for path in paths):,.3f}"}

    return Work.calling(run, len(queries), facts)
