"""A map's own tiles, composed a square at a time by the painter that also makes the PNG."""

from collections import OrderedDict
from collections.abc import Hashable
from itertools import product

from kivy.graphics import InstructionGroup, Rectangle
from kivy.graphics.texture import Texture
from PIL import Image

from periple_app.mapview.chunks import View, squares
from periple_tools.painting.stamps import Box
from periple_tools.painting.tiles import TilePainter

_SQUARE_PX = 256
_SPARE_TEXTURES = 400  # kept besides those in view: about 100 MB at most
_TICK_MS = 33  # animations are looked at this often


class SharpTexture:
    """An image on the GPU, unsmoothed, that comes back after a lost GL context."""

    def __init__(self, image: Image.Image) -> None:
        self._pixels = image.tobytes()
        self.texture = Texture.create(size=image.size, colorfmt="rgba")
        self.texture.mag_filter = "nearest"
        self.texture.add_reload_observer(self._upload)
        self._upload(self.texture)

    def _upload(self, texture: Texture) -> None:
        texture.blit_buffer(self._pixels, colorfmt="rgba")


class ArtworkLayers:
    """`below` and `above` go under and over the figures."""

    def __init__(self, tiles: TilePainter, size: tuple[int, int], cell: tuple[int, int]) -> None:
        self.below, self.above = InstructionGroup(), InstructionGroup()
        self._tiles, self._size = tiles, size
        self._side = min(32, max(1, _SQUARE_PX // max(cell)))
        self._textures: OrderedDict[Hashable, SharpTexture] = OrderedDict()
        self._shown: tuple[range, range] | None = None
        self._animated: list[tuple[Rectangle, Box, bool]] = []
        self._on_screen: dict[tuple[Box, bool], SharpTexture] = {}
        self._tick = 0

    def show(self, view: View, time_ms: int) -> None:
        shown = squares(view, self._side, self._size)
        if shown != self._shown:
            self._shown = shown
            self._lay_out(shown, time_ms)
        elif time_ms // _TICK_MS != self._tick:
            self._tick = time_ms // _TICK_MS
            for rectangle, box, above in self._animated:
                rectangle.texture = self._texture(box, above, time_ms)
        while len(self._textures) > len(self._on_screen) + _SPARE_TEXTURES:
            self._textures.popitem(last=False)

    def _lay_out(self, shown: tuple[range, range], time_ms: int) -> None:
        self._animated, self._on_screen = [], {}
        self.below.clear()
        self.above.clear()
        for column, row, above in product(*shown, (False, True)[: 1 + self._tiles.has_above]):
            width, height = self._size[0] - column, self._size[1] - row
            box = Box(column, row, min(self._side, width), min(self._side, height))
            texture = self._texture(box, above, time_ms)
            rectangle = Rectangle(texture=texture, pos=box[:2], size=box[2:])
            (self.above if above else self.below).add(rectangle)
            if self._tiles.frame(box, above, time_ms) != ():
                self._animated.append((rectangle, box, above))

    def _texture(self, box: Box, above: bool, time_ms: int) -> Texture:
        key = box, above, self._tiles.frame(box, above, time_ms)
        if key not in self._textures:
            self._textures[key] = SharpTexture(self._tiles.paint(box, above, time_ms))
        self._textures.move_to_end(key)
        self._on_screen[box, above] = self._textures[key]
        return self._textures[key].texture
