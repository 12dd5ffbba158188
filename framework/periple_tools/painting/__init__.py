"""The painter: maps, figures and icons made from colours and patterns, with no image file."""

from periple_tools.painting.icons import paint_icon

__all__ = ["paint_icon"]
