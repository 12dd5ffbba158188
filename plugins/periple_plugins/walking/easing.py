"""Slips a player who clips a doorway, or any corner, into the gap."""

import math

from periple import Behaviour, World

_UNIT = 2**-16
_STRAIGHT = 0.5
"""The largest sideways share of a push that still counts as aimed at the wall."""


class DoorwayEasing(Behaviour):
    """Moves the player sideways, at walking pace, if `margin` cells or less clear a wall."""

    def __init__(self, world: World, margin: float) -> None:
        self._world = world
        self._margin = margin

    def step(self) -> None:
        intent = self._world.intent
        if intent[0] or intent[1]:
            velocity = self._world.player.velocity
            for along in (0, 1):
                # A wall zeroes the velocity on its axis, so this rules out nearly every step.
                if intent[along] and not velocity[along]:
                    self._ease(along, intent[along], intent[1 - along], velocity[1 - along])

    def _ease(self, along: int, push: float, drift: float, sliding: float) -> None:
        player, ahead = self._world.player, math.copysign(_UNIT, push)
        if abs(push) < _STRAIGHT * abs(drift) or not self._stopped(player.position, along, ahead):
            return
        shift = self._shift_to_gap(along, ahead)
        if not shift or shift * drift < 0:
            return
        aimed = abs(drift) <= _STRAIGHT * abs(push)
        pace = World.STEP * (min(abs(push), 1) * player.mover.speed if aimed else abs(sliding))
        if abs(shift) <= pace:
            # A toe in the gap, or a body sliding along the wall would pass a tight one by.
            player.nudge(*_oriented(along, 0, shift))
            player.nudge(*_oriented(along, ahead, 0))
        elif aimed:
            player.nudge(*_oriented(along, 0, math.copysign(pace, shift)))

    def _shift_to_gap(self, along: int, ahead: float) -> float:
        player = self._world.player
        half = math.ceil(player.mover.half / _UNIT) * _UNIT
        across = player.position[1 - along]
        lanes = (math.floor(across - half), math.floor(across + half))
        shifts = [min(max(across, lane + half), lane + 1 - half) - across for lane in lanes]
        for shift in sorted(shifts, key=abs):
            if abs(shift) <= self._margin:
                move = _oriented(along, 0, shift)
                x, y, *hits = player.grid.sweep(*player.position, *move, player.mover.half)
                if not any(hits) and not self._stopped((x, y), along, ahead):
                    return shift
        return 0

    def _stopped(self, position: tuple[float, float], along: int, ahead: float) -> bool:
        player = self._world.player
        _, _, *hits = player.grid.sweep(*position, *_oriented(along, ahead, 0), player.mover.half)
        return any(hits)


def _oriented(along: int, forward: float, sideways: float) -> tuple[float, float]:
    return (sideways, forward) if along else (forward, sideways)
