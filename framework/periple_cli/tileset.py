"""`periple tileset`: exports terrain and decor for Tiled."""

from pathlib import Path

import click

from periple import Game
from periple_cli.options import loads_content, print_json
from periple_tools.maps.tileset import export_tileset


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default="terrain.tsx")
@click.option(
    "--size", type=click.IntRange(8, 128), default=32, show_default=True, help="Pixels a tile."
)
@click.option("--json", "as_json", is_flag=True, help="Print the files written as JSON.")
@loads_content
def tileset(game: Game, file: Path, size: int, as_json: bool) -> None:
    """Export terrain and decor as a Tiled tileset.

    Writes FILE (default: terrain.tsx) and a PNG beside it. Over an earlier export, tiles keep
    their numbers.
    """
    file = file / "terrain.tsx" if file.is_dir() else file.with_suffix(".tsx")
    picture, count = export_tileset(game, file, size)
    if as_json:
        print_json({"tileset": str(file), "image": str(picture), "tiles": count})
    else:
        click.echo(f"Wrote {count} tiles to {file} and {picture}.")
        click.echo("In Tiled, choose Map > Add External Tileset, and paint.")
