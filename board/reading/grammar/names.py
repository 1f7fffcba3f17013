"""Finds drivers by their names as players write them: declined, cut short, petted or misspelt."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from board.reading.grammar.morphology import (
    TextToken,
    forms_of,
    is_known,
    is_russian,
    parses,
    tokens,
)

_ENDINGS = "(?:а|я|у|ю|е|и|ы|ой|ей|ом|ем|ою)?"
_PET_SUFFIX = re.compile(
    "(?:ичк|очк|ечк|еньк|оньк|ушк|юшк|ышк|ишк|ик|чик|ок|ек|ищ|ин|яр|ар|ух|юх|уш|юш|ул|юн|ун|ян|к"
    f"|ошк|онок|енок|онк|енк|яг|юг|яш|ус|еныш|ульк|иц){_ENDINGS}"
)
_OWNER_SUFFIX = re.compile(
    "(?:ов|ев|ин|ск|овск|овь|ь)(?:ый|ий|ая|ое|ую|ой|ей|ого|его|ому|ему|ом|[аяуюое])?"
)
_SOFTENED = {"г": "ж", "к": "ч", "х": "ш"}
_LATIN = dict(
    zip(
        "абвгдежзийклмнопрстуфхцчшщъыьэюя",
        "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh sch  y  e yu ya".split(" "),  # noqa: SIM905
        strict=True,
    )
)
_SOUNDS = (("kh", "h"), ("ck", "k"), ("ph", "f"), ("x", "ks"), ("w", "v"), ("j", "i"), ("y", "i"))
# How a name was found, the surest first.
_WHOLE, _PART, _ALIKE = range(3)


class Mention(NamedTuple):
    drivers: tuple[str, ...]
    """More than one if the word fits several."""
    nominative: bool | None
    """None for a name that does not decline."""
    exact: bool


class Names:
    def __init__(self, nicknames: Mapping[str, Sequence[str]], alike: Sequence[Sequence[str]]):
        """Indexes the forms of each name. `nicknames` has a key for every driver."""
        self._forms: dict[str, dict[str, tuple[int, bool | None]]] = {}
        self._whole: list[tuple[str, list[set[str]]]] = []
        self._stems: dict[str, set[str]] = {}
        self._sounds: dict[str, set[str]] = {}
        for driver, others in nicknames.items():
            for name in (driver, *others):
                words = [t.text for t in tokens(name) if t.kind in ("word", "number", "other")]
                self._add_name(driver, words)
                for word in words:
                    self._add_alike(driver, word, alike)
        self._whole.sort(key=lambda entry: -len(entry[1]))

    def _add_name(self, driver: str, words: Sequence[str]) -> None:
        """Adds a name. One of several words is also known by each of them, and by its initials."""
        if len(words) == 1:
            self._add(driver, words[0], _WHOLE)
        elif words:
            self._whole.append((driver, [set(_declined(word)) for word in words]))
            initials = "".join(word[0] for word in words)
            if is_russian(initials) and not is_known(initials):
                self._forms.setdefault(initials, {}).setdefault(driver, (_ALIKE, None))
            for word in (word for word in words if len(word) > 2 and word.isalpha()):
                self._add(driver, word, _PART)

    def _add_alike(self, driver: str, word: str, alike: Sequence[Sequence[str]]) -> None:
        """Adds a word's Cyrillic spelling, and the words that the vocabulary lists with it."""
        if word.isascii() and len(word) > 2:
            self._add(driver, _in_cyrillic(word), _ALIKE)
        known = {word, *(parse.lemma for parse in parses(word))}
        for other in (other for line in alike if known & set(line) for other in line):
            self._add(driver, other, _ALIKE)

    def _add(self, driver: str, word: str, rank: int) -> None:
        forms = _declined(word)
        for form in forms:
            nominative = form == word if len(forms) > 1 else None
            found = self._forms.setdefault(form, {})
            if driver not in found or rank < found[driver][0]:
                found[driver] = rank, nominative
            if rank != _ALIKE:
                self._sounds.setdefault(_sound(form), set()).add(driver)
        for stem in {re.sub("(?:ая|ый|ий|ой|[аяоеьй])$", "", form) for form in forms[:2]}:
            for spelt in {stem, stem[:-1] + _SOFTENED.get(stem[-1:], stem[-1:])}:
                if len(spelt) > 1:
                    self._stems.setdefault(spelt, set()).add(driver)

    def author(self, line: str) -> str | None:
        """The driver whose name or nickname is all of a line, as it heads a post."""
        words = [token for token in tokens(line) if token.kind != "pause"]
        if (whole := self.whole(words, 0)) and whole[1] == len(words):
            return whole[0].drivers[0]
        mention = self.exact(words[0]) if len(words) == 1 else None
        if mention and mention.exact and mention.nominative is not False:
            return mention.drivers[0] if len(mention.drivers) == 1 else None
        alike = self._sounds.get(_sound(words[0].text), set()) if len(words) == 1 else set()
        return min(alike) if len(alike) == 1 and not mention else None

    def whole(self, words: Sequence[TextToken], start: int) -> tuple[Mention, int] | None:
        """A name of several words that begins here, and how many they are."""
        for driver, forms in self._whole:
            given = words[start : start + len(forms)]
            if len(given) == len(forms) and all(
                word.text in allowed for word, allowed in zip(given, forms, strict=True)
            ):
                _, nominative = self._forms.get(given[-1].text, {}).get(driver, (0, None))
                return Mention((driver,), nominative, exact=True), len(forms)
        return None

    def exact(self, word: TextToken) -> Mention | None:
        parts = (word.text, *word.text.split("-"))  # «Кота-нахала»
        if not (found := next(filter(None, map(self._forms.get, parts)), None)):
            return None
        rank, nominative = min(found.values(), key=lambda entry: entry[0])
        drivers = tuple(driver for driver, entry in found.items() if entry[0] == rank)
        return Mention(drivers, nominative, exact=rank != _ALIKE)

    def near(self, word: TextToken, opens_sentence: bool) -> Mention | None:
        """Finds the driver whose name a word resembles, for a word that has no other sense."""
        text, best = word.text, parses(word.text)[0].grammar
        proper = word.capital and not opens_sentence
        strange = proper or (is_russian(text) and not is_known(text))
        drivers = self._sounds.get(_sound(text), set()) if strange or not is_russian(text) else None
        if not drivers and (strange or "NOUN" in best):
            drivers = self._petted(text)
        if not drivers and "ADJF" in best:
            drivers = self._owners(text)
        if not drivers and strange:
            drivers = self._misspelt(text, proper)
        if not drivers:
            return None
        nominative = "nomn" in best if is_known(text) else None
        return Mention(tuple(sorted(drivers)), nominative, exact=False)

    def _petted(self, text: str) -> set[str]:
        return {
            driver
            for cut in range(2, len(text))
            if text[:cut] in self._stems and _PET_SUFFIX.fullmatch(text[cut:])
            for driver in self._stems[text[:cut]]
        }

    def _owners(self, text: str) -> set[str]:
        """Finds whom a possessive names, as in «кротовый борт» and «докторская машина»."""
        cuts = (cut for cut in range(3, len(text)) if _OWNER_SUFFIX.fullmatch(text[cut:]))
        return {
            driver
            for cut in cuts
            for driver in self._forms.get(text[:cut], self._stems.get(text[:cut], ()))
        }

    def _misspelt(self, text: str, proper: bool) -> set[str]:
        from rapidfuzz.distance import OSA

        sound, short = _sound(text), _sound(re.sub(f"{_ENDINGS}$", "", text))
        slips = 2 if len(sound) > 7 else 1 if len(sound) > 3 else 0
        return {
            driver
            for known, drivers in self._sounds.items()
            if OSA.distance(sound, known, score_cutoff=slips) <= slips
            or (proper and len(short) > 2 and known.startswith(short))
            for driver in drivers
        }


def gender(name: str) -> str | None:
    """The grammeme of a name's last word, where that tells anything."""
    words = [token.text for token in tokens(name) if token.kind == "word"]
    if not words or not is_russian(words[-1]):
        return None
    grammar = next((p.grammar for p in parses(words[-1]) if "nomn" in p.grammar), frozenset())
    return next((found for found in ("femn", "masc") if found in grammar), None)


def _declined(word: str) -> tuple[str, ...]:
    if not is_russian(word):
        return (word,)
    return tuple(dict.fromkeys((*(forms_of(word) if is_known(word) else [word]), *_by_rule(word))))


def _by_rule(word: str) -> Iterator[str]:
    """An invented name declines by its last letter, whatever a dictionary makes of it."""
    if word.endswith(("ая", "ый", "ий", "ой")):
        endings = "ой ей ую" if word.endswith("ая") else "ого его ому ему ым им ом"
        yield from (word[:-2] + ending for ending in endings.split())
    elif word.endswith(("а", "я")):
        yield from (word[:-1] + e for e in ("ы", "и", "е", "у", "ю", "ой", "ей"))
    elif word.endswith(("ь", "й")):
        yield from (word[:-1] + ending for ending in ("я", "ю", "е", "ем", "и"))
    elif word[-1] not in "оеиуыэю":
        yield from (word + ending for ending in ("а", "у", "е", "ом", "ем"))


def _in_cyrillic(word: str) -> str:
    """Spells a Latin name in Cyrillic, «Нова» for Nova, so that it can be declined."""
    letters = {latin: letter for letter, latin in reversed(_LATIN.items()) if latin}
    letters |= {"c": "к", "h": "х", "j": "дж", "q": "к", "w": "в", "x": "кс", "y": "и"}
    spellings = "|".join(sorted(letters, key=len, reverse=True))
    return re.sub(spellings, lambda found: letters[found[0]], word)


def _sound(word: str) -> str:
    """Returns a key that is alike for a name in either alphabet, and for its cases."""
    latin = "".join(_LATIN.get(letter, letter) for letter in word)
    for spelt, sound in _SOUNDS:
        latin = latin.replace(spelt, sound)
    return re.sub(r"(.)\1", r"\1", re.sub("c(?!h)", "k", latin))
