"""Writes a session to a file."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import tomli_w

from periple.files.atomic import write_atomically
from periple.files.text import read_text
from periple.problems import PeripleError, Place
from periple.saves import envelope

if TYPE_CHECKING:
    from periple.session import Session


def write_save(session: Session, path: str | Path) -> None:
    """Replace the file in one move, and keep the save that it held as its backup.

    It refuses to replace a save of a newer format, or a file that is not a save.
    """
    path = Path(path)
    worth_keeping = _holds_whole_save(path)
    record = session.world_record()
    body: dict[str, Any] = {"journey": session.journey.snapshot()}
    if record is not None:
        body["world"] = record.model_dump(mode="json", exclude_none=True)
    head = {"format": envelope.FORMAT, "save": _heading(session).model_dump()}
    text = f"{envelope.OPENING}{tomli_w.dumps(head)}\n{tomli_w.dumps(body)}\n{envelope.CLOSING}"
    data = text.encode(errors="replace")
    if len(data) > envelope.MAX_BYTES:
        cause = f"This save would pass the limit of {envelope.MAX_BYTES // 2**20} MB."
        raise PeripleError(cause, Place(path), "The file is left as it was.")
    write_atomically(path, data, backup=worth_keeping)


def _holds_whole_save(path: Path) -> bool:
    """A damaged save must not take the place of the good one in the backup."""
    try:
        if not path.is_file() or not path.stat().st_size:
            return False
    except OSError:
        return False
    if not envelope.is_save(path):
        cause = "This file is not a save, so it is not written over."
        raise PeripleError(cause, Place(path), "Choose another name.")
    try:
        text = read_text(path, limit=envelope.MAX_BYTES)
    except PeripleError:
        return False
    envelope.refuse_newer(path, text)
    return envelope.is_complete(text)


def _heading(session: Session) -> envelope.Heading:
    journey = session.journey
    mods = {id_: str(mod.version) for id_, mod in session.game.mods.items()}
    place = session.place
    return envelope.Heading(
        title=journey.plan.name if journey.road else place,
        place=place,
        day=journey.day,
        time=datetime.now(UTC).replace(microsecond=0),
        mods=session.absent_mods | mods,
    )
