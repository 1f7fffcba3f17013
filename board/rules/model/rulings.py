"""The GM's last word: inputs that change how a turn is resolved."""

from typing import Annotated, Literal

from pydantic import Field

from board.base.record import Record
from board.rules.model.kinds import Amount, CheckKind, CollisionKind, Factor, Outcome, Speed
from board.track.terms import Cell, Face, HazardKind, Side
from board.track.track import Track

MAX_LABEL, MAX_TELL = 200, 500
Ordinal = Annotated[int, Field(ge=1, le=1000)]


def corner_id(track: Track, index: int | None) -> str:
    """The designer's name for a corner, or else an id that no wording or numbering changes."""
    if index is None:
        return "corner:crossing"
    return track.plan.corners[index].name or f"corner:{index}"


def corner_names(track: Track) -> dict[str, str]:
    """What scenarios and `run --json` call each corner, by its id."""
    indices = (None, *range(len(track.plan.corners)))
    return {corner_id(track, index): str(track.corner_name(index)) for index in indices}


class EventKey(Record):
    """Names a check, collision or volley by what it is, so that a ruling cannot stray."""

    car: str
    kind: CheckKind | CollisionKind | Literal["fire", "drop", "pit", "removal"]
    """A collision's kind before any ruling; "fire" is the damage of a car's shots at a target."""
    against: str | None = None
    """The other car, a `corner_id`, or a cause's id or label. None: whatever it is."""
    nth: Ordinal | None = 1
    """Which of the events that fit. None: all of them, and the ruling never lapses."""


class Modifier(Record):
    label: Annotated[str, Field(max_length=200)] = ""
    value: Factor


class Landing(Record):
    """Where damage enters a car."""

    face: Face | None = None
    line: Ordinal | None = None
    """The column from the left for nose and tail, the row from the nose for a flank."""


class Changes(Record):
    """What the GM may change about an event."""

    cancel: bool = False
    """A cancelled check counts as not made; a cancelled collision does no damage."""
    roll: Ordinal | None = None
    modifiers: tuple[Modifier, ...] = ()
    outcome: Outcome | None = None
    kind: CollisionKind | None = None
    damage: dict[str, Amount] = Field(default_factory=dict)
    lands: dict[str, Landing] = Field(default_factory=dict)


class Overrule(Changes):
    """Changes one event. Of several on one event the later wins, and modifiers add up."""

    type: Literal["overrule"] = "overrule"
    on: EventKey


class Effects(Record):
    """What one outcome of a GM's check does. The rest of the turn follows from it."""

    cell: Cell | None = None
    """The car is moved there, or to the nearest free cell."""
    turn_round: bool = False
    speed: Speed | None = None
    damage: dict[str, Amount] = Field(default_factory=dict)
    mend: dict[str, Amount] = Field(default_factory=dict)
    hazard: HazardKind | None = None
    hazard_cell: Cell | None = None
    """None puts the hazard behind the car."""
    tell: Annotated[str, Field(max_length=MAX_TELL)] = ""
    """A sentence for the players."""


class CustomCheck(Record):
    """A check of the GM's own; with effects, a stunt. Its key has the label as `against`."""

    type: Literal["custom"] = "custom"
    car: str
    label: Annotated[str, Field(max_length=MAX_LABEL)]
    difficulty: Factor
    time: Annotated[float, Field(ge=0, le=1)] = 0
    slide: Side | None = None
    """The side to which a car that fails loses control, after the effects."""
    effects: dict[Outcome, Effects] = Field(default_factory=dict)
    """The players learn nothing of an outcome that has none."""


Ruling = Annotated[Overrule | CustomCheck, Field(discriminator="type")]
