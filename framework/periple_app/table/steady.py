"""A column whose changing figures do not make the whole screen lay itself out again."""

from typing import Any

from kivy.clock import Clock
from kivy.uix.widget import Widget

from periple_app.kit import Column
from periple_app.kit.measure import height_of


class Steady(Column):
    """Its parent sets its width, and hears of a change only if its height has to follow."""

    def __init__(self, *children: Widget | None, gap: float = 8) -> None:
        self._height_shown: float | None = None
        self._check_soon = Clock.create_trigger(self._check, -1)
        super().__init__(*children, gap=gap)

    def invalidate(self, *_: Any) -> None:
        if self._height_shown is None:
            super().invalidate()
        else:
            self._heights.clear()
            self._check_soon()

    def _check(self, _: float) -> None:
        if height_of(self, self.width) == self._height_shown:
            self.arrange()
        else:
            super().invalidate()

    def arrange(self) -> None:
        self._height_shown = height_of(self, self.width)
        super().arrange()
