"""Reads orthogonal maps made with Tiled, in XML and JSON."""

import re
from pathlib import Path

from periple import Map, MapFormat, MapReading, hookimpl

_MAP_KEY = re.compile(r'"(layers|infinite|nextobjectid|renderorder|tilesets)"\s*:|<map[\s>]')
_OTHER_EDITOR = re.compile(r'"(jsonVersion|__header__|layerInstances)"\s*:')


@hookimpl
def periple_map_formats() -> list[MapFormat]:
    return [MapFormat("Tiled", (".tmx", ".tmj", ".json", ".xml"), _read, _recognises)]


def _recognises(path: Path, text: str) -> bool:
    """Tilesets, templates and other programs' files use .json and .xml too."""
    if path.suffix.lower() in (".tmx", ".tmj"):
        return True
    return bool(_MAP_KEY.search(text)) and not _OTHER_EDITOR.search(text)


def _read(reading: MapReading) -> Map:
    # Imported here, so that commands which open no such map start sooner.
    from periple_plugins.tiled.reader import read_map

    return read_map(reading)
