"""Sprites packed into large textures, each painted when it is first needed."""

import numpy as np
from kivy.graphics.texture import Texture

from periple_tools.painting.pen import Picture
from periple_tools.painting.stamps import Sprite, paint_sprite

PAGE_PX = 2048  # every GLES 2 tablet takes this
_SHELF_STEP = 8

# The page; left, top, right and bottom from the anchor, in cells; the same four in the texture.
Slot = tuple[float, ...]


class _Page:
    def __init__(self) -> None:
        self.texture = Texture.create(size=(PAGE_PX, PAGE_PX), colorfmt="rgba")
        self.texture.add_reload_observer(self._restore)
        self._parts: list[tuple[bytes, tuple[int, int], tuple[int, int]]] = []
        self._shelves: dict[int, tuple[int, int]] = {}  # by height: where the next sprite goes
        self._bottom = 0

    def add(self, pixels: bytes, width: int, height: int) -> tuple[int, int] | None:
        """Where the pixels were put, or None when the page is full."""
        shelf = -(-height // _SHELF_STEP) * _SHELF_STEP
        x, y = self._shelves.get(shelf, (PAGE_PX, 0))
        if x + width > PAGE_PX:
            if self._bottom + shelf > PAGE_PX:
                return None
            x, y = 0, self._bottom
            self._bottom += shelf
        self._shelves[shelf] = x + width, y
        self._parts.append((pixels, (width, height), (x, y)))
        self.texture.blit_buffer(pixels, size=(width, height), pos=(x, y), colorfmt="rgba")
        return x, y

    def _restore(self, texture: Texture) -> None:
        for pixels, size, at in self._parts:
            texture.blit_buffer(pixels, size=size, pos=at, colorfmt="rgba")


class Atlas:
    def __init__(self, px: int) -> None:
        self.px = px
        self._pages: list[_Page] = []
        self._slots: dict[Sprite, Slot] = {}

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def texture(self, page: int) -> Texture:
        return self._pages[page].texture

    def filter_for(self, cell_px: int) -> None:
        """At their own scale, tiles need no smoothing, which is dear without a GPU."""
        wanted = "nearest" if cell_px == self.px else "linear"
        for page in self._pages:
            if page.texture.mag_filter != wanted:
                page.texture.mag_filter = page.texture.min_filter = wanted

    def slot(self, sprite: Sprite) -> Slot:
        slot = self._slots.get(sprite)
        if slot is None:
            slot = self._slots[sprite] = self._pack(paint_sprite(sprite, self.px))
        return slot

    def _pack(self, picture: Picture) -> Slot:
        width, height = picture.image.size
        # The edge is repeated once, so that filtering never reaches the next sprite.
        rows, columns = (np.arange(-1, side + 1).clip(0, side - 1) for side in (height, width))
        pixels = np.asarray(picture.image).take(rows, axis=0).take(columns, axis=1).tobytes()
        at = self._pages[-1].add(pixels, width + 2, height + 2) if self._pages else None
        if at is None:
            self._pages.append(_Page())
            at = self._pages[-1].add(pixels, width + 2, height + 2)
        assert at is not None, "the limit on `size` keeps every sprite within a page"
        x, y = at[0] + 1, at[1] + 1
        around = picture.left, picture.top, picture.left + width, picture.top + height
        return (
            len(self._pages) - 1,
            *(side / self.px for side in around),
            *(side / PAGE_PX for side in (x, y, x + width, y + height)),
        )
