"""What happened in a turn, secrets included. Everything shown later is read from these."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from board.base.record import Record
from board.rules.model.design import HitPoints
from board.rules.model.dice import Roll
from board.rules.model.formulas import Term
from board.rules.model.kinds import (
    CheckKind,
    Clearance,
    CollisionKind,
    GunKind,
    ModuleHit,
    Outcome,
    Struck,
    Waypoint,
)
from board.rules.model.rulings import EventKey, Ruling
from board.rules.model.state import Hazard
from board.track.terms import Cell, Face, HazardKind, Wall

RemarkKind = Literal[
    "condition_met",
    "condition_not_met",
    "reaction",
    "drastic_reaction",
    "no_afterburner",
    "too_fast_to_turn",
    "turned_round",
    "no_such_lane",
    "lane_change_lapsed",
    "no_such_road",
    "changed_road",
    "lane_change_unfinished",
    "no_corner",
    "ram_lapsed",
    "block_passed",
    "block_lapsed",
    "target_gone",
    "out_of_range",
    "no_line_of_fire",
    "no_guns",
    "braked",
    "no_shots",
    "nothing_to_drop",
    "no_room_to_drop",
    "no_pits",
    "pit_not_reached",
    "no_shoving",
    "truce",
    "truce_no_fire",
    "pit_no_fire",
    "served_already",
    "squeezed_past",
    "slipstream",
    "spare_car",
    "wrong_way",
    "block_too_slow",
    "some_out_of_range",
]


class Timed(Record):
    time: float
    """From 0 to 1 of the turn. All fire comes at 1, after movement."""


class CarEvent(Timed):
    car: str


class Throttle(CarEvent):
    type: Literal["throttle"] = "throttle"
    before: int
    speed: int
    wish: int | None = None
    """The speed that was asked for, if the limits cut it."""
    afterburner: bool = False
    overspeed_loss: int = 0


class Check(CarEvent):
    type: Literal["check"] = "check"
    key: EventKey
    kind: CheckKind
    cell: Cell
    opponent: str | None = None
    corner: int | None = None
    """For a `corner` check: its index in the track's plan, or None for an unpainted crossing."""
    label: str = ""
    terms: tuple[Term, ...]
    difficulty: float
    die: Roll
    roll: int
    """The number that counted: the die's, unless the GM changed it."""
    outcome: Outcome
    boxed_in: bool = False
    """There was no free lane to slip into, so a pass counts as a partial failure."""
    dodging: bool = False
    """For `side_ram`: the target rolled to escape, not the rammer to land the ram."""
    secret: bool = False
    ruled: bool = False
    cancelled: bool = False


class Blow(Record):
    """The damage dealt to one car, and where it went."""

    car: str
    face: Face
    terms: tuple[Term, ...]
    damage: int
    hits: tuple[ModuleHit, ...]
    dice: tuple[Roll, ...]


class Collision(Timed):
    type: Literal["collision"] = "collision"
    key: EventKey
    kind: CollisionKind
    cars: tuple[str, ...]
    """The one that struck first. Only a collision of cars lists two."""
    cell: Cell
    toward: Cell | Wall
    """The impact is between `cell`, the first car's, and this."""
    struck: Struck
    blows: tuple[Blow, ...]
    ruled: bool = False
    cancelled: bool = False

    @property
    def damage(self) -> dict[str, int]:
        return {blow.car: blow.damage for blow in self.blows}


class Volley(CarEvent):
    """One car's guns of one kind at one target. Their `shot` checks come just before it."""

    type: Literal["volley"] = "volley"
    key: EventKey
    target: str
    cell: Cell
    toward: Cell
    distance: int
    guns: int
    gun: GunKind = "laser"
    blow: Blow
    secret: bool = False
    ruled: bool = False
    cancelled: bool = False


class Slide(CarEvent):
    type: Literal["slide"] = "slide"
    cell: Cell
    to: Cell


class Wreck(CarEvent):
    type: Literal["wreck"] = "wreck"
    cell: Cell


class Drop(CarEvent):
    type: Literal["drop"] = "drop"
    key: EventKey
    kind: HazardKind
    cells: tuple[Cell, ...]
    ruled: bool = False
    cancelled: bool = False


class Service(CarEvent):
    """A stop in a pit box."""

    type: Literal["service"] = "service"
    key: EventKey
    cell: Cell
    repaired: int
    ruled: bool = False
    cancelled: bool = False


class Removal(CarEvent):
    """The clearing of a car's wreck from the road."""

    type: Literal["removal"] = "removal"
    key: EventKey
    cell: Cell
    how: Clearance
    ruled: bool = False
    cancelled: bool = False


class Repair(Record):
    car: str
    repaired: int
    hp: HitPoints
    """Its modules afterwards."""


class Stunt(CarEvent):
    """What came of the GM's own check, which is the event before it."""

    type: Literal["stunt"] = "stunt"
    cell: Cell
    to: Cell | None = None
    displaced: bool = False
    """The cell that the GM chose was taken."""
    turned_round: bool = False
    speed: int | None = None
    blows: tuple[Blow, ...] = ()
    repairs: tuple[Repair, ...] = ()
    hazard: Hazard | None = None
    tell: str = ""


class Lap(CarEvent):
    type: Literal["lap"] = "lap"
    laps: int
    finished: bool


class Radio(CarEvent):
    type: Literal["radio"] = "radio"
    text: str


class Remark(CarEvent):
    """Why an order came out otherwise than its words, for the GM's log."""

    type: Literal["remark"] = "remark"
    kind: RemarkKind
    other: str = ""
    number: int = 0


class Drive(CarEvent):
    """A car's whole way through the turn."""

    type: Literal["drive"] = "drive"
    path: tuple[Waypoint, ...]


class Lapsed(Timed):
    """A ruling whose event did not happen."""

    type: Literal["lapsed"] = "lapsed"
    ruling: Ruling


Rulable = Check | Collision | Volley | Drop | Service | Removal
Event = Annotated[
    Throttle | Rulable | Slide | Stunt | Wreck | Lap | Radio | Remark | Drive | Lapsed,
    Field(discriminator="type"),
]


def blows_of(events: Iterable[Event]) -> Iterator[Blow]:
    for event in events:
        if isinstance(event, Collision | Stunt):
            yield from event.blows
        elif isinstance(event, Volley):
            yield event.blow
