"""What stands in a street, a yard or a camp."""

from random import Random

from periple_tools.painting.colors import Rgb, tone
from periple_tools.painting.decor.fixtures import IRON, WOOD
from periple_tools.painting.pen import Pen
from periple_tools.painting.style import Style

_WATER: Rgb = (92, 178, 212)
_CANVAS: Rgb = (246, 236, 214)


def barrel(pen: Pen, style: Style, luck: Random) -> None:
    wood = style.color
    pen.shadow(7, 8, 34, 12)
    with pen.within("M -24 -52 Q -36 -22 -24 7 Q 0 19 24 7 Q 36 -22 24 -52", wood):
        pen.fill("M 10 -56 Q 17 -22 10 20 L 40 20 40 -56", tone(wood, -0.22))
        staves = "M -13 -50 Q -19 -20 -13 14 M -1 -50 -1 16 M 11 -50 Q 17 -20 11 14"
        pen.line(staves, tone(wood, -0.35), 1.7)
        pen.line("M -32 -38 Q 0 -22 32 -38 M -32 -10 Q 0 7 32 -10", style.accent or IRON, 5.5)
    pen.fill("E 0 -52 24 11", tone(wood, -0.25))
    pen.fill("E 0 -52 20 8", tone(wood, 0.22))
    pen.line("M -17 -55 17 -55 M -17 -49 17 -49", tone(wood, -0.1), 1.5)


def crate(pen: Pen, style: Style, luck: Random) -> None:
    wood = style.color
    pen.shadow(7, 11, 40, 11)
    pen.fill("R -32 -36 64 50 2", tone(wood, -0.28))
    pen.line("M -28 -20 28 -20 M -28 -6 28 -6", tone(wood, -0.45), 1.6)
    pen.line("R -28 -32 56 42 0 M -27 9 27 -31", style.accent or tone(wood, -0.05), 7.5)
    pen.fill("R -32 -60 64 25 2", tone(wood, 0.22))
    pen.line("M -30 -52 30 -52 M -30 -44 30 -44", tone(wood, -0.08), 1.6)


def sacks(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(5, 8, 44, 13)
    for x, y, shade in ((14, -6, -0.12), (-14, 8, 0.0)):
        cloth = tone(style.color, shade)
        with pen.moved(x, y):
            outline = "M -6 -42 Q -27 -26 -24 -5 Q -22 5 0 5 Q 22 5 24 -5 Q 27 -26 6 -42"
            with pen.within(outline, tone(cloth, -0.2)):
                pen.disc(-7, -22, 23, cloth)
            pen.fill("M -5 -41 -12 -54 0 -51 11 -55 5 -41", cloth)
            pen.line("M -7 -41 7 -41", style.accent or WOOD, 4)


def pot(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(6, 7, 28, 10)
    outline = "M -11 -46 Q -34 -28 -23 -6 Q -16 10 0 10 Q 16 10 23 -6 Q 34 -28 11 -46"
    with pen.within(outline, tone(style.color, -0.24)):
        pen.disc(-8, -22, 25, style.color)
        pen.line("M -30 -26 Q 0 -12 30 -26", style.accent or tone(style.color, 0.5), 4)
    pen.fill("E 0 -47 16 7.5", tone(style.color, 0.18))
    pen.fill("E 0 -47 10 4", tone(style.color, -0.65))


def fence(pen: Pen, style: Style, left: bool, right: bool, above: bool) -> None:
    """A post, with rails towards the posts beside it and the one above."""
    rail = style.accent or tone(style.color, -0.1)
    start, end = -53 if left else 0, 53 if right else 0
    pen.shadow(4, 4, 12, 5)
    if above:
        pen.fill("R -3.5 -122 7 96", rail)
        pen.fill("R 1 -122 2.5 96", tone(rail, -0.25))
    if left or right:
        for y in (-34, -16):
            pen.fill(f"R {start} {y} {end - start} 9", tone(rail, -0.25))
            pen.fill(f"R {start} {y} {end - start} 6", rail)
    pen.fill("R -7 -44 14 50 3", style.color)
    pen.fill("R 2 -42 5 48 2", tone(style.color, -0.22))
    pen.fill("R -7 -46 14 8 3", tone(style.color, 0.3))


def _basin(pen: Pen, stone: Rgb, width: float, water: Rgb) -> None:
    pen.shadow(7, 9, width + 6, 16)
    with pen.within(f"E 0 -2 {width} 20 R {-width} -24 {width * 2} 22", tone(stone, -0.14)):
        pen.fill("R 18 -30 40 60", tone(stone, -0.3))
        joints = "M -50 -14 Q 0 22 50 -14 M -20 -6 -20 2 M 6 -2 6 5 M -8 5 -8 18 M 22 2 22 14"
        pen.line(joints, tone(stone, -0.42), 1.7)
    pen.fill(f"E 0 -24 {width} 20", tone(stone, 0.2))
    with pen.within(f"E 0 -24 {width - 9} 13", tone(stone, -0.45)):
        pen.fill(f"E 0 -19 {width - 9} 13", water)


def well(pen: Pen, style: Style, luck: Random) -> None:
    roof = style.accent or (190, 92, 64)
    _basin(pen, style.color, 38, tone(_WATER, -0.5))
    pen.line("M -33 -22 -33 -84 M 33 -22 33 -84 M -33 -64 33 -64", WOOD, 6.5)
    pen.line("M 0 -64 0 -46", _CANVAS, 2)
    pen.fill("M -8 -48 8 -48 6 -34 -6 -34", tone(WOOD, 0.25))
    with pen.within("M -48 -76 -36 -110 36 -110 48 -76", roof):
        pen.line("M -50 -98 50 -98 M -50 -87 50 -87 M -50 -77 50 -77", tone(roof, -0.3), 2.6)
        pen.line("M -50 -109 50 -109", tone(roof, 0.3), 5)


def fountain(pen: Pen, style: Style, luck: Random) -> None:
    water = style.accent or _WATER
    _basin(pen, style.color, 50, water)
    pen.fill("R -6 -60 12 40 4", tone(style.color, -0.1))
    pen.fill("M -22 -62 Q 0 -36 22 -62", tone(style.color, -0.2))
    pen.fill("E 0 -62 22 7", water, tone(style.color, 0.25))
    jets = "M 0 -64 0 -88 Q -22 -104 -29 -24 M 0 -88 Q 22 -104 29 -24"
    pen.line(jets, tone(water, 0.6), 3.4)
    pen.fill("E -29 -22 6 2.5 E 29 -22 6 2.5", tone(water, 0.8))


def tent(pen: Pen, style: Style, luck: Random) -> None:
    cloth = style.color
    pen.shadow(8, 10, 66, 16)
    pen.fill("M -12 -76 26 -92 66 -6 34 16", tone(cloth, -0.24))
    pen.line("M 7 -83 50 4", style.accent or tone(cloth, -0.38), 3)
    pen.fill("M -12 -76 Q 6 -24 36 16 L -60 16 Q -30 -24 -12 -76", cloth)
    pen.fill("M -12 -52 Q -6 -10 8 16 L -32 16 Q -18 -10 -12 -52", tone(cloth, -0.75))
    pen.fill("M -12 -52 Q -18 -10 -32 16 L -36 -2", tone(cloth, 0.3))
    pen.line("M -12 -74 -12 -86 M 26 -90 26 -100", WOOD, 4)


def cart(pen: Pen, style: Style, luck: Random) -> None:
    wood = style.color
    pen.shadow(4, 10, 54, 12)
    pen.line("M 30 -18 64 -4 M 30 -34 62 -22", tone(wood, -0.2), 5)
    pen.fill("R -46 -60 82 30 2", tone(wood, -0.35))
    pen.fill("E -20 -48 21 17 E 10 -47 20 15", style.accent or (226, 190, 96))
    pen.fill("R -48 -42 86 32 2", wood)
    pen.line("M -46 -31 36 -31 M -46 -21 36 -21", tone(wood, -0.3), 1.8)
    pen.line("M -8 -24 -8 14 M -27 -5 11 -5 M -21 -18 5 8 M 5 -18 -21 8", tone(wood, 0.25), 3)
    pen.line("O -8 -5 20", tone(wood, -0.45), 5.5)
    pen.disc(-8, -5, 5, IRON)


def stall(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(7, 10, 56, 14)
    pen.line("M -44 10 -44 -84 M 44 10 44 -84", WOOD, 5.5)
    pen.fill("R -46 -14 92 26 2", WOOD)
    pen.fill("R -48 -34 96 22 2", tone(WOOD, 0.35))
    for x, fruit in ((-28, (222, 76, 62)), (0, (140, 190, 72)), (28, (244, 180, 66))):
        heap = f"O {x - 6} -23 6 O {x + 6} -23 6 O {x} -31 6"
        pen.fill(heap, fruit, tone(fruit, -0.3))
    for stripe in range(6):
        x, cloth = -54 + stripe * 18, (style.accent or _CANVAS) if stripe % 2 else style.color
        pen.fill(f"O {x + 9} -72 9", tone(cloth, -0.18))
        pen.fill(f"M {x} -72 {x * 0.85} -110 {(x + 18) * 0.85} -110 {x + 18} -72", cloth)


def boat(pen: Pen, style: Style, luck: Random) -> None:
    wood = style.color
    pen.shadow(2, -4, 62, 15)
    pen.fill("M -58 -30 -52 -6 Q 20 14 66 -28", tone(wood, -0.3))
    deck = "M -58 -42 Q 20 -62 66 -28 Q 20 -2 -58 -18 Z"
    with pen.within(deck, tone(wood, -0.42)):
        pen.fill("E -6 -24 52 14", tone(wood, -0.12))
        pen.fill("R -32 -60 12 60 R 12 -60 12 60", tone(wood, 0.2))
    pen.line(deck, style.accent or tone(wood, 0.3), 4.5)
