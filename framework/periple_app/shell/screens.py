"""The screens that the app opens. Each is imported when first wanted, to start quickly."""

from pathlib import Path
from typing import TYPE_CHECKING

from periple_app.kit import Screen

if TYPE_CHECKING:
    from periple_app.shell.app import App

CATALOGUES = Path(__file__).parent.parent / "locale"


def title(app: "App") -> Screen:
    from periple_app.menus.title import TitleScreen

    return TitleScreen(app)


def pause(app: "App") -> None:
    from periple_app.menus.pause import PauseDialog

    PauseDialog(app).open()


def explore(app: "App") -> Screen:
    from periple_app.explore import ExploreScreen

    return ExploreScreen(app)


def road(app: "App") -> Screen:
    from periple_app.road import RoadScreen

    return RoadScreen(app)


def table(app: "App") -> Screen:
    from periple_app.table import TableScreen

    return TableScreen(app)


def crowd(app: "App") -> Screen:
    from periple_app.crowd import CrowdScreen

    return CrowdScreen(app)
