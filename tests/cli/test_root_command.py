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


@pytest.mark.parametrize("line", ["status", "quit"])
def test_a_pipe_takes_nothing_but_undo_after_the_end(cli, line):
    result = cli("journey", "base:coast", input=f"skip all\n{line}\n")
    assert result.exit_code == 1
    assert "line 2" in result.stderr


def test_tile_numbers_without_a_comma_are_not_run_together(cli, write):
    text = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="99" columns="9"/>
        <layer name="a" width="2" height="1"><data encoding="csv">{}</data></layer></map>"""
    assert cli("map", write("a.tmx", text.format(" 1 ,\n1\n"))).exit_code == 0
    assert "no comma" in cli("map", write("b.tmx", text.format("1 1,1"))).stderr
