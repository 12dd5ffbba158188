"""What every kind of content is made of."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

if TYPE_CHECKING:
    from periple.content.catalogue import Content


@dataclass(frozen=True)
class Ref:
    """Marks a string as the id of an entry of this kind: `Annotated[str, Ref("terrain")]`."""

    kind: str


@dataclass(frozen=True)
class Mark:
    """Tells the loader what a string is for."""

    name: str


TRANSLATED = Mark("translated")
IN_MOD = Mark("path")


def fold(word: str) -> str:
    """An id or a command word, without its letter case and the spaces around it."""
    return word.strip().lower()


def _folded(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else value


def _color(value: Any) -> str:
    digits = re.fullmatch(
        r"#?([0-9a-f]{6}|[0-9a-f]{3})", fold(value) if isinstance(value, str) else ""
    )
    if not digits:
        raise ValueError(f'{value!r} is not a colour. Write it as "#rrggbb", such as "#d9480f".')
    return "#" + (digits[1] if len(digits[1]) == 6 else "".join(2 * d for d in digits[1]))


Folded = BeforeValidator(_folded)
Words = Annotated[str, TRANSLATED]
ModPath = Annotated[str, IN_MOD]
Color = Annotated[str, BeforeValidator(_color)]


@dataclass(frozen=True)
class Flaw:
    """A fault at some keys of a model. The loader adds the file and the line."""

    keys: tuple[str | int, ...]
    cause: str
    fix: str | None = None
    warning: bool = False


class Model(BaseModel):
    """Frozen data in which an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def review(self, content: "Content") -> Iterable[Flaw]:
        """The faults that show only once all content is loaded."""
        return ()


@dataclass(frozen=True)
class Making:
    """How code made an entry: its arguments, and the line of the call."""

    arguments: dict[str, Any]
    file: str
    line: int


class Entry(Model):
    """One piece of content with an id: a `[kind.id]` table, or the same made in code.

    With `extends`, code gives only the fields that differ, and the loader completes it.
    """

    __slots__ = ("__making__",)

    kind: ClassVar[str]
    id: str
    extends: str | None = None

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError:
            if not fields.get("extends"):
                raise
            partial = type(self).model_construct(**fields)
            for name in BaseModel.__slots__:
                object.__setattr__(self, name, getattr(partial, name, None))
        caller = sys._getframe(1)
        making = Making(fields, caller.f_code.co_filename, caller.f_lineno)
        object.__setattr__(self, "__making__", making)

    # Keeps pydantic from running this for the entries that it validates itself.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]


class Rule(Entry):
    """A number, or a switch, that a rule reads. `house` is false for the tabletop's own."""

    kind = "rule"
    name: Words = ""
    value: Any
    house: bool = True
    min: float | None = None
    max: float | None = None

    def review(self, content: "Content") -> Iterable[Flaw]:
        first = content.history(self, "value")[0].value
        if not _same_sort(first, self.value):
            cause = f"{self.id} cannot be {self.value!r}"
            yield Flaw(("value",), cause, f"Give a value of the same sort as {first!r}.")
            return
        for number in self.value if isinstance(self.value, list) else [self.value]:
            if not isinstance(number, int | float):
                continue
            if self.min is not None and not number >= self.min:
                yield Flaw(("value",), f"{self.id} must be at least {self.min:g}")
            elif self.max is not None and not number <= self.max:
                yield Flaw(("value",), f"{self.id} must be at most {self.max:g}")


def _same_sort(first: Any, value: Any) -> bool:
    if type(first) is float:
        return type(value) in (int, float) and abs(value) < sys.float_info.max
    if isinstance(first, list) and isinstance(value, list) and first:
        return bool(value) and all(_same_sort(first[0], item) for item in value)
    return type(first) is type(value)
