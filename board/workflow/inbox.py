"""The posts that are pasted for a race's next turn, and the orders that the GM takes from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import zip_longest
from pathlib import Path

from board.base.message import Message, RefusedError, msg
from board.race.content.toml_file import read_text, refusal
from board.race.race import Race
from board.race.vocabulary import keep, load_vocabulary
from board.reading.grammar.vocabulary import bundled_vocabulary
from board.reading.meanings import WordsToLearn
from board.reading.proposal import Proposal, Reader
from board.reading.record import PlayerPost
from board.reading.result import Meaning
from board.reading.thread.authors import Authors, is_master
from board.reading.thread.html import MAX_HTML, text_of_html
from board.reading.thread.matching import adds_markup, bare, match_posts
from board.reading.thread.split import one_post, split_thread
from board.rules.model.orders import Order
from board.workflow.pasting import Sorted, sort_posts

_READ_AT_ONCE = 12


@dataclass(eq=False)
class Entry:
    """A post in the inbox."""

    post: PlayerPost
    proposal: Proposal = field(init=False)
    meanings: tuple[Meaning, ...] = ()
    """Those that the GM has given to its leftovers."""
    refused: bool = False
    """The rules refuse its order, so accepting it would enter nothing."""

    @property
    def waits(self) -> bool:
        return self.post.state == "waiting"


class Inbox:
    """The pasted posts of the open turn, with the orders proposed for them.

    Nothing reaches the race until a post is accepted or left out. Then all are kept with it.

    A `gradual` inbox, for a window, leaves most of a long thread to `catch_up`. Its entries have no
    proposals while some are `unread`.
    """

    def __init__(self, race: Race, gradual: bool = False) -> None:
        self.race, self._gradual = race, gradual
        posts = list(race.posts.values())
        if all(post.time for post in posts):
            posts.sort(key=lambda post: post.time)
        self.entries = [Entry(post) for post in posts]
        self.past: list[PlayerPost] = []
        """Pasted, but thought to belong to other turns."""
        self.unread: list[Entry] = []
        self.trouble: Message | None = None
        """Why the GM's own vocabulary is not in use."""
        self._revision = race.revision
        self.reread()

    @property
    def waiting(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.waits]

    @property
    def trusted(self) -> list[Entry]:
        """The exact and sure posts that wait. One that follows its driver's check waits for it."""
        held: set[str | None] = set()
        found = []
        for entry in self.waiting:
            if entry.proposal.trust == "check":
                held.add(entry.post.driver)
            elif entry.post.driver not in held:
                found.append(entry)
        return found

    @property
    def to_check(self) -> list[Entry]:
        """The other posts that wait, those of strangers too."""
        trusted = set(self.trusted)
        return [entry for entry in self.waiting if entry not in trusted]

    @property
    def silent(self) -> list[str]:
        """The drivers who have neither an order nor a post that waits."""
        posted = {entry.post.driver for entry in self.waiting}
        return [name for name in self.race.waiting if name not in posted]

    def is_next(self, entry: Entry) -> bool:
        """Says whether no earlier post of this entry's driver is waiting."""
        above = self.entries[: self.entries.index(entry)]
        return not any(e.waits and e.post.driver == entry.post.driver for e in above)

    def is_late(self, post: PlayerPost) -> bool:
        deadline = self.race.deadline
        return bool(deadline and post.posted and post.posted > deadline)

    def replaces_order(self, entry: Entry) -> bool:
        """Says whether accepting the post would replace driving that the board already has."""
        now, proposal = self.race.orders.get(entry.post.driver or ""), entry.proposal
        differs = now is not None and now.drives and now != proposal.order
        return entry.waits and proposal.role == "order" and differs

    def paste(self, text: str, driver: str | None = None, html: str = "") -> list[Entry]:
        """Adds a thread, or one post by `driver`. Returns its entries, new or not.

        `html` is the same copy as a page, which is read instead if its authors can be found.
        """
        if driver:
            posts = Sorted([one_post(text_of_html(html) or text, driver)], [])
        else:
            posts = sort_posts(self._split(text, html), self.race)
        if not (posts.past or any(post.state == "waiting" for post in posts.current)):
            raise RefusedError(msg("There is no player's post in this text."))
        known = match_posts([*(entry.post for entry in self.entries), *self.past], posts.past)
        self.past += [post for place, post in enumerate(posts.past) if place not in known]
        entries = self._add(posts.current)
        self._read(entries)
        return [
            e for e, post in zip(entries, posts.current, strict=True) if post.state == "waiting"
        ]

    def _split(self, text: str, html: str) -> list[PlayerPost]:
        from_page = split_thread(text_of_html(html), self._authors, datetime.now())
        if any(post.author for post in from_page):
            return from_page
        plain = split_thread(text, self._authors, datetime.now())
        return plain if any(post.author for post in plain) else from_page or plain

    def paste_file(self, path: Path, driver: str | None = None) -> list[Entry]:
        """Pastes a file's text. One whose name ends in .html is read as the clipboard's HTML is."""
        page = path.suffix.lower() in (".html", ".htm")
        content = read_text(path, MAX_HTML) if page else read_text(path)
        try:
            return self.paste("", driver, content) if page else self.paste(content, driver)
        except RefusedError as error:
            raise refusal(path, error.message) from error

    def add_past(self) -> None:
        """Takes the posts of other turns for this turn's after all."""
        posts, self.past, count = self.past, [], len(self.entries)
        entries = self._add(posts)
        self.entries = self.entries[count:] + self.entries[:count]
        self._read(entries)

    def _add(self, posts: Sequence[PlayerPost]) -> list[Entry]:
        known = match_posts([entry.post for entry in self.entries], posts)
        racing = {None, *(car.name for car in self.race.state.racing)}
        found = []
        for place, post in enumerate(posts):
            if place in known:
                found.append(self.entries[known[place]])
                self._take_new_text(found[-1], post)
            else:
                found.append(Entry(post if post.driver in racing else post.but(state="left_out")))
                self.entries.append(found[-1])
        return found

    def _take_new_text(self, entry: Entry, new: PlayerPost) -> None:
        old = entry.post
        reworded = bare(new.text) != bare(old.text)
        if not (reworded or adds_markup(old, new)) or (
            new.closed_spoiler and not old.closed_spoiler
        ):
            return
        entry.post = old.but(
            text=new.text,
            was=old.text if old.was is None else old.was,
            guarded=new.guarded,
            maybe_author=new.maybe_author,
            closed_spoiler=new.closed_spoiler,
            edited=new.edited or (reworded and not old.closed_spoiler),
        )
        self._set_waiting(entry)

    def reread(self) -> None:
        """Reads every post again, after a change of the vocabulary, the nicknames or the ties."""
        try:
            vocabulary, self.trouble = load_vocabulary(), None
        except RefusedError as error:
            vocabulary, self.trouble = bundled_vocabulary(), error.message
        self._reader = Reader(self.race.state, self.race.nicknames, vocabulary)
        self._authors = Authors(self._reader.names, self.race.accounts, vocabulary)
        self._inherited = self.race.inherited_names
        for entry in self.entries:
            post = entry.post
            if not post.driver or (
                entry.waits and self._authors.is_tied(post.author, post.account)
            ):
                entry.post = post.but(driver=self._authors.driver(post.author, post.account))
        self._read(self.entries)

    def _read(self, entries: Sequence[Entry]) -> None:
        self.unread = list(dict.fromkeys([*self.unread, *entries])) if self._gradual else []
        if len(self.unread) <= _READ_AT_ONCE:
            self._read_some()

    def catch_up(self) -> None:
        """Reads a few unread posts, or follows a change of the race that was made elsewhere."""
        if self.unread:
            self._read_some()
        elif self._revision != self.race.revision:
            self.refresh()

    def _read_some(self) -> None:
        for entry in self.unread[:_READ_AT_ONCE]:
            if entry.post.driver:
                self._reader.read(entry.post)
        del self.unread[:_READ_AT_ONCE]
        if not self.unread:
            self.refresh()

    def refresh(self) -> None:
        """Proposes each order afresh, on top of the race's orders and the posts above it."""
        self._revision = self.race.revision
        orders: dict[str | None, Order | None] = dict(self.race.orders.items())
        driven: set[str | None] = set()
        above: list[PlayerPost] = []
        for entry, below in zip_longest(self.entries, self.entries[1:]):
            post = entry.post
            first = post.driver not in driven
            # The new text of an edited post stands in place of the old, not on top of it.
            anew = first and (post.state == "taken" or post.was is not None)
            given = None if anew else orders.get(post.driver)
            doubts = tuple(self._doubts(post, below.post if below else None))
            entry.proposal = self._reader.propose(post, given, first, above, entry.meanings, doubts)
            entry.refused = entry.proposal.role != "nothing" and entry.proposal.order is given
            if entry.waits:
                orders[post.driver] = entry.proposal.order
            if post.state != "left_out" and entry.proposal.role == "order":
                driven.add(post.driver)
            above.append(post)

    def _doubts(self, post: PlayerPost, below: PlayerPost | None) -> Iterator[Message]:
        """Yields the reasons for a check that come from the thread, and not from the words."""
        if below and below.author and not (below.driver or below.stamp) and self._may_leak(post):
            yield msg("The line “{name}: …” may be a part of this post.", name=below.author)
        if post.maybe_author:
            yield msg("The line “{name}: …” may be somebody else's post.", name=post.maybe_author)
        if self._may_be_former_players(post):
            yield msg(
                "The former player wrote as “{name}” too. Is this the new one's post?",
                name=post.author,
            )
        if post.closed_spoiler:
            yield msg("A closed spoiler was not copied. Open it, and paste the thread again.")
        if post.was is not None:
            yield msg("Its text has changed since you pasted it. Take the new order?")
        if self.is_late(post):
            yield msg("It was posted after the deadline. Take it?")
        if post.other_turn == self.race.published + 1:
            yield msg("It was written before the corrected report. Does it still hold?")
        elif post.other_turn:
            yield msg("It may belong to turn {turn}. Is it for this one?", turn=post.other_turn)

    def _may_be_former_players(self, post: PlayerPost) -> bool:
        tied = self._authors.is_tied(post.author, post.account)
        return post.driver in self._inherited and not tied

    def _may_leak(self, post: PlayerPost) -> bool:
        keys = self._reader.read(post).keys if post.driver else {}
        return "say" in keys or ("fire" in keys and not keys.get("secret"))

    def accept_trusted(self) -> None:
        """Enters the orders of the trusted posts, as one action."""
        self._accept(self.trusted)

    def accept(self, entry: Entry, in_the_open: bool = False, order: Order | None = None) -> None:
        """Enters a post's order, or the GM's `order` in its place.

        `in_the_open` makes its held-back shot and speech public.
        """
        if not self.is_next(entry):
            raise RefusedError(msg("Settle this driver's earlier post first."))
        if in_the_open:
            self.change(entry, released=True)
        post = entry.post
        self._accept([entry], {post.driver: order} if post.driver and order else None)
        if post.account and self._may_be_former_players(post):
            # The GM has vouched for the account, so its later posts need no check.
            self.race.set_accounts({**self.race.accounts, post.account: post.driver})
            self.reread()

    def open_accepted(self, entry: Entry) -> None:
        """Makes an accepted post's held-back shot and speech public, and keeps the GM's changes."""
        closed, driver = entry.proposal.order, entry.post.driver or ""
        self.change(entry, released=True)
        orders, opened = {}, entry.proposal.order
        if opened:
            closed = closed or opened.but(say="")
            now = self.race.orders.get(driver, closed)
            untouched = {
                key: value for key, value in opened if getattr(now, key) == getattr(closed, key)
            }
            orders[driver] = now.but(**untouched)
        self.race.set_posts({e.post.key: e.post for e in self.entries}, orders)

    def accept_all(self) -> None:
        """Enters the order of every driver's post as it is proposed, checked or not."""
        self._accept([entry for entry in self.waiting if entry.post.driver])

    def _accept(self, entries: Sequence[Entry], changed: dict[str, Order] | None = None) -> None:
        proposed = [entry.proposal for entry in entries if entry.proposal.role != "nothing"]
        orders = {p.post.driver: p.order for p in proposed if p.post.driver and p.order}
        taken = {entry: entry.post.but(state="taken") for entry in entries}
        posts = (taken.get(entry, entry.post) for entry in self.entries)
        self.race.set_posts({post.key: post for post in posts}, orders | (changed or {}))
        for entry, post in taken.items():
            entry.post = post
        self.refresh()

    def leave_out(self, entry: Entry) -> None:
        """Gives no order for a post, nor for the other waiting posts of the same stranger."""
        post = entry.post
        stranger = post.author and not post.driver
        for other in self.waiting:
            if other is entry or (stranger and other.post.author == post.author):
                other.post = other.post.but(state="left_out")
        self._accept([])

    def offer_again(self, entry: Entry) -> None:
        """Makes a post wait again, with its driver's later posts, which were taken on top of it."""
        self._set_waiting(entry)
        self.refresh()

    def _set_waiting(self, entry: Entry) -> None:
        entry.meanings = ()
        entry.post = entry.post.but(state="waiting", released=False, if_holds=False)
        for later in self.entries[self.entries.index(entry) :]:
            if later.post.driver == entry.post.driver and later.post.state == "taken":
                later.post = later.post.but(state="waiting")

    def keep_first_text(self, entry: Entry) -> None:
        """Goes back to the text that an edited post had, and leaves the driver's order alone."""
        state = "taken" if entry.post.driver in self.race.orders else "waiting"
        entry.meanings, entry.post = (), entry.post.but(text=entry.post.was, was=None, state=state)
        self._accept([])

    def change(self, entry: Entry, **changes: object) -> None:
        """Changes fields of a post, and proposes its order again."""
        entry.post = entry.post.but(**changes)
        self.refresh()

    def assign(self, entry: Entry, driver: str) -> None:
        """Gives a post its driver. The name that it came under is tied to the driver for good."""
        author, account = entry.post.author, entry.post.account
        if author and not is_master(author):
            names = [author, account] if self._authors.is_tied(account) else [author]
            self.race.set_accounts({**self.race.accounts, **dict.fromkeys(names, driver)})
        entry.post = entry.post.but(driver=driver)
        self._set_waiting(entry)
        self.reread()

    def explain(self, entry: Entry, meaning: Meaning) -> WordsToLearn | None:
        """Gives a leftover its meaning. Returns what could be kept of it for later posts."""
        entry.meanings += (meaning,)
        self.refresh()
        return self._reader.lesson(entry.post, meaning)

    def learn(self, lesson: WordsToLearn) -> None:
        keep(lesson, self.race)
        self.reread()
