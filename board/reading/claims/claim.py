"""What one clause says about one part of an order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from board.base.message import Message
from board.reading.grammar.clauses import Clause, Voice
from board.reading.grammar.terms import Term

Part = Literal["speed", "lane", "ram", "block", "follow", "fire", "other", "if", "radio"]


class Mark(NamedTuple):
    """Words of the post that gave a part of the order."""

    start: int
    end: int
    part: Part


@dataclass(frozen=True)
class Writer:
    """Whose post it is, and what a reader of it needs to know about the race."""

    name: str
    speeds: Mapping[str, int]
    """Of every driver's car, before the turn."""
    nicknames: Mapping[str, Sequence[str]] = field(default_factory=dict)
    targets: int = 2
    """The most that a car may fire at."""
    rocketeers: frozenset[str] = frozenset()
    """The drivers whose cars have both rockets and other guns."""
    lanes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """Each car's lane, from its driver's left, and how many there are."""
    largest_change: int = 7
    """Of the car's speed in a turn."""
    if_holds: bool = False
    """The GM has said so, of an "if" that the rules cannot judge."""

    @property
    def speed(self) -> int:
        return self.speeds[self.name]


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
