"""The pictures that a map from an editor brings with it. Lengths are in the map's pixels."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

Rgba = tuple[int, int, int, int]


@dataclass(frozen=True)
class Tile:
    """A part of an image. With no `image` (it is missing), the map's terrain shows instead.

    A tile number may carry the three flip bits; the diagonal flip applies first.
    """

    FLIP_X: ClassVar[int] = 0x8000_0000
    FLIP_Y: ClassVar[int] = 0x4000_0000
    FLIP_DIAGONAL: ClassVar[int] = 0x2000_0000
    NUMBER: ClassVar[int] = 0x0FFF_FFFF
    IMAGE_FORMATS: ClassVar[tuple[str, ...]] = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA", "TIFF")
    MAX_IMAGE_PIXELS: ClassVar[int] = 8192 * 8192

    image: Path | None
    box: tuple[int, int, int, int]  # left, top, width and height in the image
    offset: tuple[int, int] = (0, 0)
    size: tuple[int, int] | None = None  # as drawn on a grid, when that is not the box's size
    transparent: tuple[int, int, int] | None = None  # a colour that is not drawn
    frames: tuple[tuple[int, int], ...] = ()  # tile number and milliseconds


@dataclass(frozen=True)
class Sprite:
    """A tile placed freely, stretched to a box, then turned clockwise about the box's top left."""

    tile: int
    x: float
    y: float
    width: float
    height: float
    degrees: float = 0.0
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class TileLayer:
    """One visible layer: a grid of tile numbers (uint32, 0 for none), sprites, or both.

    A tile larger than a cell stands on the cell's bottom left corner.
    """

    name: str
    cells: NDArray[np.uint32] | None = None
    sprites: tuple[Sprite, ...] = ()
    offset: tuple[float, float] = (0.0, 0.0)
    opacity: float = 1.0
    tint: Rgba | None = None
    above: bool = False  # drawn over the walkers


@dataclass(frozen=True, eq=False)
class Artwork:
    """Layers from the bottom up, and every tile that they use, by number."""

    cell_size: tuple[int, int]
    tiles: Mapping[int, Tile]
    layers: tuple[TileLayer, ...]
    background: Rgba | None = None
    right_to_left: bool = False  # the order in which a grid's tiles overlap
    bottom_to_top: bool = False
