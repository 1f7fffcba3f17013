"""Finds the speech that is plainly for the common radio."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.reading.grammar.markup import Markup, Zone
from board.reading.grammar.words import Word
from board.reading.result import Span

_LONGEST = 500
_IN_QUOTES = re.compile(r"[\s*:)]*(«[^«»]+»|[“„][^“”„]+[”“]|\"[^\"\n]+\")")
_TO_LINE_END = re.compile(r"[\s*:)]*([^\n]+)")
# A heading of the radio has no other words than these. Any other may narrow down who hears it.
_OF_HEADING = ("radio", "at", "anyone")
_NOT_FOR_ALL = ("off_air", "secretly", "to_master", "not")
_SILENCE = ("", "нет", "молчу", "тишина", "none")


class RadioSpeech(NamedTuple):
    line: str
    spans: list[Span]
    """Of the speech."""
    used: list[Word]
    doubted: list[Word]
    """Words of the speech that may not belong on the air."""
    from_story: bool
    """A story puts it on the air, and not a heading."""

    @property
    def keys(self) -> dict[str, str]:
        return {"say": self.line} if self.line else {}


def read_radio(markup: Markup, words: Sequence[Word], writer: str) -> RadioSpeech:
    """Joins all that the post says on the air into one line."""
    spans: list[Span] = []
    used: list[Word] = []
    doubted: list[Word] = []
    for heading, span in _under_headings(markup, words):
        spans.append(span)
        said = _within(words, span)
        doubted += _doubted(said, closed=bool(_IN_QUOTES.fullmatch(markup.own, *span)))
        used += [*heading, *said]
    used = list(set(used) - set(doubted))
    told = [] if spans else list(_in_story(markup, words, writer))
    parts = (markup.own[start:end].strip(" \t*—–-,") for start, end in spans or told)
    line = " ".join(" ".join(part.strip('«»“”„"').rstrip(",") for part in parts).split())
    if line.casefold().strip(". ") in _SILENCE:
        return RadioSpeech("", [], used, doubted, False)
    line = line if len(line) <= _LONGEST else line[: _LONGEST - 1] + "…"
    return RadioSpeech(line, spans or told, used, doubted, bool(told))


def _doubted(said: Sequence[Word], closed: bool) -> list[Word]:
    """Returns the words of a radio line that may not be meant for the air.

    With no quotation marks to end it, a radio line may run on into an order.
    """
    return [w for w in said if w.means("secretly", "to_master") or (w.is_of_orders and not closed)]


def _under_headings(markup: Markup, words: Sequence[Word]) -> Iterator[tuple[list[Word], Span]]:
    """Yields each heading such as «Рация:», and its speech, which it marks as such."""
    for start, end in markup.headings:
        heading = [word for word in _within(words, (start, end)) if not word.is_punctuation]
        plain = all(word.means(*_OF_HEADING) for word in heading)
        found = _IN_QUOTES.match(markup.own, end) or _TO_LINE_END.match(markup.own, end)
        if not (found and any(word.means("radio") for word in heading)):
            continue
        if span := _public_part(markup, found.span(1)):
            markup.mark(span, Zone.SPEECH)
            yield from [(heading, span)] if plain else []


def _public_part(markup: Markup, span: Span) -> Span | None:
    hidden = (n for n in range(*span) if markup.zone(n) & (Zone.PRIVATE | Zone.QUOTED))
    end = next(hidden, span[1])
    return (span[0], end) if end > span[0] else None


def _in_story(markup: Markup, words: Sequence[Word], writer: str) -> Iterator[Span]:
    """Yields the speech of a line that tells of the radio, or of the line after it."""
    on_air = False
    for start, end in markup.lines():
        speech = markup.speech[
            bisect_left(markup.speech, (start,)) : bisect_left(markup.speech, (end,))
        ]
        story = [w for w in _within(words, (start, end)) if not markup.zone(w.start) & Zone.SPEECH]
        told = any(word.means("radio") for word in story)
        narrowed = any(w.means(*_NOT_FOR_ALL) or w.rivals(writer) for w in story)
        if (told or on_air) and not narrowed:
            yield from (span for span in speech if _public_part(markup, span) == span)
        on_air = told and not (narrowed or speech)


def _within(words: Sequence[Word], span: Span) -> list[Word]:
    first, last = (bisect_left(words, place, key=lambda word: word.start) for place in span)
    return list(words[first:last])
