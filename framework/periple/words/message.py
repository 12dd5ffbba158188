"""A sentence as data: its English template, which is also its key, and its arguments."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Self


class Message:
    """Text to be translated when it is shown.

    `{name}` in the template takes the argument `name`. Strings stay as typed, messages are
    translated, and lists are joined with commas. The argument `n` chooses `plural`, and
    `context` tells apart two meanings of one English text.
    """

    __slots__ = ("args", "context", "key", "plural")

    def __init__(
        self, key: str, /, *, plural: str | None = None, context: str | None = None, **args: Any
    ) -> None:
        self.key = key
        self.plural = plural
        self.context = context
        self.args = args

    def to_data(self) -> dict[str, Any]:
        """Plain data that TOML and JSON can hold."""
        args = {name: _argument_to_data(value) for name, value in self.args.items()}
        parts = {"plural": self.plural, "context": self.context, "args": args}
        return {"key": self.key} | {name: part for name, part in parts.items() if part}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """The message that `to_data` described."""
        message = cls(str(data["key"]), plural=data.get("plural"), context=data.get("context"))
        message.args = {name: _argument(value) for name, value in data.get("args", {}).items()}
        return message

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.to_data() == other.to_data()

    def __hash__(self) -> int:
        return hash(self.key)

    def __bool__(self) -> bool:
        return bool(self.key)

    def __str__(self) -> str:
        from periple.words.translator import Translator

        return Translator().say(self)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


def _argument_to_data(value: Any) -> Any:
    if isinstance(value, Message):
        return value.to_data()
    if isinstance(value, list | tuple):
        return [_argument_to_data(item) for item in value]
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value if isinstance(value, int | float | str) else str(value)


def _argument(data: Any) -> Any:
    if isinstance(data, Mapping):
        return Message.from_data(data)
    return [_argument(item) for item in data] if isinstance(data, list) else data
