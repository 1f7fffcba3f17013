"""Finds a post's exact line, and what else in the post still counts beside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from board.base.message import Message, msg
from board.orders.line_reader import LineReading, PostLine, has_heading, read_order
from board.reading.fire import has_open_shot, with_fire
from board.reading.grammar.clauses import Clause, Weight
from board.reading.grammar.markup import Markup, Zone
from board.reading.grammar.morphology import tokens
from board.reading.grammar.names import Names
from board.reading.grammar.words import Word
from board.reading.prose import Prose, read_prose
from board.reading.result import Mark, Span, Writer
from board.rules.model.orders import Fire

_REST_OF_LINE = re.compile(r"[^\n]*[^\s*_`]")
_COLON_BEFORE = re.compile(r":[\s*)]*\Z")


@dataclass(frozen=True)
class ExactLine:
    """The exact line of a post, joined with the private one if it has both."""

    reading: LineReading
    spans: list[Span]
    questions: list[Message]

    def holds(self, word: Word) -> bool:
        return any(start <= word.start < end for start, end in self.spans)

    def is_heading(self, word: Word) -> bool:
        headings = (used for used in self.reading.used if used.group == "heading")
        return any(start <= word.start < end for start, end, _ in headings)

    @property
    def marks(self) -> list[Mark]:
        return [Mark(s, e, group) for s, e, group in self.reading.used if group != "heading"]


def find_line(
    markup: Markup, words: Sequence[Word], names: Names, writer: Writer
) -> ExactLine | None:
    """Reads the last open line and the last private line that begin as an exact line does."""
    pieces = _pieces(markup, words)
    last = sorted({piece.private: piece for piece in pieces}.values(), key=lambda p: p.offset)
    if not last:
        return None
    numbers = {name: writer.numbers.get(name, 0) for name in writer.speeds}
    reading = read_order(last, numbers, partial(_driver, names))
    if not (reading.groups or reading.turn):
        return None
    questions = list(reading.questions)
    if len(pieces) > len(last):
        questions.append(msg("The post has two order lines. Does the last one hold?"))
    if reading.turn not in (None, writer.turn):
        other = msg(
            "The line is for turn {its}, and this is turn {n}. Does it hold?",
            its=reading.turn,
            n=writer.turn,
        )
        questions.append(other)
    return ExactLine(reading, [(p.offset, p.offset + len(p.text)) for p in last], questions)


def _pieces(markup: Markup, words: Sequence[Word]) -> list[PostLine]:
    found: list[PostLine] = []
    end = 0
    for place, word in enumerate(words):
        opens = place == 0 or words[place - 1].is_punctuation
        zone = markup.zone(word.start)
        if word.start < end or not opens or zone & (Zone.QUOTED | Zone.SPEECH):
            continue
        rest = _REST_OF_LINE.match(markup.own, word.start)
        if rest and word.means("heading", "own") and has_heading(rest[0]):
            end = rest.end()
            # A line that turns private half way is all private.
            found.append(PostLine(rest[0], word.start, Zone.PRIVATE in markup.zone(end - 1)))
    return found


def _driver(names: Names, text: str) -> str | None:
    """Returns the one driver whom all of a text names, in any case, by name or by nickname."""
    words = list(tokens(text))
    mention, length = names.whole(words, 0) or (names.exact(words[0]) if words else None, 1)
    sure = mention and mention.exact and length == len(words) and len(mention.drivers) == 1
    return mention.drivers[0] if mention and sure else None


def read_beside(line: ExactLine, clauses: Sequence[Clause], writer: Writer) -> Prose:
    """Reads what an exact line does not silence: private text, and orders stated below it."""
    stated = {clause for clause in _below(line, clauses) if clause.weight >= Weight.STATED}
    return read_prose([c for c in clauses if Zone.PRIVATE in c.zone or c in stated], writer)


def words_to_explain(line: ExactLine, clauses: Sequence[Clause], markup: Markup) -> list[Word]:
    """Returns the words beside an exact line that the GM must look at, unless they are used."""
    private = [clause for clause in clauses if Zone.PRIVATE in clause.zone]
    found = [word for clause in private for word in clause.words if word.is_telling]
    found += _correction(_below(line, clauses))
    words = [word for clause in clauses if Zone.PRIVATE not in clause.zone for word in clause.words]
    if has_open_shot(line.reading.keys) or "say" in line.reading.keys:
        found += [word for word in words if word.means("secretly", "to_master")]
        found += _heading_above(line, markup, words)
    return found


def _below(line: ExactLine, clauses: Sequence[Clause]) -> list[Clause]:
    return [clause for clause in clauses if clause.words[0].start > line.spans[0][0]]


def _correction(below: Sequence[Clause]) -> list[Word]:
    """Returns a word such as «UPD», and all that is telling after it."""
    for place, clause in enumerate(below):
        if clause.weight and clause.words[0].means("correction", "cancel"):
            after = (word for later in below[place:] for word in later.words)
            return [word for word in after if word.is_telling or word is clause.words[0]]
    return []


def _heading_above(line: ExactLine, markup: Markup, words: Sequence[Word]) -> list[Word]:
    """Returns the words of a heading over the line, which may be one for the GM alone."""
    start = line.spans[0][0]
    if not (colon := _COLON_BEFORE.search(markup.own, max(0, start - 20), start)):
        return []
    first = markup.own.rfind("\n", 0, colon.start())
    return [word for word in words if first < word.start < colon.start()]


def joined_keys(keys: dict[str, Any], prose: Prose) -> tuple[dict[str, Any], list[Message]]:
    """Adds the prose to a line's keys. Anything but a secret shot is a reason to ask."""
    new = {key: value for key, value in prose.keys.items() if keys.get(key) != value}
    joined = keys | new | (with_fire(keys, prose.keys) if "fire" in prose.keys else {})
    only_secret_shot = prose.keys.get("secret") is True and new.keys() <= Fire.model_fields.keys()
    if new and not only_secret_shot:
        return joined, [msg("The post orders more than its line says. Which holds?")]
    return joined, []
