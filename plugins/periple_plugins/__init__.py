"""The base rules: the mod `base`, one plugin a subject."""
