"""Exact collision, rays and paths on a grid of cells. Numbers and arrays only."""

from .backend import COMPILED
from .bodies import Bodies
from .grid import Grid

__all__ = ["COMPILED", "Bodies", "Grid"]
