"""The images that a map names. A missing or broken one is only a warning."""

import re
import warnings
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from periple import MapReading, Tile
from periple_plugins.editor_maps.records import Record

_COLOUR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
# Pillow raises all of these on damaged files.
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)


@dataclass(frozen=True)
class Picture:
    """An image that opens, with its true size: the one that a map states may be stale."""

    path: Path
    width: int
    height: int


class Pictures:
    """Looks each image up once, and warns once."""

    def __init__(self, reading: MapReading) -> None:
        self._reading = reading
        self._known: dict[tuple[Path, str], Picture | None] = {}

    def find(self, source: str, record: Record) -> Picture | None:
        key = (record.path, source)
        if key not in self._known:
            self._known[key] = self._open(source, record)
        return self._known[key]

    def _open(self, source: str, record: Record) -> Picture | None:
        path = record.file(self._reading, source)
        fault = "is missing"
        if path is not None:
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    with Image.open(path, formats=Tile.IMAGE_FORMATS) as image:
                        if image.width * image.height <= Tile.MAX_IMAGE_PIXELS:
                            return Picture(path, image.width, image.height)
                fault = f"has more than {Tile.MAX_IMAGE_PIXELS:,} pixels"
            except _UNREADABLE:
                fault = "cannot be read"
        cause = f'The image "{source}" {fault}, so built-in terrain is drawn in its place.'
        self._reading.warn(cause, record.place)
        return None


def blank_boxes(picture: Picture, boxes: dict[int, tuple[int, int, int, int]]) -> set[int]:
    """The keys of the boxes (left, top, width, height) in which every pixel is transparent."""
    try:
        with Image.open(picture.path, formats=Tile.IMAGE_FORMATS) as image:
            alpha = image.convert("RGBA").getchannel("A")
    except _UNREADABLE:
        return set()
    return {
        key
        for key, (left, top, width, height) in boxes.items()
        if alpha.crop((left, top, left + width, top + height)).getbbox() is None
    }


def colour(text: str) -> tuple[int, int, int, int] | None:
    """Red, green, blue and alpha from "#RRGGBB" or "#AARRGGBB"."""
    match = _COLOUR.fullmatch(text.strip())
    if match is None:
        return None
    red, green, blue = bytes.fromhex(match[2])
    return red, green, blue, int(match[1] or "ff", 16)
