"""Spawns and things, placed by coordinates or by a character in the rows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from periple import Document, Map, MapReading, PeripleError, Problem, Spawn, Thing
from periple_plugins.toml_maps.rows import Rows, one_form

_MAX_COPIES = 10_000
Tables = dict[str, dict[str, Any]]


def spawn_tables(spawns: dict[str, Any]) -> Tables:
    """`start = "@"` is short for `start = { at = "@" }`."""
    return {name: data if isinstance(data, dict) else {"at": data} for name, data in spawns.items()}


def marks_used(*sections: Tables) -> set[str]:
    places = (
        place
        for tables in sections
        for data in tables.values()
        for place in (data.get("at"), *_stops(data))
    )
    return {one_form(place) for place in places if isinstance(place, str)}


def _stops(data: dict[str, Any]) -> list[Any]:
    patrol = data.get("patrol")
    return patrol if isinstance(patrol, list) else []


class Placer:
    """Adds spawns and things to a reading, and gathers all that is wrong with them."""

    def __init__(
        self, reading: MapReading, document: Document, layers: list[Rows], marks: set[str]
    ) -> None:
        self.problems: list[Problem] = []
        self._reading = reading
        self._document = document
        self._keys: list[tuple[tuple[str, str], Spawn | Thing]] = []
        found: dict[str, set[tuple[int, int]]] = {mark: set() for mark in marks}
        codes = [ord(mark) for mark in marks if len(mark) == 1]
        for rows in layers if codes else ():
            cells = np.argwhere(np.isin(rows.codes, codes))
            if len(cells) > _MAX_COPIES:
                cause = f"Spawns and things are marked on more than {_MAX_COPIES:,} cells."
                raise PeripleError(cause, document.place(rows.key))
            for row, column in cells.tolist():
                found[chr(rows.codes[row, column])].add((row, column))
        self._cells = {mark: [[x, y] for y, x in sorted(cells)] for mark, cells in found.items()}

    def add_spawns(self, tables: Tables) -> None:
        for name, data in tables.items():
            keys = ("spawns", name)
            try:
                placed = data | {"at": self._one_cell(data["at"], keys)} if "at" in data else data
                spawn = self._build(Spawn, keys, placed)
                self._reading.spawns[self._free_name(name, self._reading.spawns, keys)] = spawn
            except PeripleError as error:
                self.problems += error.problems

    def add_things(self, tables: Tables) -> None:
        for name, data in tables.items():
            keys = ("things", name)
            try:
                if stops := _stops(data):
                    data = data | {"patrol": [self._one_cell(stop, keys) for stop in stops]}
                for suffix, placed in self._copies(data, keys):
                    own = self._free_name(name + suffix, self._reading.things, keys)
                    self._reading.things[own] = self._build(Thing, keys, placed)
                    self._reading.places[own] = self._document.place(*keys)
            except PeripleError as error:
                self.problems += error.problems

    def check_bounds(self, found: Map) -> None:
        for keys, item in self._keys:
            faults = [found.outside(item.at, item.size if isinstance(item, Thing) else (1, 1))]
            faults += map(found.outside, item.patrol if isinstance(item, Thing) else ())
            place = self._document.place(*keys, "at")
            self.problems += [Problem(fault, place) for fault in faults if fault]

    def _copies(
        self, data: dict[str, Any], keys: tuple[str, str]
    ) -> Iterator[tuple[str, dict[str, Any]]]:
        """Marks that fill a rectangle make one wide thing. Scattered marks make one thing each."""
        if not isinstance(data.get("at"), str):
            yield "", data
            return
        cells = self._marked(data["at"], keys)
        size = (np.ptp(cells, axis=0) + 1).tolist()
        if size[0] * size[1] == len(cells):
            yield "", {"size": size} | data | {"at": cells[0]}
        else:
            for column, row in cells:
                yield f"_{column}_{row}", data | {"at": [column, row]}

    def _marked(self, mark: str, keys: tuple[str, str]) -> list[list[int]]:
        cells = self._cells[one_form(mark)]
        if not cells:
            raise PeripleError(
                f'The character "{mark}" is not in the rows.'
                if len(one_form(mark)) == 1
                else f'"{mark}" is not one character.',
                self._document.place(*keys, "at"),
                "Type one character where it stands, or give [column, row].",
            )
        return cells

    def _one_cell(self, place: Any, keys: tuple[str, str]) -> Any:
        if not isinstance(place, str):
            return place
        cells = self._marked(place, keys)
        if len(cells) > 1:
            cause = f'The character "{place}" marks {len(cells)} cells, where one is needed.'
            fix = f"Keep one: the first two are {cells[0]} and {cells[1]}."
            raise PeripleError(cause, self._document.place(*keys), fix)
        return cells[0]

    def _build(self, model: Any, keys: tuple[str, str], data: dict[str, Any]) -> Any:
        reading = self._reading
        item = reading.content.build(model, self._document, mod=reading.mod, keys=keys, data=data)
        self._keys.append((keys, item))
        return item

    def _free_name(self, name: str, taken: dict[str, Any], keys: tuple[str, str]) -> str:
        folded = name.strip().lower()
        if folded in taken:
            cause = f'The name "{folded}" is used twice: letter case does not count.'
            raise PeripleError(cause, self._document.place(*keys), "Rename one of them.")
        return folded
