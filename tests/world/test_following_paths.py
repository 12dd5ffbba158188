import random

import pytest

from map_sketches import open_map, walk, with_mod

GAITS = {
    "usual": "",
    "on ice": '[movement.ice]\nname = "Ice"\nfriction = 0.05\nacceleration = 0.12',
    "fast": '[movement.wind]\nname = "Wind"\nspeed = 4',
    "very fast": '[movement.wind]\nname = "Wind"\nspeed = 20\nacceleration = 100',
    "widest": '[patch.rule."base:walk_half"]\nvalue = 0.5\n'
    '[patch.creature."base:guard"]\nhalf = 0.45',
    "tiny": '[patch.rule."base:walk_half"]\nvalue = 0.05\n'
    '[patch.creature."base:guard"]\nhalf = 0.05',
}


def rubble(seed):
    """Twelve rows of random walls, with a free top left corner."""
    draws = random.Random(seed)
    cells = [["#" if draws.random() < 0.25 else "." for _ in range(12)] for _ in range(12)]
    cells[0][:2], cells[1][:2] = "@.", ".."
    return "\n".join(map("".join, cells))


def reachable(world):
    cells = [(x, y) for x in range(12) for y in range(12)]
    return [cell for cell in cells if world.player.grid.path((0, 0), cell) is not None]


@pytest.mark.parametrize("gait", GAITS)
def test_a_walk_ends_on_any_cell_that_can_be_reached(write, gait):
    game = with_mod(write, GAITS[gait])
    for seed in range(6):
        world = open_map(game, write, rubble(seed)).world
        for cell in random.Random(seed).choices(reachable(world), k=6):
            walk(world, cell)
            assert world.player.cell == cell


@pytest.mark.parametrize("gait", GAITS)
def test_a_patrol_reaches_its_stop_and_comes_home(write, gait):
    game = with_mod(write, GAITS[gait])
    for seed in range(4):
        stop = list(reachable(open_map(game, write, rubble(seed)).world)[-1])
        guard = f'[things.g]\nkind = "creature"\ncreature = "guard"\nat = [0, 0]\npatrol = [{stop}]'
        world, awaited = open_map(game, write, rubble(seed), guard).world, [[0, 0], stop]
        while awaited and world.steps < 5000:
            world.step()
            if world.figures()[0].positions[0].astype(int).tolist() == awaited[-1]:
                awaited.pop()
        assert not awaited
