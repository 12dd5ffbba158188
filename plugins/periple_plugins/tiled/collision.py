"""Finds how a Tiled map marks its walls, and builds the ground, decor and collision layers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from periple import CollisionReport, PeripleError, Tile
from periple_plugins.editor_maps.names import means_collision, means_wall, squeezed
from periple_plugins.editor_maps.rules import (
    Rule,
    asked_rule,
    counted,
    fill_with_stand_ins,
    harden,
    parse_rules,
    report,
)
from periple_plugins.tiled import masks
from periple_plugins.tiled.layers import Layer
from periple_plugins.tiled.masks import Marked
from periple_plugins.tiled.scene import Scene

_KINDS = ("layer", "objects", "property", "shapes", "terrain", "none")
_TERRAIN = Rule("terrain")
_PROPERTY_RULES = (
    *(Rule("property", name) for name in masks.BLOCKING_PROPERTIES),
    *(Rule("property", name, ("false",)) for name in masks.OPEN_PROPERTIES),
)
_ONE_WAY = {"enterfrom", "exitfrom", "enter", "exit", "endure", "oneway", "ledge"}
_ONE_WAY |= {
    f"{word}{side}"
    for word in ("collide", "collides", "gecollide")
    for side in ("up", "down", "left", "right")
}
_REASONS = {
    "layer": 'Whatever is on the layer "{}" blocks.',
    "objects": 'Objects of the class "{}" block.',
    "property": 'The property "{}" says which tiles block.',
    "shapes": "The tiles' collision shapes block.",
    "terrain": "Tiles that name a terrain or a decor block as that type does.",
    "none": "Nothing blocks.",
}
_NO_COLLISION = (
    "This map has no collision: no layer, object, tile property or tile shape marks a wall."
)


@dataclass
class Grids:
    ground: NDArray[np.uint16]
    decor: NDArray[np.uint16]
    collision: NDArray[np.uint16]
    report: CollisionReport
    marking_layers: list[Layer]  # those that the rule read


def build_grids(scene: Scene) -> Grids:
    reading = scene.reading
    terrains, decors = _tile_types(scene, "terrain"), _tile_types(scene, "decor")
    types = terrains | decors
    ground, decor = _paint_types(scene, terrains, decors)
    notes: list[str] = []
    if asked := asked_rule(reading, scene.properties.get("blocking")):
        rules = parse_rules(asked, _KINDS, scene.root.place)
        found = [_apply(scene, rule, types) for rule in rules]
    else:
        rules, found, notes = _detect(scene, types)

    collision = (
        reading.derive_collision(ground, decor) if _TERRAIN in rules else np.zeros_like(ground)
    )
    for typed in (typed for marked in found for typed in marked.types):
        np.copyto(collision, typed, where=typed != 0)
    for marked in found:
        harden(reading, collision, marked.mask)
    fill_with_stand_ins(reading, ground, decor, collision, _floor_tilesets(scene))

    notes = [*(note for marked in found for note in marked.notes), *notes]
    notes += _inexpressible(scene, rules)
    reason = " ".join(_REASONS[rule.kind].format(rule.name) for rule in rules) or _NO_COLLISION
    layers = [layer for marked in found for layer in marked.layers]
    return Grids(ground, decor, collision, report(rules, reason, notes), layers)


def _floor_tilesets(scene: Scene) -> Iterator[str]:
    for layer in scene.tile_layers:
        if layer.numbers and not any(map(means_collision, layer.names)):
            held = filter(None, map(scene.tilesets.holding, layer.numbers))
            yield from {tileset.name for tileset, _ in held}
            return


def _tile_types(scene: Scene, kind: str) -> dict[int, int]:
    """The palette index of each tile in use whose property `kind` names a type."""
    types = {}
    numbers = {number for layer in scene.tile_layers for number in layer.numbers}
    for number in sorted(numbers | {item.gid & Tile.NUMBER for item in scene.objects}):
        facts = scene.tilesets.facts(number)
        if facts and (name := facts.properties.get(kind)):
            try:
                types[number] = scene.reading.type_index(str(name), kind)
            except PeripleError as error:
                problem = error.problems[0]
                scene.reading.warn(
                    f"{problem.cause} The tile gets no type.", facts.record.place, problem.fix
                )
    return types


def _paint_types(
    scene: Scene, terrains: dict[int, int], decors: dict[int, int]
) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    """In each cell, the topmost tile that has a type wins."""
    ground, decor = np.zeros((2, scene.height, scene.width), dtype=np.uint16)
    for layer in scene.tile_layers:
        if any(map(means_collision, layer.names)):
            continue
        for target, types in ((ground, terrains), (decor, decors)):
            if not types.keys().isdisjoint(layer.numbers):
                typed = scene.shifted(layer.look_up(types), layer)
                np.copyto(target, typed, where=typed != 0)
    for item in scene.objects:
        number = item.gid & Tile.NUMBER
        if item.outline is not None and (number in terrains or number in decors):
            if item.object_class:  # a thing, which draws and blocks for itself
                continue
            column, row = np.floor(scene.in_cells(item.outline, item.layer).mean(axis=0))
            if 0 <= column < scene.width and 0 <= row < scene.height:
                target, types = (decor, decors) if number in decors else (ground, terrains)
                target[int(row), int(column)] = types[number]
    return ground, decor


def _apply(scene: Scene, rule: Rule, types: dict[int, int]) -> Marked:
    match rule.kind:
        case "layer":
            return masks.by_layer(scene, rule, types)
        case "objects":
            return masks.by_objects(scene, rule)
        case "property":
            return masks.by_property(scene, rule)
        case "shapes":
            return masks.by_shapes(scene)
    return Marked(scene.empty_mask())


def _detect(scene: Scene, types: dict[int, int]) -> tuple[list[Rule], list[Marked], list[str]]:
    """Take the first convention that the map follows, and note the others that would add walls."""
    candidates = [rules for rules in _candidates(scene, bool(types)) if rules]
    if not candidates:
        return [], [], []
    rules = candidates[0]
    found = [_apply(scene, rule, types) for rule in rules]
    notes = []
    for rule in dict.fromkeys(rule for others in candidates[1:] for rule in others):
        if rule != _TERRAIN and rule not in rules:
            extra = _apply(scene, rule, types).mask
            for marked in found:
                extra &= ~marked.mask
            if more := int(np.count_nonzero(extra)):
                notes.append(
                    f'The rule "{rule}" is not used. It would block {counted(more, "more cell")}.'
                )
    # A collision layer is the whole truth; other conventions add to the tiles' own types.
    whole = any(layer.cells is not None for marked in found for layer in marked.layers)
    if types and _TERRAIN not in rules and not (whole and rules[0].kind == "layer"):
        rules = [*rules, _TERRAIN]
    return rules, found, notes


def _candidates(scene: Scene, typed: bool) -> Iterator[list[Rule]]:
    """The conventions that the map follows, from the most deliberate to the least."""
    filled = [layer for layer in scene.tile_layers if layer.numbers]
    named = [layer for layer in filled if any(map(means_collision, layer.names))]
    declared = [facts for tileset in scene.tilesets.all for facts in tileset.facts.values()]
    on_tiles = [
        rule
        for rule in _PROPERTY_RULES
        if any(masks.has_property(rule, facts.properties) for facts in declared)
    ]
    # A collision layer painted with tiles that collide is only where those tiles are kept.
    kept = [facts for layer in named for n in layer.numbers if (facts := scene.tilesets.facts(n))]
    if any(masks.has_property(rule, facts.properties) for rule in on_tiles for facts in kept):
        yield on_tiles
    yield _layer_rules(named)

    solid = [item for item in scene.objects if item.outline is not None]
    classes = {item.object_class.lower(): item.object_class for item in solid}.values()
    yield [Rule("objects", name) for name in classes if means_collision(name)]
    holding = list(dict.fromkeys(item.layer for item in scene.objects))
    yield _layer_rules([layer for layer in holding if any(map(means_collision, layer.names))])

    others = [layer.properties for layer in (*filled, *holding)]
    others += [item.properties for item in solid]
    yield [
        rule
        for rule in _PROPERTY_RULES
        if rule in on_tiles
        # A thing's `blocks` is its own affair: a door must be able to open.
        or (rule.name != "blocks" and any(masks.has_property(rule, other) for other in others))
    ]
    numbers = {number for layer in filled for number in layer.numbers}
    numbers |= {item.gid & Tile.NUMBER for item in scene.objects}
    if any(masks.shapes_of(scene, number) for number in numbers):
        yield [Rule("shapes")]
    if typed:
        yield [_TERRAIN]
    yield [Rule("objects", name) for name in classes if means_wall(name)]
    walls = [layer.name for layer in (*filled, *holding) if means_wall(layer.name)]
    yield [Rule("layer", name) for name in dict.fromkeys(walls)]


def _layer_rules(layers: list[Layer]) -> list[Rule]:
    names = (next(filter(means_collision, layer.names)) for layer in layers)
    return [Rule("layer", name) for name in dict.fromkeys(names)]


def _inexpressible(scene: Scene, rules: list[Rule]) -> Iterator[str]:
    """What the map says of movement that whole cells cannot."""
    if not any(rule.kind == "layer" for rule in rules):
        used = {rule.name.lower() for rule in rules if rule.kind == "objects"}
        lines = [
            item
            for item in scene.objects
            if item.outline is None
            and item.object_class.lower() not in used
            and any(map(means_collision, (item.object_class, *item.layer.names)))
        ]
        if lines:
            yield masks.lines_note(lines)
    one_way = scene.empty_mask()
    for layer in scene.tile_layers:
        sided = {
            number: 1
            for number in layer.numbers
            if (facts := scene.tilesets.facts(number))
            and not _ONE_WAY.isdisjoint(map(squeezed, facts.properties))
        }
        if sided:
            one_way |= layer.look_up(sided) != 0
    if count := int(np.count_nonzero(one_way)):
        yield f"One-way tiles, whose directions are ignored: {counted(count, 'cell')}."
    sided_objects = sum(
        not _ONE_WAY.isdisjoint(map(squeezed, item.properties)) for item in scene.objects
    )
    if sided_objects:
        yield f"One-way objects, whose directions are ignored: {sided_objects:,}."
