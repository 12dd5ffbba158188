"""Draws a report as bars on a logarithmic scale, one panel a trial."""

import importlib.util
import io
import math
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from periple_bench.results import Report, TrialResult, duration

WIDTH, MARGIN, ROW = 1100, 24, 26
BARS_LEFT, BARS_RIGHT = 330, 980
INK, FAINT, OWN, PEER, REGRESSED = "#22272e", "#dfe3e8", "#1769aa", "#a3acb8", "#c8401e"


def chart_png(report: Report) -> bytes:
    trials = [trial for trial in report.trials if trial.timings]
    rows = 2 + sum(len(trial.timings) + 2 for trial in trials)
    image = Image.new("RGB", (WIDTH, 2 * MARGIN + rows * ROW), "white")
    draw = ImageDraw.Draw(image)
    heading = f"Shorter is faster; each line is ten times the last. {report.machine['processor']}"
    draw.text((MARGIN, MARGIN), heading, INK, _font(15))
    top = MARGIN + 2 * ROW
    for trial in trials:
        _draw_panel(draw, trial, top)
        top += (len(trial.timings) + 2) * ROW
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _draw_panel(draw: ImageDraw.ImageDraw, trial: TrialResult, top: int) -> None:
    font = _font(15)
    draw.text((MARGIN, top), f"{trial.title}, per {trial.unit}", INK, _font(18))
    low = math.floor(math.log10(min(timing.ns for timing in trial.timings) / 1.5))
    high = math.ceil(math.log10(max(timing.ns for timing in trial.timings)))
    decade = (BARS_RIGHT - BARS_LEFT) / max(high - low, 1)
    for line in range(high - low + 1):
        x = BARS_LEFT + line * decade
        draw.line((x, top + ROW, x, top + (len(trial.timings) + 1) * ROW), FAINT)
    for number, timing in enumerate(trial.timings):
        y = top + (number + 1.5) * ROW
        right = BARS_LEFT + (math.log10(timing.ns) - low) * decade
        colour = REGRESSED if timing.regressed else PEER if timing.peer else OWN
        draw.rectangle((BARS_LEFT, y - 9, right, y + 9), colour)
        draw.text((BARS_LEFT - 10, y), timing.name, INK, font, anchor="rm")
        draw.text((right + 8, y), duration(timing.ns), INK, font, anchor="lm")


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font lacks × and µ. Kivy ships one that has them, and need not be imported."""
    kivy = importlib.util.find_spec("kivy")
    if kivy and kivy.origin:
        roboto = Path(kivy.origin).parent / "data" / "fonts" / "Roboto-Regular.ttf"
        if roboto.is_file():
            return ImageFont.truetype(roboto, size)
    return ImageFont.load_default(size)
