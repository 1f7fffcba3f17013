"""Reads one post. `read_post` is the whole pipeline, and docs/reading.md describes its steps."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from board.base.message import Message, msg
from board.reading.exact import ExactLine, find_line, joined_keys, read_beside, words_to_explain
from board.reading.fire import has_open_shot
from board.reading.grammar.clauses import read_clauses
from board.reading.grammar.markup import Markup
from board.reading.grammar.names import Names
from board.reading.grammar.vocabulary import Vocabulary
from board.reading.grammar.words import Word, read_words
from board.reading.prose import Prose, read_prose
from board.reading.radio import RadioSpeech, read_radio
from board.reading.result import MAX_POST, Mark, Reading, Writer
from board.reading.trust import labels, left_over, pieces, reason_to_check, remarks

_MOST_ORDER_WORDS = 400


def read_post(
    text: str, writer: Writer, vocabulary: Vocabulary, quoted: Collection[str] = ()
) -> Reading:
    """Reads the order in a post, and grades how far that reading can be trusted.

    `quoted` has lines that others wrote, for a thread whose quotations have lost their tags.
    """
    if len(text) > MAX_POST:
        too_long = msg("The post is over {limit} characters, and was not read.", limit=MAX_POST)
        return Reading({}, questions=(too_long,))
    names = names_of(writer, vocabulary)
    markup = Markup(text, vocabulary, quoted)
    words = read_words(markup.own, vocabulary, names)
    if sum(word.is_of_orders_or_name for word in words) > _MOST_ORDER_WORDS:
        return Reading({}, reason=msg("The post has too many numbers and actions to be read."))
    line = find_line(markup, words, names, writer)
    if line and line.reading.exact:
        reading = _by_line(line, markup, words, writer)
    else:
        words = [word for word in words if not (line and line.is_heading(word))]
        reading = _by_prose(markup, words, writer)
        if line and _is_better(line, reading):
            reading = _by_line(line, markup, words, writer)
    questions = [*reading.questions, *(line.questions if line else ())]
    if markup.unclosed:
        questions.append(msg("A quotation is never closed. Is the order inside it?"))
    return replace(
        reading,
        marks=_joined(reading.marks, text),
        questions=tuple({str(question): question for question in questions}.values()),
        private=markup.private,
        asks_gm=_asks_gm(words),
        trust="check" if questions or reading.reason else reading.trust,
    )


def names_of(writer: Writer, vocabulary: Vocabulary) -> Names:
    nicknames = tuple((name, tuple(writer.nicknames.get(name, ()))) for name in writer.speeds)
    return _names(nicknames, vocabulary)


@lru_cache(maxsize=4)
def _names(nicknames: tuple[tuple[str, tuple[str, ...]], ...], vocabulary: Vocabulary) -> Names:
    return Names(dict(nicknames), vocabulary.alike)


def _by_prose(markup: Markup, words: Sequence[Word], writer: Writer) -> Reading:
    """Reads a post that has no exact line. It is sure if nothing is left over."""
    radio = read_radio(markup, words, writer.name)
    prose = read_prose(read_clauses(words, markup, writer.name), writer)
    builds_on = [word for word in words if word.means("repeat")]
    used = {*prose.used, *radio.used, *builds_on, *_private_headings(markup, words)}
    used.update(list(labels(words, used, writer.turn)))
    left = left_over(words, used, writer.name)
    # Any remark may ask for secrecy, so none is harmless beside an open shot or a radio line.
    harmless = [] if radio.line or has_open_shot(prose.keys) else remarks(words, used)
    left = [] if set(left) <= set(harmless) else left
    reason = reason_to_check(words, left, ordered=bool(prose.used or radio.line or builds_on))
    return Reading(
        keys=prose.keys | radio.keys,
        marks=_marks(prose, radio),
        questions=tuple(prose.questions),
        drives=prose.drives,
        changes=prose.changes | radio.keys,
        unjudged=prose.unjudged,
        trust="sure",
        reason=reason,
        unread=pieces(words, used, left, writer),
        builds_on=bool(builds_on),
    )


def _by_line(line: ExactLine, markup: Markup, words: Sequence[Word], writer: Writer) -> Reading:
    """Reads a post by its order line, which silences the story round it."""
    rest = [word for word in words if not line.holds(word)]
    radio = read_radio(markup, rest, writer.name)
    clauses = read_clauses(rest, markup, writer.name)
    prose = read_beside(line, clauses, writer)
    keys, questions = joined_keys(radio.keys | line.reading.keys, prose)
    watched = words_to_explain(line, clauses, markup) + radio.doubted
    watched += [w for w in words if any(s <= w.start < e for s, e in line.reading.unread)]
    used = {*prose.used, *radio.used, *_private_headings(markup, words)}
    left = left_over(watched, used, writer.name)
    reason: Message | None = None
    if left or not line.reading.exact:
        reason = msg("Some words were not understood.")
    return Reading(
        keys=keys,
        marks=(*line.marks, *_marks(prose, radio)),
        questions=(*questions, *(prose.questions if prose.keys else ())),
        drives=(line.reading.groups | prose.drives) - {"fire", "radio"},
        changes=line.reading.changes | keys,
        trust="exact",
        reason=reason,
        unread=pieces(words, set(words) - set(left), left, writer),
        speech_in_story=radio.from_story and "say" not in line.reading.keys,
    )


def _is_better(line: ExactLine, by_prose: Reading) -> bool:
    """Whether a line that is not wholly understood leaves less of itself unread than prose does."""
    inside = [p for p in by_prose.unread if any(s <= p.start < e for s, e in line.spans)]
    return sum(end - start for start, end in line.reading.unread) < sum(
        p.end - p.start for p in inside
    )


def _private_headings(markup: Markup, words: Sequence[Word]) -> list[Word]:
    """Returns the words that make a heading private. The markup has used them."""
    private = [word for word in words if word.means("to_master", "secretly")]
    return [w for w in private if any(start <= w.start < end for start, end in markup.headings)]


def _asks_gm(words: Sequence[Word]) -> bool:
    addressed = False
    for word in words:
        if word.kind == "stop" and addressed and "?" in word.text:
            return True
        addressed = word.kind != "stop" and (addressed or word.means("to_master"))
    return False


def _marks(prose: Prose, radio: RadioSpeech) -> tuple[Mark, ...]:
    marks = [Mark(*span, part) for word, part in prose.used.items() for span in word.spans]
    return *marks, *(Mark(*span, "radio") for span in radio.spans)


def _joined(marks: Iterable[Mark], text: str) -> tuple[Mark, ...]:
    """Returns the marks in order, with none over another, and neighbours of a part made one."""
    found: list[Mark] = []
    for mark in sorted(marks):
        last = found[-1] if found else None
        gap = text[last.end : mark.start] if last else ""
        if last and last.part == mark.part and len(gap) <= 4 and not set(gap) & set(".\n[]"):
            found[-1] = last._replace(end=max(last.end, mark.end))
        elif not last or mark.start >= last.end:
            found.append(mark)
    return tuple(found)
