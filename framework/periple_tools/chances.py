"""How the terminal and the app write a chance."""

from periple import Message


def percent(chance: float) -> Message:
    """Only what cannot happen reads 0%, and only what is certain reads 100%."""
    whole = round(100 * chance)
    shown = {0: "<1", 100: ">99"}.get(whole, whole) if 0 < chance < 1 else whole
    return Message("{percent}%", percent=shown)
