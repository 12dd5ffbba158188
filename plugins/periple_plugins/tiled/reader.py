"""From a Tiled file to a map."""

from periple import Map, MapReading
from periple_plugins.editor_maps.markers import place_markers
from periple_plugins.tiled.collision import build_grids
from periple_plugins.tiled.drawing import build_artwork
from periple_plugins.tiled.placing import as_portal, markers_of
from periple_plugins.tiled.scene import Scene


def read_map(reading: MapReading) -> Map:
    scene = Scene(reading)
    grids = build_grids(scene)
    markers = map(as_portal, markers_of(scene))
    drawn = place_markers(reading, markers, (scene.width, scene.height))
    artwork = build_artwork(scene, grids.marking_layers, set(drawn))
    name = str(scene.properties.get("name") or scene.properties.get("mapname") or "")
    return reading.finish(
        grids.ground, grids.decor, grids.collision, grids.report, name, artwork=artwork
    )
