"""Puts messages into English or Russian."""

import json
import locale
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import Literal

from board.base.files import ASSETS
from board.base.message import Message, msg

Language = Literal["en", "ru"]
LANGUAGES: dict[Language, str] = {"en": "English", "ru": "Русский"}
_PO_FIELD = re.compile(r'^(msg\S+) +(".*"(?:\s*\n".*")*)', re.MULTILINE)
_PO_LINE_BREAK = re.compile(r'"\s*\n"')


class Translator:
    """Puts texts into one language. Call it as `tr("Lap {lap}", lap=2)`, or as `tr(message)`."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, text: str | Message, /, **values: object) -> str:
        message = text if isinstance(text, Message) else msg(text, **values)
        if message.russian and self.language == "ru":
            return message.russian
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
            for entry in _entries(path.read_text(encoding="utf-8")):
                forms = tuple(text for key, text in entry.items() if key.startswith("msgstr"))
                if entry.get("msgid") and forms and all(forms):
                    catalogue[entry.get("msgctxt"), entry["msgid"]] = forms
        return catalogue


def _entries(po: str) -> Iterator[dict[str, str]]:
    """Parses a .po file.

    Babel, which the tests compare this with, would add a tenth to every start.
    """
    entry: dict[str, str] = {}
    for key, quoted in _PO_FIELD.findall(po):
        if key in ("msgctxt", "msgid") and "msgid" in entry:
            yield entry
            entry = {}
        entry[key] = json.loads(_PO_LINE_BREAK.sub("", quoted))
    yield entry


def _russian_form(count: int) -> int:
    """Picks the plural form: 0 for «1 круг», 1 for «2 круга», 2 for «5 кругов»."""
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
