"""A player's post, as it is pasted and as it is kept with its turn."""

import hashlib
from datetime import datetime
from typing import Literal

from board.base.record import Record

PostState = Literal["waiting", "taken", "left_out"]


class PlayerPost(Record):
    author: str
    """As the thread gives it, or empty."""
    account: str = ""
    """The forum's user, where the header names one beside the character."""
    driver: str | None
    text: str
    stamp: str = ""
    """Its time as the thread shows it, which tells it from the author's other posts."""
    time: str = ""
    """The local minute of that stamp, as "2026-11-02T14:21", or empty if it cannot be known."""
    guarded: bool = False
    """It has a private block whose beginning cannot be told."""
    closed_spoiler: bool = False
    """It has a spoiler whose text was not copied."""
    maybe_author: str = ""
    """In a log with no times: a word that heads one of its lines, and may be a stranger's name."""
    released: bool = False
    """The GM has said that its shot and its radio line are public all the same."""
    if_holds: bool = False
    """The GM has said so, of an "if" that the rules cannot judge."""
    edited: bool = False
    """The forum says so, or its text has changed between two pastes."""
    was: str | None = None
    """Its text when it was first pasted, if a later paste had another."""
    other_turn: int | None = None
    """A turn that it may have been written for. The open turn means: before a correction."""
    state: PostState = "waiting"

    @property
    def posted(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self.time).replace(tzinfo=None)
        except ValueError:
            return None

    @property
    def key(self) -> str:
        """What the post is kept under in its turn. An edit does not change it."""
        first_text = self.text if self.was is None else self.was
        words = "\n".join((self.author, self.time, self.stamp, first_text))
        return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16]
