"""A player's post, as it is pasted and as it is kept with its turn."""

import hashlib
from typing import Literal

from board.base.record import Record

PostState = Literal["waiting", "taken", "left_out"]


class PlayerPost(Record):
    author: str
    """As the thread gives it, or empty."""
    driver: str | None
    text: str
    stamp: str = ""
    """Its time in a thread or a chat, which tells it from the author's other posts."""
    guarded: bool = False
    """It has a private block whose beginning cannot be told."""
    released: bool = False
    """The GM has said that its shot and its radio line are public all the same."""
    if_holds: bool = False
    """The GM has said so, of an "if" that the rules cannot judge."""
    edited: bool = False
    """The forum says so."""
    state: PostState = "waiting"

    @property
    def key(self) -> str:
        """The same whenever the same post is pasted."""
        words = "\n".join((self.author, self.stamp or " ".join(self.text.split())))
        return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16]
