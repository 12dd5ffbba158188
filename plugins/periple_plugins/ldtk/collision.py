"""Finds how an LDtk level marks its walls, and builds the ground, decor and collision layers."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from periple import CollisionReport, MapReading
from periple_plugins.editor_maps.markers import Marker
from periple_plugins.editor_maps.names import means_collision, means_wall, same, words
from periple_plugins.editor_maps.records import Record, truth
from periple_plugins.editor_maps.rules import (
    Rule,
    counted,
    fill_with_stand_ins,
    harden,
    no_match,
    parse_rules,
    report,
)
from periple_plugins.ldtk.intgrids import Frame, IntGrid, offset_of
from periple_plugins.ldtk.project import Project

_KINDS = ("intgrid", "layer", "objects", "property", "terrain", "none")
_TERRAIN = Rule("terrain")
_PASSABLE = {"water", "ladder", "floor", "ground", "empty", "walkable", "path", "road", "none"}
_LOOKS = {"water": "base:shallow_water", "ladder": "base:stairs", "path": "base:dirt"}
_REASONS = {
    "intgrid": 'Values of the IntGrid layer "{}" block.',
    "layer": 'Whatever is on the layer "{}" blocks.',
    "objects": 'Entities called or tagged "{}" block.',
    "property": 'Tiles tagged "{}" block.',
    "terrain": "Values named after a terrain or a decor block as that type does.",
    "none": "Nothing blocks.",
}
_NO_COLLISION = "This map has no collision: no IntGrid value or layer is named as a wall."
Cells = NDArray[np.uint16]


def choose_rules(
    reading: MapReading, project: Project, level: Record, grids: list[IntGrid], asked: str
) -> list[Rule]:
    if asked:
        return parse_rules(asked, _KINDS, level.place)
    rules = [_rule(grid, values) for grid in grids if (values := _walls(grid))]
    marking = [grid for grid in grids if means_collision(grid.name) or means_wall(grid.name)]
    if not rules:
        rules = [_rule(grid, values) for grid in marking if (values := _obstacles(reading, grid))]
    if not rules:
        layers = level.children("layerInstances")
        names = (layer.text("__identifier") for layer in layers if layer.text("__type") == "Tiles")
        rules = [Rule("layer", name) for name in names if means_collision(name)]
    if not rules:
        tags = (
            tag.text("enumValueId")
            for sheet in project.tilesets.values()
            for tag in sheet.children("enumTags")
        )
        walls = (tag for tag in dict.fromkeys(tags) if means_collision(tag) or means_wall(tag))
        rules = [Rule("property", tag) for tag in walls]
    ruled = {(rule.name, value) for rule in rules for value in rule.values}
    typed = any(
        (grid.name, str(value)) not in ruled for grid in grids for value in _types(reading, grid)
    )
    return [*rules, _TERRAIN] if typed else rules


def _rule(grid: IntGrid, values: list[int]) -> Rule:
    return Rule("intgrid", grid.name, tuple(map(str, sorted(values))))


def _walls(grid: IntGrid) -> list[int]:
    named = [
        value for value, name in grid.names.items() if means_wall(name) or means_collision(name)
    ]
    return named or [value for value, name in grid.groups.items() if means_wall(name)]


def _obstacles(reading: MapReading, grid: IntGrid) -> list[int]:
    """On a collision layer with no wall, all that is not known to be crossed."""
    if len(_types(reading, grid)) == len(grid.names):
        return []
    return [
        value
        for value, name in grid.names.items()
        if _PASSABLE.isdisjoint(word.removesuffix("s") for word in words(name))
    ]


def _types(reading: MapReading, grid: IntGrid) -> dict[int, int]:
    """The values that are named after a type. LDtk allows no colon, so "__" stands for it."""
    named = ((value, name.replace("__", ":")) for value, name in grid.names.items() if name)
    return {value: index for value, name in named if (index := reading.find_type(name))}


class Walls:
    """Applies collision rules to one level."""

    def __init__(
        self,
        reading: MapReading,
        project: Project,
        level: Record,
        grids: list[IntGrid],
        frame: Frame,
        markers: list[Marker],
    ) -> None:
        self._reading = reading
        self._project = project
        self._level = level
        self._layers = level.children("layerInstances")
        self._grids = grids
        self._frame = frame
        self._markers = markers
        self._notes: list[str] = []

    def build(self, rules: list[Rule]) -> tuple[Cells, Cells, Cells, CollisionReport]:
        reading, frame = self._reading, self._frame
        ground, decor = np.zeros((2, frame.height, frame.width), dtype=np.uint16)
        for grid in reversed(self._grids):
            types = _types(reading, grid)
            for target, is_decor in ((ground, False), (decor, True)):
                own = {
                    v: index for v, index in types.items() if reading.is_decor(index) == is_decor
                }
                _overlay(target, grid.look_up(own, frame))
        collision = (
            reading.derive_collision(ground, decor) if _TERRAIN in rules else np.zeros_like(ground)
        )
        for rule in rules:
            mask = np.zeros(ground.shape, dtype=np.bool_)
            self._mark(rule, mask)
            harden(reading, collision, mask)
        for grid in self._grids:
            looks = {
                v: _LOOKS.get(name.lower().removesuffix("s")) for v, name in grid.names.items()
            }
            indices = {v: reading.type_index(look) for v, look in looks.items() if look}
            np.copyto(ground, grid.look_up(indices, frame), where=ground == 0)
        fill_with_stand_ins(reading, ground, decor, collision, [self._level.text("identifier")])
        reason = " ".join(_REASONS[rule.kind].format(rule.name) for rule in rules) or _NO_COLLISION
        notes = [*self._notes, *self._left_free(reading.stops()[collision])]
        return ground, decor, collision, report(rules, reason, notes)

    def _mark(self, rule: Rule, mask: NDArray[np.bool_]) -> None:
        grids = [grid for grid in self._grids if same(grid.name, rule.name)]
        if rule.kind == "intgrid" or (rule.kind == "layer" and grids):
            if not grids:
                raise no_match(
                    rule, "an IntGrid layer", (g.name for g in self._grids), self._level.place
                )
            for grid in grids:
                self._mark_values(rule, grid, mask)
        elif rule.kind == "layer":
            layers = [one for one in self._layers if same(one.text("__identifier"), rule.name)]
            if not layers:
                names = [layer.text("__identifier") for layer in self._layers]
                raise no_match(rule, "a layer", names, self._level.place)
            for layer in layers:
                self._mark_tiles(layer, mask, rule, None)
            self._mark_entities(
                mask, [m for m in self._markers if same(m.properties["#layer"], rule.name)]
            )
        elif rule.kind == "objects":
            kinds = self._project.entities.values()
            names = [
                str(name)
                for kind in kinds
                for name in (kind.text("identifier"), *kind.values("tags"))
            ]
            chosen = [
                m
                for m in self._markers
                if any(same(str(n), rule.name) for n in (m.kind, *m.properties["#tags"]))
            ]
            if not chosen and not any(same(name, rule.name) for name in names):
                raise no_match(rule, "an entity", names, self._level.place)
            self._mark_entities(mask, chosen)
        elif rule.kind == "property":
            self._mark_tagged(rule, mask)

    def _mark_values(self, rule: Rule, grid: IntGrid, mask: NDArray[np.bool_]) -> None:
        known = [str(spelling) for pair in grid.names.items() for spelling in pair if spelling]
        for value in rule.values:
            if not any(same(value, spelling) for spelling in known):
                self._reading.warn(
                    f'Layer "{grid.name}" has no value "{value}".',
                    self._level.place,
                    f"It has: {', '.join(known)}.",
                )
        values = {value: 1 for value, name in grid.names.items() if rule.selects(value, name)}
        mask |= grid.look_up(values, self._frame) != 0
        if grid.frame != self._frame:
            self._notes.append(
                f'Layer "{grid.name}" has its own grid, and is read at each cell\'s centre.'
            )

    def _mark_tagged(self, rule: Rule, mask: NDArray[np.bool_]) -> None:
        tagged = {uid: _tile_tags(sheet) for uid, sheet in self._project.tilesets.items()}
        names = [name for tags in tagged.values() for name in tags]
        if not any(same(name, rule.name) for name in names):
            raise no_match(rule, "a tile tag", names, self._level.place)
        for layer in self._layers:
            tags = tagged.get(layer.integer("__tilesetDefUid", -1), {})
            ids = {tile for name, tiles in tags.items() if same(name, rule.name) for tile in tiles}
            if ids:
                self._mark_tiles(layer, mask, Rule("layer"), ids)

    def _mark_tiles(
        self, layer: Record, mask: NDArray[np.bool_], rule: Rule, ids: set[int] | None
    ) -> None:
        frame, size, (left, top) = (
            self._frame,
            layer.integer("__gridSize", None, 1),
            offset_of(layer),
        )
        for tile in (*layer.children("autoLayerTiles"), *layer.children("gridTiles")):
            if rule.selects(tile.integer("t")) and (ids is None or tile.integer("t") in ids):
                x, y = tile.pair("px")
                x, y = x + left - frame.x, y + top - frame.y
                _cover(mask, [edge / frame.grid for edge in (x, y, x + size, y + size)])

    def _mark_entities(self, mask: NDArray[np.bool_], markers: list[Marker]) -> None:
        for marker in markers:
            _cover(mask, list(marker.box))
        if partial := sum(any(edge % 1 for edge in marker.box) for marker in markers):
            self._notes.append(
                f"Partial shapes, which block only the cells whose centre they cover: {partial:,}."
            )

    def _left_free(self, blocked: NDArray[np.bool_]) -> Iterator[str]:
        for grid in self._grids:
            typed = _types(self._reading, grid)
            for value in [value for value in grid.painted if value not in typed][:20]:
                if free := int(np.count_nonzero(grid.look_up({value: 1}, self._frame)[~blocked])):
                    name = f" ({grid.names[value]})" if grid.names[value] else ""
                    cells = counted(free, "cell")
                    yield f'Value {value}{name} of "{grid.name}" does not block: {cells}.'


def _tile_tags(sheet: Record) -> dict[str, list[int]]:
    """Tile ids by enum tag, and by each key that is true in the tiles' custom JSON data."""
    tags = {
        tag.text("enumValueId"): [tile for tile in tag.values("tileIds") if isinstance(tile, int)]
        for tag in sheet.children("enumTags")
    }
    for custom in sheet.children("customData"):
        with suppress(ValueError, AttributeError, RecursionError):
            for name, value in json.loads(custom.text("data")).items():
                tags.setdefault(name, []).extend([custom.integer("tileId")] if truth(value) else [])
    return tags


def _overlay(target: Cells, cells: Cells) -> None:
    np.copyto(target, cells, where=cells != 0)


def _cover(mask: NDArray[np.bool_], box: list[float]) -> None:
    left, top, right, bottom = (max(math.ceil(edge - 0.5), 0) for edge in box)
    mask[top:bottom, left:right] = True
