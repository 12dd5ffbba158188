"""The hook through which plugins add map formats."""

from periple.hooks import hookspec
from periple.maps.reading import MapFormat


@hookspec
def periple_map_formats() -> list[MapFormat]:
    """Return the map formats that this plugin reads.

    A file is read by the first format that claims it, and a mod's formats are asked before those
    of the mods that it requires.
    """
    raise NotImplementedError
