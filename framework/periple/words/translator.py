"""Saying messages in one language."""

import contextlib
import re
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

from periple.problems import PeripleError
from periple.words.catalogues import Catalogue, catalogue_files, read_catalogue
from periple.words.message import Message

LANGUAGES = ("en", "fr")

# Not str.format: a template from a mod must not reach into its arguments.
_BLANK = re.compile(r"\{(\w+)(?::(\+?(?:\.\d)?[dfg%]?))?\}")


class Translator:
    """The catalogues of some locale folders, merged. A later folder wins."""

    def __init__(self, language: str = "en", folders: Iterable[Path] = ()) -> None:
        self._language = language
        self._catalogue: Catalogue = {}
        for folder in folders:
            for file in catalogue_files(folder, language):
                # A broken catalogue leaves English; checking the mod reports it.
                with contextlib.suppress(PeripleError):
                    self._catalogue |= read_catalogue(file)

    def say(self, message: Message | str) -> str:
        """The text in this language, or in English when it has no translation."""
        if isinstance(message, str):
            return self._catalogue.get((None, message), (message,))[0]
        template = self._template(message)
        if not message.args:
            return template
        return _BLANK.sub(lambda blank: self._fill(blank, message.args), template)

    def _template(self, message: Message) -> str:
        forms = self._catalogue.get((message.context, message.key))
        count = message.args.get("n", 1)
        size = abs(float(count)) if isinstance(count, int | float | Fraction) else 1
        if forms:
            return forms[-1] if (size >= 2 if self._language == "fr" else size != 1) else forms[0]
        return message.plural if message.plural and size != 1 else message.key

    def _fill(self, blank: re.Match[str], args: dict[str, Any]) -> str:
        return self._spell(args[blank[1]], blank[2] or "") if blank[1] in args else blank[0]

    def _spell(self, value: Any, style: str) -> str:
        if isinstance(value, Message):
            return self.say(value)
        if isinstance(value, list | tuple):
            return ", ".join(self._spell(item, style) for item in value)
        if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
            return str(value)
        if isinstance(value, int) and style in ("", "+", "d", "+d"):
            digits = format(value, style)
        elif style.strip("+d"):
            digits = format(float(value), style.replace("d", "f"))
        else:
            digits = format(float(value), style.strip("d") + ".2f").rstrip("0").rstrip(".")
        digits = digits.replace("-", "−")
        return digits.replace(".", ",") if self._language == "fr" else digits
