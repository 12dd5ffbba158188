"""Reports on maps, checks of them, and the export of terrain as a tileset."""
