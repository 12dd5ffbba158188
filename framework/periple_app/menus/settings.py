"""The settings screen."""

from functools import partial
from typing import Any

from kivy.uix.widget import Widget
from kivy.utils import platform

from periple_app.kit import (
    Button,
    Choice,
    Column,
    Dialog,
    Page,
    Panel,
    Row,
    Screen,
    Scroll,
    Spacer,
    Stepper,
    Text,
    Toggle,
    TopBar,
    Words,
    fixed,
    grow,
    say,
)
from periple_app.menus.control_names import action_names, binding_name
from periple_app.shell.controls import Device
from periple_app.shell.settings import LANGUAGES, Bindable


def _percent(fraction: float) -> str:
    return say("{number}%", number=round(fraction * 100))


class SettingsScreen(Screen):
    def build(self) -> Widget:
        panels = Page(self._display(), self._sound(), self._controls())
        return Column(TopBar(say("Settings")), Scroll(panels), gap=0)

    def _set(self, name: str, value: Any) -> None:
        setattr(self.app.settings, name, value)
        if name == "language":
            self.app.game.language = value
        self.app.apply_settings()

    def _line(self, label: Words, control: Widget) -> Widget:
        if self.narrow and isinstance(control, Choice):
            return Column(Text(label, "strong"), control, padding=(6, 2), gap=4)
        return Row(grow(Text(label, "strong")), control, padding=(6, 2))

    def _display(self) -> Panel:
        settings = self.app.settings
        sizes = {
            0.85: say("Small", context="text size"),
            1.0: say("Normal", context="text size"),
            1.25: say("Large", context="text size"),
            1.5: say("Largest", context="text size"),
        }
        language = partial(self._set, "language")
        size = partial(self._set, "text_size")
        full = partial(self._set, "full_screen")
        return Panel(
            Text(say("Display"), "heading"),
            self._line(
                say("Language"), Choice(LANGUAGES, self.app.game.language, language, key="language")
            ),
            self._line(say("Text size"), Choice(sizes, settings.text_size, size, key="size")),
            None
            if platform == "android"
            else Toggle(say("Full screen"), settings.full_screen, full),
        )

    def _sound(self) -> Panel:
        volume = Stepper(
            say("Volume"),
            self.app.settings.volume,
            partial(self._set, "volume"),
            most=1,
            step=0.2,
            show=lambda value: _percent(value) if value else say("Off", context="sound"),
        )
        return Panel(Text(say("Sound"), "heading"), self._line(say("Volume"), volume))

    def _controls(self) -> Panel:
        width = 112 if self.narrow else 170
        heads = (Text(say("Keyboard"), "small"), Text(say("Gamepad"), "small"))
        for head in heads:
            head.align = "center"
        rows = [Row(Spacer(), *(fixed(head, width) for head in heads), padding=(6, 0))]
        for action, name in action_names().items():
            devices: tuple[Device, ...] = ("keys", "pad")
            buttons = [
                Button(
                    binding_name(self.app.controls, device, action),
                    partial(self._rebind, device, action),
                    key=f"{device}:{action}",
                )
                for device in devices
            ]
            cells = (fixed(button, width) for button in buttons)
            rows.append(Row(grow(Text(name)), *cells, padding=(6, 0)))
        return Panel(
            Text(say("Controls"), "heading"),
            Toggle(
                say("Free stick"),
                self.app.settings.free_stick,
                partial(self._set, "free_stick"),
                note=say("Walk at any angle, instead of in 8 directions."),
            ),
            *rows,
            Text(say("The arrows, Enter, Tab and Esc always work, as do A, B and Start."), "small"),
            Row(Spacer(), Button(say("Reset the controls"), self._reset, icon="undo")),
        )

    def _reset(self) -> None:
        self.app.settings.keys, self.app.settings.pad = {}, {}
        self.app.apply_settings()

    def _rebind(self, device: Device, action: Bindable) -> None:
        controls = self.app.controls

        def bind(code: int) -> None:
            dialog.close()
            controls.rebind(device, action, code)
            self.app.apply_settings()

        ask = say("Press a key.") if device == "keys" else say("Press a button on the gamepad.")
        dialog = Dialog(
            action_names()[action],
            Text(ask, "story"),
            buttons=[Button(say("Cancel"))],
            on_close=partial(setattr, controls, "capture", None),
            width=420,
        ).open()
        controls.capture = device, bind
