"""Spawns and things from a Tiled map's objects, by our convention and by those of other games."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from periple_plugins.editor_maps.markers import Marker
from periple_plugins.editor_maps.names import same
from periple_plugins.tiled.scene import Scene

_TELEPORT = re.compile(r"teleport (?:player,)?([^,]+\.tmx), *(\d{1,5}), *(\d{1,5})")
_WHERE_THE_PLAYER_IS = re.compile(r"is (player|char)_(at|facing|moved)\b")
_CELL = re.compile(r"\d{1,5}")


def markers_of(scene: Scene) -> Iterator[Marker]:
    for index, item in enumerate(scene.objects):
        record = item.record
        points = item.outline
        if points is None:
            points = np.array([[record.number("x"), record.number("y")]])
        points = scene.in_cells(points, item.layer)
        (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        number = record.text("id") or str(index)
        box = (left, top, right, bottom)
        yield Marker(item.object_class, record.text("name"), number, box, record, item.properties)
    for layer in scene.tile_layers:
        if same(layer.name, "start") and layer.numbers:
            cells = np.argwhere(layer.look_up(dict.fromkeys(layer.numbers, 1)))
            row, column = cells[len(cells) // 2].tolist()
            yield Marker("start", "", "layer", (column, row, column + 1, row + 1), layer.record)


def as_portal(marker: Marker) -> Marker:
    """The Mana World's warps and Tuxemon's plain teleports are portals."""
    values = {name: str(value) for name, value in marker.properties.items()}
    target: tuple[str, ...] | None = None
    if same(marker.kind, "warp") and "dest_map" in values:
        target = f"{values['dest_map']}.tmx", values.get("dest_x", ""), values.get("dest_y", "")
    elif same(marker.kind, "event"):
        conditions = [value for name, value in values.items() if name.startswith("cond")]
        found = filter(
            None, (_TELEPORT.search(v) for name, v in values.items() if name.startswith("act"))
        )
        if conditions and all(map(_WHERE_THE_PLAYER_IS.match, conditions)):
            target = next((match.groups() for match in found), None)
    if target is None:
        return marker
    cell = [int(value) for value in target[1:] if _CELL.fullmatch(value)]
    properties = {"to": target[0], "spawn": cell if len(cell) == 2 else None}
    return replace(marker, kind="base:portal", properties=properties)
