"""Cuts an exact line into its phrases. At each place the longest phrase wins."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from board.orders.phrases import GAP, PHRASES, Pattern, Phrase, is_line_word, patterns
from board.rules.model.kinds import ANYONE

Resolver = Callable[[str], str | None]
"""Gives the driver whom all of these words name, in any case or by a nickname."""

_ANYONE = ("anyone", "someone", "that_car")
_STARTERS = [key for key in PHRASES if key not in (*_ANYONE, "car_number")]
_GUNS = [key for key in PHRASES if key.startswith("gun.")]
_GAP = re.compile(GAP)
_BETWEEN = re.compile(rf"(?:{GAP}[;,.!()])*{GAP}")
_NUMBER = re.compile(rf"{GAP}([0-9]{{1,3}})(?![0-9]|[.,][0-9])")
_NAME_WORD = re.compile(r" *(\w+(?:['-]\w+)*)")
_UNKNOWN = re.compile(r"[^\s;,.!()]+")
_STOP = re.compile(r";|[,.!](?![\s.!]*;)")
_QUOTES = {'"': '"', "«": "»", "“": "”", "„": "“"}
_LONGEST_NAME = 4
_Match = tuple[int, dict[str, Any]]


class Found(NamedTuple):
    phrase: Phrase | None
    """None for words that are not understood."""
    start: int
    end: int
    blanks: dict[str, Any]
    before: str = ""
    """The marks between it and the phrase before."""

    @property
    def id(self) -> str:
        return self.phrase.id if self.phrase else ""


class Scanner:
    def __init__(self, text: str, drivers: Mapping[str, int], resolve: Resolver) -> None:
        self.text, self._drivers, self._resolve = text, drivers, resolve

    def __iter__(self) -> Iterator[Found]:
        end, firing = 0, False
        while (start := self._skip(_BETWEEN, end)) < len(self.text):
            before = self.text[end:start]
            firing = firing and ";" not in before
            found = self._next(start, firing)._replace(before=before)
            yield found
            aims = found.id in ("fire", "secret_fire", "next_target")
            end, firing = found.end, aims or (firing and found.id in (*_GUNS, "and", "in_secret"))

    def phrase_at(self, start: int, ids: Iterable[str] = _STARTERS) -> Found | None:
        """The longest of these phrases that starts here."""
        found = (
            Found(PHRASES[key], start, *match)
            for key in ids
            for pattern in patterns(key)
            for match in self._match(pattern, start)
        )
        return max(found, key=lambda one: one.end, default=None)

    def _next(self, start: int, firing: bool) -> Found:
        """Finds the next phrase.

        After a target, a bare name is a second one, unless it is in brackets with the guns.
        """
        found = self.phrase_at(start)
        if firing and self.text.count("(", 0, start) <= self.text.count(")", 0, start):
            end, name = max(self._car(start), key=lambda match: match[0], default=(0, ""))
            if found and end == found.end:
                return Found(None, start, end, {})
            if end > (found.end if found else 0):
                return Found(PHRASES["next_target"], start, end, {"car": name})
        return found or Found(None, start, self._skip(_UNKNOWN, start), {})

    def _skip(self, pattern: re.Pattern[str], start: int) -> int:
        match = pattern.match(self.text, start)
        return match.end() if match else start

    def _match(self, pattern: Pattern, start: int) -> Iterator[_Match]:
        if not pattern:
            yield start, {}
        elif isinstance(step := pattern[0], str):
            blanks = {"n": self._number, "car": self._car, "gun": self._gun, "text": self._speech}
            for end, value in blanks[step](start):
                yield from ((e, {step: value, **rest}) for e, rest in self._match(pattern[1:], end))
        elif match := step.match(self.text, start):
            yield from self._match(pattern[1:], match.end())

    def _number(self, start: int) -> Iterator[tuple[int, Any]]:
        if match := _NUMBER.match(self.text, start):
            yield match.end(), int(match[1])

    def _gun(self, start: int) -> Iterator[tuple[int, Any]]:
        if found := self.phrase_at(start, _GUNS):
            yield found.end, found

    def _car(self, start: int) -> Iterator[tuple[int, Any]]:
        """Each driver who may be named here, the surest first."""
        if found := self.phrase_at(start, _ANYONE):
            yield found.end, ANYONE
        for name in self._drivers:
            words = r"\s+".join(map(re.escape, name.split()))
            # A semicolon parts the line, unless it is inside quotation marks.
            bare = "" if ";" in name else rf"|{words}(?!\w)"
            spelt = re.compile(rf'{GAP}(?:["«“„]{words}["»”“]{bare})', re.IGNORECASE)
            if match := spelt.match(self.text, start):
                yield match.end(), name
        if found := self.phrase_at(start, ["car_number"]):
            number = found.blanks["n"]
            yield from ((found.end, name) for name, n in self._drivers.items() if n == number)
        yield from self._declined(self._skip(_GAP, start))

    def _declined(self, start: int) -> Iterator[tuple[int, Any]]:
        closer = _QUOTES.get(self.text[start : start + 1], "")
        start = end = start + len(closer)
        for index in range(_LONGEST_NAME):
            word = _NAME_WORD.match(self.text, end)
            if not word or (index and not closer and (is_line_word(word[1]) or word[1].isdigit())):
                return
            end = word.end()
            if self.text.startswith(closer, end) and (name := self._resolve(self.text[start:end])):
                yield end + len(closer), name

    def _speech(self, start: int) -> Iterator[tuple[int, Any]]:
        """A radio line. Without quotation marks it stops where another phrase seems to begin."""
        text, start = self.text, self._skip(_GAP, start)
        if closer := _QUOTES.get(text[start : start + 1]):
            ends = [at + 1 for at in range(start + 1, len(text)) if text[at] == closer]
            end = next((end for end in ends if self._ends_speech(end)), max(ends, default=0))
            if end:
                yield end, text[start + 1 : end - 1]
        elif start < len(text):
            stops = (match.start() for match in _STOP.finditer(text, start))
            end = next((at for at in stops if text[at] == ";" or self._ends_speech(at)), len(text))
            # After a mere comma, "fire at Bo" may be an order or a taunt.
            if text[end : end + 1] in ("", ";"):
                yield end, text[start:end]

    def _ends_speech(self, end: int) -> bool:
        start = self._skip(_BETWEEN, end)
        ids = (key for key in _STARTERS if key not in ("radio", "and", "then"))
        return start > end and self.phrase_at(start, ids) is not None
