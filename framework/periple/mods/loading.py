"""One load: from the mods that were found to hooks and content."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import pluggy

from periple.content.assembly import Assembly, Contribution
from periple.content.catalogue import Content
from periple.content.model import Entry
from periple.content.statements import Statement
from periple.hooks import PROJECT
from periple.mods.choices import Choices
from periple.mods.code import crash_report, culprit
from periple.mods.mod import Mod
from periple.mods.order import earlier, load_order
from periple.mods.reading import statements_of_code, statements_of_files, statements_of_maps
from periple.problems import PeripleError, Problem

NOT_SANDBOXED = "Trusted code is not sandboxed: it can do all that you can do on this computer."


@dataclass(frozen=True)
class Loaded:
    """The mods that are on, in load order, and what they make together."""

    mods: dict[str, Mod]
    plugins: pluggy.PluginManager
    content: Content


def apply_choices(mods: Mapping[str, Mod], choices: Choices, trust_given: bool) -> None:
    """Leave off what the user turned off, and code that they have not trusted."""
    for mod in mods.values():
        if not choices.wants(mod):
            mod.leave_off("off")
            continue
        try:
            if mod.package or (trust_given and mod.origin == "given") or choices.trusts(mod):
                continue
        except PeripleError as error:
            mod.leave_off("failed", *error.problems)
            continue
        why = "has changed since you trusted it" if mod.id in choices.trusted else "is not trusted"
        how = f"{mod.path}`, or add --trust for one run" if mod.origin == "given" else f"{mod.id}`"
        cause = f'the mod "{mod.id}" is left off: its code {why}'
        fix = f"Run `periple mod trust {how}. {NOT_SANDBOXED}"
        mod.leave_off("untrusted", Problem(cause, mod.place("id"), fix, warning=True))


def load(
    found: Mapping[str, Mod], kinds: Mapping[str, type[Entry]], specs: Sequence[ModuleType]
) -> Loaded:
    """Load all that can be. A faulty mod goes off with its dependants, and leaves no trace."""
    while True:
        order = load_order(found)
        on = {mod.id: mod for mod in order}
        manager = pluggy.PluginManager(PROJECT)
        for spec in specs:
            manager.add_hookspecs(spec)
        stated: dict[str, list[Statement]] = {}
        for mod in order:
            mod.problems = []
            in_code = statements_of_code(mod, manager) if mod.has_code else []
            stated[mod.id] = in_code + statements_of_files(mod, kinds)
            if mod.crashed:
                break
        if any(mod.crashed for mod in order) or not _add_maps(order, stated, manager):
            continue
        parts = _contributions(on, stated)
        assembly = Assembly(kinds, parts)
        if _leave_off_a_breaker(order, parts, assembly, kinds):
            continue
        for mod in order:
            mod.problems = list(dict.fromkeys(mod.problems + assembly.problems[mod.id]))
            if not all(problem.warning for problem in mod.problems):
                mod.leave_off("failed")
        if all(mod.state == "on" for mod in order):
            return Loaded(on, manager, assembly.content)


def _leave_off_a_breaker(
    order: Sequence[Mod],
    parts: Sequence[Contribution],
    assembly: Assembly,
    kinds: Mapping[str, type[Entry]],
) -> bool:
    """Find a mod that makes an earlier one's sound content wrong, such as by narrowing a range."""
    patched = {s.id.strip().lower().partition(":")[0] for p in parts for s in _patches(p)}
    for rank, victim in enumerate(order[:-1]):
        errors = [problem for problem in assembly.problems[victim.id] if not problem.warning]
        if not errors or not (victim.id in patched or victim.origin == "shipped"):
            continue

        def is_broken(last: int, id_: str = victim.id, errors: list[Problem] = errors) -> bool:
            return not set(errors).isdisjoint(Assembly(kinds, parts[: last + 1]).problems[id_])

        if is_broken(rank):
            continue
        guilty = bisect_left(range(len(order) - 1), True, rank + 1, key=is_broken)
        mod, patches = order[guilty], _patches(parts[guilty])
        place = patches[0].source.place() if len(patches) == 1 else mod.place("id")
        cause = f'with the mod "{mod.id}", the content of "{victim.id}" is wrong'
        harm = [Problem(f"{cause}: {e.place}: {e.cause}", place, e.fix) for e in errors]
        mod.leave_off("failed", *assembly.problems[mod.id], *harm)
        return True
    return False


def _patches(part: Contribution) -> list[Statement]:
    return [statement for statement in part.statements if statement.verb == "patch"]


def _add_maps(
    order: Sequence[Mod], stated: dict[str, list[Statement]], manager: pluggy.PluginManager
) -> bool:
    try:
        formats = [found for some in manager.hook.periple_map_formats() for found in some]

        def is_map(file: Path) -> bool:
            return any(found.claims(file) for found in formats)

        for mod in order:
            stated[mod.id] += list(statements_of_maps(mod, stated[mod.id], is_map))
    except Exception as error:
        if not (blamed := culprit(error, order)):
            raise
        mod, place = blamed
        mod.crashed = True
        mod.leave_off("failed", crash_report(mod, error, place))
        return False
    return True


def _contributions(on: Mapping[str, Mod], stated: dict[str, list[Statement]]) -> list[Contribution]:
    parts: dict[str, Contribution] = {}
    for mod in on.values():
        named = earlier(mod, on)
        after = frozenset(named).union(*(parts[id_].after for id_ in named))
        absent = frozenset(need.id for need in mod.manifest.relation("optional")) - on.keys()
        parts[mod.id] = Contribution(mod.id, mod.folder, stated[mod.id], after, absent)
    return list(parts.values())
