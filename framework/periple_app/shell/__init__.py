"""The frame around the screens: the window, input, settings, sound and autosave."""
