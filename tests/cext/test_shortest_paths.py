import itertools
import math

import numpy as np
import pytest

from cext import oracle
from cext.backends import COMPILED_CORE, PLAIN_CORE
from cext.scenes import drawn


def length_of(blocked, path):
    steps = list(itertools.pairwise(map(tuple, path.tolist())))
    assert all(a != b and b in oracle.steps_from(blocked, *a) for a, b in steps)
    return sum(math.dist(a, b) for a, b in steps)


@pytest.mark.parametrize("seed", range(24))
def test_paths_are_shortest_and_the_same_on_both_back_ends(seed):
    rng = np.random.default_rng(seed)
    shape = [(20, 20), (5, 190), (130, 9), (64, 64)][seed % 4]
    blocked = rng.random(shape) < [0.004, 0.03, 0.1, 0.2, 0.3, 0.4][seed // 4]
    free = [tuple(cell) for cell in rng.permutation(np.argwhere(~blocked)[:, ::-1]).tolist()]
    lengths = oracle.shortest_lengths(blocked, free[0])
    grid, twin = COMPILED_CORE.Grid(blocked), PLAIN_CORE.Grid(blocked)
    for number, goal in enumerate(free[:100]):
        path = grid.path(free[0], goal)
        if number < 6:
            assert np.array_equal(path, twin.path(free[0], goal))
        if goal not in lengths:
            assert path is None
            continue
        assert (tuple(path[0]), tuple(path[-1])) == (free[0], goal)
        assert length_of(blocked, path) == pytest.approx(lengths[goal], abs=1e-9)


def test_a_path_cuts_no_corner(core):
    assert core.Grid(drawn(".# ..")).path((0, 0), (1, 1)).tolist() == [[0, 0], [0, 1], [1, 1]]
    assert core.Grid(drawn(".# #.")).path((0, 0), (1, 1)) is None


def test_a_path_to_the_same_cell_is_that_cell(core):
    assert core.Grid(drawn("..")).path((1, 0), np.array([1, 0])).tolist() == [[1, 0]]


@pytest.mark.parametrize("end", [(1, 0), (-1, 0), (2, 0), (0, 1), (10**30, 0)])
def test_no_path_has_an_end_in_a_wall_or_outside(core, end):
    grid = core.Grid(drawn(".#"))
    assert grid.path((0, 0), end) is None
    assert grid.path(end, (0, 0)) is None


def test_paths_follow_changes_to_the_grid(core):
    rng = np.random.default_rng(0)
    grid = core.Grid(np.zeros((11, 13)))
    for column, row in rng.integers(1, 11, (80, 2)):
        grid.set(column, row, rng.random() < 0.6)
        fresh = core.Grid(grid.blocked).path((0, 5), (12, 5))
        assert np.array_equal(grid.path((0, 5), (12, 5)), fresh)


def test_a_search_that_outgrows_its_first_tables_stays_shortest():
    blocked = np.random.default_rng(0).random((200, 200)) < 0.15
    blocked[:-1, 100], blocked[-1], blocked[:, 0], blocked[:, -1] = True, False, False, False
    path = COMPILED_CORE.Grid(blocked).path((0, 0), (199, 0))
    shortest = oracle.shortest_lengths(blocked, (0, 0))[199, 0]
    assert length_of(blocked, path) == pytest.approx(shortest)
