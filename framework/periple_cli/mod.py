"""`periple mod`: the modder's tools, and the player's."""

import click

from periple_cli import mod_library, mod_making


@click.group("mod", commands=[*mod_making.COMMANDS, *mod_library.COMMANDS])
def mod() -> None:
    """Make, check, install and manage mods."""
