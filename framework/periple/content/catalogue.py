"""All the content of a game, loaded and frozen."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar

from periple.content.drafts import Draft
from periple.content.model import Entry, Flaw, Model, Rule
from periple.content.names import Names
from periple.content.qualifying import Qualifier
from periple.content.shapes import shape_of
from periple.content.sources import Origin, Source
from periple.content.validating import format_flaws, review, validate
from periple.files.document import Document
from periple.files.locator import Keys
from periple.lookup import UnknownNameError
from periple.problems import PeripleError, Place, Problem

E = TypeVar("E", bound=Entry)
M = TypeVar("M", bound=Model)

# Suggestions cost a search each, and nobody reads a thousand errors.
MOST_PROBLEMS = 100


class Content:
    """Entries by kind and id, each field with the mod, file and line that set it."""

    def __init__(
        self,
        entries: Mapping[str, Mapping[str, Any]],
        drafts: Mapping[tuple[str, str], Draft],
        names: Names,
        folders: Mapping[str, Path],
    ) -> None:
        self._entries = {kind: MappingProxyType(some) for kind, some in entries.items()}
        self._drafts = drafts
        self._names = names
        self._folders = folders

    def all(self, kind: type[E]) -> Mapping[str, E]:
        """The entries of a kind by id, in the order that they were defined."""
        return self._entries[kind.kind]

    def get(self, kind: type[E], id: str) -> E:
        """An entry by its whole id, or by an alias. Raises `KeyError`."""
        entries = self.all(kind)
        whole = id if id in entries else self._names.exact(kind.kind, id) or id
        if whole not in entries:
            raise UnknownNameError(id, kind.kind.replace("_", " "), entries)
        return entries[whole]

    def find(
        self, kind: type[E], typed: str, mod: str | None = None, place: Place | None = None
    ) -> E:
        """An entry by an id as someone typed it. Raises `PeripleError` with a suggestion."""
        entry = self.all(kind).get(self._names.resolve(kind.kind, typed, mod) or "")
        if entry is None:
            cause, fix = self._names.unknown(kind.kind, typed)
            raise PeripleError(cause, place, fix)
        return entry

    def rule(self, id: str) -> Any:
        """The value of a `[rule.id]`."""
        return self.get(Rule, id).value

    def origin(self, entry: Entry, *keys: str | int) -> Origin:
        """The `mod` and `place` that last wrote a field, or with no keys that defined the entry."""
        return self.history(entry, *keys)[-1]

    def history(self, entry: Entry, *keys: str | int) -> tuple[Origin, ...]:
        """Every write to a field, oldest first."""
        return self._drafts[entry.kind, entry.id].history(keys)

    def written(self, entry: Entry) -> Mapping[Keys, tuple[Origin, ...]]:
        """The history of each field that some mod wrote."""
        return MappingProxyType(self._drafts[entry.kind, entry.id].writes)

    def build(
        self,
        model: type[M],
        document: Document,
        mod: str | None = None,
        keys: Iterable[str | int] = (),
        data: Any = None,
    ) -> M:
        """A model from a file that is no entry, or from `data` found at `keys` in it.

        Ids are resolved as `mod` would mean them. Raises `PeripleError` with every fault.
        """
        source = Source(mod, self._folders.get(mod or ""), document, tuple(keys))
        if data is None:
            data = document.data
            for key in source.keys:
                data = data[key]
        flaws: list[Flaw] = []
        if isinstance(data, dict) and not source.keys:
            flaws = format_flaws(data)
            if "format" not in model.model_fields:
                data = {key: value for key, value in data.items() if key != "format"}
        if isinstance(data, dict) and issubclass(model, Entry):
            data = {"id": document.path.stem} | data
        if not flaws:
            qualifier = Qualifier(self._names, source)
            built, flaws = validate(model, qualifier.rewrite(data, shape_of(model)))
            flaws = qualifier.flaws + flaws
            if built is not None and not flaws:
                flaws = [flaw for flaw in review(built, self) if not flaw.warning]
                if not flaws:
                    return built
        problems = [Problem(f.cause, source.place(*f.keys), f.fix) for f in flaws[:MOST_PROBLEMS]]
        raise PeripleError.of(sorted(problems, key=lambda p: (p.place and p.place.line) or 0))


def former_names(content: Content, *kinds: type[Entry]) -> dict[str, str]:
    """Each alias, whole and bare, with the id that it means. For ids that are written as keys."""
    whole = {old: new for kind in kinds for old, new in content._names.aliases(kind.kind).items()}
    return {old.partition(":")[2]: new for old, new in whole.items()} | whole
