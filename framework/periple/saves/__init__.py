"""Sessions as TOML files that survive a kill, a full disk and a missing mod."""

from periple.saves.envelope import is_save
from periple.saves.listing import SaveSummary, list_saves
from periple.saves.reading import read_save
from periple.saves.writing import write_save

__all__ = ["SaveSummary", "is_save", "list_saves", "read_save", "write_save"]
