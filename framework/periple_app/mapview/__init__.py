"""The widget that shows a map and the figures on it."""

from periple_app.mapview.view import MapView

__all__ = ["MapView"]
