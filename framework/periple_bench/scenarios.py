"""Checks every length in a Moving AI scenario, then times a sample of its paths."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from periple import PeripleError
from periple_bench import pathfinders
from periple_bench.landscapes import Blocked
from periple_bench.movingai import Problem, find_map, read_map, read_scenario
from periple_bench.trial import Trial
from periple_cext import Grid

TIMED_PATHS = 50


def scenario_trials(scenario: Path, map_path: Path | None) -> Iterator[Trial]:
    by_map: dict[str, list[Problem]] = {}
    for problem in read_scenario(scenario):
        by_map.setdefault(problem.map_name, []).append(problem)
    for problems in by_map.values():
        path = map_path or find_map(scenario, problems[0])
        blocked = read_map(path)
        _check(blocked, problems)
        timed = problems[:: -(-len(problems) // TIMED_PATHS)]
        yield Trial(
            f"{scenario.name} on {path.name}: all {len(problems):,} lengths are optimal",
            unit="path",
            contenders=pathfinders.contenders(blocked, [(p.start, p.goal) for p in timed]),
        )


def _check(blocked: Blocked, problems: Sequence[Problem]) -> None:
    grid = Grid(blocked)
    for problem in problems:
        length = pathfinders.length_of(grid.path(problem.start, problem.goal))
        if length is not None and abs(length - problem.length) <= problem.tolerance:
            continue
        found = "there is no path" if length is None else f"the shortest path is {length:.8f}"
        fix = None
        if problem.size != (grid.width, grid.height):
            fix = "It is for a map of {}×{} cells: check that this is the one.".format(
                *problem.size
            )
        raise PeripleError(
            f"the scenario gives a length of {problem.length}, but {found}", problem.place, fix=fix
        )
