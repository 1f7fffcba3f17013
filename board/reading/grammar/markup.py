"""Finds the zones of a post: what is private, quoted, spoken or set apart as the order."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from enum import IntFlag

from board.reading.grammar.morphology import tokens
from board.reading.grammar.vocabulary import Vocabulary
from board.reading.result import Span


class Zone(IntFlag):
    REMOVED = 1
    """Tagged as a quotation or struck out. It is not read at all."""
    PRIVATE = 2
    SET_APART = 4
    """Under a heading, in a spoiler or in bold: where an order is expected."""
    SPEECH = 8
    QUOTED = 16
    """It only looks like a quotation, so it gives no order, but it is left over."""


_PRIVATE = Zone.PRIVATE | Zone.SET_APART
_INLINE = ("b", "i", "u", "s", "strike", "del", "color", "size", "font", "url", "link")
_TAGS = {
    **dict.fromkeys((*_INLINE, "li", "*", "center", "left", "right", "noparse"), Zone(0)),
    **dict.fromkeys(("quote", "q", "s", "strike", "del", "img"), Zone.REMOVED),
    **dict.fromkeys(("b", "ul", "ol", "list", "code", "ooc"), Zone.SET_APART),
    **dict.fromkeys(("private", "spoiler"), _PRIVATE),
}
_TAG = re.compile(r"\[(/?)([^\W\d]+|\*)(?:[= ][^\[\]\n]*)?\]|<(/?)(s|del|strike|b|i)>", re.I)
_MARKED = (
    (re.compile(r"~~[^~]+~~|(?:.\u0336)+|https?://\S+"), Zone.REMOVED),
    (re.compile(r"^[\w ]{1,20}:[ \t]*[—–-]+[ \t]*$", re.M), Zone.REMOVED),  # An empty field.
    (re.compile(r"\*\*[^*]+\*\*|\(\([^()]+\)\)|^//.*", re.M), Zone.SET_APART),
    (re.compile(r"^.{1,45} (?:писала?|писал\(а\)|wrote):[ \t]*\n.+", re.M), Zone.QUOTED),
)
_BARRED = re.compile(r"(\|\|).*?(\|\||\Z)", re.S)
_LINE = re.compile(r"^[^\S\n]*\S.*", re.M)
_BULLET = re.compile(
    r"(?:^[ \t]*|(?<=[\w.,;] )(?=\d\) ))(?:\d[.)](?= *[^\d\s])|[абвгдa-e]\)|[•·]|\* )", re.M
)
# A few words before a colon, at the start of a line or a sentence, or else alone on a line.
_HEADING = re.compile(
    r"(?:^|(?<=[.!?…;,»”\")] ))[ \t*(/>—–-]*([^\W\d][\w ()-]{0,40}?)[ \t*)]*:"
    r"|^[ \t*(/]*([^\W\d]+(?: [^\W\d]+){0,2})[ \t*)]*$",
    re.M,
)
_PARAGRAPH = re.compile(r"[^\s:].*?(?=\n[^\S\n]*\n|\Z)", re.S)
_QUOTED = re.compile(r"«[^«»]+»|[“„][^“”„]+[”“]|\"[^\"\n]+\"")
_DASH = re.compile(r"\s*(?:[—–―]|--?(?!\d))\s*")
_SPEECH_TURN = re.compile(r"(?<=[,.!?…:])\s*[—–-]\s+")
_SPEECH_WITHIN = re.compile(r":\s+[—–]\s+(?=[А-ЯЁA-Z])")


class Markup:
    """A post's text, and what its tags say of it.

    `own` is the text with its markup blanked out, so a place is the same in both.
    """

    def __init__(self, text: str, vocabulary: Vocabulary, quoted: Collection[str] = ()) -> None:
        self._vocabulary = vocabulary
        self._letters = list(text)
        self._zones = [0] * len(text)
        self.unclosed = self._read_tags(text)
        """A quotation runs to the end of the post, and may have swallowed the order."""
        self._read_signs()
        self.own = "".join(self._letters)
        self.headings = [found.span(found.lastindex or 0) for found in _HEADING.finditer(self.own)]
        self._read_headings()
        self.speech: list[Span] = []
        for line in _LINE.finditer(self.own):
            self._read_line(line[0], line.start(), quoted)

    def zone(self, place: int) -> Zone:
        return Zone(self._zones[place])

    @property
    def private(self) -> tuple[Span, ...]:
        flags = "".join("p" if zone & Zone.PRIVATE.value else " " for zone in self._zones)
        return tuple(found.span() for found in re.finditer("p+", flags))

    def lines(self) -> Iterator[Span]:
        return (line.span() for line in _LINE.finditer(self.own))

    def senses(self, span: Span) -> set[str]:
        """Returns the senses of all the words in a span."""
        words = [token.text for token in tokens(self.own[slice(*span)]) if token.kind == "word"]
        return set().union(*(self._vocabulary.longest(words, n)[0] for n in range(len(words))))

    def mark(self, span: Span, zone: Zone) -> None:
        start, end, value = *span, zone.value
        self._zones[start:end] = [old | value for old in self._zones[start:end]]
        if Zone.REMOVED in zone:
            self._blank(span)

    def _blank(self, span: Span, first: str = " ") -> None:
        if span[1] > span[0]:
            self._letters[span[0] : span[1]] = first + " " * (span[1] - span[0] - 1)

    def _read_tags(self, text: str) -> bool:
        """Marks what the tags hold. Returns whether a quotation or a strike-out is left open."""
        tags = [(tag, (tag[2] or tag[4]).lower()) for tag in _TAG.finditer(text)]
        # A pair of tags that we do not know may be a forum's way to hide text.
        zones = {name: _PRIVATE for tag, name in tags if tag[1]} | _TAGS
        depth: Counter[str] = Counter()
        place = 0
        for tag, name in [*(found for found in tags if found[1] in zones), (None, "")]:
            for opened in +depth:
                self.mark((place, tag.start() if tag else len(text)), zones[opened])
            if tag:
                depth[name] = max(0, depth[name] + (-1 if tag[1] or tag[3] else 1))
                self._blank(tag.span(), " " if name in _INLINE else "\n")
                place = tag.end()
        return any(zones[name] == Zone.REMOVED for name in +depth)

    def _read_signs(self) -> None:
        """Reads a chat's markup, and the bullets of a list."""
        for pattern, zone in _MARKED:
            for found in pattern.finditer("".join(self._letters)):
                self.mark(found.span(), zone)
        for found in _BARRED.finditer("".join(self._letters)):
            self.mark(found.span(), _PRIVATE)
            self._blank(found.span(1), "\n")
            self._blank(found.span(2), "\n")
        for found in _BULLET.finditer("".join(self._letters)):
            self._blank(found.span(), "\n")

    def _read_headings(self) -> None:
        """Marks the text under each heading.

        A heading for the GM holds to the end of the post, and any other to a blank line.
        """
        for start, end in self.headings:
            senses = self.senses((start, end))
            if senses & {"to_master", "secretly"}:
                self.mark((start, len(self.own)), _PRIVATE)
                return
            short = len(self.own[start:end].split()) <= 3
            if "heading" in senses and short and Zone.SET_APART not in self.zone(start):
                gap = _PARAGRAPH.search(self.own, end)
                self.mark((start, gap.end() if gap else end), Zone.SET_APART)

    def _read_line(self, line: str, start: int, quoted: Collection[str]) -> None:
        apart = Zone.SET_APART in self.zone(start + len(line) - len(line.lstrip()))
        if line.strip() in quoted or (line.lstrip().startswith(">") and not apart):
            self.mark((start, start + len(line)), Zone.QUOTED)
            return
        for first, last in _speech(line, apart):
            self.speech.append((start + first, start + last))
            self.mark(self.speech[-1], Zone.SPEECH)


def _speech(line: str, set_apart: bool) -> Iterator[Span]:
    """Yields what a line has in quotation marks, or after the dash of a dialogue."""
    dash = _DASH.match(line)
    if dash and _is_list_item(line[dash.end() :], dash[0].strip() == "-", set_apart):
        dash = None
    if dash := dash or _SPEECH_WITHIN.search(line):
        # The character and the author take turns, at each dash after a stop or a comma.
        turns = list(_SPEECH_TURN.finditer(line, dash.end()))
        starts = [dash.end(), *(turn.end() for turn in turns)]
        ends = [*(turn.start() for turn in turns), len(line)]
        yield from list(zip(starts, ends, strict=True))[::2]
        return
    for found in _QUOTED.finditer(line):
        before = line[: found.start()].rstrip()[-1:]
        # A word or two in the run of a sentence is a name, and `Заявка: "…"` is an order.
        named = before.isalpha() and len(found[0].split()) <= 2
        if not (named or (set_apart and line.count(":") == 1 and before == ":")):
            yield found.span()


def _is_list_item(item: str, hyphen: bool, set_apart: bool) -> bool:
    item = item.strip()
    if _SPEECH_TURN.search(item) or item.endswith(("!", "?")):
        return False
    return not item[:1].isupper() or (hyphen and (set_apart or not item.endswith((".", "…"))))
