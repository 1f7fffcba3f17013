"""Every phrase of the exact line, with its meaning and all the ways to write it."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from board.base.files import ASSETS
from board.base.language import LANGUAGES, Translator, translator
from board.base.message import Message, joined
from board.orders import parts
from board.orders.parts import CAR, PARTS, Count, Part, filled

GAP = r"(?:[\s:=—–]|-(?!\s*\d))*"
"""What may stand between a phrase's words. A hyphen before a number may be a minus."""
_END_OF_WORD = r"(?![^\W\d_])"
_BLANKS = {name: f"{{{name}}}" for name in ("n", "car", "text")}

Pattern = tuple[re.Pattern[str] | str, ...]
"""Runs of words, and between them the names of blanks."""


class Phrase(NamedTuple):
    id: str
    """Such as "speed.max", "ram.car" or "if.rams_me"."""
    words: Message | None
    """None for a phrase that is read but never written."""
    part: Part | None = None
    value: Any = None

    def template(self, tr: Translator) -> str:
        """The words, with the blanks left in braces."""
        return tr(filled(self.words, **_BLANKS)) if self.words else ""


def _driving_phrases(part: Part) -> Iterator[Phrase]:
    for value, words in part.words.items():
        ends = {True: "", False: ".no", CAR: ".car"}
        end = f".{value.name}" if isinstance(value, Count) else ends.get(value, f".{value}")
        yield Phrase(part.key + end, words, part, value)
    if part.same:
        yield Phrase(f"{part.key}.same", part.same, part)


def _other_phrases() -> Iterator[Phrase]:
    for when, words in parts.CONDITIONS.items():
        yield Phrase(f"if.{when}", filled(parts.IF, condition=filled(words, **_BLANKS)))
    for end, drastic in (("", None), (".drastic", True), (".calm", False)):
        yield Phrase(f"reaction{end}", parts.REACTIONS[drastic], value=drastic)
    for kind, words in parts.GUN_KINDS.items():
        yield Phrase(f"gun.{kind}", words, value="all")
        yield Phrase(f"gun.{kind}.n", joined(" ", [words, "{n}"]))
        yield Phrase(f"gun.{kind}.one", None, value=1)
    plain = {
        "heading": parts.TURN_HEADING,
        "heading.plain": parts.HEADING,
        "hold": parts.HOLD_WORDS,
        "instead": parts.INSTEAD,
        "fire": parts.FIRE,
        "secret_fire": parts.SECRET_FIRE,
        "next_target": None,
        "in_secret": None,
        "secret_autopilot": parts.SECRET_AUTOPILOT,
        "save_rockets": parts.SAVE_ROCKETS,
        "gun.any.n": parts.GUN_COUNT,
        "radio": parts.RADIO,
        "anyone": parts.ANYONE_WORDS,
        "someone": parts.SOMEONE,
        "that_car": parts.THAT_CAR,
        "car_number": parts.CAR_NUMBER,
        "and": None,
        "then": None,
    }
    yield from (Phrase(*entry) for entry in plain.items())


PHRASES = {
    phrase.id: phrase
    for source in (*map(_driving_phrases, PARTS.values()), _other_phrases())
    for phrase in source
}


@cache
def other_wordings() -> dict[str, list[str]]:
    """The ways to write a phrase besides the board's own, by its id."""
    return tomllib.loads((ASSETS / "order-line.toml").read_text(encoding="utf-8"))


def wordings(phrase: Phrase) -> list[str]:
    """Every way to write it, in either language."""
    own = (phrase.template(translator(language)) for language in LANGUAGES if phrase.words)
    plain = [re.sub(r"[:-]", " ", words) for words in own]
    return [*plain, *other_wordings().get(phrase.id, ())]


@cache
def patterns(phrase_id: str) -> list[Pattern]:
    """The phrase's wordings, ready to be matched."""
    return [tuple(_steps(wording)) for wording in wordings(PHRASES[phrase_id])]


def _steps(wording: str) -> Iterator[re.Pattern[str] | str]:
    for blank, words in groupby(wording.split(), key=lambda word: word.startswith("{")):
        if blank:
            yield from (word.strip("{}") for word in words)
        else:
            runs = (f"(?:{GAP}{_word(w)}){'?' if w.startswith('[') else ''}" for w in words)
            yield re.compile("".join(runs), re.IGNORECASE)


def _word(word: str) -> str:
    """A regular expression for "a/b" or "stem*"."""
    choices = "|".join(map(re.escape, word.strip("[]").split("/")))
    choices = re.sub("[её]", "[её]", choices).replace(r"\*", r"[^\W\d_]*")
    return f"(?:{choices}){_END_OF_WORD}"


@cache
def _line_words() -> re.Pattern[str]:
    words = {w for phrase in PHRASES.values() for text in wordings(phrase) for w in text.split()}
    return re.compile("|".join(_word(word) for word in sorted(words)), re.IGNORECASE)


def is_line_word(word: str) -> bool:
    """Whether some phrase has this word, so that it cannot be taken for part of a name."""
    return bool(_line_words().fullmatch(word))
