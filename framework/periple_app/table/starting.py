"""Starting a journey with the game master's tools."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from periple.session import Session
from periple_app.kit import Button, Dialog, Toggle, Words, say

if TYPE_CHECKING:
    from periple_app.shell.app import App


def ask_to_run(app: "App", name: Words, begin: Callable[..., Session]) -> None:
    """`begin(events=...)` makes the session."""

    def run() -> None:
        from periple_app.road import RoadScreen

        app.play(begin(events=events.value), road=lambda app: RoadScreen(app, gm=True))

    note = say("Turn this off if you bring your own. You can still roll on any table.")
    events = Toggle(say("Random events"), True, lambda _: None, note=note)
    go = Button(say("Set out"), run, icon="boot", kind="primary", default=True)
    Dialog(name, events, buttons=[go]).open()
