"""Knows the board's own posts when they come back in a copied thread, in any markup or language."""

import re
from collections.abc import Iterable
from functools import cache
from string import Formatter
from typing import NamedTuple

from board.base.language import LANGUAGES, translator
from board.base.message import Message, msg
from board.report.wording import STAGES

_SECTIONS = msg("What happened"), msg("Standings"), msg("The grid")
_HOUSE_RULES = (msg("{title} — house rules"),)
_REMINDER = (
    msg("Turn {turn} is waiting for: {names}."),
    msg("{names}: please answer my question."),
    msg("Posts for turn {turn} are due: {deadline}"),
    msg("A car with no post follows its standing orders."),
)
_ABOUT_CARS = (
    msg("{title} — sign-up"),
    msg("The rules in brief"),
    msg("Price list"),
    msg("The garage is open"),
    msg("Ready-made designs"),
    msg("How to sign up"),
    msg("Copy this form into your post, and fill it in:"),
    msg("“{name}” is legal, and costs {price}."),
    msg("“{name}” costs {price}, and cannot race as it is:"),
)
_QUOTED = re.compile(r"\[quote\b(?:(?!\[quote\b).)*?\[/quote\]|^>[^\n]*", re.I | re.S | re.M)
_MARKUP = re.compile(r"\[/?[a-z]+(?:=[^\]\n]*)?\]|</?[a-z]+>|\*\*|\\|^#+ ", re.I | re.M)
_LONGEST_LINE = 2000


class Report(NamedTuple):
    turn: int
    """0 for the post that opens the race."""
    whole: bool
    """It has one of a report's sections too, so it is more than a heading that a player copied."""


def report_in(text: str) -> Report | None:
    """The last report that a post has outside its quotations, whatever stands above it."""
    lines = _lines(text)
    stages = _patterns(tuple(stage.text for stage in STAGES.values()))
    headings = [found for line in lines for stage in stages if (found := stage.search(line))]
    if not headings:
        return None
    whole = any(_is_one_of(_SECTIONS, line) for line in lines)
    return Report(int(headings[-1].groupdict().get("turn", 0)), whole)


def is_reminder(text: str) -> bool:
    lines = _lines(text)
    return bool(lines) and all(_is_one_of(_REMINDER, line) for line in lines)


def has_house_rules(text: str) -> bool:
    return any(_is_one_of(_HOUSE_RULES, line) for line in _lines(text))


def is_about_cars(text: str) -> bool:
    """Says whether a text quotes the recruiting post, the price list, or a reply on a car."""
    return any(_is_one_of(_ABOUT_CARS, line) for line in _lines(text))


@cache
def labels() -> frozenset[str]:
    """What stands before a colon in the board's sentences, where a chat log has an author."""
    catalogue = translator("ru").catalogue
    texts = (text for (_, english), forms in catalogue.items() for text in (english, *forms))
    return frozenset(text.partition(":")[0] for text in texts if ":" in text)


def _lines(text: str) -> list[str]:
    own = _MARKUP.sub("", _QUOTED.sub("", text))
    return [line.strip() for line in own.split("\n") if 0 < len(line.strip()) < _LONGEST_LINE]


def _is_one_of(messages: Iterable[Message], line: str) -> bool:
    return any(found.fullmatch(line) for found in _patterns(tuple(m.text for m in messages)))


@cache
def _patterns(templates: tuple[str, ...]) -> list[re.Pattern[str]]:
    """A pattern for each template in each language. It captures the turn."""
    patterns = []
    for template in templates:
        for language in LANGUAGES:
            written, *_ = translator(language).catalogue.get((None, template), [template])
            pieces = (
                re.escape(words) + {None: "", "turn": r"(?P<turn>\d{1,6})"}.get(name, ".+")
                for words, name, _, _ in Formatter().parse(written)
            )
            patterns.append(re.compile("".join(pieces)))
    return patterns
