"""Périple: a moddable framework for games of exploration and overland travel.

These names are kept from release to release. The modules that they come from are private.
"""

from periple.content.catalogue import Content
from periple.content.model import Model, Words
from periple.explain import Explained, Modifier
from periple.files.document import Document
from periple.files.text import read_bytes, read_text
from periple.game import Game
from periple.hooks import hookimpl
from periple.journey import (
    Biome,
    Check,
    Choice,
    Effects,
    Event,
    JournalEntry,
    Journey,
    JourneyPlan,
    Member,
    Readout,
    Refused,
    Resource,
    Story,
    TravelAction,
    Turn,
    When,
)
from periple.looks import Look
from periple.maps import (
    Artwork,
    CollisionReport,
    Decor,
    Map,
    MapEntry,
    MapFormat,
    MapReading,
    Neighbour,
    Spawn,
    Sprite,
    Terrain,
    Thing,
    ThingKind,
    Tile,
    TileLayer,
    Unless,
    can_enter,
    load_map,
)
from periple.problems import ModFailure, PeripleError, Place, Problem, suggest
from periple.saves import read_save, write_save
from periple.session import Session
from periple.words import Message
from periple.world import (
    Behaviour,
    Creature,
    Encounter,
    Figures,
    MovementModifier,
    Mover,
    Placed,
    World,
)
from periple_cext import COMPILED, Bodies, Grid

__all__ = [
    "COMPILED",
    "Artwork",
    "Behaviour",
    "Biome",
    "Bodies",
    "Check",
    "Choice",
    "CollisionReport",
    "Content",
    "Creature",
    "Decor",
    "Document",
    "Effects",
    "Encounter",
    "Event",
    "Explained",
    "Figures",
    "Game",
    "Grid",
    "JournalEntry",
    "Journey",
    "JourneyPlan",
    "Look",
    "Map",
    "MapEntry",
    "MapFormat",
    "MapReading",
    "Member",
    "Message",
    "ModFailure",
    "Model",
    "Modifier",
    "MovementModifier",
    "Mover",
    "Neighbour",
    "PeripleError",
    "Place",
    "Placed",
    "Problem",
    "Readout",
    "Refused",
    "Resource",
    "Session",
    "Spawn",
    "Sprite",
    "Story",
    "Terrain",
    "Thing",
    "ThingKind",
    "Tile",
    "TileLayer",
    "TravelAction",
    "Turn",
    "Unless",
    "When",
    "Words",
    "World",
    "can_enter",
    "hookimpl",
    "load_map",
    "read_bytes",
    "read_save",
    "read_text",
    "suggest",
    "write_save",
]
