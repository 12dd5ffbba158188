"""Checking what a mod's functions return, at once.

Nonsense would otherwise fail later, in code that is not the mod's, and nobody could be named.
"""

import functools
import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Real
from types import MethodType
from typing import Any

import tomli_w

from periple.explain import Explained, Modifier
from periple.journey import Check, Member, Readout
from periple.maps import Map, MapFormat
from periple.mods.code import MisuseError
from periple.problems import PeripleError
from periple.words import Message
from periple.world import Behaviour, Figures, Mover

_Function = Callable[..., Any]
_Reader = Callable[[Any], Any]


class _WrongAnswerError(Exception):
    def __init__(self, wanted: str, given: Any) -> None:
        shown = f"the class {given.__name__}" if isinstance(given, type) else repr(given)[:60]
        super().__init__(f"{wanted}, not {shown}")


def guarded_hook(name: str, function: _Function) -> _Function:
    """A hook's implementation, which raises `MisuseError` rather than answer nonsense."""
    if name in _ROAD_HOOKS:
        return _guarded(function, name, _ROAD_HOOKS[name], may_refuse=False)
    return _guarded(function, name, _MAP_HOOKS[name]) if name in _MAP_HOOKS else function


def guarded_action(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The functions among an action's fields, guarded in the same way."""
    functions = {name: fields[name] for name in _ACTION if callable(fields.get(name))}
    for name, function in functions.items():
        _check_call(function, name, "journey", "turn")
        if read := _ACTION[name]:
            functions[name] = _guarded(function, name, read)
    return functions


def _guarded(function: _Function, name: str, read: _Reader, may_refuse: bool = True) -> _Function:
    @functools.wraps(function)
    def guarded(*arguments: Any) -> Any:
        try:
            return read(function(*arguments))
        except _WrongAnswerError as wrong:
            raise MisuseError(f"{name} must return {wrong}", function) from None
        except PeripleError as error:
            # Its subclasses steer the command: a refusal, or another mod's failure.
            if may_refuse or type(error) is not PeripleError:
                raise
            raise MisuseError(f"{name} failed: {error}", function) from error

    return guarded


def _check_call(function: _Function, name: str, *arguments: str) -> None:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        takes = f"({', '.join(arguments)})" if arguments else "no argument"
        raise MisuseError(f"{name} must take {takes}", function) from None
    except ValueError:
        return


def _one(sort: type, read: _Reader = lambda item: item) -> _Reader:
    def one(answer: Any) -> Any:
        if answer is not None and not isinstance(answer, sort):
            raise _WrongAnswerError(f"a {sort.__name__} or None", answer)
        return None if answer is None else read(answer)

    return one


def _some(sort: type, read: _Reader) -> _Reader:
    def some(answer: Any) -> list[Any]:
        if answer is None:
            return []
        items = list(answer) if isinstance(answer, Iterable) else [answer]
        for item in items:
            if not isinstance(item, sort):
                raise _WrongAnswerError(f"a list of {sort.__name__}", item)
        return list(map(read, items))

    return some


def _field(owner: object, name: str, sort: type, wanted: str) -> Any:
    value = getattr(owner, name)
    if not isinstance(value, sort) or (isinstance(value, float) and not math.isfinite(value)):
        raise _WrongAnswerError(f"a {type(owner).__name__} whose {name} is {wanted}", value)
    return value


def _words(answer: Any) -> Message | None:
    if answer is None or answer is False:
        return None
    if not isinstance(answer, Message | str):
        raise _WrongAnswerError("a Message", answer)
    return Message(answer) if isinstance(answer, str) else answer


def _modifier(modifier: Modifier) -> Modifier:
    _field(modifier, "id", str, "text")
    _field(modifier, "add", Real, "a finite number")
    _field(modifier, "factor", Real, "a finite number")
    if isinstance(modifier.label, Message):
        return modifier
    return replace(modifier, label=Message(_field(modifier, "label", str, "a Message")))


def _explained(owner: object, name: str) -> Explained:
    numbers = _field(owner, name, Explained, "an Explained")
    return Explained(_field(numbers, "base", Real, "a number"), map(_modifier, numbers.modifiers))


def _check(check: Check) -> Check:
    _field(check, "member", Member, "a Member")
    _field(check, "skill", str, "a skill's id")
    if _field(check, "sides", int, "a whole number") < 1:
        raise _WrongAnswerError("a Check whose die has sides", check.sides)
    bonus, threshold = _explained(check, "bonus"), _explained(check, "threshold")
    return replace(check, bonus=bonus, threshold=threshold)


def _readout(readout: Readout) -> Readout:
    _field(readout, "icon", str, "text")
    label, text = (_words(words) or Message("") for words in (readout.label, readout.text))
    numbers = None if readout.numbers is None else _explained(readout, "numbers")
    return replace(readout, label=label, text=text, numbers=numbers)


def _state(answer: Any) -> Any:
    try:
        tomli_w.dumps(answer)
    except (TypeError, AttributeError, ValueError):
        raise _WrongAnswerError("a dict that TOML can hold", answer) from None
    return answer


def _behaviour(behaviour: Behaviour) -> Behaviour:
    _field(behaviour, "id", str, "text")
    _check_call(behaviour.step, "step")
    _check_call(behaviour.restore, "restore", "state")
    for name, read in (("snapshot", _state), ("figures", _one(Figures))):
        # From the class, since a hook may give the same object again.
        method = MethodType(getattr(type(behaviour), name), behaviour)
        _check_call(method, name)
        vars(behaviour)[name] = _guarded(method, name, read)
    return behaviour


def _map(answer: Any) -> Map:
    if not isinstance(answer, Map):
        raise _WrongAnswerError("the Map that reading.finish gives", answer)
    return answer


def _map_format(found: MapFormat) -> MapFormat:
    _check_call(found.read, "read", "reading")
    if found.recognises:
        _check_call(found.recognises, "recognises", "path", "text")
    return replace(found, read=_guarded(found.read, "read", _map))


def _taken(answer: Any) -> bool | None:
    # pluggy would stop at a False, and no other plugin would be asked.
    return True if answer else None


_ROAD_HOOKS: Mapping[str, _Reader] = {
    "periple_check": _one(Check, _check),
    "periple_journey_modifiers": _some(Modifier, _modifier),
    "periple_journey_readouts": _some(Readout, _readout),
    "periple_cycle_ends": lambda _: None,
    "periple_day_ends": lambda _: None,
}
_MAP_HOOKS: Mapping[str, _Reader] = {
    "periple_player": _one(Mover),
    "periple_behaviours": _some(Behaviour, _behaviour),
    "periple_interact": _taken,
    "periple_encounter": _taken,
    "periple_map_formats": _some(MapFormat, _map_format),
}
_ACTION: Mapping[str, _Reader | None] = {
    "perform": None,
    "then": None,
    "refuse": _words,
    "outlook": _words,
    "checks": _some(Check, _check),
}
