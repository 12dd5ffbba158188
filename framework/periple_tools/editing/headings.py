"""The comments above a table's header, kept with that table.

tomlkit files them under the table before, where they would be parted from their header by any
key added there, and lost with it. So they are lifted out of the text while it is changed, and
a numbered tag on the header marks their place.
"""

import re
from collections.abc import Iterator

# Passes over strings, so that a # or a [ inside one is not taken for what it is not.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)''', re.DOTALL
)
_HEADER = re.compile(r"[ \t]*\[\[?[^\[\],=#]+\]\]?(?=[ \t]*(?:#|$))")
_TAG = " #heading "


def comments_of(text: str) -> list[str]:
    return [found[1] for found in _STRING_OR_COMMENT.finditer(text) if found[1]]


def _lines(text: str) -> Iterator[tuple[str, bool, int]]:
    """Each line, whether it is blank or only a comment, and the length of its header if any."""
    masked = _STRING_OR_COMMENT.sub(
        lambda found: found[0] if found[1] else "x" * len(found[0]), text
    )
    start = 0
    for line in text.split("\n"):
        shape = masked[start : start + len(line)]
        # A line end that was masked is inside a string.
        in_string = start > 0 and masked[start - 1] != "\n"
        header = None if in_string else _HEADER.match(shape)
        yield line, not in_string and shape.lstrip()[:1] in ("", "#"), header.end() if header else 0
        start += len(line) + 1


class Headings:
    """`tagged` is the text to change, and `restore` puts the comments back into the result."""

    def __init__(self, text: str) -> None:
        self._lifted: list[tuple[list[str], str]] = []
        """For each header: the lines above it, and the rest of its own."""
        lines: list[str] = []
        above: list[str] = []
        for line, idle, header in _lines(text.rstrip("\n")):
            if idle:
                above.append(line)
                continue
            if header:
                lines.append(f"{line[:header]}{_TAG}{len(self._lifted)}")
                self._lifted.append((above, line[header:]))
            else:
                lines += [*above, line]
            above = []
        self._tail = above
        self.tagged = "\n".join(lines) + "\n"

    def restore(self, text: str) -> str:
        lines: list[str] = []
        rows = list(_lines(text.strip("\n") if self.tagged[0] != "\n" else text.rstrip("\n")))
        numbers = {line[end:].removeprefix(_TAG) for line, _, end in rows if end}
        gone = [n for n in range(len(self._lifted)) if str(n) not in numbers][::-1]
        for line, _, end in rows:
            if not end:
                lines.append(line)
                continue
            while lines and not lines[-1].strip():
                lines.pop()
            above, rest = [""] if lines else [], line[end:]
            if rest.startswith(_TAG):
                number = int(rest.removeprefix(_TAG))
                while gone and gone[-1] < number:
                    lines += self._left_by(gone.pop())
                above, rest = self._lifted[number]
            lines += [*above, line[:end] + rest]
        lines += [line for number in gone[::-1] for line in self._left_by(number)]
        return "\n".join([*lines, *self._tail]) + "\n"

    def _left_by(self, number: int) -> list[str]:
        """A removed table takes the comments that touch its header, and leaves those set apart."""
        above = self._lifted[number][0]
        gap = max((index for index, line in enumerate(above) if not line.strip()), default=0)
        return above[:gap]
