"""A map as a mod's content."""

from typing import ClassVar

from pydantic import Field

from periple.content.model import Entry, ModPath, Words
from periple.maps.things import Spawn, Thing


class MapEntry(Entry):
    """A map file, how to read it, and what to add to it. The file itself stays as it is."""

    kind: ClassVar[str] = "map"

    file: ModPath
    name: Words = ""
    level: str | None = None
    """The level to open, in a file that has several. Left out, it is the first."""
    blocking: str | None = None
    """The collision rule, such as "layer:Walls". Left out, it is detected."""
    spawns: dict[str, Spawn] = Field(default_factory=dict)
    things: dict[str, Thing] = Field(default_factory=dict)
    """Added to the file's own. One with the same name takes its place."""
