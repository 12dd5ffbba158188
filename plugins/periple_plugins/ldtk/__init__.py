"""Reads the levels of LDtk projects, from version 0.9 on."""

from pathlib import Path

from periple import Map, MapFormat, MapReading, hookimpl


@hookimpl
def periple_map_formats() -> list[MapFormat]:
    return [MapFormat("LDtk", (".ldtk", ".json"), _read, _recognises)]


def _recognises(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".ldtk" or '"jsonVersion"' in text


def _read(reading: MapReading) -> Map:
    # Imported here, so that commands which open no such map start sooner.
    from periple_plugins.ldtk.reader import read_map

    return read_map(reading)
