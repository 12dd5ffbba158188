"""Testing a mod: load it, walk its maps, play its journeys with chosen rolls.

With pytest, the fixture `playtest` is this class with a private user folder.
"""

from periple.testing.playtest import Playtest

__all__ = ["Playtest"]
