"""What the Tiled and LDtk readers share. This package is not a plugin."""
