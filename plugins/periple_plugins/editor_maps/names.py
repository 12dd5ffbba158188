"""What the names that people give to layers, classes and values mean."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_COLLISION = ("collision", "collider", "collide", "collidable", "colision", "kollision")
_NEGATIONS = {"no", "non", "not", "without", "sans"}
_WALLS = {"wall", "solid", "obstacle", "block", "blocked", "blocking", "impassable", "mur"}
_ABOVE = {"above", "over", "overhead", "foreground", "roof", "canopy", "dessus"}


def words(name: str) -> list[str]:
    """The words of "AbovePlayer 2" are "above" and "player"."""
    return [word.lower() for word in _WORD.findall(name)]


def squeezed(name: str) -> str:
    """A name without its case, digits and separators."""
    return "".join(words(name))


def same(first: str, second: str) -> bool:
    return first.strip().casefold() == second.strip().casefold()


def means_collision(name: str) -> bool:
    parts = words(name)
    return any(part.startswith(_COLLISION) for part in parts) and _NEGATIONS.isdisjoint(parts)


def means_wall(name: str) -> bool:
    """Only the bare word counts: "Walls 2" does, "Wall tops" does not."""
    return squeezed(name).removesuffix("s") in _WALLS


def means_above(name: str) -> bool:
    return any(word.removesuffix("s") in _ABOVE for word in words(name))
