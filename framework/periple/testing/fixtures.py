"""The pytest plugin."""

from pathlib import Path

import pytest

from periple.testing.playtest import Playtest


@pytest.fixture
def playtest(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> type[Playtest]:
    """Call it with the folders of some mods to get a `Playtest`."""
    monkeypatch.setenv("PERIPLE_HOME", str(tmp_path / "periple-home"))
    return Playtest
