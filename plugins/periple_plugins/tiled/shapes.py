"""The outlines of objects, and the cells that they cover: those whose centre is inside."""

import math

import numpy as np
from numpy.typing import NDArray

from periple_plugins.editor_maps.records import Record

Outline = NDArray[np.float64]  # (n, 2) corners of a closed polygon

_CURVE = np.linspace(0, 2 * np.pi, 64, endpoint=False) + np.pi / 64
_SNAP = 6  # decimals kept, so that a quarter turn lands exactly on the grid


def turned(points: Outline, degrees: float) -> Outline:
    """Turn clockwise, as seen on screen, about the origin."""
    if not degrees:
        return points
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    result: Outline = np.round(points @ np.array([[cos, sin], [-sin, cos]]), _SNAP)
    return result


def rectangle(width: float, height: float) -> Outline:
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], dtype=np.float64)


def outline_of(record: Record) -> Outline | None:
    """An object's outline in the pixels of its layer, or None for a line or a point."""
    width, height = record.number("width"), record.number("height")
    if record.has("polygon"):
        corners = [(point.number("x"), point.number("y")) for point in record.children("polygon")]
        if len(corners) < 3:
            return None
        points = np.array(corners)
    elif record.has("polyline") or record.flag("point") or not (width and height):
        return None
    elif record.flag("ellipse") or record.flag("capsule"):
        half = np.array([width, height]) / 2
        radius = half if record.flag("ellipse") else half.min()
        circle = np.column_stack([np.cos(_CURVE), np.sin(_CURVE)])
        points = half + circle * radius + np.sign(circle) * (half - radius)
    else:
        points = rectangle(width, height)
    position: Outline = np.array([record.number("x"), record.number("y")])
    return turned(points, record.number("rotation")) + position


def follows_grid(outline: Outline) -> bool:
    """Whether an outline, in cells, runs along the sides of cells only."""
    corners = np.round(outline)
    sides = corners - np.roll(corners, 1, axis=0)
    return bool(np.abs(outline - corners).max() < 0.01 and (sides == 0).any(axis=1).all())


def cover(mask: NDArray[np.bool_], outline: Outline) -> None:
    """Set the cells of `mask` whose centre lies in an outline given in cells."""
    limits = mask.shape[::-1]
    left, top = np.clip(np.ceil(outline.min(axis=0) - 0.5), 0, limits).astype(int)
    right, bottom = np.clip(np.ceil(outline.max(axis=0) - 0.5), 0, limits).astype(int)
    if left == right or top == bottom:
        return
    following = np.roll(outline, 1, axis=0)
    if len(outline) == 4 and (outline == following).any(axis=1).all():
        mask[top:bottom, left:right] = True
        return
    # Each side flips every cell to its right, on the rows that it crosses.
    flips = np.zeros((bottom - top, right - left + 1), dtype=np.bool_)
    for (x0, y0), (x1, y1) in zip(outline.tolist(), following.tolist(), strict=True):
        first, last = math.ceil(min(y0, y1) - 0.5), math.ceil(max(y0, y1) - 0.5)
        if max(first, top) < min(last, bottom):
            rows = np.arange(max(first, top), min(last, bottom))
            x = x0 + (rows + 0.5 - y0) * (x1 - x0) / (y1 - y0)
            flips[rows - top, np.clip(np.ceil(x - 0.5), left, right).astype(int) - left] ^= True
    mask[top:bottom, left:right] |= np.logical_xor.accumulate(flips, axis=1)[:, :-1]
