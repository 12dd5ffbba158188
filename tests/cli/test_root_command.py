import subprocess
import sys

import pytest


def test_help_loads_neither_kivy_nor_content():
    command = [sys.executable, "-X", "importtime", "-m", "periple_cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"kivy", "periple", "numpy"})
    assert "forecast" in result.stdout


@pytest.mark.parametrize("words", [["jouney"], ["map"], ["map", "x", "--nope"]])
def test_a_wrong_call_has_status_2(cli, words):
    assert cli(*words).exit_code == 2


def test_an_error_is_one_line_unless_a_traceback_is_asked_for(cli, tmp_path):
    result = cli("MAP", tmp_path / "absent.toml")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    with pytest.raises(Exception, match="absent"):
        cli("map", tmp_path / "absent.toml", "--debug")
