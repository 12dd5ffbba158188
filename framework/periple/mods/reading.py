"""Gathering all that one mod states, from its files and from its hooks."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pluggy

from periple.content.model import Entry
from periple.content.names import BASE
from periple.content.qualifying import is_inside
from periple.content.sources import Source
from periple.content.statements import Statement, statement_of, statements_in
from periple.files.document import Document
from periple.files.text import read_text
from periple.hooks import CONTENT_HOOKS
from periple.mods.answers import guarded_action, guarded_hook
from periple.mods.code import crash_report, culprit, import_plugins
from periple.mods.mod import Mod
from periple.problems import PeripleError, Place, Problem, suggest


def statements_of_files(mod: Mod, kinds: Mapping[str, type[Entry]]) -> list[Statement]:
    """What `mod.toml` and `content/` state. Faults go to the mod's `problems`."""
    found = list(statements_in(mod.document, mod.id, mod.folder, kinds, is_manifest=True))
    for file in mod.files("content"):
        if file.suffix.lower() != ".toml":
            continue
        try:
            if not is_inside(file, mod.folder):
                raise PeripleError("this link leads outside the mod's folder", Place(file))
            document = Document.parse(read_text(file), mod.shown(file))
            found += statements_in(document, mod.id, mod.folder, kinds)
        except PeripleError as error:
            found += error.problems
    mod.problems += [item for item in found if isinstance(item, Problem)]
    return [item for item in found if isinstance(item, Statement)]


def statements_of_maps(
    mod: Mod, stated: Sequence[Statement], is_map: Callable[[Path], bool]
) -> Iterator[Statement]:
    """A file in `maps/` is a map named after it, unless the mod says more about it."""
    entries = {s.id.strip().lower(): s for s in stated if (s.verb, s.kind) == ("define", "map")}
    named = {
        Path(str(entry.body.get("file")).replace("\\", "/")).name for entry in entries.values()
    }
    for file in mod.files("maps"):
        name = "".join(c if c.isalnum() or c == "-" else "_" for c in file.stem.lower())[:64]
        if file.name not in named and is_inside(file, mod.folder) and is_map(file):
            body = {"file": file.relative_to(mod.folder).as_posix()}
            if name in entries:
                entries[name].body.setdefault("file", body["file"])
            elif file.parent == mod.folder / "maps":
                source = Source(mod.id, mod.folder, Place(mod.shown(file), 1))
                yield Statement("define", "map", name, body, source)


def statements_of_code(mod: Mod, manager: pluggy.PluginManager) -> list[Statement]:
    """Register a mod's plugins and ask them for content. If its code fails, the mod goes off."""
    place = Place(mod.path / "plugin.py") if mod.plugins == ("plugin",) else mod.place("plugins")
    statements = []
    try:
        plugins = import_plugins(mod)
        for number, plugin in enumerate(plugins):
            for name, function in inspect.getmembers(plugin, inspect.isroutine):
                if options := manager.parse_hookimpl_opts(plugin, name):
                    place = _place_of(function, mod)
                    _check_signature(manager, function, options)
            manager.register(plugin, f"{mod.id}.{number}")
            if mod.id != BASE:
                _guard(plugin, manager)
                mod.problems += _idle_hooks(plugin, manager, mod)
        for hook in CONTENT_HOOKS:
            for implementation in getattr(manager.hook, hook).get_hookimpls():
                if implementation.plugin in plugins:
                    place = _place_of(implementation.function, mod)
                    for entry in _entries(implementation.function(), hook):
                        statements.append(statement_of(entry, mod.id, mod.folder, place))
                        if mod.id != BASE and entry.kind == "action":
                            statements[-1].body.update(guarded_action(statements[-1].body))
    except (Exception, SystemExit) as error:
        found = culprit(error, [mod])
        mod.crashed = True
        mod.leave_off("failed", crash_report(mod, error, found[1] if found else place))
    return statements


def _guard(plugin: object, manager: pluggy.PluginManager) -> None:
    for caller in manager.get_hookcallers(plugin) or ():
        for each in caller.get_hookimpls():
            if each.plugin is plugin and not (each.wrapper or each.hookwrapper):
                each.function = guarded_hook(caller.name, each.function)  # type: ignore[misc]


def _idle_hooks(plugin: object, manager: pluggy.PluginManager, mod: Mod) -> Iterator[Problem]:
    """Functions that are named like hooks, and that pluggy passes over in silence."""
    used = {caller.name for caller in manager.get_hookcallers(plugin) or ()}
    classes = (
        [c for c in vars(plugin).values() if inspect.isclass(c)] if inspect.ismodule(plugin) else []
    )
    for name in sorted(vars(manager.hook).keys() - used):
        for holder in (plugin, *classes):
            if inspect.isroutine(function := getattr(holder, name, None)):
                fix = "Put @hookimpl above it, outside any class."
                yield Problem(f"{name} is never called", _place_of(function, mod), fix, True)


def _entries(result: Any, hook: str) -> list[Entry]:
    entries = [result] if isinstance(result, Entry) else list(result or ())
    if strays := [entry for entry in entries if not isinstance(entry, Entry)]:
        raise TypeError(f"{hook} must return a list of models, not of {type(strays[0]).__name__}")
    return entries


def _check_signature(manager: pluggy.PluginManager, function: Any, options: Any) -> None:
    """pluggy accepts a misspelt hook in silence, and its other complaints name no line."""
    name = options.get("specname") or function.__name__
    hooks = {name: hook.spec for name, hook in vars(manager.hook).items() if hook.spec}
    if name not in hooks:
        if not options.get("optionalhook"):
            raise NameError(f"there is no hook {name}. {suggest(name, hooks) or ''}".strip())
        return
    if inspect.iscoroutinefunction(function):
        raise TypeError(f"{name} cannot be async")
    for argument in inspect.signature(function).parameters.values():
        if argument.default is argument.empty and argument.name not in hooks[name].argnames:
            takes = ", ".join(hooks[name].argnames) or "none"
            raise TypeError(f'{name} has no argument "{argument.name}" (it has: {takes})')


def _place_of(function: Any, mod: Mod) -> Place:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return Place(mod.shown(code.co_filename), code.co_firstlineno) if code else Place(mod.path)
