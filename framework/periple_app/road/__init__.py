"""The journey screen, and the panel that tells a scene."""

from periple_app.road.scene_panel import ScenePanel
from periple_app.road.screen import RoadScreen

__all__ = ["RoadScreen", "ScenePanel"]
