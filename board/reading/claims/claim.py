"""What one clause says about one part of an order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from board.base.message import Message
from board.reading.grammar.clauses import Clause, Voice
from board.reading.grammar.terms import Term
from board.reading.result import Mark as Mark
from board.reading.result import Part as Part
from board.reading.result import Writer as Writer


@dataclass(eq=False)
class Claim:
    part: Part
    keys: dict[str, Any]
    """Of an order. None at all says that the part stays as it is."""
    clause: Clause
    terms: Sequence[Term | None]
    doubt: Message | None = None
    """Set if the words leave the value open. The keys are then a guess."""
    loose: bool = False
    """Its words often mean something else, so any plainer claim goes first."""
    denied: bool = False
    about: str | None = None
    """A direction or a rival: a denial of one leaves the others standing."""

    def __post_init__(self) -> None:
        for term in self.words:
            term.used = True

    @property
    def words(self) -> list[Term]:
        return [term for term in self.terms if term and term.spans]

    @property
    def voice(self) -> Voice:
        return self.clause.voice

    @property
    def place(self) -> int:
        return self.words[0].spans[0][0]
