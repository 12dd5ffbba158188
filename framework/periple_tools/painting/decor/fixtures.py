"""Things that open, turn, burn or hang on a wall. A cell spans x from -50 to 50, y -75 to 25."""

from random import Random

from periple_tools.painting.colors import WHITE, Rgb, mix, tone
from periple_tools.painting.pen import Pen
from periple_tools.painting.style import Style

WOOD: Rgb = (124, 84, 50)
IRON: Rgb = (78, 80, 92)
GOLD: Rgb = (236, 192, 84)
_STONE: Rgb = (158, 152, 146)
_INDOORS: Rgb = (38, 28, 36)
_DOORWAY = "M -30 25 -30 -32 Q -29 -57 0 -58 Q 29 -57 30 -32 L 30 25"


def signpost(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(6, 7, 26, 8)
    pen.fill("R -5 -68 10 77 2", tone(style.color, -0.3))
    pen.fill("R -34 -58 68 42 4", tone(style.color, -0.3))
    pen.fill("R -34 -61 68 40 4", style.color)
    writing = "M -22 -50 4 -50 M 11 -50 22 -50 M -22 -41 -8 -41 M -1 -41 20 -41 M -22 -32 8 -32"
    pen.line(writing, style.accent or tone(style.color, -0.5), 3)


def waymark(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(7, 7, 24, 8)
    pen.fill("R -5 -104 10 113 2", tone(style.color, -0.3))
    pen.fill("M -22 -96 28 -96 42 -84 28 -72 -22 -72", style.accent or tone(style.color, 0.2))
    pen.fill("M 22 -66 -28 -66 -41 -55 -28 -44 22 -44", style.color)
    pen.line("M -12 -84 24 -84 M -24 -55 12 -55", tone(style.color, -0.5), 3)


def _coffer(pen: Pen, style: Style) -> None:
    pen.shadow(5, 10, 42, 11)
    pen.fill("R -35 -20 70 34 3", tone(style.color, -0.18))
    pen.line("M -33 -3 33 -3", tone(style.color, -0.4), 1.6)
    pen.fill("R -28 -20 8 34 R 20 -20 8 34", tone(style.accent or GOLD, -0.2))


def chest(pen: Pen, style: Style, luck: Random) -> None:
    metal = style.accent or GOLD
    _coffer(pen, style)
    with pen.within("R -37 -50 74 34 12 R -37 -30 74 14", style.color):
        pen.fill("R -40 -45 80 9", tone(style.color, 0.22))
        pen.fill("R -28 -52 8 40 R 20 -52 8 40", metal)
    pen.line("M -36 -16 36 -16", tone(style.color, -0.55), 2.6)
    pen.fill("R -7 -23 14 17 3", metal, tone(metal, -0.45))
    pen.disc(0, -14, 2.4, _INDOORS)


def open_chest(pen: Pen, style: Style, luck: Random) -> None:
    metal = style.accent or GOLD
    pen.fill("R -36 -68 72 34 8", style.color)
    pen.fill("R -30 -62 60 26 5", tone(style.color, -0.4))
    pen.fill("R -6 -72 12 9 2", metal)
    _coffer(pen, style)
    pen.fill("R -36 -38 72 23 3", tone(style.color, 0.15))
    pen.fill("R -31 -35 62 16 2", _INDOORS)


def _door_frame(pen: Pen, style: Style) -> None:
    frame = "M -39 25 -39 -34 Q -38 -66 0 -67 Q 38 -66 39 -34 L 39 25"
    pen.fill(frame, style.accent or _STONE)
    pen.fill("R -42 21 84 9 3", tone(style.accent or _STONE, 0.2))


def door(pen: Pen, style: Style, luck: Random) -> None:
    _door_frame(pen, style)
    with pen.within(_DOORWAY, style.color):
        pen.line("M -15 -60 -15 25 M 0 -60 0 25 M 15 -60 15 25", tone(style.color, -0.28))
        pen.line("M -30 -28 -4 -28 M -30 8 -4 8", IRON, 4.5)
        pen.line(_DOORWAY, tone(style.color, -0.5), 5)
    pen.line("O 18 -8 4", GOLD, 2.6)


def open_door(pen: Pen, style: Style, luck: Random) -> None:
    _door_frame(pen, style)
    with pen.within(_DOORWAY, _INDOORS):
        pen.fill("M -22 8 24 8 34 26 -30 26", mix(_INDOORS, GOLD, 0.4))
        pen.fill("M -30 -60 -16 -50 -16 12 -30 25", style.color, tone(style.color, -0.3))


def _bars(pen: Pen, style: Style, foot: float) -> None:
    for x in range(-40, 41, 16):
        pen.line(f"M {x} -84 {x} {foot - 8}", style.color, 5)
        pen.fill(f"M {x - 4.5} {foot - 9} {x + 4.5} {foot - 9} {x} {foot + 2}", style.color)
    for y in range(round(foot) - 20, -80, -26):
        pen.line(f"M -48 {y} 48 {y}", tone(style.color, 0.16), 5)
    pen.fill("R -51 -94 102 16", style.accent or _STONE)


def grate(pen: Pen, style: Style, luck: Random) -> None:
    pen.shadow(2, 18, 50, 6)
    _bars(pen, style, 18)


def open_grate(pen: Pen, style: Style, luck: Random) -> None:
    _bars(pen, style, -56)


def _lever(pen: Pen, style: Style, side: int, knob: Rgb) -> None:
    pen.shadow(4, 7, 32, 10)
    pen.line(f"M 0 -10 {side * 22} -46", WOOD, 6.5)
    pen.disc(side * 23, -48, 8.5, style.accent or knob)
    pen.disc(side * 23 - 2.5, -51, 2.6, tone(knob, 0.6))
    pen.fill("M -17 -4 Q -16 -22 0 -22 Q 16 -22 17 -4", IRON)
    pen.fill("R -27 -7 54 18 3", tone(style.color, -0.2))
    pen.fill("R -27 -8 54 8 3", tone(style.color, 0.2))


def lever(pen: Pen, style: Style, luck: Random) -> None:
    _lever(pen, style, -1, (208, 72, 60))


def pulled_lever(pen: Pen, style: Style, luck: Random) -> None:
    _lever(pen, style, 1, (120, 196, 130))


def sparkle(pen: Pen, style: Style, luck: Random) -> None:
    pen.haze("O 0 -24 30", style.color, 0.55, 8)
    star = "M 0 -26 Q 3 -3 21 0 Q 3 3 0 26 Q -3 3 -21 0 Q -3 -3 0 -26"
    for x, y, scale in ((0, -24, 1.0), (22, -46, 0.38), (-21, -4, 0.28)):
        with pen.moved(x, y, scale):
            pen.fill(star, style.color)
            pen.disc(0, 0, 5, style.accent or WHITE)


def flame(pen: Pen, color: Rgb) -> None:
    """A flame 44 wide and 60 tall, in its own glow."""
    pen.outlined = False
    shape = (
        "M 0 0 Q -22 -1 -21 -19 Q -20 -28 -14 -38 L -9 -29 Q -9 -46 3 -60 Q 4 -44 12 -35 L 16 -42"
        " Q 22 -28 21 -18 Q 20 -1 0 0"
    )
    for scale, shade in ((1.0, mix(color, (220, 50, 30), 0.4)), (0.74, color)):
        with pen.moved(0, 0, scale):
            pen.fill(shape, shade)
    pen.fill("M 0 -1 Q -17 -6 1 -29 Q 16 -6 0 -1", mix(color, (255, 244, 150), 0.85))


def firewood(pen: Pen, style: Style, luck: Random) -> None:
    pen.fill("E 0 -8 32 18", (58, 46, 46))
    for x, y in ((-16, -24), (2, -27), (20, -23), (-31, -13), (33, -11), (-28, 3), (28, 5)):
        pen.fill(f"E {x} {y} 10 7.5", tone(_STONE, luck.uniform(-0.2, 0.1)), tone(_STONE, -0.4))
    pen.line("M -19 0 17 -14 M 19 0 -17 -14", style.accent or WOOD, 9)
    pen.fill("E -10 11 10 7 E 10 12 10 7", _STONE, tone(_STONE, -0.4))


def fire(pen: Pen, style: Style, luck: Random) -> None:
    pen.haze("E 0 -14 70 52", tone(style.color, 0.3), 0.3, 14)
    with pen.moved(0, -4):
        flame(pen, style.color)


def torch(pen: Pen, style: Style, luck: Random) -> None:
    pen.fill("M -5 -36 5 -36 3 6 -3 6", style.accent or WOOD)
    pen.fill("M -10 -40 10 -40 6 -29 -6 -29 R -6 -12 12 5 1", IRON)


def torch_flame(pen: Pen, style: Style, luck: Random) -> None:
    pen.haze("O 0 -46 46", tone(style.color, 0.35), 0.36, 13)
    with pen.moved(0, -38, 0.55):
        flame(pen, style.color)


def lamp(pen: Pen, style: Style, luck: Random) -> None:
    glass = style.accent or (255, 222, 130)
    pen.shadow(7, 7, 20, 7)
    pen.haze("O 0 -106 32", glass, 0.4, 10)
    pen.fill("R -3.5 -92 7 96 M -11 9 -6 -10 6 -10 11 9", style.color)
    pen.fill("M -9 -92 -14 -120 14 -120 9 -92 Z", glass, style.color)
    pen.fill("M -19 -118 0 -134 19 -118 O 0 -136 3.5 R -11 -94 22 5 2", style.color)
    pen.disc(0, -105, 5, WHITE, 1.4)


def banner(pen: Pen, style: Style, luck: Random) -> None:
    trim = style.accent or GOLD
    with pen.within("M -21 -58 21 -58 21 16 0 2 -21 16", style.color):
        pen.fill("R 10 -60 14 80", tone(style.color, -0.18))
        pen.line("M -21 8 0 -6 21 8", trim, 3)
        pen.fill("M 0 -45 10 -31 0 -17 -10 -31", trim)
    pen.line("M -27 -58 27 -58", WOOD, 5.5)


def window(pen: Pen, style: Style, luck: Random) -> None:
    pen.fill("R -33 -42 66 40 2", style.color)
    pen.line("M -31 -29 31 -29 M -31 -16 31 -16", tone(style.color, -0.25))
    with pen.within("R -18 -43 36 41 2", style.accent or (255, 216, 128)):
        pen.fill("R -20 -45 40 13", tone(style.accent or (240, 176, 92), -0.08))
        pen.line("R -18 -43 36 41 2 M 0 -44 0 0 M -20 -23 20 -23", tone(WOOD, -0.2), 4.2)
    pen.fill("R -24 -3 48 9 2", WOOD)
    pen.fill("E -14 -4 8 4.5 E 0 -5 8 5 E 14 -4 8 4.5", (84, 148, 70))
    pen.fill("O -15 -7 3 O -4 -7 2.8 O 6 -9 3 O 16 -6 2.8", (236, 96, 104))


def chimney(pen: Pen, style: Style, luck: Random) -> None:
    pen.haze("M -14 6 30 12 34 -24 0 -30", (16, 18, 40), 0.3, 2.5)
    with pen.within("R -17 -46 34 50 1", style.color):
        pen.fill("R 7 -50 12 60", tone(style.color, -0.22))
        joints = "M -17 -24 17 -24 M -17 -10 17 -10 M -4 -24 -4 -10 M 4 -10 4 4 M 4 -38 4 -24"
        pen.line(joints, tone(style.color, -0.35), 1.6)
    pen.fill("R -21 -58 42 21 3", tone(style.color, 0.22))
    pen.fill("R -13 -54 26 9 2", _INDOORS)


def smoke(pen: Pen, style: Style, luck: Random) -> None:
    for puff, opacity in (("O 1 -68 10", 0.7), ("O 8 -94 14", 0.55), ("O 20 -128 19", 0.38)):
        pen.haze(puff, style.accent or (245, 243, 240), opacity, 3.5)
