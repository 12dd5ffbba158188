"""Animals and stranger things. `color` is the coat; `accent` is muzzle, mane, horns or markings."""

from functools import partial
from typing import NamedTuple

from periple.looks import Look
from periple_tools.painting.colors import INK, WHITE, mix, rgb, tone
from periple_tools.painting.figures.pose import Pose, Spot


class _Build(NamedTuple):
    """A four-legged animal's measures, in hundredths of a cell."""

    length: float  # from the middle to the shoulders
    girth: float
    legs: float
    head: float
    neck: float  # how high the head is carried
    snout: float
    ears: float  # pointed if positive, round if negative
    tail: tuple[float, float, float]  # length, rise and thickness
    horns: str = ""


_BUILDS = {
    "wolf": _Build(16, 30, 20, 15, 13, 14, 14, (22, 2, 12)),
    "bear": _Build(16, 52, 14, 20, 8, 10, -7, (5, 2, 11)),
    "boar": _Build(13, 40, 10, 17, -1, 13, 9, (7, 6, 4), "tusks"),
    "deer": _Build(15, 26, 32, 11, 27, 10, 11, (6, 7, 8), "antlers"),
    "horse": _Build(21, 36, 36, 13, 30, 18, 10, (14, -22, 11), "mane"),
    "goat": _Build(11, 29, 18, 12, 17, 8, -5, (5, 8, 6), "horns"),
    "cat": _Build(9, 19, 10, 13, 11, 2, 10, (12, 24, 6)),
    "rat": _Build(7, 20, 3, 9, 1, 9, -6, (28, -5, 3.5)),
}


def four_legged(pose: Pose, look: Look) -> None:
    build, coat, marks = _BUILDS[look.shape], rgb(look.color), rgb(look.accent)
    reach = build.length * abs(pose.east) + build.girth * 0.6
    pose.pen.shadow(2, 1, reach, build.girth * 0.25 + build.length * abs(pose.south) * 0.5)
    z = build.legs + build.girth * 0.4 + pose.bob * 0.6
    for side in (-1, 1):
        for end in (-1, 1):
            x, y = side * build.girth * 0.26, end * (build.length + 2)
            foot = (x, y + side * end * pose.stride * 9, 3 + max(0, side * end * pose.lift) * 4)
            pose.limb([(x, y, z), foot], build.girth * 0.3, tone(coat, -0.14), -60)
    pose.limb([(0, -build.length, z), (0, build.length, z + 1)], build.girth, coat)
    length, rise, thickness = build.tail
    rump = -build.length - build.girth * 0.4
    tail = [(0.0, rump, z + 5), (pose.stride * 2, rump - length * 0.7, z + 4 + rise * 0.3)]
    tail.append((pose.stride * 5, rump - length, z + 5 + rise))
    pose.limb(tail, thickness, marks if build.horns == "mane" else coat)
    ahead, top = build.length + build.girth * 0.38, z + build.neck
    pose.limb([(0, build.length, z + 2), (0, ahead, top)], build.head * 1.5, coat)
    _head(pose, look, build, ahead + 2, top)


def _head(pose: Pose, look: Look, build: _Build, y: float, z: float) -> None:
    coat, marks, r = rgb(look.color), rgb(look.accent), build.head
    pose.ball((0, y, z), r, tone(coat, 0.06), 4)
    nose = y + r * 0.6 + build.snout
    muzzle = mix(coat, marks, 0.15 if build.horns == "mane" else 0.6)
    pose.limb([(0, y + r * 0.6, z - r * 0.25), (0, nose - 3, z - r * 0.35)], r * 0.95, muzzle, 4)
    pose.dot((0, nose + r * 0.2, z - r * 0.2), r * 0.2, INK, 5)
    for side in (-1, 1):
        eye = (side * r * 0.55, y + r * 0.55, z + r * 0.32)
        if pose.nearness((eye[0], r * 0.55, 0)) > -1:
            pose.dot(eye, 2.5, INK, 20)
        x, root = side * r * 0.62, z + r * 0.7
        if build.ears > 0:
            ear = [(x - side * 4, y + 2, root), (x * 1.25, y - 2, root + build.ears)]
            pose.sheet([*ear, (x + side * 3, y - 5, root - 3)], tone(coat, -0.15), 4)
        else:
            pose.ball((x * 1.2, y - 3, root), -build.ears, tone(coat, -0.1), 4)
        if build.horns == "tusks":
            pose.limb([(side * 8, nose - 6, z - 8), (side * 12, nose - 1, z + 3)], 4.5, WHITE, 6)
        elif build.horns == "horns":
            curve = [(x * 0.6, y, root), (x, y - 4, root + 13), (x * 1.3, y - 13, root + 15)]
            pose.limb(curve, 5, marks, 9)
        elif build.horns == "antlers":
            fork = (x * 2, y - 4, root + 16)
            beam = [(x * 0.6, y, root), fork, (x * 3, y - 11, root + 28), fork]
            pose.limb([*beam, (x * 1.3, y + 4, root + 28)], 3.8, marks, 8)
    if build.horns == "mane":
        pose.limb([(0, y - 3, z + r), (0, y - r, z + 4), (0, y - r - 11, z - 17)], 9, marks, 9)


def bird(pose: Pose, look: Look) -> None:
    coat, z = rgb(look.color), 20 + pose.bob
    pose.pen.shadow(1, 1, 16, 6)
    for side in (-1, 1):
        pose.limb([(side * 4, 0, z), (side * 4, side * pose.stride * 6, 1)], 3, (222, 164, 70), -30)
        wing = [(side * 11, 3.0, z + 2), (side * (12 + abs(pose.stride) * 5), -8, z + 1)]
        pose.limb(wing, 12, tone(coat, -0.14), 2)
    pose.ball((0, 0, z), 14, coat)
    pose.sheet([(0, -8, z), (-5, -23, z + 14), (5, -21, z + 17)], tone(coat, -0.15))
    pose.ball((0, 10, z + 16), 9, coat, 3)
    pose.sheet([(-2, 17, z + 18), (0, 25, z + 14), (2, 17, z + 14)], rgb(look.accent), 4)
    _eyes(pose, (5, 14, z + 19), 1.8)


def spider(pose: Pose, look: Look) -> None:
    coat = rgb(look.color)
    pose.pen.shadow(1, 1, 34, 14)
    for side in (-1, 1):
        for leg in range(4):
            y = 24 - leg * 16 + pose.stride * 6 * side * (-1) ** leg
            joints: list[Spot] = [
                (side * 6, 4, 15),
                (side * 25, y * 0.8, 30),
                (side * 38, y * 1.3, 1),
            ]
            pose.limb(joints, 4.5, tone(coat, -0.15), -12)
    pose.ball((0, -14, 24 + pose.bob), 19, coat)
    pose.dot((0, -14, 33 + pose.bob), 6, rgb(look.accent), 0.1)
    pose.ball((0, 12, 17), 12, coat)
    for side in (-1, 1):
        pose.dot((side * 5, 20, 20), 3, rgb(look.accent))


def snake(pose: Pose, look: Look) -> None:
    coat = rgb(look.color)
    pose.pen.shadow(0, 1, 14 + 18 * abs(pose.east), 7 + 8 * abs(pose.south))
    waves = (pose.stride or 0.8, pose.lift, -(pose.stride or 0.8), -pose.lift)
    last: Spot = (0, 20, 24)
    for link in range(8):
        spot = (waves[link % 4] * 8, 16.0 - link * 8, 6.0)
        pose.limb([last, spot], 13 - link, rgb(look.accent) if link % 3 == 2 else coat)
        last = spot
    pose.limb([(0, 20, 26), (0, 27, 25)], 17, coat, 2)
    _eyes(pose, (5, 27, 29), 2)


def blob(pose: Pose, look: Look) -> None:
    pose.pen.shadow(1, 1, 31, 10)
    w, h = 30 + pose.stride * 3, 48 - pose.stride * 6
    outline = f"M {-w} -6 Q {-w} {-h} 0 {-h} Q {w} {-h} {w} -6 Q {w} 7 0 7 Q {-w} 7 {-w} -6"
    pose.add(0, partial(_jelly, pose, look, outline, h))
    _eyes(pose, (9, 18, 27), 3.6)


def ghost(pose: Pose, look: Look) -> None:
    pose.pen.shadow(0, 1, 18, 6)
    top, sway = 90 + pose.bob, pose.stride * 4
    hem = " ".join(f"{27 - step * 9 + sway} {-12 - step % 2 * 9}" for step in range(7))
    outline = f"M -24 -58 Q -24 {-top} 0 {-top} Q 24 {-top} 24 -58 L {hem}"
    pose.add(0, partial(_jelly, pose, look, outline, top))
    _eyes(pose, (8, 15, 70 + pose.bob), 4.2)


def _jelly(pose: Pose, look: Look, outline: str, height: float) -> None:
    coat = rgb(look.color)
    with pose.pen.within(outline, mix(tone(coat, -0.2), rgb(look.accent), 0.15)):
        pose.pen.disc(-6, -height * 0.62, 28, coat, height / 56)
        pose.pen.disc(-11, 13 - height, 5.5, tone(coat, 0.65), 0.7)


def _eyes(pose: Pose, spot: Spot, radius: float) -> None:
    for side in (-1, 1):
        if pose.nearness((side * spot[0], spot[0] * 1.1, 0)) > 0:
            pose.dot((side * spot[0], spot[1], spot[2]), radius, INK, 30)
