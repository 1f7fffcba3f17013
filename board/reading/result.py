"""What the reader knows of a post's writer, and what it makes of the post."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from board.base.message import Message

MAX_POST = 20_000

Span = tuple[int, int]
Part = Literal["speed", "lane", "ram", "block", "follow", "fire", "other", "if", "radio"]
Trust = Literal["exact", "sure", "check"]
"""The post has an order line; or it is short and nothing is left over; or the GM must look."""
MeaningKind = Literal["fire", "ram", "block", "tail", "speed", "lanes", "drop", "stunt", "nothing"]


@dataclass(frozen=True)
class Writer:
    """Whose post it is, and what a reader of it needs to know about the race."""

    name: str
    speeds: Mapping[str, int]
    """Of every driver's car, before the turn."""
    nicknames: Mapping[str, Sequence[str]] = field(default_factory=dict)
    guns: frozenset[str] = frozenset()
    """The kinds of gun that the writer's car has."""
    lanes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """Each car's lane, from its driver's left, and how many there are."""
    largest_change: int = 7
    """Of the car's speed in a turn."""
    if_holds: bool = False
    """The GM has said so, of an "if" that the rules cannot judge."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """Of the cars."""
    turn: int = 1
    """The turn that the post is read for."""

    @property
    def speed(self) -> int:
        return self.speeds[self.name]


class Mark(NamedTuple):
    """Words of the post that gave a part of the order."""

    start: int
    end: int
    part: Part


class Meaning(NamedTuple):
    """What a leftover may mean. The kind is a key of an order, unless it is a stunt or nothing."""

    start: int
    end: int
    kind: MeaningKind
    value: int | str = ""


class Leftover(NamedTuple):
    """Words of the post that may mean something, and were not used."""

    start: int
    end: int
    meanings: tuple[Meaning, ...] = ()
    """The likeliest first. The last two are a stunt and nothing."""


@dataclass(frozen=True)
class Reading:
    """One post, read apart from its driver's other posts. Nothing is held back from it yet."""

    keys: dict[str, Any]
    """Those of an order that the post states, as a scenario would write them."""
    marks: tuple[Mark, ...] = ()
    questions: tuple[Message, ...] = ()
    drives: frozenset[Part] = frozenset()
    """The parts of the driving that it speaks of, if only to keep them as they are."""
    changes: dict[str, Any] = field(default_factory=dict)
    """The keys as a reaction needs them: what it keeps or withdraws is stated too."""
    unjudged: bool = False
    """A part of the order waits for the GM to say whether its "if" holds."""
    asks_gm: bool = False
    trust: Trust = "check"
    reason: Message | None = None
    """Why it wants a check, if no question says so."""
    unread: tuple[Leftover, ...] = ()
    private: tuple[Span, ...] = ()
    """What the player has marked as for the GM alone."""
    builds_on: bool = False
    """It says "the same as before"."""
    speech_in_story: bool = False
    """Its radio line comes from a story that an exact line has kept from being checked."""
