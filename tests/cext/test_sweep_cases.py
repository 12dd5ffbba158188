"""Cases that engines get wrong, on both back ends and in all four rotations."""

import numpy as np
import pytest

from cext.scenes import UNIT, Turned, drawn

LONE = drawn("..... ..... ..#.. ..... .....")
CEILING = drawn("######## ........ ........")


@pytest.mark.parametrize("move", [(-1, -1), (1, -1), (-1, 1), (2, 0), (0, 2), (0, 0)])
def test_a_box_touching_corner_to_corner_moves_away_or_along_freely(core, turns, move):
    end = Turned(core, LONE, turns).sweep(1.75, 1.75, *move)
    assert end == (1.75 + move[0], 1.75 + move[1], False, False)


@pytest.mark.parametrize("half", [0.125, 0.5, 1.0])
def test_a_flush_box_never_catches_on_seams(core, turns, half):
    grid = Turned(core, CEILING, turns)
    assert grid.sweep(1, 1 + half, 5.5, 0, half) == (6.5, 1 + half, False, False)
    assert grid.sweep(7, 1 + half, -5.5, 0, half) == (1.5, 1 + half, False, False)
    for push in (0.25, 5.5, 100):
        assert grid.sweep(1, 1 + half, 5.5, -push, half) == (6.5, 1 + half, False, True)


def test_at_45_degrees_a_box_keeps_to_its_right_of_a_lone_corner(core, turns):
    assert Turned(core, LONE, turns).sweep(1.5, 1.5, 1, 1) == (1.75, 2.5, True, False)


def test_at_a_lone_corner_the_larger_movement_goes_on(core, turns):
    grid = Turned(core, LONE, turns)
    assert grid.sweep(1.25, 1.5, 2, 1) == (3.25, 1.75, False, True)
    assert grid.sweep(1.5, 1.25, 1, 2) == (1.75, 3.25, True, False)


@pytest.mark.parametrize("half", [1 / UNIT, 0.25, 0.5])
def test_two_cells_that_meet_at_a_corner_close_the_gap(core, turns, half):
    end = Turned(core, drawn(".# #."), turns).sweep(0.5, 0.5, 1, 1, half)
    assert end == (1 - half, 1 - half, True, True)


def test_the_path_is_the_true_segment_not_one_axis_then_the_other(core, turns):
    grid = Turned(core, drawn("...# .... .... #..."), turns)
    assert grid.sweep(0.5, 0.5, 3, 3) == (3.5, 3.5, False, False)


def test_a_blocked_axis_stays_dropped_past_the_end_of_the_wall(core, turns):
    grid = Turned(core, drawn("##.... ......"), turns)
    assert grid.sweep(0.5, 1.5, 5, -5) == (5.5, 1.25, False, True)


@pytest.mark.parametrize("start", [0.31, 1.1, 1.3, 1.4, 1.5, 1.6, 1.65])
def test_a_move_that_ends_flush_is_no_hit(core, turns, start):
    x, _, hit_x, hit_y = Turned(core, LONE, turns).sweep(start, 2.5, 1.7 - start, 0, 0.3)
    assert x == pytest.approx(1.7, abs=2 / UNIT)
    assert (hit_x, hit_y) == (False, False)


@pytest.mark.parametrize("length", [1e3, 32768, 1e9, 1e18, 1e61, 1e200, 1.7e308])
def test_any_finite_move_is_valid(core, turns, length):
    grid = Turned(core, LONE, turns)
    assert grid.sweep(0.5, 2.25, length, 0.5) == (1.75, 2.75, True, False)
    assert grid.sweep(0.5, 0.5, length, length) == (1.75, 4.75, True, True)
    assert grid.sweep(0.5, 0.5, length, np.nextafter(length, 0) - 1e-4) == (4.75, 1.75, True, True)


def test_positions_stay_exact_across_the_widest_grid(core, turns):
    grid = Turned(core, np.zeros((2, 16384)), turns)
    assert grid.sweep(16383.5, 0.5, 1 / UNIT, 0) == (16383.5 + 1 / UNIT, 0.5, False, False)
    assert grid.sweep(0.25, 0.5, 1e6, 1) == (16383.75, 1.5, True, False)
    assert grid.sweep(16383.75, 1.5, -1e6, -1) == (0.25, 0.5, True, False)


def test_a_cell_that_starts_to_block_moves_a_body_the_least_distance(core, turns):
    grid = Turned(core, np.zeros((5, 5)), turns)
    bodies = core.Bodies(grid.grid, [grid.point(2.375, 2.875)], half=0.25)
    bodies.step([(0, 0)], 1 / 60)
    grid.set(2, 2, True)
    bodies.step([(0, 0)], 1 / 60)
    assert grid.point_back(*bodies.positions[0]) == (2.375, 3.25)


def test_a_box_that_grazes_a_wall_comes_out_on_its_own_side(core, turns):
    grid = Turned(core, drawn("..#.. ..#.. ..#.."), turns)
    assert grid.sweep(1.76, 1.5, 3, 0) == (1.75, 1.5, True, False)


def test_a_box_in_the_very_middle_of_a_wall_backs_out(core, turns):
    assert Turned(core, LONE, turns).sweep(2.5, 2.5, 0, -1) == (2.5, 3.25, False, True)


@pytest.mark.parametrize("far", [1, 1e5, 1e300])
def test_a_start_outside_the_map_is_brought_in(core, turns, far):
    assert Turned(core, LONE, turns).sweep(-far, 1.5, 0, 0) == (0.25, 1.5, False, False)


def test_the_only_free_cell_is_found_across_the_widest_grid(core, turns):
    blocked = np.ones((1, 16384))
    blocked[0, -1] = 0
    assert Turned(core, blocked, turns).sweep(0.5, 0.5, 0, 0) == (16383.25, 0.5, False, False)


@pytest.mark.parametrize("half", [1.25, 3, 1e300])
def test_a_box_that_fits_nowhere_stays_where_it_is(core, half):
    assert core.Grid(LONE).sweep(1.5, 1.5, 1, 1, half) == (1.5, 1.5, True, True)


def test_small_steps_cover_the_same_distance_each_way(core, turns):
    grid = Turned(core, np.zeros((11, 11)), turns)
    bodies = core.Bodies(grid.grid, [(5.5, 5.5)] * 2)
    for _ in range(1000):
        bodies.step([grid.vector(1, 0), grid.vector(-1, 0)], 1 / 1000)
    there, back = bodies.positions - 5.5
    assert (there == -back).all()
    assert grid.vector_back(*there) == pytest.approx((3.8, 0), abs=0.01)
