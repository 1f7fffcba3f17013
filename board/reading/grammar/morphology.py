"""The words of a text, each with its dictionary forms and its grammar."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

VerbForm = Literal["first", "second", "third", "past", "infinitive", "gerund"]
FINITE = ("first", "second", "third", "past")

_TOKEN = re.compile(
    r"""(?P<smiley>(?<!\w)(?:[:;=]-?[DPpРр]|[xXхХ]D+)\b)
    |(?P<other>\d+(?:[.:]\d+)+|\d+\s?%|\d+-?(?:й|я|ю|ой|ый|ую|ая|го|st|nd|rd|th)\b|\d{4,}|\b[dдk]\d+)
    |(?P<number>(?:\+\s?|(?<![\w)])[-−–])?\d+)(?:-?(?:ти|ми|и|х|ех|ёх|ух|к[ауие])\b)?
    |(?P<word>[←⬅➡]|(?i:\b(?:p\. ?s|з\. ?ы|п\. ?с)\b|\b(?:ск|скор|уск|макс)\.(?=\ ?\d))
        |[^\W\d_]+(?:[-'’][^\W\d_]+)*)
    |(?P<picture>[\u2190-\u2191\u2193-\u21ff\u2600-\u2bff\U0001f300-\U0001faff])
    |(?P<arrow>-+>|=>|[→=])
    |(?P<stop>[.!?…\n;]+|\){2,})
    |(?P<pause>[,:/|—–+&-]|[()*]+)""",
    re.VERBOSE,
)
_LOOK_ALIKES = str.maketrans("aeopcxyk", "аеорсхук")
_CYRILLIC = re.compile("[а-я]")
_DOUBLED = re.compile(r"^(\w+)(?:-\1)+$")  # «ой-ой»
_PARTICLE = re.compile(r"-(?:ка|таки)$|['’]s$|['’. ]")
_ENGLISH_PAST = frozenset(
    {"was", "were", "had", "did", "went", "took", "drove", "threw", "swung", "slid", "sped"}
    | {"kept", "held", "said", "saw", "came", "got", "gave", "made", "sent", "sat", "dove"}
)


class Parse(NamedTuple):
    lemma: str
    grammar: frozenset[str]
    """OpenCorpora's grammemes, such as VERB, 1per and nomn."""

    @property
    def verb(self) -> VerbForm | None:
        forms: tuple[tuple[str, VerbForm], ...] = (
            ("INFN", "infinitive"),
            ("GRND", "gerund"),
            ("1per", "first"),
            ("incl", "first"),
            ("3per", "third"),
            ("past", "past"),
            ("VERB", "second"),
        )
        if self.grammar.isdisjoint(("VERB", "INFN", "GRND")):
            return None
        return next(form for grammeme, form in forms if grammeme in self.grammar)


class TextToken(NamedTuple):
    kind: str
    """A group of the token pattern."""
    text: str
    """Folded."""
    start: int
    end: int
    capital: bool


def fold(text: str) -> str:
    return text.casefold().replace("ё", "е")


def is_russian(word: str) -> bool:
    return bool(_CYRILLIC.search(word))


def tokens(text: str) -> Iterator[TextToken]:
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or ""
        word = fold(found[kind])
        kind = "pause" if kind == "smiley" else kind
        if kind == "word":
            word = _PARTICLE.sub("", _DOUBLED.sub(r"\1", word))
            word = word.translate(_LOOK_ALIKES) if is_russian(word) else word
            word = re.sub("(?<=[ую])ся$", "сь", word)
            word = re.sub(r"(\w)(?:-?\1){2,}|([аиу])-\2", r"\1\2", word)  # «гаааз»
        yield TextToken(kind, word, found.start(), found.end(), found[0][0].isupper())


@cache
def _analyzer() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=20_000)
def parses(word: str) -> tuple[Parse, ...]:
    """The likeliest first."""
    if not is_russian(word):
        return _english(word)
    found = [Parse(fold(p.normal_form), p.tag.grammemes) for p in _analyzer().parse(word)]
    if "ADVB" in found[0].grammar:  # «рядом» is no lane
        found = [parse for parse in found if "NOUN" not in parse.grammar]
    if not is_known(word) and word.endswith(("ю", "юсь", "усь")):
        # Slang in a post is most often the writer's verb.
        found.sort(key=lambda parse: parse.verb != "first")
    return tuple(found)


def _english(word: str) -> tuple[Parse, ...]:
    past = word in _ENGLISH_PAST or (word.endswith("ed") and not word.endswith("eed"))
    grammar = frozenset({"LATN", "VERB", "past"} if past and len(word) > 3 else {"LATN"})
    lemmas = [word]
    if found := re.fullmatch(r"(.{2,}?)(ing|ed|es|s)", word):
        stem = found[1]
        lemmas += [stem + "e", stem] if found[2] != "s" else [stem]
        lemmas += [stem[:-1]] if stem[-1] == stem[-2] else []
        lemmas += [stem[:-1] + "y"] if stem[-1] == "i" else []
    return tuple(Parse(lemma, grammar) for lemma in lemmas)


@lru_cache(maxsize=20_000)
def is_known(word: str) -> bool:
    return is_russian(word) and bool(_analyzer().word_is_known(word))


@lru_cache(maxsize=2_000)
def forms_of(lemma: str) -> tuple[str, ...]:
    """Returns a word's singular and personal forms, if it is a dictionary form itself."""
    if not is_russian(lemma):
        return (lemma,)
    found = [lemma]
    for parse in _analyzer().parse(lemma):
        if fold(parse.normal_form) == lemma or {"nomn", "sing"} in parse.tag:
            gender = parse.tag.gender if parse.tag.POS == "ADJF" else None
            found += [
                fold(form.word)
                for form in parse.lexeme
                if form.tag.POS not in ("PRTF", "PRTS")
                and (form.tag.number != "plur" or form.tag.POS == "VERB")
                and (parse.tag.POS != "ADJF" or form.tag.gender == gender)
            ]
    return tuple(dict.fromkeys(found))
