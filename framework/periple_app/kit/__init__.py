"""The widgets that screens are built from.

A `str` is shown as typed and a `Message` is translated; `say("…")` translates the app's own words.
Lengths are in dp. Whatever can be pressed is at least 48 dp, and keys and gamepads reach it.
"""

from periple_app.kit import theme
from periple_app.kit.boxes import (
    Column,
    Divider,
    Flow,
    Layers,
    Page,
    Panel,
    Row,
    Spacer,
    Tiles,
    anchored,
)
from periple_app.kit.buttons import Button, Choice, IconButton, Pressable, Toggle
from periple_app.kit.dialogs import Dialog, confirm, pick, problem_row, show_problems
from periple_app.kit.drawing import draw_card, texture_of
from periple_app.kit.fields import Field, Select, Stepper, ask_text, labelled
from periple_app.kit.file_picker import FilePicker
from periple_app.kit.focus import Focusable
from periple_app.kit.host import Words, say
from periple_app.kit.measure import Measured, fixed, grow
from periple_app.kit.numbers import Number, explain, figure
from periple_app.kit.pictures import Icon, Meter, Picture, icon_texture
from periple_app.kit.screen import Screen, TopBar
from periple_app.kit.scroll import LongList, Scroll
from periple_app.kit.text import Text, lettering_texture
from periple_app.kit.theme import dp, sp

__all__ = [
    "Button",
    "Choice",
    "Column",
    "Dialog",
    "Divider",
    "Field",
    "FilePicker",
    "Flow",
    "Focusable",
    "Icon",
    "IconButton",
    "Layers",
    "LongList",
    "Measured",
    "Meter",
    "Number",
    "Page",
    "Panel",
    "Picture",
    "Pressable",
    "Row",
    "Screen",
    "Scroll",
    "Select",
    "Spacer",
    "Stepper",
    "Text",
    "Tiles",
    "Toggle",
    "TopBar",
    "Words",
    "anchored",
    "ask_text",
    "confirm",
    "dp",
    "draw_card",
    "explain",
    "figure",
    "fixed",
    "grow",
    "icon_texture",
    "labelled",
    "lettering_texture",
    "pick",
    "problem_row",
    "say",
    "show_problems",
    "sp",
    "texture_of",
    "theme",
]
