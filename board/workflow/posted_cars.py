"""Reads the cars that players post: a known design by its name, or one of their own as rows."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from board.base.message import Message, RefusedError, msg
from board.race.content.designs import bundled_designs
from board.race.content.posted_design import PostedDesign, design_in
from board.race.content.toml_file import shortened
from board.reading.grammar.morphology import fold, is_russian, parses
from board.reading.grammar.names import Names
from board.reading.grammar.vocabulary import bundled_vocabulary
from board.reading.record import PlayerPost
from board.reading.roster.forms import own_words, read_forms
from board.reading.roster.labels import FormEntry, part_named
from board.reading.thread.authors import Authors, is_master
from board.reading.thread.html import text_of_html
from board.reading.thread.split import split_thread
from board.report.post.recognising import is_about_cars
from board.rules.model.design import Design, check_design
from board.rules.model.drivers import MAX_NAME
from board.rules.model.house import HouseRules
from board.workflow.designs import known_designs

_QUOTED_NAME = re.compile(r'[«"“„]([^«»"“”„]{1,40})[»"”“]')
_SMALL_WORDS = re.compile(
    r"\b(?:на|в|in|on|a|the|stock|стоков\w+|готов\w+|стандартн\w+|обычн\w+)\b"
)
_NO_NAME = re.compile(
    r"\b(?:сво[яюей]|собственн\w+|самодел\w+|ниже|вот|привет|own|custom|below|here|hi|hello)\b",
    re.I,
)
_TAKES = re.compile(
    r"\b(?:беру|возьму|еду|поеду|выбираю|меняю|пересаживаюсь|пересяду|записываюсь|запиши\w*"
    r"|участвую|хочу|буду|take|taking|switch\w*|choose|pick|drive|sign me up|count me in|i.m in)\b",
    re.I,
)
_DOUBTS = re.compile(r"\?|\b(?:не|если|или|бы|может|наверно\w?|not|if|or|maybe|\w+n.t)\b", re.I)
CLOSED_SPOILER = msg("A spoiler was closed. Open it, and copy the thread again.")


class PostedCar(NamedTuple):
    design: Design | None
    """It may be one that cannot be built. One of the player's own may have no name."""
    own: bool
    """It is none of the known designs."""
    name: str
    """What the player calls it."""
    unused: list[str]


class CarReader:
    """Knows the bundled designs and the user's own by their names, in any Russian case."""

    def __init__(self, house: HouseRules) -> None:
        self._house = house
        # A player's design that is called as a bundled one must not take its place.
        designs = [*known_designs(house)[0], *bundled_designs(house.base).values()]
        self._known = {_words(name): d for d in designs for name in (d.name, d.name_ru) if name}
        self._known.pop((), None)

    def is_car(self, words: str) -> bool:
        return self._named(words) is not None

    def car_of(self, entry: FormEntry) -> PostedCar:
        """Reads an entry's car. Rows count for more than a name."""
        named, name = self._named(entry.car), _bare_name(entry.car_name)
        others = [line for line in entry.rest if line != entry.car]
        lines = entry.rest if entry.car in entry.rest else [entry.car, *others]
        if posted := design_in("\n".join(others if named else lines), self._house):
            return self._from_rows(*_with_name(posted, name, entry.car))
        design = named or (self._mentioned(entry.car) if entry.car else self._chosen(others))
        if design:
            name = name or self._quoted_name(entry.car, design)
        if design and name:
            design = design.but(name=name, name_ru="")
        # A sentence that has given the car may say more, so only a short one counts as used.
        said = others if named or not design else [line for line in lines if line]
        unused = [line for line in said if not self._only_chooses(line, design)]
        return PostedCar(design, False, name, unused)

    def _quoted_name(self, words: str, design: Design) -> str:
        """The car's own name, if the words give one in quotes beside that of its design."""
        quoted: list[str] = _QUOTED_NAME.findall(words)
        return next((name for name in quoted if self._named(name) != design), "")

    def _only_chooses(self, line: str, design: Design | None) -> bool:
        chosen = self._chosen([line]) if design and len(line.split()) <= 3 else None
        return bool(design and chosen and chosen.layout == design.layout)

    def _from_rows(self, design: Design, unused: list[str]) -> PostedCar:
        """Rows that are copied from the price list are that design, under whatever name."""
        for stock in bundled_designs(self._house.base).values():
            if (stock.layout, stock.overrides) == (design.layout, design.overrides):
                same = not design.name or self._named(design.name) == stock
                named = stock if same else stock.but(name=design.name, name_ru="")
                return PostedCar(named, False, design.name, unused)
        return PostedCar(design, True, design.name, unused)

    def _named(self, words: str) -> Design | None:
        """The design that these words name, with at most the car's own name in quotes."""
        if len(words) > 3 * MAX_NAME:
            return None
        for text in (words, _QUOTED_NAME.sub("", words), re.sub(r"\(\d+/\d+\)", "", words)):
            bare = _words(_SMALL_WORDS.sub("", fold(text)))
            if design := self._known.get(_words(text)) or self._declined(bare):
                return design
        return None

    def _declined(self, words: tuple[str, ...]) -> Design | None:
        if len(words) != 1:
            return self._known.get(words)
        forms = (words[0], *(parse.lemma for parse in parses(words[0])))
        return next((self._known[form,] for form in forms if (form,) in self._known), None)

    def _mentioned(self, text: str) -> Design | None:
        """The one design that a short sentence names, unless it asks or doubts."""
        if len(text) > 200 or _DOUBTS.search(text):
            return None
        found = {self._declined((word,)) for word in _words(text)} - {None}
        return found.pop() if len(found) == 1 else None

    def _chosen(self, lines: Sequence[str]) -> Design | None:
        """The design of a post with no form: «Барсук», or «Беру Барсука»."""
        sentences = [part for line in lines[:50] for part in re.split(r"(?<=[.!?]) ", line)]
        found = {
            self._mentioned(words) if _TAKES.search(words) else self._named(words)
            for words in sentences
            if "?" not in words
        } - {None}
        return found.pop() if len(found) == 1 else None


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(text)))


def _with_name(posted: PostedDesign, name: str, car: str) -> tuple[Design, list[str]]:
    """The posted design under this name or the one above its rows, and the lines left unused."""
    name = name or _name_above(posted, car)
    unused = [line for line in posted.above if not (name and name in line)] + posted.below
    return posted.design.but(name=name), [line for line in unused if line != car]


def _name_above(posted: PostedDesign, car: str) -> str:
    """A design's name: in quotes, after "Car:", or on the line above its rows."""
    candidates = [car] * (car in posted.above) + [posted.design.name]
    if quoted := _QUOTED_NAME.findall(" ".join([car, *posted.above[-1:]])):
        return _bare_name(quoted[0])
    return next((_bare_name(words) for words in candidates if not _is_sentence(words)), "")


def _bare_name(words: str) -> str:
    """A car's name without the price after it, or quotes round the whole of it."""
    words = re.sub(r" ?\(\d+/\d+\)$", "", words)
    return shortened(quoted[1] if (quoted := _QUOTED_NAME.fullmatch(words)) else words)


def _is_sentence(words: str) -> bool:
    """Tells "Here is my car" from a car's name."""
    said = (
        _NO_NAME.search(words) or _TAKES.search(words) or part_named(words, strict=False) == "car"
    )
    said = said or any(is_russian(w) and "VERB" in parses(w)[0].grammar for w in _words(words)[:5])
    return bool(said) or len(words.split()) > 4 or words.endswith(("!", ".", ",")) or "," in words


def no_car(entry: FormEntry) -> Message:
    """Why an entry has given no car."""
    if entry.car:
        return msg("No car is called “{name}”, and no rows follow.", name=shortened(entry.car))
    return msg("No car was found in this post.")


class _Posters(Authors):
    def may_be_name(self, words: str) -> bool:
        """In a log with no times, neither "Driver: Ada" nor the row "< C >" heads a post."""
        is_row = words.isupper() and len(words.replace(" ", "")) <= 4
        return not (is_row or part_named(words)) and super().may_be_name(words)


def thread_posts(text: str, drivers: Mapping[str, Sequence[str]]) -> list[PlayerPost]:
    """Splits a thread. `drivers` has each driver's nicknames and accounts."""
    vocabulary = bundled_vocabulary()
    ties = {word: name for name, words in drivers.items() for word in words}
    authors = _Posters(Names(dict.fromkeys(drivers, ()), ()), ties, vocabulary)
    return split_thread(text, authors, datetime.now())


def thread_text(text: str, html: str) -> str:
    """Chooses between a copy's two forms. HTML keeps quotations, but loses a table's tabs."""
    page = text_of_html(html)
    is_thread = page and any(post.stamp for post in thread_posts(page, {}))
    return page if is_thread or not text.strip() else text


class UnreadPost(NamedTuple):
    author: str
    text: str
    cause: Message
    driver: str | None = None


class PostedCars(NamedTuple):
    cars: dict[str, Design]
    """The last that each driver posted. It can be built, but may be illegal or have no name."""
    unread: list[UnreadPost]
    """The players' other posts."""


def read_posted_cars(
    text: str, house: HouseRules, drivers: Mapping[str, Sequence[str]], html: str = ""
) -> PostedCars:
    """Reads a garage thread. `drivers` has each driver's nicknames and accounts."""
    reader, found = CarReader(house), PostedCars({}, [])
    by_name = {fold(name): name for name in drivers}
    for post in thread_posts(thread_text(text, html), drivers):
        words = own_words(post.text)
        if not post.driver and (is_master(post.author) or is_about_cars(words)):
            continue
        for entry in read_forms(words):
            # The header counts first, so that nobody changes a rival's car by naming them.
            driver = post.driver or (None if post.stamp else by_name.get(fold(entry.name)))
            try:
                design = _buildable_car(reader, entry, house)
                if not driver:
                    raise RefusedError(msg("This car's author is not one of the drivers."))
                found.cars[driver] = design
            except RefusedError as error:
                cause = CLOSED_SPOILER if post.closed_spoiler else error.message
                found.unread.append(UnreadPost(post.author, post.text, cause, driver))
    return found


def _buildable_car(reader: CarReader, entry: FormEntry, house: HouseRules) -> Design:
    if not (design := reader.car_of(entry).design):
        raise RefusedError(no_car(entry))
    check_design(design, house)
    return design
