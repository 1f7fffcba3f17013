"""The posts that are pasted for a race's next turn, and the orders that the GM takes from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from board.base.message import Message, RefusedError, msg
from board.race.race import Race
from board.race.vocabulary import load_vocabulary
from board.reading.grammar.vocabulary import bundled_vocabulary
from board.reading.proposal import Proposal, Reader
from board.reading.record import PlayerPost
from board.reading.thread import Thread, one_post, split_thread
from board.rules.model.orders import Order

# A post with no time is taken for an edit of an earlier one that it is this much like.
_ALIKE_PERCENT, _SHORTEST_ALIKE = 75, 60
_TURNS_REMEMBERED = 10


@dataclass(eq=False)
class Entry:
    """A post in the inbox."""

    post: PlayerPost
    proposal: Proposal = field(init=False)
    was: str | None = None
    """Its text when it was first pasted, if that has changed."""
    replaces: str | None = None
    """The key under which that text is kept."""
    repeats: int | None = None
    """A past turn that had the same text."""

    @property
    def questions(self) -> tuple[Message, ...]:
        """Those that still wait for the GM."""
        return () if self.post.state != "waiting" else self.doubts

    @property
    def doubts(self) -> tuple[Message, ...]:
        found = self.proposal.questions
        if self.was is not None:
            found += (msg("Its text has changed since you pasted it. Take the new order?"),)
        if self.repeats:
            found += (msg("Turn {turn} had the same post. Is it new?", turn=self.repeats),)
        return found


class Inbox:
    """Nothing reaches the race until `take`."""

    def __init__(self, race: Race) -> None:
        self.race = race
        self.entries = [Entry(post) for post in race.posts.values()]
        self.past: list[PlayerPost] = []
        """Pasted, but thought to belong to past turns."""
        self.taken = False
        self.trouble: Message | None = None
        """Why the GM's own vocabulary is not in use."""
        self.reread()

    def reread(self) -> None:
        """After a change of the vocabulary or the nicknames."""
        try:
            vocabulary, self.trouble = load_vocabulary(), None
        except RefusedError as error:
            vocabulary, self.trouble = bundled_vocabulary(), error.message
        self._reader = Reader(self.race.state, self.race.nicknames, vocabulary)
        racing = {car.name for car in self.race.state.racing}
        for entry in self.entries:
            driver = entry.post.driver or self._reader.names.author(entry.post.author)
            entry.post = entry.post.but(driver=driver if driver in racing else None)
        self.refresh()

    @property
    def waiting(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.post.state == "waiting"]

    @property
    def clear(self) -> list[Entry]:
        """Those with no question. A reaction waits for the post before it."""
        held: set[str | None] = set()
        found = []
        for entry in self.waiting:
            if entry.questions:
                held.add(entry.post.driver)
            elif entry.post.driver not in held:
                found.append(entry)
        return found

    def is_next(self, entry: Entry) -> bool:
        """No earlier post of its driver's is waiting."""
        above = self.entries[: self.entries.index(entry)]
        return all(e.post.driver != entry.post.driver or e not in self.waiting for e in above)

    def differs_from_board(self, entry: Entry) -> bool:
        """The post is about to replace an order, or the GM has changed the one that it gave."""
        post, proposal = entry.post, entry.proposal
        if proposal.order == self.race.orders.get(post.driver or ""):
            return False
        alone = all(e is entry or e.post.driver != post.driver for e in self.entries)
        return proposal.role == "order" and (alone or post.state == "waiting")

    def paste(self, text: str, driver: str | None = None) -> list[Entry]:
        """Returns the entries of its posts, whether they are new or not."""
        if driver:
            thread = Thread([one_post(text, driver)], 0)
        else:
            thread = split_thread(text, self._reader.names, self._reader.vocabulary)
        if not thread.posts:
            raise RefusedError(msg("There is no player's post in this text."))
        known = self._past_turns()
        last_old = (
            n + 1 for n, post in enumerate(thread.posts) if post.stamp and post.key in known
        )
        start = max(thread.before_report, *last_old, 0)
        racing = {car.name for car in self.race.state.racing}
        fresh = []
        for place, post in enumerate(thread.posts):
            again = any(later.author == post.author for later in thread.posts[place + 1 :])
            if place < start or (post.key in known and again):
                self.past += [post] if post.key not in known and post not in self.past else []
            elif post.driver is None or post.driver in racing:
                fresh.append(post)
        return self._add(fresh, known)

    def add_past(self) -> None:
        posts, self.past = self.past, []
        count = len(self.entries)
        self._add(posts, {})
        self.entries = self.entries[count:] + self.entries[:count]
        self.refresh()

    def _past_turns(self) -> dict[str, int]:
        last = self.race.published
        turns = range(max(1, last + 1 - _TURNS_REMEMBERED), last + 1)
        return {key: turn for turn in turns for key in self.race.turn(turn).posts}

    def _add(self, posts: Sequence[PlayerPost], known: dict[str, int]) -> list[Entry]:
        found: list[Entry] = []
        pasted = {post.key for post in posts}
        again = any(entry.post.key in pasted for entry in self.entries)
        for post in posts:
            old = next((e for e in self.entries if e.post.key == post.key), None)
            edits = (e for e in self.entries if _edit_of(e.post, post, pasted, again))
            old = old or next(edits, None)
            if old is None:
                repeats = known.get(post.key) if len(post.text) >= _SHORTEST_ALIKE else None
                old = Entry(post, repeats=repeats)
                self.entries.append(old)
            elif old.post.text.split() != post.text.split():
                old.was, old.replaces = old.was or old.post.text, old.replaces or old.post.key
                old.post = post.but(driver=old.post.driver, edited=True)
                self._offer_again(old)
            found += [old] if old not in found else []
        self.refresh()
        return found

    def _offer_again(self, entry: Entry) -> None:
        """A driver's later posts were taken on top of this one."""
        for later in self.entries[self.entries.index(entry) :]:
            if later.post.driver == entry.post.driver and later.post.state == "taken":
                later.post = later.post.but(state="waiting")

    def refresh(self) -> None:
        """Proposes each order afresh, on top of the race's orders and the posts above it."""
        orders: dict[str | None, Order | None] = dict(self.race.orders.items())
        driven: set[str | None] = set()
        for place, entry in enumerate(self.entries):
            post, above = entry.post, [other.post for other in self.entries[:place]]
            first = post.driver not in driven
            # The new text of an edited post stands in place of the old, not on top of it.
            anew = post.state == "taken" or (entry.was is not None and first)
            given = None if anew and first else orders.get(post.driver)
            entry.proposal = self._reader.propose(post, given, first, above)
            if post.state == "waiting":
                orders[post.driver] = entry.proposal.order
            if post.state != "left_out" and entry.proposal.role == "order":
                driven.add(post.driver)

    def change(self, entry: Entry, **changes: object) -> None:
        """Of its post: the driver, the state, or whether it is released."""
        entry.post = entry.post.but(**changes)
        if changes.get("state") == "waiting":
            self._offer_again(entry)
        self.refresh()

    def leave_out(self, entry: Entry) -> None:
        self.change(entry, state="left_out")
        self.take([])

    def keep_first_text(self, entry: Entry) -> None:
        kept = self.race.posts.get(entry.replaces or "")
        entry.post = kept or entry.post.but(text=entry.was)
        entry.was = entry.replaces = None
        self.refresh()

    def take(self, entries: Sequence[Entry]) -> None:
        """Enters their orders, and keeps every post with the turn, as one action."""
        proposed = [entry.proposal for entry in entries if entry.proposal.role != "nothing"]
        orders = {p.post.driver: p.order for p in proposed if p.post.driver and p.order}
        posts = {}
        for entry in self.entries:
            post = entry.post.but(state="taken") if entry in entries else entry.post
            undecided = entry.was is not None and entry not in entries
            post = self.race.posts.get(entry.replaces or "", post) if undecided else post
            posts[post.key] = post
        self.race.set_posts(posts, orders)
        self.taken |= bool(entries)
        for entry in entries:
            entry.post, entry.was, entry.replaces = entry.post.but(state="taken"), None, None
        self.refresh()


def _edit_of(old: PlayerPost, new: PlayerPost, pasted: set[str], pasted_again: bool) -> bool:
    from rapidfuzz import fuzz

    if old.stamp or new.stamp or old.key in pasted or not new.driver or old.driver != new.driver:
        return False
    # Two short posts are alike by nature, unless they stand in one log that is pasted again.
    telling = len(old.text) >= _SHORTEST_ALIKE or pasted_again
    return telling and fuzz.ratio(old.text, new.text) >= _ALIKE_PERCENT
