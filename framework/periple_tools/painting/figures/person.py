"""People: a large head on a small body, so that a face reads at any zoom."""

import math
from functools import partial

from periple.looks import Look
from periple_tools.painting.colors import INK, WHITE, Rgb, mix, rgb, tone
from periple_tools.painting.figures.pose import Pose

_LEATHER: Rgb = (104, 68, 44)
_STEEL: Rgb = (178, 186, 198)
_HEAD = 22  # its radius
_HEAD_HEIGHT = 74
_ABOVE_ALL = 100


def person(pose: Pose, look: Look) -> None:
    pose.pen.shadow(2, 1, 23, 9)
    clothes, trim = rgb(look.color), rgb(look.accent)
    for side in (-1, 1):
        step, lift = side * pose.stride * 13, max(0.0, side * pose.lift) * 6
        trousers = mix(tone(clothes, -0.5), _LEATHER, 0.4)
        pose.limb([(side * 7, 0, 26), (side * 7, step, 7 + lift)], 11, trousers, -40)
        pose.limb(
            [(side * 7, step - 1, 4 + lift), (side * 7, step + 4, 4 + lift)], 11, _LEATHER, -38
        )
        swing = -step * (0.3 if side == 1 and look.holds not in ("none", "pack") else 0.85)
        hand = (side * 20, swing, 29 + pose.bob)
        near = pose.nearness((side * 20, 0, 0)) + 3 - pose.nearness((side * 18, swing / 2, 0))
        pose.limb([(side * 16, 0, 48 + pose.bob), hand], 10, tone(clothes, -0.06), near)
        pose.dot(hand, 5, rgb(look.skin), near + 0.5 + abs(swing))
        if side == 1:
            _held(pose, look, hand)
    pose.add(0, partial(_body, pose, look))
    if look.outfit == "cloak":
        hem = -15 - abs(pose.stride) * 5
        cape = [
            (-14, -7, 54.0),
            (14, -7, 54.0),
            (19, hem, 19.0),
            (0, hem - 5, 17.0),
            (-19, hem, 19.0),
        ]
        pose.sheet([(x, y, z + pose.bob) for x, y, z in cape], tone(trim, -0.12))
    _hanging_hair(pose, look)
    pose.add(_ABOVE_ALL, partial(_head, pose, look))


def _body(pose: Pose, look: Look) -> None:
    pen, clothes, trim = pose.pen, rgb(look.color), rgb(look.accent)
    width, hem = 13 + 3 * abs(pose.south), -8 if look.outfit == "robe" else -20
    flare = width + (5 if look.outfit == "robe" else 2.5)
    outline = (
        f"M {-width + 3} -56 Q {-width - 1} -50 {-flare} {hem} Q 0 {hem + 8} {flare} {hem}"
        f" Q {width + 1} -50 {width - 3} -56"
    )
    front = pose.east * 11
    with pen.moved(0, -pose.bob), pen.within(outline, clothes):
        pen.fill(f"R {width - 7} -60 20 60", tone(clothes, -0.18))
        if look.outfit == "armour":
            pen.fill("R -22 -58 44 28", _STEEL)
            pen.line("M -7 -48 -8 -36", WHITE, 3)
        pen.line(f"M -24 {hem - 2} Q 0 {hem + 6} 24 {hem - 2}", trim, 4)
        pen.line("M -20 -33 Q 0 -28 20 -33", trim if look.outfit == "robe" else _LEATHER, 4.5)
        if pose.south > -0.1:
            if look.outfit == "apron":
                pen.fill(f"R {front - 10} -46 20 30 4", trim)
            else:
                pen.disc(front, -31, 3, (240, 204, 104))
        pen.fill("E 0 -53 18 7", trim if look.outfit == "cloak" else tone(clothes, -0.25))


def _held(pose: Pose, look: Look, hand: tuple[float, float, float]) -> None:
    x, y, z = hand[0] + 3, hand[1] + 5, hand[2]
    if look.holds in ("staff", "spear"):
        pose.limb([(x, y, z - 27), (x + 4, y + 4, z + 56)], 4.5, tone(_LEATHER, 0.25))
        if look.holds == "spear":
            tip = [(x, y + 1, z + 56), (x + 4, y + 4, z + 72), (x + 8, y + 7, z + 56)]
            pose.sheet(tip, _STEEL, 1)
        else:
            pose.ball((x + 4, y + 4, z + 58), 5.5, rgb(look.accent), 1)
    elif look.holds == "sword":
        pose.limb([(x, y, z + 3), (x + 6, y + 16, z + 32)], 6, tone(_STEEL, 0.3))
        pose.ball((x, y, z + 3), 4.5, rgb(look.accent), 9)
    elif look.holds == "lantern":
        pose.limb([(x, y, z - 7), (x, y, z - 13)], 14, tone(_LEATHER, -0.3))
        pose.dot((x, y, z - 11), 5, (255, 226, 130), 0.1)
    elif look.holds == "pack":
        pose.limb([(0, -15, 46 + pose.bob), (0, -15, 36 + pose.bob)], 25, tone(_LEATHER, 0.2))
        roll = [(-11, -17, 55 + pose.bob), (11.0, -17.0, 55 + pose.bob)]
        pose.limb(roll, 11, rgb(look.accent), 3)


def _hanging_hair(pose: Pose, look: Look) -> None:
    if look.hat in ("hood", "scarf"):
        return
    hair, z = rgb(look.hair), _HEAD_HEIGHT + pose.bob
    behind = 2 * _ABOVE_ALL if pose.south < -0.1 else 0
    if look.hairstyle == "long":
        for side in (-12, 12, 0):
            pose.limb([(side, -8, z), (side * 1.1, -11, z - 22)], 21, tone(hair, -0.08), -1)
    elif look.hairstyle == "braid":
        for link in range(4):
            spot = (pose.stride * link, -20 - link, z - 6 - link * 8)
            pose.ball(spot, 7 - link * 0.7, hair, behind)
    elif look.hairstyle == "bun" and look.hat == "none":
        pose.ball((0, -15, z + 19), 10, hair, behind)


def _head(pose: Pose, look: Look) -> None:
    pen, skin = pose.pen, rgb(look.skin)
    wrapped = look.hat in ("hood", "scarf")
    cover = rgb(look.accent) if wrapped else skin if look.hairstyle == "bald" else rgb(look.hair)
    # Every facing is drawn looking right, and mirrored. `aside` is 0 from the front, 1 in profile.
    aside = abs(pose.east)
    with pen.moved(0, -_HEAD_HEIGHT - pose.bob):
        if look.hairstyle == "curly" and look.hat == "none":
            for curl in range(9):
                turn = math.pi * (0.85 + curl * 0.163)
                pen.disc(math.cos(turn) * 19, math.sin(turn) * 18, 8, tone(cover, -0.1))
        if look.hat == "hood":
            tip = -pose.east * 24
            pen.fill(f"M -17 -14 {tip} {-30 + aside * 8} 17 -14 E 0 16 20 9", tone(cover, -0.15))
        with pen.within(f"E 0 0 {_HEAD + 1.5} {_HEAD}", tone(cover, -0.2)):
            pen.disc(-3, -4, _HEAD, cover)
            pen.line("M -15 -10 Q -11 -17 -3 -18", tone(cover, 0.28), 3.5)
            with pen.moved(0, 0, mirror=pose.east < -0.1):
                if pose.south > -0.1:
                    _face(pose, look, aside, cover)
                elif aside > 0.1:
                    pen.fill("E 22 9 8 11", skin)
        _hat(pose, look)


def _face(pose: Pose, look: Look, aside: float, cover: Rgb) -> None:
    pen, skin, hair = pose.pen, rgb(look.skin), rgb(look.hair)
    x = aside**2 * 13
    with pen.within(f"E {x} 7 {19 - aside * 2} 16", tone(skin, -0.12)):
        pen.fill(f"E {x} 5 19 15", skin)
        if look.beard:
            pen.fill(f"E {x * 1.2} 23 21 11", hair)
        if look.hairstyle != "bald":
            fringe = f"M {x - 22} 6 Q {x - 8} 0 {x - 3} -7 Q {x + 6} 0 {x + 22} 1 L 40 -20 -30 -20"
            pen.fill(fringe, cover if look.hat == "scarf" else hair)
    for eye in [x] if aside > 0.9 else [x * 1.2 - 8 + aside * 2, x * 1.2 + 8 - aside * 2]:
        if not look.beard:
            cheek = eye + (-4 if eye <= x else 4)
            pen.disc(cheek, 13, 3.6, mix(skin, (232, 100, 100), 0.35), 0.65)
        pen.disc(eye, 6.5, 2.9, INK, 1.4)
        pen.disc(eye - 0.7, 4.7, 1.1, WHITE)


def _hat(pose: Pose, look: Look) -> None:
    pen, felt = pose.pen, rgb(look.accent)
    dome = "M -24 -4 Q -24 -26 0 -26 Q 24 -26 24 -4 Q 0 -10 -24 -4"
    if look.hat == "cap":
        pen.fill(f"E {pose.east * 15} {-8 + pose.south * 2} 17 5", tone(felt, -0.28))
        pen.fill(dome, felt)
        pen.disc(0, -26, 3.5, tone(felt, 0.3))
    elif look.hat == "helmet":
        pen.fill(dome, _STEEL)
        pen.line("M -24 -4 Q 0 -10 24 -4", tone(_STEEL, -0.3), 5)
        pen.line("M -14 -14 Q -11 -21 -4 -22", WHITE, 3)
        pen.fill("E 0 -29 5 7", felt)
    elif look.hat in ("brim", "pointed"):
        pen.fill("E 0 -10 33 10", tone(felt, -0.15))
        peak = "Q -10 -34 8 -52 Q 8 -30" if look.hat == "pointed" else "Q -18 -31 0 -31 Q 18 -31"
        pen.fill(f"M -17 -13 {peak} 17 -13 Q 0 -6 -17 -13", felt)
        pen.line("M -16 -14 Q 0 -8 16 -14", tone(rgb(look.color), -0.2), 4)
    elif look.hat == "crown":
        pen.fill("M -16 -14 -19 -32 -9 -23 0 -35 9 -23 19 -32 16 -14 Q 0 -9 -16 -14", felt)
        pen.disc(0, -18, 2.8, (206, 60, 70))
