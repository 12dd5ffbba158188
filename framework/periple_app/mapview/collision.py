"""The debug layer: the cells that block, and the boxes of bodies."""

import numpy as np
from kivy.graphics import Color, InstructionGroup, Mesh, Rectangle
from numpy.typing import NDArray
from PIL import Image

from periple_app.mapview.artwork import SharpTexture
from periple_app.mapview.chunks import View, squares
from periple_app.mapview.figures import Pairs

_SIDE = 16
_CELL_PX = 8
_MOST_BOXES = 2_000
_BOX_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_BOX_SIDES = (np.arange(_MOST_BOXES)[:, None] * 4 + (0, 1, 1, 2, 2, 3, 3, 0)).astype(np.uint16)


def _hatching() -> NDArray[np.uint8]:
    """Stripes, so that the layer does not rely on its colour."""
    steps = np.arange(_CELL_PX)
    cell = np.full((_CELL_PX, _CELL_PX, 4), (255, 40, 70, 80), np.uint8)
    cell[(steps + steps[:, None]) % 4 == 0, 3] = 150
    return cell


class CollisionLayer:
    def __init__(self) -> None:
        self.group = InstructionGroup()
        self.blocked: NDArray[np.generic] | None = None
        self._drawn: tuple[object, ...] = ()
        self._cells: SharpTexture | None = None

    def show(self, view: View, centres: Pairs, halves: NDArray[np.floating] | None) -> None:
        self.group.clear()
        if self.blocked is None:
            return
        columns, rows = squares(view, _SIDE, (self.blocked.shape[1], self.blocked.shape[0]))
        if columns and rows:
            part = self.blocked[rows[0] : rows[-1] + _SIDE, columns[0] : columns[-1] + _SIDE] != 0
            drawn = part.shape, part.tobytes()  # the array may be live: a door opens
            if self._cells is None or drawn != self._drawn:
                pixels = np.kron(part[:, :, None], _hatching()).astype(np.uint8)
                self._drawn, self._cells = drawn, SharpTexture(Image.fromarray(pixels))
            at = columns[0], rows[0]
            self.group.add(Color(1, 1, 1, 1))
            self.group.add(Rectangle(texture=self._cells.texture, pos=at, size=part.shape[::-1]))
        if halves is not None and len(centres):
            centres, halves = centres[:_MOST_BOXES], halves[:_MOST_BOXES]
            vertices = np.zeros((len(centres), 4, 4), np.float32)
            vertices[:, :, :2] = centres[:, None] + _BOX_CORNERS * halves[:, None, None]
            indices = _BOX_SIDES[: len(centres)].ravel()
            self.group.add(Color(1, 1, 0.2, 1))
            self.group.add(Mesh(vertices=vertices.ravel(), indices=indices, mode="lines"))
