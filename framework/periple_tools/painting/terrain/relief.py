"""How each terrain pattern meets its neighbours."""

from enum import IntEnum

from periple_tools.painting.style import IMAGE, VOID, Style


class Relief(IntEnum):
    LIQUID = 0  # lies lowest, with a shore
    SOIL = 1  # spreads over its neighbours with a ragged edge
    FLOOR = 2  # has straight edges
    DECK = 3  # is laid over another terrain
    MOUND = 4  # stands up, with a ragged outline
    WALL = 5
    ROOF = 6


# From the bottom up: where two meet, the later one overlaps the earlier.
_ORDER = {
    Relief.LIQUID: "waves ripples",
    Relief.SOIL: "depths plain glaze puddles cracks dunes furrows speckles pebbles cobbles leaves"
    " blades drifts",
    Relief.FLOOR: f"flagstones checks boards weave {IMAGE}",
    Relief.DECK: "planks steps",
    Relief.MOUND: "crags foliage",
    Relief.WALL: "bricks battlements timber logs blocks",
    Relief.ROOF: "shingles thatch",
}
_RELIEFS = {pattern: relief for relief, names in _ORDER.items() for pattern in names.split()}
_RANKS = {pattern: rank for rank, pattern in enumerate(_RELIEFS)}


def relief_of(style: Style) -> Relief:
    return Relief.FLOOR if style == VOID else _RELIEFS[style.pattern]


def rank_of(style: Style) -> tuple[object, ...]:
    """An order of overlap that depends on the look alone."""
    return relief_of(style), _RANKS[style.pattern], style.color, style.accent or ()
