"""A race is a list of steps, one for each action of the GM's. `format_2` has them as stored."""

from typing import Annotated, ClassVar

from pydantic import Field

from board.base.record import Record
from board.race.edits import EditRecord
from board.reading.record import PlayerPost
from board.rules.model.events import Event
from board.rules.model.house import HouseRules
from board.rules.model.orders import Order
from board.rules.model.rulings import Ruling
from board.rules.model.state import Car, Position, Ranking
from board.rules.public.corrections import CarFacts
from board.rules.public.view import Narration

MAX_TITLE = 200
MAX_DEADLINE = 100
MAX_NOTE = 10_000
Natural = Annotated[int, Field(ge=0, lt=2**62)]


class Cover(Record):
    """What never changes."""

    title: Annotated[str, Field(max_length=MAX_TITLE)]
    track: str
    secret: str


class Head(Record):
    """Where the race stands. It is rewritten at every action."""

    step: Natural
    """The last step in force. Those after it can be redone."""
    commits: Natural = 0
    """Shows a writer that someone else has written since it did."""
    ever_published: Natural = 0
    """The highest turn that players may have seen. Undo does not lower it."""
    turn: Natural = 0
    cars: Natural = 0
    over: bool = False
    """These three let a list of races be made without opening them."""


class Step(Record):
    kind: ClassVar[str]


class Narrated(Step):
    """All that the GM has written to the players about the turn."""

    kind = "narration"
    public: Narration = Field(default_factory=Narration)
    letters: dict[str, str] = Field(default_factory=dict)
    """To one driver each."""


class Chased(Step):
    """What the GM has told the players who are holding the turn up."""

    kind = "chase"
    deadline: Annotated[str, Field(max_length=MAX_DEADLINE)] = ""
    asked: tuple[str, ...] = ()
    """The drivers who have been asked a question. A new order of theirs answers it."""


class TurnWork(Record):
    """What the GM had entered for a turn."""

    orders: dict[str, Order]
    notes: dict[str, str]
    rulings: tuple[Ruling, ...]
    edits: tuple[EditRecord, ...]
    cars: tuple[Car, ...]
    """Those that joined, or were given new standing orders."""
    house: HouseRules | None
    narrated: Narrated | None = None
    posts: dict[str, PlayerPost] = Field(default_factory=dict)
    nicknames: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Those that changed in the turn."""
    chase: Chased | None = None
    first_names: dict[str, str] = Field(default_factory=dict)
    """Of the drivers who had been renamed, by the names that this work knows them by."""


class Kept(Record):
    """By turn, what waits while an earlier turn is corrected."""

    work: dict[int, TurnWork]
    shown: dict[int, tuple[CarFacts, ...]]


class Body(Record):
    """The bulky part of a step, which is unpacked only when it is needed."""

    position: Position
    ranking: Ranking
    events: tuple[Event, ...] = ()
    house: HouseRules | None = None


class Ordered(Step):
    kind = "order"
    orders: dict[str, Order | None]


class Posted(Ordered):
    """Players' posts are kept with the turn, and orders are taken from them."""

    kind = "posts"
    posts: dict[str, PlayerPost | None]
    """Those that change, by key."""


class Nicknamed(Step):
    """Every driver's nicknames, from now on."""

    kind = "nicknames"
    nicknames: dict[str, tuple[str, ...]]


class Noted(Step):
    kind = "note"
    car: str
    text: Annotated[str, Field(max_length=MAX_NOTE)]


class Ruled(Step):
    """The turn's rulings change while it has no draft."""

    kind = "rulings"
    rulings: tuple[Ruling, ...]


class Drafted(Ruled):
    """Its body is the position after the turn, and the events."""

    kind = "draft"
    rules: int
    """The version of the rules that resolved it."""


class Reopened(Step):
    kind = "reopen"


class Published(Step):
    kind = "publish"
    correction: bool
    replaces: tuple[CarFacts, ...]
    """What the turn showed when it was last published."""


class Edited(Step):
    """Its body is the new position."""

    kind = "edit"
    edit: EditRecord


class Housed(Edited):
    """Its body has the house rules too. Every race begins with one."""

    kind = "house"


STEPS: dict[str, type[Step]] = {
    step.kind: step
    for step in (
        Ordered,
        Posted,
        Nicknamed,
        Chased,
        Narrated,
        Noted,
        Ruled,
        Drafted,
        Reopened,
        Published,
        Edited,
        Housed,
    )
}
