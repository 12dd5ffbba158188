"""How the lines of a cycle fall into paragraphs, in either form."""

from collections.abc import Iterable, Iterator

from periple_tools.exports.account import Line

_LEADING = ("action", "choice", "day")
_MINOR = ("test", "roll", "effect")


def is_minor(line: Line) -> bool:
    """Dice and amounts, which run on after what caused them."""
    return line.kind in _MINOR and not line.title


def passages(lines: Iterable[Line]) -> Iterator[list[Line]]:
    passage: list[Line] = []
    for line in lines:
        runs_on = passage and (passage[0].kind in _LEADING or is_minor(passage[0]))
        if passage and not (runs_on and is_minor(line)):
            yield passage
            passage = []
        passage.append(line)
    if passage:
        yield passage
