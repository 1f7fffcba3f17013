"""What one clause asks for, of one part of an order."""

from dataclasses import dataclass
from typing import Any

from board.base.message import Message
from board.reading.grammar.clauses import Clause
from board.reading.grammar.words import Word
from board.reading.result import Part


@dataclass(eq=False)
class Wish:
    part: Part
    keys: dict[str, Any]
    """Of an order. None at all says that the part stays as it is."""
    clause: Clause
    words: list[Word]
    """Those that it is made of. Making a wish takes them from the clause."""
    about: str = ""
    """A direction or a rival. A denial of one leaves the others standing."""
    loose: bool = False
    """Its words often mean something else, so any other wish for its part goes first."""
    doubt: Message | None = None
    """Set if the words leave the value open. The keys are then a guess."""
    denial: bool = False

    def __post_init__(self) -> None:
        self.words = [word for word in self.words if word]
        self.clause.taken.update(self.words)
