"""The parts of an entry, and the words that head them in a form or a table."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from board.reading.grammar.morphology import fold

Part = Literal["name", "car", "car_name", "colour", "account", "other"]


@dataclass
class FormEntry:
    """One driver's entry, in the writer's own words."""

    name: str = ""
    car: str = ""
    car_name: str = ""
    colour: str = ""
    account: str = ""
    rest: list[str] = field(default_factory=list)
    """The other lines or cells, a design's rows among them."""


_WORDS = {
    "driver": "гонщика?|гонщиц[аы]|пилота?|персонажа?|перс|участника?|водител[ья]|позывной|зовут"
    "|driver|character|racer|pilot",
    "name": "имя|фио|name",
    "title": "название|называется|кличка|прозвище",
    "car": "машин.{1,3}|авто|автомобил.|тачк.|болид.?|конструкция|чертеж|схема|шасси|модель|сборка"
    "|car|vehicle|design|ride|layout|build",
    "colour": "цвет|окраска|colou?r",
    "account": "игрок.?|ник|никнейм|логин|аккаунт|пользовател.|дискорде?|телеграме?"
    "|player|nick|nickname|user|username|account|discord|telegram",
    "other": "№|#|no|n|п|номер|отметка|времени|время|дата|почт.|timestamp|time|date|e?mail",
}
_FILLER = re.compile(
    "мо[йяе]|моего|моей|меня|ваш.{0,3}|тво.{1,3}|на|в|форуме|my|your|s|of|the|forum"
)
_TAGS = re.compile(
    r"\[/?(?:[biu]|li|[uo]l|list|code|center|color|size|font|noparse|spoiler|private|\*)"
    r"(?:=[^\]\n]{0,80})?\]|```\w*|[\u200b\ufeff]",
    re.I,
)
_BOLD = re.compile(r"\*\*(?=\S)([^\n]{1,200}?)(?<=\S)\*\*")
_STRESSED_LABEL = re.compile(r"^([*_]{1,2})([^\n*_]{1,30}:)\1", re.M)
NUMBERING = re.compile(
    r"^(?:[#№] ?\d{1,2}\b[.):]?|\d{1,2} ?(?:[.):](?!\d)|[-–—] )|[-–—*] |[•·])\s*(?=\S)"
)
COLOUR = re.compile(r"(?<!\w)#[0-9a-f]{6}\b", re.I)


def without_markup(text: str) -> str:
    """Takes off formatting. Other brackets and stars may belong to a name, and stay."""
    return _STRESSED_LABEL.sub(r"\2", _BOLD.sub(r"\1", _TAGS.sub("", text)))


@lru_cache(256)
def part_named(label: str, strict: bool = True) -> Part | None:
    """The part that a label heads. Unless `strict`, it may have other words, as a question has."""
    found = set()
    for word in re.findall(r"[^\W\d_]+|[№#]", fold(label[:100])):
        kinds = {kind for kind, words in _WORDS.items() if re.fullmatch(words, word)}
        if strict and not kinds and not _FILLER.fullmatch(word):
            return None
        found |= kinds
    if "colour" in found:
        return "colour"
    if "car" in found:
        return "car_name" if found & {"name", "title"} or "зовут" in fold(label) else "car"
    if "driver" in found or ("name" in found and "account" not in found):
        return "name"
    if "title" in found:
        return "car_name"
    return "account" if "account" in found else "other" if found else None
