"""The screen on which a map is walked."""

from periple_app.explore.screen import ExploreScreen

__all__ = ["ExploreScreen"]
