"""The screens around the game: title, saves, settings, mods and help."""
