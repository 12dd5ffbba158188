"""Opens a Tiled file in either form, and reads the custom properties of what it holds."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from periple import MapReading, read_bytes, read_text
from periple_plugins.editor_maps.records import MAX_FILE_BYTES, Record, parse_json, truth
from periple_plugins.tiled.xml_form import parse_xml

_DECLARED = re.compile(rb"""<\?xml[^>]*encoding=["'](ISO-8859-\d+|windows-125\d)["']""", re.I)
_STARTS_AS_JSON = re.compile(r"\s*[{\[]")


def open_file(path: Path) -> Record:
    """The content decides between XML and JSON, since extensions are often wrong."""
    text = _declared_text(path) or read_text(path, limit=MAX_FILE_BYTES)
    return parse_json(text, path) if _STARTS_AS_JSON.match(text) else parse_xml(text, path)


def _declared_text(path: Path) -> str | None:
    with suppress(OSError, LookupError, UnicodeDecodeError), path.open("rb") as file:
        if declared := _DECLARED.match(file.read(200)):
            return read_bytes(path, limit=MAX_FILE_BYTES).decode(declared[1].decode())
    return None


def linked_file(reading: MapReading, record: Record, key: str, what: str) -> Path:
    source = record.text(key)
    path = record.file(reading, source)
    if path is None:
        raise record.error(
            f'The {what} "{source}" is missing.',
            f"Copy it to that place, counted from the folder of {record.path.name}.",
        )
    return path


def class_of(record: Record) -> str:
    """The class of an object or a tile: Tiled 1.9 alone calls it "class"."""
    return (record.text("type") or record.text("class")).strip()


def properties_of(record: Record, key: str = "properties") -> dict[str, Any]:
    """Custom properties by lower-case name. A class is a dict, and a list is a list."""
    written = record.data.get(key)
    if isinstance(written, dict):  # JSON before Tiled 1.2
        return {name.strip().lower(): value for name, value in written.items()}
    return {item.text("name").strip().lower(): _value(item) for item in record.children(key)}


def _value(item: Record) -> Any:
    kind, value = item.text("type"), item.data.get("value")
    if kind == "list":
        return [_value(inner) for inner in item.children("value")]
    if kind == "class":
        return properties_of(item, "members" if item.has("members") else "value")
    if kind == "bool":
        return bool(truth(value))
    if kind in ("int", "float") and isinstance(value, str):
        with suppress(ValueError):
            return int(value) if kind == "int" else float(value)
    return value
