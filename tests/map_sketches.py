"""Small maps typed in tests, and ways to walk them."""

import textwrap

from periple import Game, Session

LEGEND = {"#": "wall", "~": "deep_water", ",": "shallow_water", ":": "sand"}


def map_text(rows, rest=""):
    """A TOML map. Any letter that is not in LEGEND is grass, and "@" is the start."""
    rows = textwrap.dedent(rows).strip("\n")
    letters = sorted(set(rows) - {"\n"})
    legend = "\n".join(f'"{letter}" = "{LEGEND.get(letter, "grass")}"' for letter in letters)
    start = 'start = "@"' if "@" in rows else ""
    head = f"ground = '''\n{rows}\n'''\n[legend]\n{legend}\n[spawns]\n{start}\n"
    return head + textwrap.dedent(rest)


def with_mod(write, content, code=None, name="trial"):
    """A game with one more mod."""
    manifest = f'[mod]\nid = "{name}"\nversion = "1.0.0"\nrequires = ["base"]\n'
    folder = write(f"{name}/mod.toml", manifest + textwrap.dedent(content)).parent
    if code:
        write(f"{name}/plugin.py", textwrap.dedent(code))
    return Game.load(mods=[folder], trust=True)


def open_map(game, write, rows, rest="", name="map.toml"):
    return Session.open(game, write(name, map_text(rows, rest)))


def push(world, intent, seconds=1.0):
    for _ in range(round(seconds * 60)):
        world.step(intent)


def wait(world, seconds):
    push(world, (0, 0), seconds)


def walk(world, cell):
    """Tap a cell and wait for the walk to end."""
    assert world.walk_to(cell)
    for _ in range(3000):
        world.step()
        if not world.walking:
            return
    raise AssertionError(f"still walking, at {world.player.position}")


def told(session):
    """The whole journal, in English."""
    return " | ".join(session.game.say(entry.message) for entry in session.journey.journal)
