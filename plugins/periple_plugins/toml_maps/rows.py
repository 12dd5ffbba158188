"""A layer's rows of characters, checked and turned into an array."""

from __future__ import annotations

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from periple import Document, MapReading, PeripleError, Place, Problem

_MAX_RAGGED = 10


@dataclass
class Rows:
    key: str
    document: Document
    texts: list[str]
    skipped: int = 0  # blank lines before the first row
    indent: int = 0

    @cached_property
    def codes(self) -> NDArray[np.uint32]:
        """A code point a cell, as (height, width)."""
        codes = np.frombuffer("".join(self.texts).encode("utf-32-le"), dtype="<u4")
        return codes.reshape(len(self.texts), -1)

    def place(self, row: int) -> Place:
        """The line of a row."""
        if isinstance(self.document.data.get(self.key), list):
            return self.document.place(self.key, row)
        place = self.document.place(self.key)
        if place.line is None:
            return place
        opening = self.document.text.split("\n", place.line)[place.line - 1].rstrip("\r")
        if "'''" not in opening and '"""' not in opening:
            return place
        # TOML drops a line end that comes straight after the quotes.
        return Place(place.path, place.line + opening.endswith(("'''", '"""')) + self.skipped + row)


def read_ground(
    reading: MapReading, document: Document, written: str | list[str], spaces: bool
) -> Rows:
    """Spaces around the rows are ignored, unless the legend gives the space a meaning."""
    rows = _split("ground", document, written)
    filled = [index for index, text in enumerate(rows.texts) if (text if spaces else text.strip())]
    if not filled:
        raise PeripleError("The map has no rows.", document.place("ground"))
    rows.skipped, rows.texts = filled[0], rows.texts[filled[0] : filled[-1] + 1]
    if not spaces:
        rows.indent = len(rows.texts[0]) - len(rows.texts[0].lstrip())
        rows.texts = [text.strip() for text in rows.texts]
    width = Counter(map(len, rows.texts)).most_common(1)[0][0]
    reading.check_size(max(width, 1), len(rows.texts), document.place("ground"))
    return _of_width(rows, width, "the other rows have")


def read_overlay(key: str, document: Document, written: str | list[str], ground: Rows) -> Rows:
    """A layer in which a space is an empty cell, so that its rows may stop short."""
    rows = _split(key, document, written)
    height, width = ground.codes.shape
    filled = [index for index, text in enumerate(rows.texts) if text.strip()]
    if filled and filled[-1] - filled[0] + 1 == height:
        rows.skipped, rows.texts = filled[0], rows.texts[filled[0] : filled[-1] + 1]
    while len(rows.texts) > height and not rows.texts[-1].strip():
        rows.texts.pop()
    if len(rows.texts) != height:
        cause = f'"{key}" has {len(rows.texts)} rows, and "ground" has {height}.'
        raise PeripleError(cause, document.place(key), "Give every layer the same size.")
    bare = [text.strip() for text in rows.texts]
    if all(len(text) == width for text in bare):
        rows.texts = bare
    else:
        texts = [
            (text if text[: ground.indent].strip() else text[ground.indent :]).rstrip()
            for text in rows.texts
        ]
        spaced = any(" " in text or not text for text in texts)
        rows.texts = [text.ljust(width) if spaced else text for text in texts]
    return _of_width(rows, width, "the ground has")


def _split(key: str, document: Document, written: str | list[str]) -> Rows:
    texts = written.removesuffix("\n").split("\n") if isinstance(written, str) else written
    return Rows(key, document, [one_form(text) for text in texts])


def one_form(text: str) -> str:
    """An accented letter is one character, and a no-break space is a space."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("\xa0", " ")


def _of_width(rows: Rows, width: int, others: str) -> Rows:
    ragged = [index for index, text in enumerate(rows.texts) if len(text) != width]
    if ragged:
        raise PeripleError.of(
            [
                Problem(
                    f'The rows of "{rows.key}" are ragged: this one has '
                    f"{len(rows.texts[index])} characters, and {others} {width}.",
                    rows.place(index),
                    "Make every row the same length.",
                )
                for index in ragged[:_MAX_RAGGED]
            ]
        )
    return rows
