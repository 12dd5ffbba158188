"""What is drawn over everything: the ring around the focus, and the name of an icon button."""

from kivy.graphics import Canvas, Color, Line, Rectangle
from kivy.uix.widget import Widget

from periple_app.kit import focus, theme
from periple_app.kit.buttons import IconButton
from periple_app.kit.drawing import draw_rounded
from periple_app.kit.focus import Bounds
from periple_app.kit.text import lettering_texture
from periple_app.kit.theme import dp


def _showing(widget: Widget | None) -> Bounds | None:
    if widget is None or not widget.get_root_window():
        return None
    bounds = focus.visible_bounds(widget)
    return None if bounds.empty else bounds


class Highlights:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.name = ""  # the one that shows
        self._drawn: tuple[object, ...] = ()

    def show(self, ringed: Widget | None, pointed_at: Widget | None, window: Widget) -> None:
        named = ringed or pointed_at
        ring = _showing(ringed)
        button = _showing(named) if isinstance(named, IconButton) else None
        self.name = named.label if named is not None and button else ""
        if (ring, button, self.name) == self._drawn:
            return
        self._drawn = ring, button, self.name
        self.canvas.clear()
        with self.canvas:
            if ring:
                _draw_ring(ring)
            if button:
                _draw_name(self.name, button, window.width)


def _draw_ring(bounds: Bounds) -> None:
    left, bottom, right, top = bounds
    corner = min(dp(theme.RADIUS + 1), (top - bottom) / 2)
    outline = left - 1, bottom - 1, right - left + 2, top - bottom + 2, corner
    Color(*theme.LEATHER)
    Line(rounded_rectangle=outline, width=dp(26) / 10)
    Color(*theme.rgba("#ffc94d"))
    Line(rounded_rectangle=outline, width=dp(16) / 10)


def _draw_name(name: str, button: Bounds, room: float) -> None:
    letters = lettering_texture(name, "small")
    width, height = letters.width + dp(16), letters.height + dp(8)
    x = int(max(dp(4), min((button.left + button.right - width) / 2, room - width - dp(4))))
    below = button.bottom - height - dp(8)
    y = int(below if below > 0 else button.top + dp(8))
    draw_rounded(theme.LEATHER, x, y, width, height, dp(6))
    Color(*theme.CREAM)
    Rectangle(texture=letters, pos=(x + dp(8), y + dp(4)), size=letters.size)
