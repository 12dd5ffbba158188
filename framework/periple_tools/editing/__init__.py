"""Editing journey files without a window: the draft, its forms, and the shelf that holds them."""

from periple_tools.editing.draft import Draft
from periple_tools.editing.shelf import Shelf

__all__ = ["Draft", "Shelf"]
