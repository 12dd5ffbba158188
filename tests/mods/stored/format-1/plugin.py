from periple import Terrain, hookimpl


@hookimpl
def periple_terrain_types():
    return [Terrain(id="slag", name="Slag", color="#332244", pattern="cracks")]
