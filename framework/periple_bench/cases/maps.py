"""Loading a Tiled map of three layers, beside pytmx, and how the cost grows with its cells."""

import base64
import tempfile
import tracemalloc
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from periple import Game, load_map
from periple_bench.trial import Contender, Facts, Options, Ratio, Trial, Work

SIDE = 1024
TENTH_SIDE = 324  # a tenth of the cells
LAYERS = {"Ground": (1.0, 256), "Decor": (0.2, 256), "Collision": (0.2, 1)}
"""For each layer, the share of cells that it fills and how many different tiles it uses."""


def trials(options: Options) -> Iterator[Trial]:
    game = Game.load(user_mods=False)
    with tempfile.TemporaryDirectory() as folder:
        Image.new("RGBA", (256, 256), "grey").save(Path(folder, "tiles.png"))
        for encoding in ("zlib", "csv"):
            large, small = (_write(Path(folder), side, encoding) for side in (SIDE, TENTH_SIDE))
            yield Trial(
                f"A {SIDE}×{SIDE} Tiled map of three layers, in {encoding}",
                unit="load",
                contenders=[
                    Contender("periple", partial(_periple, game, large)),
                    Contender("periple, a tenth of the cells", partial(_periple, game, small)),
                    Contender("pytmx", partial(_pytmx, large), peer=True),
                ],
                targets=[
                    Ratio(["pytmx"], "periple", at_least=15),
                    Ratio(["periple"], "periple, a tenth of the cells", at_most=12),
                ],
            )


def _periple(game: Game, path: Path) -> Work:
    def peak() -> Facts:
        tracemalloc.start()
        try:
            load_map(game, path)
            return {"Peak MB": tracemalloc.get_traced_memory()[1] / 1e6}
        finally:
            tracemalloc.stop()

    return Work.calling(lambda: load_map(game, path), facts=peak)


def _pytmx(path: Path) -> Work:
    import pytmx

    return Work.calling(lambda: pytmx.TiledMap(str(path)))


def _write(folder: Path, side: int, encoding: str) -> Path:
    rng = np.random.default_rng(5)
    size = f'width="{side}" height="{side}"'
    lines = [
        f'<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">',
        '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="256"'
        ' columns="16"><image source="tiles.png" width="256" height="256"/></tileset>',
    ]
    for name, (share, tiles) in LAYERS.items():
        cells = rng.integers(1, tiles + 1, (side, side)) * (rng.random((side, side)) < share)
        if encoding == "csv":
            form = 'encoding="csv"'
            data = ",\n".join(",".join(map(str, row)) for row in cells.tolist())
        else:
            form = 'encoding="base64" compression="zlib"'
            data = base64.b64encode(zlib.compress(cells.astype("<u4").tobytes())).decode()
        lines.append(f'<layer name="{name}" {size}><data {form}>\n{data}\n</data></layer>')
    path = folder / f"{side}-{encoding}.tmx"
    path.write_text("\n".join([*lines, "</map>"]), encoding="utf-8")
    return path
