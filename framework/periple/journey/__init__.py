"""Journeys, one command a cycle."""

from periple.journey.journal import JournalEntry
from periple.journey.journey import Journey
from periple.journey.models.actions import Pace, TravelAction
from periple.journey.models.declarations import (
    Biome,
    Condition,
    Cycle,
    Resource,
    Role,
    Skill,
    StageField,
    Weather,
)
from periple.journey.models.events import (
    Bonus,
    Choice,
    Effects,
    Event,
    EventTable,
    Story,
    When,
)
from periple.journey.models.plan import JourneyPlan
from periple.journey.records import Check, Member, Offer, Readout, Refused, Turn

KINDS = (
    Cycle,
    Skill,
    Condition,
    Resource,
    Role,
    StageField,
    Weather,
    Biome,
    TravelAction,
    Pace,
    Bonus,
    EventTable,
    Event,
    JourneyPlan,
)

__all__ = [
    "Biome",
    "Check",
    "Choice",
    "Effects",
    "Event",
    "JournalEntry",
    "Journey",
    "JourneyPlan",
    "Member",
    "Offer",
    "Pace",
    "Readout",
    "Refused",
    "Resource",
    "Story",
    "TravelAction",
    "Turn",
    "When",
]
