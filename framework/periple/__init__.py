"""Périple: a moddable framework for games of exploration and overland travel."""

# ruff: noqa: F403, F401, I001
from periple_cext import COMPILED, Bodies, Grid
from periple.problems import ModFailure, PeripleError, Place, Problem, suggest
from periple.explain import Explained, Modifier
from periple.words import Message
from periple.files.document import Document
from periple.files.text import read_bytes, read_text
from periple.content.model import Color, Entry, Flaw, Folded, Model, Ref, Rule, Words
from periple.content.catalogue import Content
from periple.hooks import hookimpl
from periple.looks import Look
from periple.maps import *
from periple.journey import *
from periple.world import *
from periple.game import Game
from periple.session import Session
from periple.saves import read_save, write_save
from periple import journey as _journey, maps as _maps, world as _world

__all__ = [
    "COMPILED",
    "Bodies",
    "Grid",
    "ModFailure",
    "PeripleError",
    "Place",
    "Problem",
    "suggest",
    "Explained",
    "Modifier",
    "Message",
    "Document",
    "read_bytes",
    "read_text",
    "Color",
    "Entry",
    "Flaw",
    "Folded",
    "Model",
    "Ref",
    "Rule",
    "Words",
    "Content",
    "hookimpl",
    "Game",
    "Look",
    "Session",
    "read_save",
    "write_save",
]
__all__ += _maps.__all__
__all__ += _journey.__all__
__all__ += _world.__all__
