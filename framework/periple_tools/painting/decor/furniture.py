"""What stands indoors."""

from random import Random

from periple_tools.painting.colors import Rgb, tone
from periple_tools.painting.decor.fixtures import GOLD, WOOD, flame
from periple_tools.painting.pen import Pen
from periple_tools.painting.style import Style

_LINEN: Rgb = (246, 240, 226)
_BINDINGS: tuple[Rgb, ...] = ((176, 66, 60), (70, 110, 164), (90, 142, 86), (222, 184, 96))


def table(pen: Pen, style: Style, luck: Random) -> None:
    wood = style.color
    pen.shadow(4, 8, 50, 13)
    pen.fill("R -42 -14 9 28 2 R 33 -14 9 28 2 R -47 -20 94 13 3", tone(wood, -0.32))
    pen.fill("R -48 -62 96 48 4", tone(wood, 0.1))
    pen.line("M -46 -46 46 -46 M -46 -30 46 -30", tone(wood, -0.14), 1.6)
    with pen.moved(0, 0, mirror=luck.random() < 0.5):
        pen.fill("E -14 -36 16 11", style.accent or _LINEN, tone(_LINEN, -0.3))
        pen.fill("E -14 -39 10 6", (206, 146, 72))
        pen.fill("R 16 -54 13 17 3", (138, 146, 160))
        pen.fill("E 22.5 -53 5.5 2.6", tone(wood, -0.5))


def chair(pen: Pen, style: Style, luck: Random) -> None:
    wood = style.color
    pen.shadow(3, 6, 26, 8)
    pen.line("M -17 -56 -17 8 M 17 -56 17 8", tone(wood, -0.22), 6)
    pen.fill("R -19 -57 38 11 3 R -17 -40 34 6", wood)
    pen.fill("R -21 -14 42 9 2", tone(wood, -0.3))
    pen.fill("R -21 -28 42 19 4", style.accent or tone(wood, 0.22))


def bench(pen: Pen, style: Style, luck: Random) -> None:
    wood = style.color
    pen.shadow(4, 7, 48, 9)
    pen.line("M -36 -46 -36 7 M 36 -46 36 7", tone(wood, -0.32), 7)
    pen.fill("R -46 -50 92 14 3", wood)
    pen.fill("R -47 -14 94 9 2", tone(wood, -0.25))
    pen.fill("R -47 -28 94 18 3", style.accent or tone(wood, 0.2))


def bed(pen: Pen, style: Style, luck: Random) -> None:
    frame = style.accent or WOOD
    pen.shadow(6, 14, 44, 11)
    pen.fill("R -37 -98 74 40 9", frame)
    pen.fill("R -34 -80 68 90 4", tone(_LINEN, -0.12))
    pen.fill("R -24 -78 48 22 9", _LINEN, tone(_LINEN, -0.25))
    with pen.within("R -36 -50 72 62 4", style.color):
        pen.line("M -12 -50 -12 12 M 12 -50 12 12 M -36 -18 36 -18", tone(style.color, 0.16), 3)
        pen.fill("R 26 -50 12 64", tone(style.color, -0.2))
        pen.fill("R -38 -52 76 13", tone(style.color, 0.5))
    pen.fill("R -38 4 76 16 3", frame)


def shelves(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(5, 8, 50, 10)
    pen.fill("R -45 -104 90 114 3", style.color)
    pen.fill("R -47 -114 94 14 3", tone(style.color, 0.22))
    for floor in (-68, -34, 0):
        pen.fill(f"R -38 {floor - 28} 76 28", tone(style.color, -0.55))
        for x in range(-36, 30, 10):
            if luck.random() < 0.82:
                height, book = luck.uniform(17, 25), style.accent or luck.choice(_BINDINGS)
                pen.fill(f"R {x} {floor - height} 8.5 {height} 1", book)
                pen.line(f"M {x + 2} {floor - 6} {x + 6} {floor - 6}", tone(book, 0.45), 1.6)


def hearth(pen: Pen, style: Style, luck: Random) -> None:
    stone = style.color
    pen.shadow(5, 10, 52, 10)
    with pen.within("R -46 -66 92 76 2 M -36 -66 -28 -126 28 -126 36 -66", stone):
        for row, y in enumerate(range(-126, 10, 15)):
            for x in range(-60 + row % 2 * 12, 50, 24):
                block = tone(stone, luck.uniform(-0.14, 0.12))
                pen.fill(f"R {x} {y} 24 15 2", block, tone(stone, -0.35))
    pen.fill("M -29 8 -29 -30 Q 0 -62 29 -30 L 29 8", (40, 28, 32))
    pen.fill("R -50 -72 100 10 2", WOOD)
    pen.fill("R -48 6 96 10 2", tone(stone, 0.2))
    pen.line("M -18 2 18 0", WOOD, 7)


def hearth_fire(pen: Pen, style: Style, luck: Random) -> None:
    glow = style.accent or (245, 138, 42)
    pen.haze("E 0 4 54 36", tone(glow, 0.3), 0.32, 11)
    with pen.moved(0, 0, 0.68):
        flame(pen, glow)


def anvil(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(5, 8, 36, 11)
    pen.fill("R -24 -14 48 26 8", style.accent or WOOD)
    body = "M -42 -44 32 -44 32 -30 Q 10 -28 11 -18 L 19 -10 -19 -10 -11 -18 Q -10 -28 -22 -30"
    pen.fill(body, style.color)
    pen.fill("M -44 -45 -20 -53 32 -53 32 -41 -20 -40", tone(style.color, 0.35))


def rug(pen: Pen, style: Style, luck: Random) -> None:
    pen.outlined = False
    trim = style.accent or GOLD
    pen.fill("E 0 -25 49 37", tone(style.color, -0.3))
    pen.fill("E 0 -26 47 35", style.color)
    pen.line("E 0 -26 39 28 M 0 -42 21 -26 0 -10 -21 -26 Z", trim, 3)
    pen.disc(0, -26, 5, trim)
