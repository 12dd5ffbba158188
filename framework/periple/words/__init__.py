"""Text that can be said in any language."""

from periple.words.message import Message

__all__ = ["Message"]
