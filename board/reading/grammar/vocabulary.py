"""The phrases that the reader knows, and the sense of each."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from board.base.files import ASSETS
from board.base.message import RefusedError, msg, printable
from board.reading.grammar.morphology import fold, forms_of, is_known, is_russian, parses

BUNDLED = ASSETS / "vocabulary.toml"
_GAPS = ("…", "...")
_DIMINUTIVE = re.compile("(.{3,}?)(?:очк|ечк|ушк|ишк|чик|ик)(а|у|е|ой|ом|)")
_LONGEST_GAP = 3
_SHORTEST_STEM = 3
# English has no dictionary here to tell a typo from another word, so only long words are mended.
_SHORTEST_TYPO = {True: 4, False: 7}
# A GM's file may have the senses of version 0.1. Each is read as the nearest of today's.
_FORMER_SENSES = {
    **dict.fromkeys(("figurative", "idle", "report", "maybe", "asks", "unless"), "unreal"),
    **dict.fromkeys(("half", "up_to_master", "or", "others", "you", "everything"), "suspect"),
    "relative": "joint",
    "receive": "send",
    "throw": "hit",
    "retract": "correction",
    "only": "plain",
}


class _Slot(NamedTuple):
    words: frozenset[str]
    stems: tuple[str, ...]
    after_gap: bool

    def fits(self, word: str) -> bool:
        return not self.words.isdisjoint(_spellings(word)) or word.startswith(self.stems)


class _Phrase(NamedTuple):
    sense: str
    """A key of the file, or a number in digits."""
    slots: tuple[_Slot, ...]


class Vocabulary:
    def __init__(self, *tables: Mapping[str, Any]) -> None:
        """The first table says which senses there are; the others add to it."""
        self._by_word: dict[str, list[_Phrase]] = defaultdict(list)
        self._by_stem: dict[str, list[_Phrase]] = defaultdict(list)
        self._words: set[str] = set()
        self._begun: dict[str, list[_Phrase]] = {}
        self._mended: dict[str, str] = {}
        self.alike: list[list[str]] = []
        for table in tables:
            for key, value in table.items():
                if key not in tables[0] and key not in _FORMER_SENSES:
                    raise RefusedError(msg("no sense is called “{key}”", key=printable(key)))
                self._add_key(_FORMER_SENSES.get(key, key), value)

    def _add_key(self, key: str, value: object) -> None:
        if key in ("names", "numbers") and not isinstance(value, dict):
            raise RefusedError(msg("“{key}” needs to be a table, written [{key}]", key=key))
        if key == "names" and isinstance(value, dict):
            if other := next((other for other in value if other != "alike"), None):
                raise RefusedError(
                    msg(
                        "“{key}” does not belong under [names]; put it above the tables",
                        key=printable(other),
                    )
                )
            lines = value.get("alike", [])
            self.alike += [
                _entries(key, line) for line in (lines if isinstance(lines, list) else [lines])
            ]
        elif key == "numbers" and isinstance(value, dict):
            for number, words in value.items():
                if not re.fullmatch("[0-9]{1,3}", number):
                    raise RefusedError(msg("“{key}” is not a number", key=printable(number)))
                self._add(number, _entries(number, words))
        else:
            self._add(key, _entries(key, value))

    def _add(self, sense: str, entries: list[str]) -> None:
        for entry in entries:
            if slots := tuple(_slots(entry)):
                phrase = _Phrase(sense, slots)
                for word in slots[0].words:
                    self._by_word[word].append(phrase)
                for stem in slots[0].stems:
                    self._by_stem[stem[:_SHORTEST_STEM]].append(phrase)
                self._words.update(*(slot.words for slot in slots))

    def has(self, lemma: str) -> bool:
        return lemma in self._words

    def longest(self, words: Sequence[str], start: int) -> tuple[set[str], tuple[int, ...]]:
        """The senses of the longest phrase that begins at a word, and where its words are."""
        senses: set[str] = set()
        places: tuple[int, ...] = (start,)
        nearby = frozenset().union(*map(_spellings, words[start + 1 : start + 2 + _LONGEST_GAP]))
        for phrase in self._starting(words[start]):
            second = phrase.slots[1] if phrase.slots[1:] else None
            if second and not second.stems and second.words.isdisjoint(nearby):
                continue
            found = _fit(phrase.slots, words, start)
            if len(found) > len(places):
                senses, places = set(), found
            if found == places:
                senses.add(phrase.sense)
        return senses, places

    def _starting(self, word: str) -> list[_Phrase]:
        """Returns the phrases whose first word this may be."""
        if word not in self._begun:
            whole = [phrase for key in _spellings(word) for phrase in self._by_word.get(key, ())]
            stemmed = self._by_stem.get(word[:_SHORTEST_STEM], ())
            self._begun[word] = whole + [p for p in stemmed if p.slots[0].fits(word)]
        return self._begun[word]

    def mended(self, word: str) -> str:
        """The word that a typo was meant to be, or else the word itself."""
        if len(word) < _SHORTEST_TYPO[is_russian(word)]:
            return word
        if word not in self._mended:
            if self.has(word) or self.longest([word], 0)[0]:
                self._mended[word] = word
            elif plain := self._without_diminutive(word) or self._as_heard(word):
                self._mended[word] = plain
            else:
                self._mended[word] = word if is_known(word) else self._nearest(word)
        return self._mended[word]

    def _without_diminutive(self, word: str) -> str | None:
        """Takes a diminutive suffix off a word: «стеночке» is «стене»."""
        if (found := _DIMINUTIVE.fullmatch(word)) and is_known(plain := found[1] + found[2]):
            return plain if self.longest([plain], 0)[0] else None
        return None

    def _as_heard(self, word: str) -> str | None:
        """Mends a word that is spelt by ear.

        «Палосы» is «полосы», though a dictionary knows it as a place.
        """
        proper = all({"Geox", "Surn", "Name"} & parse.grammar for parse in parses(word))
        if len(word) < 6 or (is_known(word) and not proper):
            return None
        swaps = (word[:n] + "о" + word[n + 1 :] for n, letter in enumerate(word) if letter == "а")
        return next((w for w in swaps if is_known(w) and self.longest([w], 0)[0]), None)

    def _nearest(self, word: str) -> str:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA, JaroWinkler

        near = process.extract(word, sorted(self._words), scorer=JaroWinkler.similarity, limit=6)
        forms = [form for lemma, _, _ in near for form in forms_of(lemma) if len(form) > 3]
        # Of equally near forms, one that ends as the typo does has its person and case.
        forms.sort(key=lambda form: (form[0] != word[0], form[-1] != word[-1], -len(form)))
        slips = 2 if len(word) > 7 and is_russian(word) else 1
        best = process.extractOne(word, forms, scorer=OSA.distance, score_cutoff=slips)
        return best[0] if best else word


@lru_cache(maxsize=20_000)
def _spellings(word: str) -> frozenset[str]:
    """Returns a word and its dictionary forms."""
    return frozenset((word, *(parse.lemma for parse in parses(word))))


def _entries(key: str, value: object) -> list[str]:
    parts = value if isinstance(value, list) else [value]
    if not all(isinstance(part, str) for part in parts):
        raise RefusedError(msg("“{key}” needs words in quotes, parted by commas", key=key))
    return [
        entry.strip()
        for entry in re.split("[,\n]", fold(",".join(map(str, parts))))
        if entry.strip()
    ]


def _slots(entry: str) -> Iterator[_Slot]:
    gap = False
    for part in entry.split():
        if part not in _GAPS:
            choices = part.split("|")
            stems = tuple(choice[:-1] for choice in choices if choice.endswith("*"))
            if any(len(stem) < _SHORTEST_STEM for stem in stems):
                raise RefusedError(
                    msg("“{entry}” needs three letters before the star", entry=printable(entry))
                )
            yield _Slot(frozenset(c for c in choices if c and not c.endswith("*")), stems, gap)
        gap = part in _GAPS


def _fit(slots: Sequence[_Slot], words: Sequence[str], start: int) -> tuple[int, ...]:
    """Returns the places of a phrase's words, given that its first word fits, or else none."""
    places = [start]
    for slot in slots[1:]:
        first = places[-1] + 1
        # «всё, что есть» is one phrase. A comma is crossed only before such a word.
        first += words[first : first + 1] == [","] and not slot.words.isdisjoint(
            ("что", "кто", "как")
        )
        for place in range(first, first + 1 + _LONGEST_GAP * slot.after_gap):
            if place >= len(words) or words[place] in ("", ","):
                return ()
            if slot.fits(words[place]):
                places.append(place)
                break
        else:
            return ()
    return tuple(places)


@cache
def bundled_table() -> dict[str, Any]:
    return tomllib.loads(BUNDLED.read_text(encoding="utf-8"))


@cache
def bundled_vocabulary() -> Vocabulary:
    return Vocabulary(bundled_table())
