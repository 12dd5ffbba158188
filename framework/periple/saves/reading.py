"""Reads a session back from a file."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from periple.files.document import Document
from periple.journey import Journey
from periple.problems import PeripleError, Place, Problem
from periple.saves import envelope
from periple.session import Session
from periple.world.records import WorldRecord

if TYPE_CHECKING:
    from periple.game import Game


class _Contents(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1]
    save: envelope.Heading
    journey: dict[str, Any]
    world: WorldRecord | None = None
    end: dict[Literal["complete"], bool]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """All that a save holds is kept, so searching it for garbage only slows long ones down."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def read_save(game: Game, path: str | Path) -> Session:
    """Resume a session. One whose mod is gone opens all the same, with `warnings`."""
    path = Path(path)
    contents = _parse(path, envelope.read_whole(path))
    absent = {id_: version for id_, version in contents.save.mods.items() if id_ not in game.mods}
    try:
        session = Session(Journey.restore(game, contents.journey), contents.world)
    except PeripleError as error:
        raise envelope.damaged(path, error.problems[0].cause) from error
    session.absent_mods = absent
    if session.journey.road is None:
        _require_map(session, path)
    session.warnings += [
        Problem(
            f'This save was made with the mod "{id_}" {version}, which is not on. '
            "Placeholders stand for its content, and what the save holds of it is kept.",
            Place(path),
            "Turn the mod on, and the save is whole again.",
            warning=True,
        )
        for id_, version in absent.items()
    ]
    return session


def _require_map(session: Session, path: Path) -> None:
    """A party with no road has nothing to fall back on if its map cannot be read."""
    try:
        session.world  # noqa: B018 (it loads the map)
    except PeripleError as error:
        problem = Problem("The map of this save cannot be read.", Place(path))
        raise PeripleError.of([problem, *error.problems]) from error


def _parse(path: Path, text: str) -> _Contents:
    try:
        document = Document.parse(text, path)
    except PeripleError as error:
        raise envelope.damaged(path, error.problems[0].cause, error.problems[0].place) from error
    try:
        return _Contents.model_validate(document.data)
    except ValidationError as error:
        fault = error.errors()[0]
        why = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."
        raise envelope.damaged(path, why, document.place(*fault["loc"])) from error
