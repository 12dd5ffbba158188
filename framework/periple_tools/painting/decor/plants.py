"""Trees and smaller plants. `color` is the leaves' or the petals'; `accent` is fruit or snow."""

import math
from random import Random

from periple_tools.painting.colors import Rgb, mix, tone
from periple_tools.painting.pen import Pen
from periple_tools.painting.style import Style

_BARK: Rgb = (116, 80, 52)
_STEM: Rgb = (66, 128, 58)
_HEARTWOOD: Rgb = (226, 190, 132)


def _trunk(pen: Pen, width: float, height: float, bark: Rgb = _BARK) -> None:
    w, h = width, height
    outline = (
        f"M {-w * 1.7} 7 Q {-w} 0 {-w * 0.85} {-h} L {w * 0.85} {-h} Q {w} 0 {w * 1.7} 7"
        f" Q {w * 0.6} 6 0 11 Q {-w * 0.6} 6 {-w * 1.7} 7"
    )
    with pen.within(outline, bark):
        pen.fill(f"R {w * 0.25} {-h} 30 {h + 20}", tone(bark, -0.22))
        pen.line(f"M {-w * 0.4} 0 {-w * 0.35} -22", tone(bark, 0.2))
        pen.fill(f"E 0 {-h} 30 {h * 0.5}", tone(bark, -0.4))


def _crown(pen: Pen, style: Style, luck: Random, y: float, across: float, down: float) -> None:
    """A mass of leaves, as clumps lit from the top left."""
    leaves = tone(style.color, luck.uniform(-0.06, 0.06))
    size = min(across, down) * 0.44
    start = luck.random()
    ring = [
        (math.cos(turn) * (across - size), y + math.sin(turn) * (down - size))
        for turn in (start + step * math.tau / 9 for step in range(9))
    ]
    inner = [(across * 0.24, y + down * 0.08), (-across * 0.26, y), (-2.0, y - down * 0.32)]
    pen.disc(0, y, across * 0.75, tone(leaves, -0.3), down / across)
    for x, top in sorted(ring, key=lambda at: -at[1]) + inner:
        lit = -(x / across * 0.16 + (top - y) / down * 0.26)
        radius = size * luck.uniform(0.92, 1.12)
        for shift, scale, shade in ((0, 1, -0.2), (0.13, 0.83, 0.0), (0.34, 0.44, 0.13)):
            cx, cy, color = (
                x - radius * shift * 0.7,
                top - radius * shift,
                tone(leaves, lit + shade),
            )
            pen.disc(cx, cy, radius * scale * 0.86, color)
            for step in range(8):
                turn, reach = start * 5 + x + step * math.tau / 8, radius * scale * 0.72
                lobe = cx + math.cos(turn) * reach, cy + math.sin(turn) * reach
                pen.disc(*lobe, radius * scale * 0.33, color)
    if style.accent:
        for x, top in ring[::2] + inner:
            fruit = x + luck.uniform(-6, 6), top + luck.uniform(-6, 6)
            pen.disc(*fruit, 4.6, style.accent)
            pen.disc(fruit[0] - 1.3, fruit[1] - 1.5, 1.6, tone(style.accent, 0.6))


def tree(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(10, 4, 56, 21)
    _trunk(pen, 12, 60)
    _crown(pen, style, luck, -102, 78, 68)


def birch(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(8, 4, 40, 16)
    _trunk(pen, 7.5, 75, (236, 232, 220))
    pen.line("M -6 -8 -1 -8 M 1 -20 6 -21 M -6 -32 -1 -32 M 2 -42 5 -42", (70, 64, 66), 2.6)
    _crown(pen, style, luck, -114, 47, 64)


def willow(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(8, 4, 62, 22)
    _trunk(pen, 13, 70)
    _crown(pen, style, luck, -112, 66, 46)
    for x in (-62, 62, -50, 50, -38, 38, -24, 25, -9, 9):
        top, end = -116 + (62 - abs(x)) * 0.2, -58 + abs(x) * 0.6 + luck.uniform(-9, 9)
        frond = f"M {x * 0.8} {top} Q {x * 1.2 - 13} {top + 20} {x * 1.08} {end}"
        frond += f" Q {x * 1.1 + 13} {top + 20} {x * 0.8} {top}"
        pen.fill(frond, tone(style.color, luck.uniform(-0.08, 0.1) - x / 420))


def conifer(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(9, 4, 48, 18)
    _trunk(pen, 9, 40)
    needles = tone(style.color, luck.uniform(-0.06, 0.08))
    for tier in range(4):
        w, y = 58 - tier * 11.5 + luck.uniform(-2, 2), -28 - tier * 33
        top = y - 60 + tier * 2
        outline = (
            f"M 0 {top} Q {w * 0.4} {y - 22} {w} {y} L {w * 0.62} {y - 1} {w * 0.52} {y + 8}"
            f" {w * 0.22} {y + 3} 0 {y + 12} {-w * 0.22} {y + 3} {-w * 0.52} {y + 8}"
            f" {-w * 0.62} {y - 1} {-w} {y} Q {-w * 0.4} {y - 22} 0 {top}"
        )
        with pen.within(outline, tone(needles, tier * 0.04)):
            pen.fill(f"M 0 {top} {w * 0.2} {y + 14} 70 {y + 14} 70 {top}", tone(needles, -0.2))
            pen.fill(f"M 0 {top} {-w * 0.55} {y} {-w} {y}", tone(needles, 0.16))
            if style.accent:
                for x in (0.7, 0.25, -0.2, -0.65):
                    snow = mix(style.accent, (120, 145, 200), 0.3 if x > 0 else 0)
                    pen.disc(w * x, y - 26 - abs(x) * 4, w * 0.36, snow, 20 / (w * 0.36))
                pen.disc(0, top + 8, 15, style.accent)
            elif tier < 3:
                pen.fill(f"E 2 {y - 34} {w * 0.75} 17", tone(needles, -0.34))


def palm(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(14, 4, 44, 15)
    lean = luck.uniform(-16, 16)
    for step in range(10):
        x = lean * (step / 9) ** 2
        pen.fill(
            f"R {x - 9 + step * 0.3} {-6 - step * 12} {18 - step * 0.6} 15 5",
            tone((164, 124, 76), -0.14 * (step % 2)),
        )
    for dx, dy, shade in (
        (-42, -36, -0.2), (44, -34, -0.25), (-70, 4, -0.05), (70, 6, -0.18),
        (-46, 38, 0.1), (48, 40, -0.05), (2, -48, 0.08),
    ):  # fmt: skip
        with pen.moved(lean, -118):
            bend = f"{dx * 0.6 - 10 * (abs(dx) < 9)} {dy * 0.4 - 30}"
            frond = f"M 0 0 Q {bend} {dx} {dy} Q {dx * 0.5 + 16 * (abs(dx) < 9)} {dy * 0.4 + 8} 0 0"
            pen.fill(frond, tone(style.color, shade), tone(style.color, shade - 0.2))
    for x in (-7, 6):
        pen.disc(lean + x, -111, 6.5, style.accent or (104, 70, 44))


def snag(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(8, 4, 34, 13)
    with pen.moved(0, 0, mirror=luck.random() < 0.5):
        wood = style.color
        pen.line("M 0 -45 -24 -72 -30 -104 M 0 -60 22 -88 42 -98 M 0 -50 2 -96 -5 -128", wood, 10)
        pen.line("M -24 -72 -48 -82 -54 -96 M 22 -88 25 -120 M 2 -100 12 -136", wood, 5.5)
        pen.line("M -30 -104 -40 -118 M 42 -98 52 -114", wood, 4.5)
        pen.fill("M -20 8 Q -8 -4 -9 -60 L 9 -60 Q 9 -4 21 8 L 6 5 0 11 -7 5", wood)
        pen.line("M 6 -56 7 -8 14 4", tone(wood, -0.25), 4)
        pen.fill("E -1 -32 3.5 6", tone(wood, -0.6))


def bush(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(5, 6, 44, 15)
    _crown(pen, style, luck, -22, 44, 35)


def cactus(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(8, 4, 28, 10)
    with pen.moved(0, 0, mirror=luck.random() < 0.5):
        arms = "M 0 -28 -18 -28 Q -28 -29 -28 -40 L -28 -56 M 0 -44 18 -44 Q 27 -45 27 -54 L 27 -70"
        pen.line(arms, tone(style.color, -0.12), 15)
        pen.line("M -30 -38 -30 -57 M 25 -54 25 -71", tone(style.color, 0.2), 2.5)
        pen.fill("R -13 -92 26 100 12", style.color)
        pen.line("M -6 -82 -6 0", tone(style.color, 0.25), 3)
        pen.line("M 1 -85 1 2 M 8 -80 8 0", tone(style.color, -0.22), 2.4)
        pen.disc(3, -92, 5, style.accent or (240, 120, 150))


def stump(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(5, 6, 34, 13)
    pen.fill("M -32 9 Q -22 0 -23 -26 L 23 -26 Q 22 0 33 9 L 14 8 4 15 -12 9", style.color)
    pen.line("M -12 -14 -14 4 M 6 -12 6 8 M 17 -16 20 2", tone(style.color, -0.28), 3)
    pen.fill("E 0 -26 23 13", _HEARTWOOD, tone(style.color, -0.1))
    pen.line("E 0 -26 14 7.5 E 0 -26 5 2.5", tone(_HEARTWOOD, -0.2))


def log(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(3, 8, 50, 12)
    with pen.within("R -46 -26 90 36 14", style.color):
        pen.fill("R -50 -1 100 20", tone(style.color, -0.25))
        pen.line("M -34 -17 -4 -17 M -14 -9 22 -9", tone(style.color, 0.2), 2.5)
        pen.fill("E -12 -26 17 7", style.accent or (106, 156, 70))
    pen.fill("E 36 -8 12 18", _HEARTWOOD, tone(style.color, -0.2))
    pen.line("E 36 -8 5 9", tone(_HEARTWOOD, -0.22))


def haystack(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(7, 6, 48, 16)
    pen.line("M 0 -60 1 -88", _BARK, 4)
    with pen.within("M -44 4 Q -44 -68 0 -74 Q 44 -68 44 4 Q 0 22 -44 4", tone(style.color, -0.2)):
        pen.disc(-10, -40, 43, style.color)
        for _ in range(34):
            x, y = luck.uniform(-40, 40), luck.uniform(-68, 4)
            straw = tone(style.color, luck.choice((-0.26, 0.3)))
            pen.line(f"M {x} {y} {x * 1.14} {y + 12}", straw, 1.8)


def _spots(luck: Random, count: int) -> list[tuple[float, float]]:
    """Places spread over a cell, from the back to the front."""
    start = luck.uniform(0, math.tau)
    turns = [(start + step * 2.4, 34 * math.sqrt((step + 0.4) / count)) for step in range(count)]
    spots = [(math.cos(turn) * far, math.sin(turn) * far * 0.8 - 16) for turn, far in turns]
    return sorted(spots, key=lambda spot: spot[1])


def flowers(pen: Pen, style: Style, luck: Random) -> None:
    pen.outlined = False
    for x, y in _spots(luck, 5):
        with pen.moved(x, y, luck.uniform(0.85, 1.15)):
            pen.line("M 0 6 0 -8", _STEM, 2.4)
            pen.fill("M 0 6 Q -9 4 -9 -2 Q -2 -1 0 6 Q 9 4 9 -2 Q 2 -1 0 6", _STEM)
            for drop, color in ((1.5, tone(style.color, -0.4)), (0, style.color)):
                for petal in range(5):
                    turn = petal * math.tau / 5
                    pen.disc(math.sin(turn) * 4.6, drop - 11 - math.cos(turn) * 4.2, 3.4, color)
            pen.disc(0, -11, 2.7, style.accent or (247, 198, 62))


def _blade(pen: Pen, x: float, y: float, lean: float, height: float, color: Rgb) -> None:
    tip = f"{x + lean} {y - height}"
    middle = y - height * 0.6
    pen.fill(f"M {x - 3.5} {y} Q {x - 3} {middle} {tip} Q {x + 3} {middle} {x + 3.5} {y}", color)


def tuft(pen: Pen, style: Style, luck: Random) -> None:
    pen.outlined = False
    for x, y in _spots(luck, 3):
        pen.shadow(x + 2, y + 12, 14, 4)
        for lean, shade in ((-16, -0.2), (16, -0.26), (-8, 0.0), (8, -0.1), (0, 0.2)):
            height = luck.uniform(28, 40) - abs(lean) * 0.6
            _blade(pen, x + lean * 0.4, y + 12, lean, height, tone(style.color, shade))


def reeds(pen: Pen, style: Style, luck: Random) -> None:
    pen.outlined = False
    for x, y in _spots(luck, 5):
        lean, height = luck.uniform(-7, 7), luck.uniform(48, 68)
        pen.shadow(x, y + 14, 10, 3)
        _blade(pen, x - 2, y + 14, -13, height * 0.7, tone(style.color, -0.25))
        _blade(pen, x + 2, y + 14, 13, height * 0.6, tone(style.color, 0.18))
        pen.line(f"M {x} {y + 14} {x + lean} {y + 8 - height}", style.color, 2.6)
        head = f"M {x + lean * 0.78} {y + 26 - height} {x + lean * 0.95} {y + 15 - height}"
        pen.line(head, style.accent or (112, 70, 42), 6.5)


def fern(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(2, 0, 28, 9)
    for turn, shade in ((-1.3, -0.12), (1.3, -0.2), (-0.7, 0.05), (0.7, -0.05), (0.0, 0.18)):
        turn += luck.uniform(-0.12, 0.12)
        for step in range(1, 7):
            x, y = math.sin(turn) * step * 7.5, -math.cos(turn) * step * 10 + step * step * 0.2
            dx, dy = math.cos(turn) * (9.5 - step * 1.2), math.sin(turn) * (9.5 - step * 1.2)
            leaflets = f"M {x - dx} {y - dy - 2} {x} {y} {x + dx} {y + dy - 2}"
            pen.line(leaflets, tone(style.color, shade), 4.2)


def mushrooms(pen: Pen, style: Style, luck: Random) -> None:
    for x, y in _spots(luck, 3):
        with pen.moved(x * 0.8, y + 6, luck.uniform(0.7, 1.1)):
            pen.fill("R -3.5 -10 7 13 3", (240, 228, 204))
            pen.fill("M -13 -8 Q -11 -21 0 -21 Q 11 -21 13 -8 Q 0 -4 -13 -8", style.color)
            pen.fill("O -5 -14 2.3 O 3 -17 1.8 O 6 -11 2", style.accent or (252, 244, 226))


def lilies(pen: Pen, style: Style, luck: Random) -> None:
    pen.outlined = False
    for x, y in _spots(luck, 3):
        with pen.moved(x, y - 6, luck.uniform(0.75, 1.1), luck.random() < 0.5):
            pad = "M 0 0 15 -5 Q 10 -12 0 -12 Q -16 -11 -17 0 Q -16 11 0 12 Q 14 11 16 3 Z"
            pen.fill(pad, tone(style.color, luck.uniform(0, 0.2)), tone(style.color, -0.25))
    with pen.moved(x, y - 8):
        petals = "M 0 4 -11 -3 -5 -3 -6 -10 -2 -6 0 -13 2 -6 6 -10 5 -3 11 -3"
        pen.fill(petals, style.accent or (252, 214, 228))
        pen.disc(0, -1, 2.4, (247, 198, 62))
