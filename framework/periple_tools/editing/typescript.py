"""TOML text that can be changed key by key, keeping its comments and its layout."""

import contextlib
import copy
import re
import tomllib
from collections.abc import Callable, Iterator
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Table, Whitespace

from periple.files.locator import Keys

# Passes over strings, so that a # inside one is not taken for a comment.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\r\n]*)''', re.DOTALL
)
_SECTIONS = ("party", "opening", "endings", "choices")
"""Tables that read best under a header of their own. Others are written on one line."""
_CANNOT_FOLLOW = (TOMLKitError, LookupError, TypeError, ValueError, AttributeError)


class Typescript:
    """`data` is the truth, and the text follows it.

    Each text is read back before it is given out. For a layout that tomlkit cannot change
    faithfully, the file is set out afresh with all its comments at the top.
    """

    def __init__(self, data: dict[str, Any], text: str | None = None) -> None:
        self.data = data
        self._text = _set_out(data) if text is None else text
        self._pending: list[Callable[[Any], object]] = []
        self._last_set: Keys | None = None

    def get(self, keys: Keys, default: Any = None) -> Any:
        try:
            return _dig(self.data, keys)
        except (LookupError, TypeError):
            return default

    def set(self, keys: Keys, value: Any) -> None:
        """Set a key, making the tables above it. None removes it."""
        if value is None:
            if self.get(keys) is not None:
                self.remove(keys)
        elif len(keys) > 1 and self.get(keys[:-1]) is None:
            self.set(keys[:-1], {keys[-1]: value})
        else:
            _dig(self.data, keys[:-1])[keys[-1]] = value
            if self._last_set == keys:
                self._pending.pop()
            kept = copy.deepcopy(value)
            self._follow(lambda document: _put(_dig(document, keys[:-1]), keys, kept))
            self._last_set = keys

    def remove(self, keys: Keys) -> None:
        del _dig(self.data, keys[:-1])[keys[-1]]
        if isinstance(keys[-1], int) and not self.get(keys[:-1]):
            self.remove(keys[:-1])
        else:
            self._follow(lambda document: _drop(document, keys))

    def append(self, keys: Keys, table: dict[str, Any]) -> None:
        if not self.get(keys):
            self.set(keys, [table])
            return
        self.get(keys).append(table)
        kept = copy.deepcopy(table)
        self._follow(lambda document: _append(_dig(document, keys), kept))

    def swap(self, keys: Keys, first: int, second: int) -> None:
        items = self.get(keys)
        items[first], items[second] = items[second], items[first]
        self._follow(lambda document: _swap(document, keys, first, second))

    def _follow(self, change: Callable[[Any], object]) -> None:
        # tomlkit is slow, so it works when the text is wanted and not at each keystroke.
        self._pending.append(change)
        self._last_set = None

    @property
    def text(self) -> str:
        if self._pending:
            self._text = self._changed_text() or _set_out(self.data, comments_of(self._text))
            self._pending, self._last_set = [], None
        return self._text

    def _changed_text(self) -> str | None:
        with contextlib.suppress(*_CANNOT_FOLLOW):
            document = tomlkit.parse(self._text.rstrip("\n") + "\n")
            for change in self._pending:
                change(document)
            text = document.as_string()
            if _same(tomllib.loads(text), self.data):
                return text
        return None


def comments_of(text: str) -> list[str]:
    return [found[1] for found in _STRING_OR_COMMENT.finditer(text) if found[1]]


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return repr(one) == repr(other)  # nan is itself, and 1 is not true


def _dig(node: Any, keys: Keys) -> Any:
    for key in keys:
        node = node[key]
    return node


def _set_out(data: dict[str, Any], comments: list[str] | None = None) -> str:
    document = tomlkit.document()
    _fill(document, data, "")
    return "".join(f"{comment}\n" for comment in comments or ()) + document.as_string()


def _fill(table: Any, data: dict[str, Any], name: str | int) -> Any:
    items = {key: _item(key, value, name) for key, value in data.items()}
    for key in sorted(items, key=lambda key: isinstance(items[key], Table | AoT)):
        table[key] = items[key]
    return table


def _item(key: str | int, value: Any, under: str | int) -> Any:
    if isinstance(value, dict) and (key in _SECTIONS or under in ("choices", "endings")):
        return _fill(tomlkit.table(), value, key)
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        tables = tomlkit.aot()
        for each in value:
            _append(tables, each)
        return tables
    return _inline(value)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        pairs = (
            f"{tomlkit.key(k).as_string()} = {_inline(v).as_string()}" for k, v in value.items()
        )
        return tomlkit.value("{ " + ", ".join(pairs) + " }" if value else "{}")
    if isinstance(value, list):
        return tomlkit.value("[" + ", ".join(_inline(each).as_string() for each in value) + "]")
    if isinstance(value, str):
        # Escaped here, since tomlkit writes an \e that only TOML 1.1 can read.
        escaped = re.sub(r'[\x00-\x1f\x7f"\\]', _escape, value)
        return tomlkit.value(f'"{escaped}"')
    return tomlkit.item(value)


def _escape(sign: re.Match[str]) -> str:
    return {'"': '\\"', "\\": "\\\\", "\n": "\\n"}.get(sign[0], f"\\u{ord(sign[0]):04x}")


def _put(table: Any, keys: Keys, value: Any) -> None:
    under = keys[-2] if len(keys) > 1 else ""
    item = _inline(value) if isinstance(table, InlineTable) else _item(keys[-1], value, under)
    if keys[-1] in table or not isinstance(table, Table):
        table[keys[-1]] = item
        return
    trailing = _take_trailing(table)
    table[keys[-1]] = item
    _give_trailing(table, trailing)


def _append(tables: Any, data: dict[str, Any]) -> None:
    if isinstance(tables, Array):
        tables.append(_inline(data))
        return
    table = _fill(tomlkit.table(), data, "")
    trailing = _take_trailing(tables[-1]) if len(tables) else []
    table.trivia.indent = "\n" if len(tables) else ""
    _give_trailing(table, trailing)
    tables.append(table)


def _drop(document: Any, keys: Keys) -> None:
    parent = _dig(document, keys[:-1])
    item = parent[keys[-1]]
    kept = _take_trailing(item) if isinstance(item, Table | AoT) else []
    if isinstance(parent, Table) and not isinstance(item, Table | AoT):
        comment = parent.item(keys[-1]).trivia.comment
        kept = [tomlkit.comment(comment.removeprefix("#").strip())] if comment else []
    del parent[keys[-1]]
    if any(isinstance(each, Comment) for each in kept):
        index = keys[-1]
        if isinstance(index, int) and index < len(parent):
            table = parent[index]
            table.trivia.indent = "".join(each.as_string() for each in kept) + table.trivia.indent
        else:
            _give_trailing(parent, kept)


def _swap(document: Any, keys: Keys, first: int, second: int) -> None:
    tables = _dig(document, keys)
    one, other = tables[first], tables[second]
    if isinstance(tables, Array):
        tables[first], tables[second] = other, one
        return
    # tomlkit files the comments above a header under the table before it, so they stay in place.
    ends = _take_trailing(one), _take_trailing(other)
    _give_trailing(one, ends[1])
    _give_trailing(other, ends[0])
    one.trivia.indent, other.trivia.indent = other.trivia.indent, one.trivia.indent
    tables.body[first], tables.body[second] = other, one
    list.__setitem__(tables, first, other)
    list.__setitem__(tables, second, one)


def _last_body(item: Any) -> Container:
    """The container in which the text of a table, or of a list of tables, ends."""
    body = (
        item[-1].value if isinstance(item, AoT) else item.value if isinstance(item, Table) else item
    )
    last = next((each for key, each in reversed(body.body) if key is not None), None)
    nested = isinstance(last, Table) or (isinstance(last, AoT) and len(last))
    return _last_body(last) if nested else body


def _take_trailing(item: Any) -> list[Any]:
    """Lift the blank lines and comments that end a table: they belong to what follows it."""

    def popped(body: list[Any]) -> Iterator[Any]:
        while body and isinstance(body[-1][1], Comment | Whitespace):
            yield body.pop()[1]

    return list(popped(_last_body(item).body))[::-1]


def _give_trailing(item: Any, trailing: list[Any]) -> None:
    _last_body(item).body.extend((None, each) for each in trailing)
