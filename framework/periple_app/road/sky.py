"""Weather drawn over a picture. Each speck's place follows from the time alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from kivy.graphics import Color, InstructionGroup, Mesh, Rectangle
from kivy.graphics.texture import Texture
from PIL import Image

from periple_app.kit import dp, texture_of, theme


@dataclass(frozen=True)
class Fall:
    """Specks of `size` dp that move at `speed` dp a second and sway, over a `veil`."""

    count: int
    size: tuple[float, float]
    speed: tuple[float, float]
    sway: float
    color: theme.Rgba
    veil: theme.Rgba


FALLS = {
    "snow": Fall(260, (9, 9), (-14, -42), 12, (1, 1, 1, 1), (0.85, 0.9, 1, 0.2)),
    "rain": Fall(300, (3, 26), (-110, -520), 0, (0.9, 0.95, 1, 0.8), (0.36, 0.42, 0.52, 0.2)),
    "fog": Fall(26, (460, 170), (12, 0), 8, (0.95, 0.96, 0.96, 0.5), (0.9, 0.92, 0.92, 0.22)),
    "haze": Fall(30, (260, 30), (3, 16), 14, (1, 0.94, 0.74, 0.42), (1, 0.66, 0.24, 0.14)),
    "wind": Fall(46, (130, 3.5), (380, 0), 5, (1, 1, 1, 0.8), (0.7, 0.74, 0.78, 0.08)),
    "ash": Fall(220, (7, 7), (10, -24), 16, (0.2, 0.18, 0.18, 0.9), (0.36, 0.28, 0.26, 0.26)),
}
_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], dtype=np.float32)


@lru_cache(maxsize=1)
def glow() -> Texture:
    """A white spot that fades to nothing at its rim."""
    away = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, 64)] * 2)).clip(0, 1)
    image = Image.new("RGBA", (64, 64), "white")
    image.putalpha(Image.fromarray((255 * (1 - away**2) ** 2).astype(np.uint8)))
    return texture_of(image)


class Sky:
    """Add `canvas` to a widget's, and `draw` it each frame."""

    def __init__(self) -> None:
        self.canvas = InstructionGroup()
        self.kinds: tuple[str, ...] = ()
        self._layers: list[tuple[Fall, Rectangle, Mesh, np.ndarray]] = []

    def show(self, kinds: Sequence[str]) -> None:
        if tuple(kinds) == self.kinds:
            return
        self.kinds = tuple(kinds)
        self.canvas.clear()
        self._layers = []
        for kind in kinds:
            fall = FALLS[kind]
            quads = np.arange(fall.count)[:, None] * 4 + [0, 1, 2, 2, 3, 0]
            veil = Rectangle(size=(0, 0))
            mesh = Mesh(
                vertices=[0.0] * fall.count * 16,
                indices=quads.ravel().tolist(),
                mode="triangles",
                texture=glow(),
            )
            for instruction in (Color(*fall.veil), veil, Color(*fall.color), mesh):
                self.canvas.add(instruction)
            specks = np.random.default_rng(fall.count).random((fall.count, 4))
            self._layers.append((fall, veil, mesh, specks))

    def draw(self, time: float, pos: Sequence[float], size: Sequence[float]) -> None:
        unit, low, room = dp(100) / 100, np.array(pos), np.array(size)
        for fall, veil, mesh, specks in self._layers:
            veil.pos, veil.size = pos, size
            nearness = 0.55 + 0.65 * specks[:, 2:3]
            sizes = np.array(fall.size) * unit * nearness
            span = room + sizes
            at = specks[:, :2] * span + np.array(fall.speed) * unit * nearness * time
            at += fall.sway * unit * np.sin(time * 0.9 + specks[:, 3:4] * [40, 70])
            corners = (at % span - sizes)[:, None] + _CORNERS * sizes[:, None]
            if fall.size[1] > fall.size[0]:
                lean = fall.speed[0] / fall.speed[1]
                corners[..., 0] += lean * _CORNERS[:, 1] * sizes[:, 1:]
            # Cutting the quads at the frame spares a stencil, and the texture is cut to match.
            inside = corners.clip(0, room)
            texture = _CORNERS + (inside - corners) / sizes[:, None]
            vertices = np.concatenate([inside + low, texture], axis=2)
            mesh.vertices = vertices.astype(np.float32).ravel()
