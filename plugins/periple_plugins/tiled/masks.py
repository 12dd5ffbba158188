"""The cells that each collision rule blocks in a Tiled map."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from periple import Tile
from periple_plugins.editor_maps.images import Picture, blank_boxes
from periple_plugins.editor_maps.names import means_collision, same
from periple_plugins.editor_maps.records import truth
from periple_plugins.editor_maps.rules import Rule, counted, no_match
from periple_plugins.tiled.layers import Layer
from periple_plugins.tiled.objects import MapObject
from periple_plugins.tiled.scene import Scene
from periple_plugins.tiled.shapes import Outline, cover, follows_grid, outline_of, turned
from periple_plugins.tiled.tilesets import TileFacts

BLOCKING_PROPERTIES = (
    "collides",
    "collide",
    "collision",
    "collidable",
    "solid",
    "blocked",
    "blocks",
    "blocking",
    "impassable",
    "obstacle",
    "wall",
)
OPEN_PROPERTIES = ("walkable", "passable")
_MAX_SHAPE_CELLS = 64  # how far, in cells, a tile's shape may reach


@dataclass
class Marked:
    """What a rule found. `types` holds the palette index of tiles that name their own type."""

    mask: NDArray[np.bool_]
    types: list[NDArray[np.uint16]] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def by_layer(scene: Scene, rule: Rule, types: dict[int, int]) -> Marked:
    whole = str(rule).partition(":")[2]
    if rule.values and any(_is_named(layer, whole) for layer in scene.layers):
        rule = Rule("layer", whole)  # the "=" is part of the layer's name
    layers = [layer for layer in scene.layers if _is_named(layer, rule.name)]
    if not layers:
        names = (name for layer in scene.layers for name in layer.names)
        raise no_match(rule, "a layer", names, scene.root.place)
    marked = Marked(scene.empty_mask(), layers=layers)
    for layer in layers:
        if layer.cells is None:
            continue
        if rule.values:
            blocking = [n for n in layer.numbers if rule.selects(*_spellings(scene, n))]
        else:
            free = _walkable_tiles(scene, layer) if any(map(means_collision, layer.names)) else {}
            marked.notes += free.values()
            blocking = [n for n in layer.numbers if n not in free and n not in types]
            if typed := {n: types[n] for n in layer.numbers if n in types}:
                marked.types.append(scene.shifted(layer.look_up(typed), layer))
        marked.mask |= scene.shifted(layer.look_up(dict.fromkeys(blocking, 1)), layer) != 0
    _cover_objects(scene, marked, [item for item in scene.objects if item.layer in layers])
    return marked


def _is_named(layer: Layer, name: str) -> bool:
    return any(same(own, name) for own in (*layer.names, "/".join(layer.names)))


def _spellings(scene: Scene, number: int) -> list[object]:
    held = scene.tilesets.holding(number)
    return [held[1], f"{held[0].name}:{held[1]}"] if held else [number - 1]


def _walkable_tiles(scene: Scene, layer: Layer) -> dict[int, str]:
    """The tiles of a collision layer that mean "no wall here", each with the reason."""
    reasons: dict[int, str] = {}
    boxes: dict[Picture, dict[int, tuple[int, int, int, int]]] = defaultdict(dict)
    held = {n: found for n in layer.numbers if (found := scene.tilesets.holding(n))}
    for number, (tileset, local) in held.items():
        picture, box = tileset.cut(local) or (None, (0, 0, 0, 0))
        if says_free(tileset.facts.get(local)):
            reasons[number] = "a property says so"
        elif picture:
            boxes[picture][number] = box
        elif local == 0 and tileset.count == 2 and means_collision(tileset.name):
            reasons[number] = "it is the first of a pair of collision tiles"
    for picture, wanted in boxes.items():
        reasons |= dict.fromkeys(blank_boxes(picture, wanted), "it is fully transparent")
    if len(reasons) == len(layer.numbers):
        # With no other tile beside it, an invisible tile is how this map marks its walls.
        reasons = {n: why for n, why in reasons.items() if says_free(scene.tilesets.facts(n))}
    return {
        number: f'Tile {held[number][1]} of "{held[number][0].name}" is walkable, since {why}.'
        for number, why in reasons.items()
    }


def says_free(facts: TileFacts | None) -> bool:
    properties = facts.properties if facts else {}
    return any(truth(properties.get(name)) is False for name in BLOCKING_PROPERTIES) or any(
        truth(properties.get(name)) for name in OPEN_PROPERTIES
    )


def by_objects(scene: Scene, rule: Rule) -> Marked:
    chosen = [item for item in scene.objects if same(item.object_class, rule.name)]
    chosen = chosen or [item for item in scene.objects if _is_named(item.layer, rule.name)]
    if not chosen:
        classes = (item.object_class for item in scene.objects)
        raise no_match(rule, "a class of objects", classes, scene.root.place)
    marked = Marked(scene.empty_mask())
    _cover_objects(scene, marked, chosen)
    return marked


def _cover_objects(scene: Scene, marked: Marked, objects: Iterable[MapObject]) -> None:
    lines, partial = [], []
    for item in objects:
        if item.outline is None:
            lines.append(item)
            continue
        outline = scene.in_cells(item.outline, item.layer)
        cover(marked.mask, outline)
        if not follows_grid(outline):
            partial.append(item)
    if lines:
        marked.notes.append(lines_note(lines))
    if partial:
        marked.notes.append(
            f"Partial shapes, which block only the cells whose centre they cover: "
            f"{_listed(partial)}."
        )


def lines_note(lines: list[MapObject]) -> str:
    return f"Collision lines and points, which cover no cell and do not block: {_listed(lines)}."


def _listed(objects: list[MapObject]) -> str:
    return f"{counted(len(objects), 'object')}, the first at {objects[0].record.place}"


def has_property(rule: Rule, properties: dict[str, Any], own_class: str = "") -> bool:
    name = rule.name.lower()
    value = properties.get(name, own_class or None if name == "class" else None)
    if value is None:
        return False
    if rule.values:
        said = truth(value)
        return rule.selects(value) if said is None else rule.selects(value, said)
    return bool(value) if truth(value) is None else bool(truth(value))


def by_property(scene: Scene, rule: Rule) -> Marked:
    holders = [
        facts.properties for tileset in scene.tilesets.all for facts in tileset.facts.values()
    ]
    holders += [layer.properties for layer in scene.layers]
    holders += [item.properties for item in scene.objects]
    names = {name for properties in holders for name in properties}
    if rule.name.lower() not in names | {"class"}:
        raise no_match(rule, "a property", names, scene.root.place)
    marked = Marked(scene.empty_mask())
    for layer in scene.tile_layers:
        whole = has_property(rule, layer.properties)
        blocking = [
            number
            for number in layer.numbers
            if whole
            or (
                (facts := scene.tilesets.facts(number))
                and has_property(rule, facts.properties, facts.tile_class)
            )
        ]
        if blocking:
            marked.mask |= scene.shifted(layer.look_up(dict.fromkeys(blocking, 1)), layer) != 0
            marked.layers.append(layer)
    chosen = (
        item
        for item in scene.objects
        if has_property(rule, item.layer.properties | item.properties, item.object_class)
    )
    _cover_objects(scene, marked, chosen)
    return marked


def by_shapes(scene: Scene) -> Marked:
    """The shapes drawn in Tiled's collision editor, on tiles and on tile objects."""
    marked = Marked(scene.empty_mask())
    partial = 0
    for layer in scene.tile_layers:
        shaped = {number: 1 for number in layer.numbers if shapes_of(scene, number)}
        if shaped and layer.cells is not None:
            rows, columns = np.nonzero(layer.look_up(shaped))
            gids = layer.cells[rows, columns]
            order = np.argsort(gids, kind="stable")
            for group in np.split(order, np.flatnonzero(np.diff(gids[order])) + 1):
                exact = _stamp(
                    scene, marked, layer, int(gids[group[0]]), columns[group], rows[group]
                )
                partial += 0 if exact else group.size
    for item in scene.objects:
        if item.gid and item.outline is not None and shapes_of(scene, item.gid & Tile.NUMBER):
            outlines = _unit_outlines(scene, item.gid)
            placed = [
                scene.in_cells(
                    turned(outline * item.size, item.record.number("rotation")) + item.outline[0],
                    item.layer,
                )
                for outline in outlines
                if outline is not None
            ]
            for outline in placed:
                cover(marked.mask, outline)
            partial += len(placed) < len(outlines) or not all(map(follows_grid, placed))
    if partial:
        marked.notes.append(
            "Partial shapes and lines, which block only the cells whose centre they cover: "
            f"{counted(partial, 'tile')}."
        )
    return marked


def shapes_of(scene: Scene, number: int) -> bool:
    facts = scene.tilesets.facts(number)
    return bool(facts and facts.shapes and not says_free(facts))


def _tile(scene: Scene, gid: int) -> Tile:
    held = scene.tilesets.holding(gid & Tile.NUMBER)
    tile = held[0].tile(held[1], scene.cell_size) if held else None
    return tile if tile and min(tile.box[2:]) > 0 else Tile(None, (0, 0, *scene.cell_size))


def _unit_outlines(scene: Scene, gid: int) -> list[Outline | None]:
    """A tile's shapes, flipped as the tile is, where the tile spans 0 to 1."""
    facts, size = scene.tilesets.facts(gid & Tile.NUMBER), _tile(scene, gid).box[2:]
    outlines = []
    for shape in facts.shapes if facts else ():
        outline = outline_of(shape)
        if outline is not None:
            outline = outline / np.array(size)
            if gid & Tile.FLIP_DIAGONAL:
                outline = outline[:, ::-1]
            outline = np.where([gid & Tile.FLIP_X, gid & Tile.FLIP_Y], 1 - outline, outline)
        outlines.append(outline)
    return outlines


def _stamp(
    scene: Scene, marked: Marked, layer: Layer, gid: int, columns: NDArray[Any], rows: NDArray[Any]
) -> bool:
    """Mark one tile's shapes at each of its cells, and tell whether the grid holds them exactly."""
    tile, exact = _tile(scene, gid), True
    size = np.array(tile.size or tile.box[2:])[:: -1 if gid & Tile.FLIP_DIAGONAL else 1]
    corner = np.add(layer.offset, tile.offset) + np.array([0, scene.cell_size[1] - size[1]])
    for unit in _unit_outlines(scene, gid):
        if unit is None:
            exact = False
            continue
        outline = (unit * size + corner) / np.array(scene.cell_size)
        exact &= follows_grid(outline)
        left, top = map(math.floor, outline.min(axis=0))
        right, bottom = map(math.ceil, outline.max(axis=0))
        if max(right - left, bottom - top) > _MAX_SHAPE_CELLS:
            marked.notes.append(
                f"A tile's shape spans over {_MAX_SHAPE_CELLS} cells, and is left out."
            )
            continue
        stamp = np.zeros((bottom - top, right - left), dtype=np.bool_)
        cover(stamp, outline - (left, top))
        for down, across in np.argwhere(stamp).tolist():
            x, y = columns + (left + across), rows + (top + down)
            inside = (x >= 0) & (x < scene.width) & (y >= 0) & (y < scene.height)
            marked.mask[y[inside], x[inside]] = True
    return exact
