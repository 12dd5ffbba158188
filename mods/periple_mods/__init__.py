"""The campaign and the example mods, each an ordinary mod folder."""
