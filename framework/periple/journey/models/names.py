"""The short names under which declarations appear in files, commands and JSON."""

from collections import Counter
from collections.abc import Iterable

from periple.content.names import BASE


def short_names(ids: Iterable[str]) -> dict[str, str]:
    """Map each id to its bare name, or to itself if another mod shares that name.

    `base` always keeps the bare name, so that no mod can change what a file or a line means.
    """
    parts = {id_: id_.rpartition(":") for id_ in ids}
    uses = Counter(bare for _, _, bare in parts.values())
    return {
        id_: bare if mod == BASE or uses[bare] == 1 else id_
        for id_, (mod, _, bare) in parts.items()
    }


def spellings(ids: Iterable[str]) -> dict[str, str]:
    """Map every accepted spelling, short or full, to its id."""
    short = short_names(ids)
    return {name: id_ for id_, name in short.items()} | {id_: id_ for id_ in short}
