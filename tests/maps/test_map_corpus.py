"""Maps by other people. PERIPLE_MAP_CORPUS names their folder, which holds expected.json."""

import json
import os
from pathlib import Path

import pytest

CORPUS = Path(os.environ.get("PERIPLE_MAP_CORPUS", ""))
ENTRIES = json.loads((CORPUS / "expected.json").read_text())["maps"] if CORPUS.name else []


@pytest.mark.skipif(not ENTRIES, reason="PERIPLE_MAP_CORPUS is not set")
@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: Path(entry["path"]).name)
def test_a_real_map_reads_as_expected(cli, entry):
    path = str(CORPUS / entry["path"])
    if entry["expect"] == "refuse":
        result = cli("map", path)
        assert result.exit_code == 1
        assert f"is {entry['orientation']}" in result.stderr
        return
    whole = entry | entry.get("content_bounds", {}) | (entry["collision"] or {})
    for expected in entry.get("levels", [whole]):
        chosen = ["--level", expected["level"]] if "level" in expected else []
        report = json.loads(cli("map", path, "--json", *chosen).stdout)
        keys = expected.keys() & {"width", "height", "blocked", "mask_sha256"}
        assert {key: report[key] for key in keys} == {key: expected[key] for key in keys}
