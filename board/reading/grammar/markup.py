"""Parts a post into its own words and what is quoted, struck out or spoken."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from enum import IntFlag

from board.reading.grammar.morphology import fold, tokens
from board.reading.grammar.vocabulary import Vocabulary

Span = tuple[int, int]


class Zone(IntFlag):
    UNREAD = 1
    PRIVATE = 2
    SET_APART = 4
    """Under a heading, in a spoiler or in bold: where an order is expected."""
    CONSOLE = 8
    """A character's read-out in capitals, which looks like a quotation."""


_ZONES = {
    **dict.fromkeys(("quote", "q", "s", "strike", "del", "img"), Zone.UNREAD),
    **dict.fromkeys(("spoiler", "b", "ul", "ol", "list", "code", "ooc"), Zone.SET_APART),
    "private": Zone.PRIVATE | Zone.SET_APART,
}
_DEEDS = {"ram", "fire", "block", "faster", "slower"}
_INLINE = ("b", "i", "u", "s", "strike", "del", "color", "size", "url", "link")
_TAG = re.compile(r"\[(/?)([a-z]+|\*)(?:[= ][^\]\n]{0,200})?\]|<(/?)(s|del|strike|b|i)>", re.I)
_MARKED = (
    (re.compile(r"~~[^~]{1,500}~~|(?:.\u0336)+|https?://\S+"), Zone.UNREAD),
    (re.compile(r"^[\w ]{1,20}:[ \t]*[—–-]+[ \t]*$", re.M), Zone.UNREAD),
    (re.compile(r"\*\*[^*]{1,500}\*\*|\(\([^()]{1,500}\)\)|^//.*", re.M), Zone.SET_APART),
    (re.compile(r"^.{1,45} (?:писала?|писал\(а\)|wrote):[ \t]*\n.+", re.M), Zone.UNREAD),
)
_BARRED = re.compile(r"\|\|[^|]{1,500}\|\|")
_LATE_HEADING = re.compile(r"(?<=[.!?…;,»”\"]) (?=\(?((?:\w{1,12} ){0,2}\w{1,12}):)")
_QUOTED = re.compile(r"«[^«»]{1,600}»|[“„][^“”„]{1,600}[”“]|\"[^\"\n]{1,600}\"")
_LINE = re.compile(r"[^\n]+")
_DASH = re.compile(r"\s*(?:[—–―]|--?(?!\d))\s*")
_SPEECH_TURN = re.compile(r"(?<=[,.!?…:])\s*[—–-]\s+")
_SPEECH_WITHIN = re.compile(r":\s+[—–]\s+(?=[А-ЯЁA-Z])")
_BULLET = re.compile(r"\s*(?:\d[.)](?=\s*\D)|[•·]|\*\s)")
_LIST_HEAD = re.compile(r":[ \t]*\n(?:[—–].*\n)*\Z")
_NEXT_ITEM = re.compile(r" [2-9]\)")
_NUMBERED = re.compile(
    r"\s*(?:действие|директива|шаг|пункт|ход|action|step|turn) №?\d+\s*[:.)]", re.I
)
_HEADING = re.compile(r"[\s*(/]*([^\W\d][\w ]{0,30}?)[\s*]*(?::|$)")


class Markup:
    """`own` is as long as the text, so that a place in one is the same place in the other."""

    def __init__(self, text: str, vocabulary: Vocabulary, quoted: Collection[str] = ()) -> None:
        self._text, self._vocabulary = text, vocabulary
        self._letters = list(text)
        self._zones = [0] * len(text)
        self.radio: list[Span] = []
        self.unclosed = False
        """A quotation runs to the end of the post, and may have swallowed the order."""
        self._read_tags()
        for pattern, zone in _MARKED:
            for found in pattern.finditer(self.own):
                self._mark(found.span(), zone)
        self._part_private()
        self._read_lines(quoted)

    @property
    def own(self) -> str:
        return "".join(self._letters)

    def zone(self, place: int) -> Zone:
        return Zone(self._zones[place])

    def without_tags(self, span: Span) -> str:
        return " ".join(_TAG.sub("", self._text[span[0] : span[1]]).split())

    def _mark(self, span: Span, zone: Zone) -> None:
        start, end = span
        self._zones[start:end] = [old | zone.value for old in self._zones[start:end]]
        if Zone.UNREAD in zone:
            self._blank(span)

    def _blank(self, span: Span, first: str = " ") -> None:
        if span[1] > span[0]:
            self._letters[span[0] : span[1]] = first + " " * (span[1] - span[0] - 1)

    def _read_tags(self) -> None:
        depth: Counter[str] = Counter()
        place = 0
        for tag in (*_TAG.finditer(self._text), None):
            for name in +depth:
                self._mark((place, tag.start() if tag else len(self._text)), _ZONES[name])
            if tag:
                name = (tag[2] or tag[4]).lower()
                if name in _ZONES:
                    depth[name] = max(0, depth[name] + (-1 if tag[1] or tag[3] else 1))
                self._blank(tag.span(), " " if name in _INLINE else "\n")
                place = tag.end()
        self.unclosed = any(_ZONES[name] == Zone.UNREAD for name in +depth)

    def _part_private(self) -> None:
        """What is private gets a line of its own, or it would go on air with a radio line."""
        for found in _BARRED.finditer(self.own):
            self._mark(found.span(), _ZONES["private"])
            for bars in found.start(), found.end() - 2:
                self._blank((bars, bars + 2), "\n")
        for found in _LATE_HEADING.finditer(self.own):
            if "to_master" in self._senses(found[1]):
                self._blank(found.span(), "\n")

    def _read_lines(self, quoted: Collection[str]) -> None:
        heading, on_air, last_end = Zone(0), False, 0
        for line in _LINE.finditer(self.own):
            if not line[0].strip():
                continue
            start, end = line.span()
            if re.search(r"\n\s*\n", self._text[last_end:start]):
                heading, on_air = Zone(0), False
            last_end = end
            prompted = line[0].lstrip().startswith(">") and Zone.SET_APART not in self.zone(start)
            if line[0].strip() in quoted or prompted:
                self._mark(line.span(), Zone.CONSOLE if line[0].isupper() else Zone.UNREAD)
                continue
            if numbered := _NUMBERED.match(line[0]):
                self._blank((start, start + numbered.end()))
            senses, rest = self._heading(line[0])
            if "radio" in senses and line[0][rest:].strip():
                self.radio.append((end - len(line[0][rest:].lstrip()), end))
                self._mark(line.span(), Zone.UNREAD)
                continue
            heading |= Zone.PRIVATE | Zone.SET_APART if "to_master" in senses else Zone(0)
            heading |= Zone.SET_APART if "heading" in senses else Zone(0)
            self._mark(line.span(), heading)
            speech = list(self._speech(line[0], start))
            for span in speech:
                self._mark(span, Zone.UNREAD)
                self._blank(span, ";")
            mentions_radio = "radio" in self._senses("".join(self._letters[start:end]))
            self.radio += speech if on_air or mentions_radio else []
            on_air = mentions_radio and not speech

    def _senses(self, text: str) -> set[str]:
        words = [token.text for token in tokens(text) if token.kind == "word"]
        found = (self._vocabulary.longest(words, place)[0] for place in range(len(words)))
        return set().union(*found)

    def _heading(self, line: str) -> tuple[set[str], int]:
        """The senses of a few words before a colon, and where the rest of the line begins."""
        bullet = _BULLET.match(line) or _DASH.match(line)
        found = _HEADING.match(line, bullet.end() if bullet else 0)
        if not found or len(found[1].split()) > (3 if found[0].endswith(":") else 1):
            return set(), 0
        return self._senses(found[1]), found.end()

    def _speech(self, line: str, start: int) -> Iterator[Span]:
        if bullet := _BULLET.match(line):
            self._blank((start, start + bullet.end()))
            for item in _NEXT_ITEM.finditer(line) if bullet[0].strip() == "1)" else ():
                self._blank((start + item.start(), start + item.end()), ";")
        dash = _DASH.match(line)
        if dash and self._is_list_item(line, dash.end(), start):
            self._blank((start, start + dash.end()))
        elif dash := dash or _SPEECH_WITHIN.search(line):
            # The character and the author take turns, at each dash after a stop or a comma.
            turns = list(_SPEECH_TURN.finditer(line, dash.end()))
            starts = [dash.end(), *(turn.end() for turn in turns)]
            ends = [*(turn.start() for turn in turns), len(line)]
            speaking = True
            for first, last in zip(starts, ends, strict=True):
                if speaking:
                    yield start + first, start + last
                speaking = not speaking
            return
        for found in _QUOTED.finditer(line):
            before = line[: found.start()].rstrip()[-1:]
            # A word or two in the run of a sentence is a name, not speech.
            length = len(found[0].split()) + bool(self._senses(found[0]) & _DEEDS)
            if "heading" in self._heading(line[: found.start()].rstrip())[0] and before == ":":
                continue  # «Заявка: "газ в пол"»
            if length > 2 or not before.isalpha():
                yield start + found.start(), start + found.end()

    def _is_list_item(self, line: str, first: int, start: int) -> bool:
        if _SPEECH_TURN.search(line, first) or line.rstrip().endswith(("!", "?")):
            return False
        if not line.lstrip().startswith("-"):
            listed = Zone.SET_APART in self.zone(start) or _LIST_HEAD.search(self._text, 0, start)
            return bool(listed) and not line[first : first + 1].isupper()
        bare = fold(line[first:]).strip()
        unfinished = not line[first : first + 1].isupper() or not bare.endswith((".", "…"))
        return unfinished or Zone.SET_APART in self.zone(start)
