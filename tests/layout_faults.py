"""Finds what is clipped, overlapping, too small to touch or out of the arrow keys' reach."""

import itertools

from periple_app.kit import Focusable, Icon, Measured, Scroll, Text, dp, focus, theme
from periple_app.kit.scroll import LongList

SLACK = 2  # pixels of rounding


def _name(widget):
    words = getattr(widget, "label", None) or getattr(widget, "text", None)
    if isinstance(widget, Icon):
        words = widget.name
    inner = (each.text for each in focus.walk(widget) if isinstance(each, Text))
    return f"{type(widget).__name__} {str(words or next(inner, ''))[:40]!r}"


def _clipping(widget, window):
    box = focus.bounds_of(widget)
    scrolled = isinstance(widget.parent, Scroll)
    frame = focus.bounds_of(widget.parent) if isinstance(widget.parent, Measured) else window
    across = max(frame.left - box.left, box.right - frame.right)
    down = 0 if scrolled else max(frame.bottom - box.bottom, box.top - frame.top)
    if max(across, down) > SLACK:
        yield f"{_name(widget)} sticks out of its container by {max(across, down):.0f} px"
    if isinstance(widget, Text) and widget.text.strip():
        if widget.height_for(widget.width) > widget.height + SLACK:
            yield f"{_name(widget)} is too low for its lines"
        if widget.least_width() > widget.width + SLACK:
            yield f"{_name(widget)} is so narrow that words break"
    if isinstance(widget, Scroll) and widget.reach and widget.height < dp(theme.TARGET):
        yield f"{_name(widget)} is only {widget.height:.0f} px high"


def _overlaps(widgets):
    seen = [(each, focus.visible_bounds(each)) for each in widgets]
    for (one, here), (other, there) in itertools.combinations(seen, 2):
        left, bottom, right, top = here & there
        if min(right - left, top - bottom) > SLACK and one not in focus.ancestors(other):
            yield f"{_name(one)} overlaps {_name(other)}"


def _out_of_reach(stage):
    """Try every arrow from every stop. Scrolls are put back afterwards."""
    root = stage.focus_root
    scrolls = [each for each in focus.walk(root) if isinstance(each, Scroll)]
    stops = focus.stops(root)
    # Rows of a long list come and go as it scrolls, and a crowd of stops takes long to try.
    if len(stops) > 60 or any(isinstance(each, LongList) and each.reach for each in scrolls):
        return
    offsets = [scroll.offset for scroll in scrolls]
    reached = stops[:1]
    for stop in reached:
        for direction in focus.DIRECTIONS:
            focus.reveal(stop)
            before = None
            while before != (now := [scroll.offset for scroll in scrolls]):
                before = now
                if (found := focus.step(root, stop, direction)) is not stop:
                    reached += [found] * (found not in reached)
                    break
    for scroll, offset in zip(scrolls, offsets, strict=True):
        scroll.scroll_by(offset - scroll.offset)
    yield from (f"Arrows never reach {_name(stop)}" for stop in stops if stop not in reached)


def layout_faults(stage):
    """The faults of the top dialog, or else of the screen."""
    window, faults = focus.bounds_of(stage), []
    widgets = list(focus.walk(stage.top_layer))
    for widget in widgets:
        if isinstance(widget, Measured):
            faults += _clipping(widget, window)
        if isinstance(widget, Focusable) and min(widget.size) < dp(theme.TARGET) - 1:
            faults.append(f"{_name(widget)} is only {widget.width:.0f}×{widget.height:.0f} px")
    faults += _overlaps([each for each in widgets if isinstance(each, Text | Icon | Focusable)])
    return faults + list(_out_of_reach(stage))
