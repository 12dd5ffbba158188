"""`periple mod`: the modder's tools, and the player's."""

import click

from periple_cli import mod_collection, mod_making


@click.group("mod", commands=[*mod_making.COMMANDS, *mod_collection.COMMANDS])
def mod() -> None:
    """Make, check, install and manage mods."""
