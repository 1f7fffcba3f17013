"""The posts that are pasted for a race's next turn, and the orders that the GM takes from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from board.base.files import user_folder, write_whole, writing_to
from board.base.message import Message, RefusedError, msg
from board.race.content.toml_file import read_toml, refusal
from board.race.race import Race
from board.rules.model.orders import Order
from board.text.reading.grammar.vocabulary import Vocabulary, bundled_table, bundled_vocabulary
from board.text.reading.proposal import Proposal, Reader
from board.text.reading.record import PlayerPost
from board.text.reading.thread import Thread, one_post, split_thread

# A post with no time is taken for an edit of an earlier one that it is this much like.
_ALIKE_PERCENT, _SHORTEST_ALIKE = 75, 60
_TURNS_REMEMBERED = 10


def own_vocabulary_path() -> Path:
    return user_folder() / "vocabulary.toml"


def write_own_vocabulary(preface: str) -> Path:
    """Makes the GM's file if there is none, with a key for every sense."""
    path = own_vocabulary_path()
    if not path.exists():
        lines = [f"# {line}" for line in preface.splitlines()]
        for sense, words in bundled_table().items():
            if isinstance(words, str):
                examples = [word.strip() for word in words.split(",")]
                lines += ["", f"# {', '.join([*examples[:4], examples[-1]])}…", f'{sense} = ""']
        lines += ["", "[numbers]", '# 12 = "дюжинка"', "", "[names]", "alike = []", ""]
        with writing_to(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, "\n".join(lines).encode())
    return path


def load_vocabulary() -> Vocabulary:
    """The bundled words, and the GM's own."""
    path = own_vocabulary_path()
    if not path.is_file() or not path.stat().st_size:
        return bundled_vocabulary()
    table = read_toml(path)
    try:
        return Vocabulary(bundled_table(), table)
    except RefusedError as error:
        raise refusal(path, error.message) from error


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
    own_order: Order | None = None
    """The GM's, in place of the proposal."""

    @property
    def order(self) -> Order | None:
        return self.own_order or self.proposal.order

    @property
    def questions(self) -> tuple[Message, ...]:
        """Those that still wait for the GM."""
        return () if self.own_order or self.post.state != "waiting" else self.doubts

    @property
    def doubts(self) -> tuple[Message, ...]:
        found = self.proposal.questions
        if self.was is not None:
            found += (msg("Its text has changed since you pasted it. Take the new order?"),)
        if self.repeats:
            found += (msg("Turn {turn} had the same post. Is it new?", turn=self.repeats),)
        return found


class Inbox:
    """Nothing reaches the race until `take` or `keep`."""

    def __init__(self, race: Race, vocabulary: Vocabulary | None = None) -> None:
        self.race = race
        self.entries = [Entry(post) for post in race.posts.values()]
        self.past: list[PlayerPost] = []
        """Pasted, but thought to belong to past turns."""
        self.reread(vocabulary)

    def reread(self, vocabulary: Vocabulary | None = None) -> None:
        """After a change of the vocabulary or the nicknames."""
        self._reader = Reader(self.race.state, self.race.nicknames, vocabulary or load_vocabulary())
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
                old.post, old.own_order = post.but(driver=old.post.driver, edited=True), None
            found += [old] if old not in found else []
        self.refresh()
        return found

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
                orders[post.driver] = entry.order
            if post.state != "left_out" and (entry.own_order or entry.proposal.role == "order"):
                driven.add(post.driver)

    def change(self, entry: Entry, **changes: object) -> None:
        """Of its post: the driver, the guard, or the state."""
        entry.post = entry.post.but(**changes)
        entry.own_order = None if "driver" in changes else entry.own_order
        self.refresh()

    def keep_first_text(self, entry: Entry) -> None:
        kept = self.race.posts.get(entry.replaces or "")
        entry.post = kept or entry.post.but(text=entry.was)
        entry.was = entry.replaces = None
        self.refresh()

    def take(self, entries: Sequence[Entry]) -> None:
        """Enters their orders, and keeps every post with the turn, as one action."""
        orders = {e.post.driver: e.order for e in entries if e.post.driver and e.order}
        posts = {}
        for entry in self.entries:
            post = entry.post.but(state="taken") if entry in entries else entry.post
            undecided = entry.was is not None and entry not in entries
            post = self.race.posts.get(entry.replaces or "", post) if undecided else post
            posts[post.key] = post
        self.race.set_posts(posts, orders)
        for entry in entries:
            entry.post, entry.was, entry.own_order = entry.post.but(state="taken"), None, None
        self.refresh()


def _edit_of(old: PlayerPost, new: PlayerPost, pasted: set[str], pasted_again: bool) -> bool:
    from rapidfuzz import fuzz

    if old.stamp or new.stamp or old.key in pasted or not new.driver or old.driver != new.driver:
        return False
    # Two short posts are alike by nature, unless they stand in one log that is pasted again.
    telling = len(old.text) >= _SHORTEST_ALIKE or pasted_again
    return telling and fuzz.ratio(old.text, new.text) >= _ALIKE_PERCENT
