"""A Tiled map as the file has it, before any convention is applied."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from periple import MapReading
from periple_plugins.editor_maps.images import Pictures
from periple_plugins.tiled.files import open_file, properties_of
from periple_plugins.tiled.layers import Layer, fill_cells, flatten, paste
from periple_plugins.tiled.objects import read_objects
from periple_plugins.tiled.shapes import Outline
from periple_plugins.tiled.tilesets import Tilesets


class Scene:
    def __init__(self, reading: MapReading) -> None:
        self.reading = reading
        self.root = root = open_file(reading.path)
        if (kind := root.text("type", "map")) != "map":
            raise root.error(f'This file holds a "{kind}", not a Tiled map.')
        if (orientation := root.text("orientation").strip().lower()) not in ("orthogonal", ""):
            raise root.error(
                f"This map is {orientation}, and only orthogonal maps are read.",
                "Draw it as an orthogonal map, on a grid of rectangles.",
            )
        self.cell_size = root.integer("tilewidth", None, 1), root.integer("tileheight", None, 1)
        self.properties = properties_of(root)
        self.layers = list(flatten(Layer(root)))
        self.left, self.top, self.width, self.height = fill_cells(reading, root, self.layers)
        self.tile_layers = [layer for layer in self.layers if layer.cells is not None]
        self.pictures = Pictures(reading)
        self.tilesets = Tilesets(reading, self.pictures, root.children("tilesets"))
        self.objects = read_objects(reading, self.layers, self.tilesets)

    def empty_mask(self) -> NDArray[np.bool_]:
        return np.zeros((self.height, self.width), dtype=np.bool_)

    def origin_of(self, layer: Layer) -> tuple[float, float]:
        """Where a layer's pixel (0, 0) lies, in pixels from the map's top left corner."""
        return (
            layer.offset[0] - self.left * self.cell_size[0],
            layer.offset[1] - self.top * self.cell_size[1],
        )

    def in_cells(self, points: Outline, layer: Layer) -> Outline:
        cells: Outline = (points + self.origin_of(layer)) / np.array(self.cell_size)
        return cells

    def shifted(self, values: NDArray[Any], layer: Layer) -> NDArray[Any]:
        """A tile layer's values, moved to the cells that its offset puts them over."""
        x, y = (math.ceil(layer.offset[axis] / self.cell_size[axis] - 0.5) for axis in (0, 1))
        if not (x or y):
            return values
        moved = np.zeros_like(values)
        paste(moved, values, x, y)
        return moved
