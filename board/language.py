"""Puts messages into English or Russian."""

import locale
import os
import sys
from contextlib import suppress
from functools import cache, cached_property
from typing import Literal

from board.files import ASSETS
from board.message import Message, msg

Language = Literal["en", "ru"]
LANGUAGES: dict[Language, str] = {"en": "English", "ru": "Русский"}


class Translator:
    """Called as `tr("Lap {lap}", lap=2)`, or as `tr(message)`."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, text: str | Message, /, **values: object) -> str:
        message = text if isinstance(text, Message) else msg(text, **values)
        forms = self.catalogue.get((message.context, message.text))
        if not forms:
            english = message.plural if message.plural and message.count != 1 else message.text
            return message.fill(english, self)
        return message.fill(forms[_russian_form(message.count) if message.plural else 0], self)

    @cached_property
    def catalogue(self) -> dict[tuple[str | None, str], tuple[str, ...]]:
        """The forms of each translated text, by its context and its English."""
        catalogue: dict[tuple[str | None, str], tuple[str, ...]] = {}
        for path in sorted((ASSETS / "translations" / self.language).glob("*.po")):
            from babel.messages.pofile import read_po

            with path.open("rb") as file:
                for entry in read_po(file):
                    english = entry.id if isinstance(entry.id, str) else entry.id[0]
                    forms = [entry.string] if isinstance(entry.string, str) else entry.string
                    if english and forms and all(forms):
                        catalogue[entry.context, english] = tuple(forms)
        return catalogue


def _russian_form(count: int) -> int:
    """0 for «1 круг», 1 for «2 круга», 2 for «5 кругов»."""
    units = 0 if 11 <= abs(count) % 100 <= 14 else abs(count) % 10
    return 0 if units == 1 else 1 if 2 <= units <= 4 else 2


@cache
def translator(language: Language) -> Translator:
    return Translator(language)


def system_language() -> Language:
    names = [os.environ.get(key) for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if not any(names) and sys.platform in ("win32", "darwin"):
        with suppress(ValueError):
            names.append(locale.getlocale()[0])
    name = next(filter(None, names), "en")
    return "ru" if name.lower().startswith("ru") else "en"
