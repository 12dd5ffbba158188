from pathlib import Path

import pytest

from map_samples import BLUE, CLEAR, GREEN, RED, save_sheet
from periple import PeripleError, load_map


@pytest.fixture
def load(shared_game, write, tmp_path):
    """Write a map beside a sheet of red, green, blue and clear tiles, and load it."""
    save_sheet(tmp_path / "sheet.png", [RED, GREEN, BLUE, CLEAR])

    def load_text(text, name=None, **options):
        suffix = "ldtk" if "jsonVersion" in text else {"<": "tmx", "{": "tmj"}.get(text[:1], "toml")
        return load_map(shared_game, write(name or f"map.{suffix}", text), **options)

    return load_text


@pytest.fixture
def refusal(load):
    """The problems that refuse a map, each as "file:line cause fix"."""

    def problems_of(text, name=None, **options):
        with pytest.raises(PeripleError) as caught:
            load(text, name, **options)
        return "\n".join(
            f"{Path(problem.place.path).name}:{problem.place.line} {problem.cause} {problem.fix}"
            for problem in caught.value.problems
        )

    return problems_of
