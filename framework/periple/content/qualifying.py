"""Making raw data mean the same in any mod: whole ids, and absolute paths."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from periple.content.model import IN_MOD, Flaw, Ref, fold
from periple.content.names import Names
from periple.content.shapes import ANYTHING, Shape
from periple.content.sources import Source
from periple.files.locator import Keys


class Qualifier:
    """Rewrites the data of one source. What it cannot resolve goes to `flaws`."""

    def __init__(
        self, names: Names, source: Source, may_use: Callable[[str], bool] | None = None
    ) -> None:
        self._names = names
        self._source = source
        self._may_use = may_use
        self.flaws: list[Flaw] = []

    def rewrite(self, value: Any, shape: Shape, keys: Keys = ()) -> Any:
        """A copy of `value` in which ids and paths are whole."""
        if isinstance(value, str):
            # Models take one item in place of a list, and a model in place of a string.
            marked = shape if shape.mark else shape.item or shape.key or shape
            return self._text(value, marked, keys)
        if isinstance(value, BaseModel) and type(value) in shape.models:
            value = given_fields(value)
        if isinstance(value, dict):
            return self._table(value, shape, keys)
        if isinstance(value, list | tuple):
            inner = shape.item or shape.key or shape
            return [self.rewrite(item, inner, (*keys, at)) for at, item in enumerate(value)]
        return value

    def id_of(self, kind: str, typed: str, keys: Keys) -> str | None:
        """The whole id, or None once the fault is noted."""
        found = self._names.resolve(kind, typed, self._source.mod)
        if found is None:
            self.flaws.append(Flaw(keys, *self._names.unknown(kind, typed)))
            return None
        owner = fold(typed).partition(":")[0].strip() if ":" in typed else None
        if owner and self._may_use and not self._may_use(owner):
            cause = f'"{typed}" belongs to the mod "{owner}", which this mod does not name'
            fix = f'Add "{owner}" to requires or optional in mod.toml.'
            self.flaws.append(Flaw(keys, cause, fix, warning=True))
        return found

    def _table(self, table: dict[Any, Any], shape: Shape, keys: Keys) -> dict[Any, Any]:
        if shape.item and not shape.models and not shape.value:
            shape = shape.item
        fields = shape.fields()
        rewritten = {}
        for typed, value in table.items():
            key = typed
            if isinstance(typed, str) and typed not in fields:
                if fold(typed) in fields:
                    key = fold(typed)
                elif shape.key:
                    key = self._text(typed, shape.key, (*keys, typed))
            if key in rewritten:
                self.flaws.append(Flaw((*keys, typed), f'"{typed}" is given twice'))
            inner = fields.get(key) or shape.value or ANYTHING
            rewritten[key] = self.rewrite(value, inner, (*keys, typed))
        return rewritten

    def _text(self, text: str, shape: Shape, keys: Keys) -> str:
        if fold(text) in shape.literals and text not in shape.literals:
            return fold(text)
        if text in shape.literals:
            return text
        if isinstance(shape.mark, Ref):
            return self.id_of(shape.mark.kind, text, keys) or text
        return self._path(text, keys) if text and shape.mark is IN_MOD else text

    def _path(self, text: str, keys: Keys) -> str:
        mod_folder = self._source.folder
        folder = mod_folder or Path(self._source.where.path).parent
        if "\0" in text:
            self.flaws.append(Flaw(keys, "a path cannot hold a null character"))
            return ""
        path = Path(os.path.normpath(folder.absolute() / text.strip().replace("\\", "/")))
        if mod_folder and not is_inside(path, mod_folder):
            cause = f'"{text}" lies outside the mod\'s folder'
            self.flaws.append(Flaw(keys, cause, "Move the file into the mod."))
        return str(path)


def is_inside(path: Path, folder: Path) -> bool:
    """Whether a path stays in a folder once links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def given_fields(model: BaseModel) -> dict[str, Any]:
    """The fields that were given to a model, by the names that TOML uses."""
    known = type(model).model_fields
    return {
        (known[name].alias or name) if name in known else name: value
        for name, value in model
        if name in model.model_fields_set
    }
