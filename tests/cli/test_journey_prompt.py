"""`periple journey` at a real terminal."""

import json
import os
import subprocess
import sys

import pytest

from journeys import journey_text

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminal")


@pytest.fixture
def type_in(write):
    """Run the command with a terminal as its input. Control-D follows the lines."""

    def run(lines, *options):
        file = write("j.toml", journey_text())
        command = [sys.executable, "-m", "periple_cli", "journey", file, "--no-events", *options]
        keyboard, terminal = pty.openpty()
        try:
            os.write(keyboard, lines.encode() + b"\x04")
            return subprocess.run(
                command, stdin=terminal, capture_output=True, encoding="utf-8", timeout=120
            )
        finally:
            os.close(keyboard)
            os.close(terminal)

    return run


def test_the_prompt_returns_after_a_refusal_and_quit_ends_it(type_in):
    result = type_in("travel\ntravle\nhelp\ntravel\nquit\ntravel\n")
    assert result.returncode == 0 and 'Did you mean "travel"?' in result.stderr
    assert result.stdout.count("Day 1 · Afternoon · 15 km> ") == 3
    assert result.stdout.endswith("Day 1 · Evening · 30 km> ")
    assert "Take back the last command." in result.stdout


def test_json_stays_alone_on_its_stream_and_the_save_follows(type_in, cli, tmp_path):
    save = tmp_path / "save.toml"
    result = type_in("travel\nhunt : 14 9\nhunt : 14 3\n", "--json", "--save", save)
    state = json.loads(result.stdout)
    assert (result.returncode, state["km"], state["rations"]) == (0, 15, 27)
    assert "no face 9" in result.stderr and "15 km> " in result.stderr
    assert json.loads(cli("journey", save, "--json").stdout) == state
