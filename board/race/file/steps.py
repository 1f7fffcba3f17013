"""The records of a race file: a few parts, and a step for each action of the GM's."""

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
from board.track.plan import TrackPlan

MAX_TITLE = 200
MAX_DEADLINE = 100
MAX_NOTE = 10_000
Natural = Annotated[int, Field(ge=0, lt=2**62)]


class RaceInfo(Record):
    """The facts of a race that never change."""

    id: str
    """Every copy of the file has the same id. A branch has its own."""
    title: Annotated[str, Field(max_length=MAX_TITLE)]
    track: str
    secret: str
    driver_ids: dict[str, str] = Field(default_factory=dict)
    """By original name, the ids that drivers brought from another race."""


class Head(Record):
    """Where the race stands. It is rewritten at every action."""

    step: Natural
    """The last step in force. Those after it can be redone."""
    commits: Natural = 0
    """How many times the race has been saved."""
    writers: tuple[tuple[str, Natural], ...] = ()
    """A random tag for each opening that changed the race, with `commits` at its last save."""
    ever_published: Natural = 0
    """The highest turn that players may have seen. Undo does not lower it."""
    turn: Natural = 0
    cars: Natural = 0
    over: bool = False
    """These three let a list of races be made without opening them."""


class Step(Record):
    """One action of the GM's, and one step of undo."""

    kind: ClassVar[str]
    """The step's name in the file."""
    keeps_draft: ClassVar[bool] = False
    """True for a step that cannot change how the turn resolves."""


class Narrated(Step):
    """All that the GM has written to the players about the turn."""

    kind = "narration"
    keeps_draft = True
    public: Narration = Field(default_factory=Narration)
    letters: dict[str, str] = Field(default_factory=dict)
    """To one driver each."""


class DeadlineSet(Step):
    """Sets the turn's deadline, and marks the drivers whose answer the GM is waiting for."""

    kind = "chase"  # As race files have it.
    keeps_draft = True
    due: Annotated[str, Field(max_length=40)] = ""
    """The deadline in ISO 8601, with its offset from UTC. Empty if there is none."""
    deadline: Annotated[str, Field(max_length=MAX_DEADLINE)] = ""
    """The GM's own words for it, which are all that a race of format 2 has."""
    every_days: Annotated[int, Field(ge=0, le=366)] = 0
    """If not 0, publishing gives the next turn so many days, to the same time of day."""
    asked: tuple[str, ...] = ()
    """The drivers who have been asked a question. A new order of theirs answers it."""


class SavedEdit(Record):
    """An edit of the board, with all that is needed to make it again after a correction."""

    turn: int
    """The turn that it came before."""
    edit: EditRecord
    driver: str = ""
    """The original name of the driver that it is about."""
    car: Car | None = None
    house: HouseRules | None = None
    dropped: bool = False
    """It no longer fitted, and the GM has given it up."""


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
    deadline_set: DeadlineSet | None = None
    unfit_edits: tuple[SavedEdit, ...] = ()
    """Those that an earlier correction left for the GM to settle."""
    accounts: dict[str, str | None] = Field(default_factory=dict)
    """Those that were tied or untied in the turn."""
    original_names: dict[str, str] = Field(default_factory=dict)
    """Of the drivers who had been renamed, by the names that this work knows them by."""


class Kept(Record):
    """The GM's work, by turn, that must outlast the reopening of an earlier turn."""

    work: dict[int, TurnWork]
    """What waits while an earlier turn is corrected."""
    shown: dict[int, tuple[CarFacts, ...]]
    """How the turn ended when it was last published."""
    reworded: dict[int, Narrated] = Field(default_factory=dict)
    """The GM's words, if they were changed after the turn was published."""


class Body(Record):
    """The bulky part of a step, which is unpacked only when it is needed."""

    position: Position
    ranking: Ranking
    events: tuple[Event, ...] = ()
    house: HouseRules | None = None


class Ordered(Step):
    """Sets these drivers' orders. None clears one."""

    kind = "order"
    orders: dict[str, Order | None]


class Posted(Ordered):
    """Players' posts are kept with the turn, and orders are taken from them."""

    kind = "posts"
    posts: dict[str, PlayerPost | None]
    """Those that change, by key."""


class NicknamesSet(Step):
    """Sets every driver's nicknames, from now on."""

    kind = "nicknames"
    keeps_draft = True
    nicknames: dict[str, tuple[str, ...]]


class AccountsSet(Step):
    """Says which driver each account of the forum or chat posts for, from now on."""

    kind = "accounts"
    keeps_draft = True
    accounts: dict[str, str | None]
    """None marks a name that drives no car, even if a driver is or was called so."""


class Noted(Step):
    """Sets the GM's private note on a driver."""

    kind = "note"
    keeps_draft = True
    car: str
    text: Annotated[str, Field(max_length=MAX_NOTE)]


class Ruled(Step):
    """The turn's rulings change while it has no draft."""

    kind = "rulings"
    rulings: tuple[Ruling, ...]


class Drafted(Ruled):
    """Resolves the turn. Its body has the position after the turn, and the events."""

    kind = "draft"
    rules: int
    """The version of the rules that resolved it."""


class Reopened(Step):
    """Drops the draft, and goes back to the orders."""

    kind = "reopen"


class Published(Step):
    """Makes the draft a published turn."""

    kind = "publish"
    correction: bool
    replaces: tuple[CarFacts, ...]
    """What the turn showed when it was last published."""
    next_deadline: DeadlineSet | None = None


class PlayedOut(Step):
    """Ends a run of turns that the autopilots played, which undo takes back as one."""

    kind = "played_out"
    keeps_draft = True
    after_step: Natural
    """The last step before the run."""
    first_turn: Natural


class UnfitEditsSet(Step):
    """Lists, from now on, the edits that could not be made again after a correction."""

    kind = "unfit_edits"
    keeps_draft = True
    edits: tuple[SavedEdit, ...]


class Edited(Step):
    """Changes the board between turns. Its body has the new position."""

    kind = "edit"
    edit: EditRecord


class HouseRulesSet(Edited):
    """Changes the house rules, which its body holds. Every race begins with such a step."""

    kind = "house"


PARTS: dict[str, type[Record]] = {"cover": RaceInfo, "head": Head, "kept": Kept, "track": TrackPlan}
"""The parts that hold JSON, by their names in the file."""

STEPS: dict[str, type[Step]] = {
    step.kind: step
    for step in (
        Ordered,
        Posted,
        NicknamesSet,
        AccountsSet,
        DeadlineSet,
        Narrated,
        Noted,
        Ruled,
        Drafted,
        Reopened,
        Published,
        PlayedOut,
        UnfitEditsSet,
        Edited,
        HouseRulesSet,
    )
}
