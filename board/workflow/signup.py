"""Reads a pasted sign-up thread or list of drivers into changes to a roster."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from board.base.message import Message, RefusedError, msg
from board.race.content.posted_design import MAX_TEXT
from board.race.content.toml_file import shortened
from board.reading.grammar.morphology import fold
from board.reading.record import PlayerPost
from board.reading.roster.forms import own_words, read_forms
from board.reading.roster.labels import COLOUR, FormEntry, part_named
from board.reading.roster.lists import read_list, table_delimiter
from board.reading.thread.authors import is_master
from board.reading.thread.split import one_post
from board.report.post.recognising import is_about_cars
from board.rules.model.design import Design
from board.rules.model.drivers import LONGEST_TYPED
from board.rules.model.kinds import MAX_CARS
from board.workflow.designs import buildable, first_design, keep_design, stock_designs
from board.workflow.posted_cars import CLOSED_SPOILER, CarReader, PostedCar, no_car, thread_posts
from board.workflow.setup import Entrant, Setup

_MOST_LINES = 200
_LONGEST_LIST = MAX_TEXT


@dataclass(eq=False)
class RosterChange:
    """A new driver, or what is new for one who is on the roster."""

    entrant: Entrant | None
    name: str
    design: Design
    accounts: tuple[str, ...] = ()
    colour: str = ""
    own: bool = False
    """The design is the player's own work."""
    former_name: str = ""
    """Set if the same player has signed up under another name before."""
    notes: list[Message] = field(default_factory=list)
    """What was guessed or not understood."""
    unused: list[str] = field(default_factory=list)
    wanted: bool = True

    @property
    def changes_nothing(self) -> bool:
        old = self.entrant
        same = old and (old.name.strip(), old.design) == (self.name, self.design)
        return bool(old and same and self.colour in ("", old.colour) and not self.notes)


class Unread(NamedTuple):
    post: PlayerPost
    cause: Message
    may_join: bool
    """Its author has no driver, and could be entered by that name."""


class Signup:
    """What a pasted text would do to a roster. Nothing changes before `apply`.

    The GM may overrule it: `apart` has the names that are a player's second driver and not a
    new name for the first, and `joining` the authors whose post is an entry after all.
    """

    def __init__(
        self, text: str, setup: Setup, apart: Collection[str] = (), joining: Collection[str] = ()
    ) -> None:
        self._setup, self._cars = setup, CarReader(setup.house)
        self._apart, self._joining = apart, joining
        self._digests: set[str] = set()
        self._drivers = [
            RosterChange(e, e.name.strip(), e.design, e.accounts) for e in setup.drivers
        ]
        self.unread: list[Unread] = []
        self.skipped: list[str] = []
        """The lines of a list that name no driver."""
        self._read(text)

    @property
    def changes(self) -> list[RosterChange]:
        return [change for change in self._drivers if not change.changes_nothing]

    def apply(self) -> None:
        """Enters the wanted changes, and keeps the players' designs in the user's folder."""
        setup = self._setup
        wanted = [change for change in self._drivers if change.wanted]
        if len(setup.drivers) + sum(not change.entrant for change in wanted) > MAX_CARS:
            raise RefusedError(msg("A race has at most {limit} cars.", limit=MAX_CARS))
        for change in wanted:
            if change.own:
                earlier = change.entrant.design if change.entrant else None
                keep_design(change.design, setup.house, earlier)
        for change in wanted:
            if not change.entrant:
                setup.entrants = setup.drivers
            entrant = change.entrant or setup.add(change.name, colour=change.colour)
            entrant.name, entrant.design = change.name, change.design
            entrant.colour, entrant.accounts = change.colour or entrant.colour, change.accounts
        setup.seen |= self._digests

    def _read(self, text: str) -> None:
        posts = self._posts(text)
        entered = {post for post in posts if _named(post)}
        gm = {post.author for post in posts if is_about_cars(own_words(post.text))}
        gm -= {post.author for post in entered}
        for post in posts:
            by_gm = is_master(post.author) or post.author in gm
            if post in entered or not by_gm:
                self._read_post(post, by_gm)
        if not posts:
            self._read_list(text)

    def _posts(self, text: str) -> list[PlayerPost]:
        """The text's posts, or none if it is a list."""
        whole, short = one_post(text, None), len(text) <= _LONGEST_LIST
        if short and table_delimiter(text):
            return []
        # Known names help to tell a header's character from its user.
        names = [*(d.name for d in self._drivers), *(entry.name for entry in _entries(whole))]
        names = [name for name in names[:_MOST_LINES] if 0 < len(name) <= LONGEST_TYPED]
        posts = thread_posts(text, dict.fromkeys(names, ()))
        if any(post.stamp for post in posts):
            # Above the first header stands the page's menu.
            return [post for post in posts if post.author or _named(post)]
        if not short:
            raise RefusedError(msg("This text is too long for a list, and has no posts in it."))
        return self._unstamped_posts(text, posts, whole)

    def _unstamped_posts(
        self, text: str, posts: list[PlayerPost], whole: PlayerPost
    ) -> list[PlayerPost]:
        """Tells a chat log from one `whole` post and from a list, in a text with no times."""
        if is_about_cars(whole.text):
            return [whole]
        listed = read_list(text, self._cars.is_car).entries
        if sum(bool(entry.car) and not part_named(entry.name) for entry in listed) > 1:
            return []
        if self._is_log(posts, whole):
            return posts
        car = self._cars.car_of(_entries(whole)[0])
        if _named(whole) or (car.own and car.design and buildable(car.design, self._setup.house)):
            return [whole]
        return posts if any(map(_named, posts)) else []

    def _is_log(self, posts: Sequence[PlayerPost], whole: PlayerPost) -> bool:
        """Tells posts under lines such as "Ada:" from one form with fields such as "Age: 25"."""
        lines = set(whole.text.split("\n"))
        headed = [post for post in posts if f"{post.author}:" in lines]
        with_cars = {p.author for p in headed if self._cars.car_of(_entries(p)[0]).design}
        return len(with_cars) > 1 or len({post.author for post in headed if _named(post)}) > 1

    def _read_list(self, text: str) -> None:
        entries, self.skipped = read_list(text, self._cars.is_car)
        if len(entries) + len(self.skipped) > _MOST_LINES:
            raise RefusedError(msg("A race has at most {limit} cars.", limit=MAX_CARS))
        for entry in entries:
            if len(entry.name) > LONGEST_TYPED:
                self.skipped.append(entry.name)
                continue
            change = self._called(entry.name) or self._new(entry.name)
            self._take(change, entry, self._cars.car_of(entry))
            change.accounts = _joined(change.accounts, [entry.account])

    def _read_post(self, post: PlayerPost, by_gm: bool) -> None:
        entries = _entries(post)
        if entries[1:] and not by_gm:
            # In a plain copy, another player's entry that is quoted looks like the author's own.
            author = _joined([post.author, post.account])
            entries = [e for e in entries if not self._is_anothers(e.name, author)] or entries[:1]
        # The GM's post, or one with several entries, is written for other people.
        signed = () if by_gm or entries[1:] else _joined([post.author, post.account])
        for entry in entries:
            digest = _digest(post, entry)
            seen = bool(post.author) and digest in self._setup.seen
            self._digests |= {digest} if post.author else set()
            try:
                self._read_entry(entry, post, signed, seen)
            except RefusedError as error:
                cause = CLOSED_SPOILER if post.closed_spoiler else error.message
                may_join = bool(signed) and not (entry.name or self._signed_by(signed))
                self.unread += [] if seen else [Unread(post, cause, may_join)]

    def _read_entry(
        self, entry: FormEntry, post: PlayerPost, signed: tuple[str, ...], seen: bool
    ) -> None:
        car, name = self._cars.car_of(entry), entry.name or post.author
        own = self._signed_by(signed)
        joins = not own and post.author in self._joining
        if not (entry.name or entry.car or car.design or (own and entry.car_name) or joins):
            raise RefusedError(msg("It names no driver and no car."))
        change = self._driver_meant(entry, name, signed)
        if seen and change and change.entrant:
            return
        is_new = not change
        if not change:
            change = self._new(name)
            change.notes += [] if entry.name else [msg("The name is that of the post's author.")]
        elif entry.name and fold(change.name) != fold(name):
            change.former_name, change.name = change.name, name
        self._take(change, entry, car)
        change.accounts, change.wanted = _joined(change.accounts, signed), not seen
        _note_doubts(change, entry, post, seen, lacks_car=is_new and not (car.design or entry.car))

    def _driver_meant(
        self, entry: FormEntry, name: str, signed: tuple[str, ...]
    ) -> RosterChange | None:
        """The driver whom an entry changes, or None for a new one. Refuses another's name."""
        if not 0 < len(name) <= LONGEST_TYPED:
            raise RefusedError(msg("It has no line “Driver:” with a name."))
        own = self._signed_by(signed)
        change = self._called(name) if entry.name or not own else own
        if change is not own and self._is_anothers(name, signed):
            raise RefusedError(msg("Another player has signed up as “{name}”.", name=name))
        return change or (None if name in self._apart else own)

    def _take(self, change: RosterChange, entry: FormEntry, car: PostedCar) -> None:
        if car.design:
            stock = change.design in stock_designs(self._setup.house)
            name = car.design.name or (change.name if stock else change.design.name)
            change.design, change.own = car.design.but(name=name), car.own
            change.notes = [note for note in change.notes if not _is_about_car(note)]
        elif entry.car:
            change.notes.append(no_car(entry))
        if not car.design and car.name:
            change.design = change.design.but(name=car.name, name_ru="")
        colour = COLOUR.search(entry.colour)
        change.colour = colour[0].lower() if colour else change.colour
        change.unused = [shortened(words) for words in [*car.unused, entry.colour * (not colour)]]
        change.unused = list(filter(None, change.unused))

    @property
    def _usual(self) -> Design:
        return first_design(self._setup.house)

    def _called(self, name: str) -> RosterChange | None:
        return next((d for d in self._drivers if d.name.casefold() == name.casefold()), None)

    def _is_anothers(self, name: str, signed: Sequence[str]) -> bool:
        accounts = change.accounts if (change := self._called(name)) else ()
        return bool(signed and accounts) and set(signed).isdisjoint(accounts)

    def _signed_by(self, signed: Sequence[str]) -> RosterChange | None:
        """The driver of a post's user, or of its author where the header has one name."""
        return next((d for d in self._drivers if signed and signed[-1] in d.accounts), None)

    def _new(self, name: str) -> RosterChange:
        self._drivers.append(RosterChange(None, name, self._usual))
        return self._drivers[-1]


def is_list(text: str, setup: Setup) -> bool:
    """Tells a list or a thread from one name, when it is pasted into a name's field."""
    text = text.strip()
    if "\t" in text or len(text.splitlines()) > 1 or len(text) > LONGEST_TYPED:
        return True
    if read_forms(text)[0].name:
        return True
    entries = read_list(text, CarReader(setup.house).is_car).entries
    return len(entries) > 1 or any(entry.car for entry in entries)


def _entries(post: PlayerPost) -> list[FormEntry]:
    """A plain copy loses the marks of a quotation, so the GM's own lines are cut out too."""
    lines = own_words(post.text).split("\n")
    quoted = [place for place, line in enumerate(lines) if is_about_cars(line)]
    if quoted and post.author:
        del lines[quoted[0] : quoted[-1] + 1]
    return read_forms("\n".join(lines))


def _named(post: PlayerPost) -> bool:
    return bool(_entries(post)[0].name)


def _is_about_car(note: Message) -> bool:
    return note.text in (no_car(FormEntry()).text, no_car(FormEntry(car="?")).text)


def _joined(*groups: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for names in groups for name in names if name))


def _digest(post: PlayerPost, entry: FormEntry) -> str:
    """Stays the same from one paste to the next, unless the post is edited."""
    words = [post.author, post.account, post.time, entry.name, entry.car, entry.car_name]
    bare = "".join("".join([*words, entry.colour, *entry.rest]).split())
    return hashlib.sha256(bare.encode(errors="replace")).hexdigest()[:16]


def _note_doubts(
    change: RosterChange, entry: FormEntry, post: PlayerPost, seen: bool, lacks_car: bool
) -> None:
    if seen:
        change.notes = [msg("This entry was read before, and is not on the roster now.")]
    elif post.closed_spoiler:
        change.notes.append(CLOSED_SPOILER)
    elif lacks_car:
        change.notes.append(no_car(entry))
