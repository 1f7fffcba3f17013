"""What happened in a turn, secrets included."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from board.race.file.format_2.rulings import StoredEventKey, StoredRuling
from board.race.file.format_2.values import (
    CheckKind,
    CollisionKind,
    Face,
    GunKind,
    HazardKind,
    Outcome,
    Stored,
    StoredPose,
)

TermKind = Literal[
    "base",
    "speed",
    "their_speed",
    "speed_sum",
    "speed_difference",
    "shed",
    "obstacles",
    "lanes",
    "corner_base",
    "lane",
    "thrust_left",
    "thrust_right",
    "thrusters",
    "their_thrusters",
    "distance",
    "contest",
    "drastic",
    "modifier",
    "ramming",
    "dodging",
    "floor",
    "rams",
    "hits",
]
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
]


class StoredTerm(NamedTuple):
    kind: TermKind
    count: float  # type: ignore[assignment]
    each: float
    label: str


class StoredAddress(NamedTuple):
    turn: int
    car: str
    kind: str
    occurrence: int


class StoredRoll(NamedTuple):
    address: StoredAddress
    sides: int
    value: int


class StoredHit(NamedTuple):
    row: int
    column: int
    damage: int
    destroyed: bool


class StoredWall(NamedTuple):
    pose: StoredPose
    face: Face


class StoredWaypoint(NamedTuple):
    time: float
    pose: StoredPose
    motion: Literal["start", "drive", "swerve", "slide", "turn_round"]


class StoredBlow(Stored):
    car: str
    face: Face
    terms: tuple[StoredTerm, ...]
    damage: int
    hits: tuple[StoredHit, ...]
    dice: tuple[StoredRoll, ...]


class _CarEvent(Stored):
    time: float
    car: str


class _Rulable(Stored):
    key: StoredEventKey
    ruled: bool
    cancelled: bool


class StoredThrottle(_CarEvent):
    type: Literal["throttle"]
    before: int
    speed: int
    wish: int | None
    afterburner: bool
    overspeed_loss: int


class StoredCheck(_CarEvent, _Rulable):
    type: Literal["check"]
    kind: CheckKind
    cell: str
    opponent: str | None
    corner: int | None
    label: str
    terms: tuple[StoredTerm, ...]
    difficulty: float
    die: StoredRoll
    roll: int
    outcome: Outcome
    boxed_in: bool
    dodging: bool
    secret: bool


class StoredCollision(_Rulable):
    type: Literal["collision"]
    time: float
    kind: CollisionKind
    cars: tuple[str, ...]
    cell: str
    toward: str | StoredWall
    struck: Literal["car", "wall", "wreck", "obstacle", "spin", "oil", "rough", "mine"]
    blows: tuple[StoredBlow, ...]


class StoredVolley(_CarEvent, _Rulable):
    type: Literal["volley"]
    target: str
    cell: str
    toward: str
    distance: int
    guns: int
    gun: GunKind
    blow: StoredBlow
    secret: bool


class StoredSlide(_CarEvent):
    type: Literal["slide"]
    cell: str
    to: str


class StoredWreck(_CarEvent):
    type: Literal["wreck"]
    cell: str


class StoredDrop(_CarEvent, _Rulable):
    type: Literal["drop"]
    kind: HazardKind
    cells: tuple[str, ...]


class StoredService(_CarEvent, _Rulable):
    type: Literal["service"]
    cell: str
    repaired: int


class StoredRemoval(_CarEvent, _Rulable):
    type: Literal["removal"]
    cell: str
    how: Literal["towed", "shot", "shoved"]


class StoredLap(_CarEvent):
    type: Literal["lap"]
    laps: int
    finished: bool


class StoredRadio(_CarEvent):
    type: Literal["radio"]
    text: str


class StoredRemark(_CarEvent):
    type: Literal["remark"]
    kind: RemarkKind
    other: str
    number: int


class StoredDrive(_CarEvent):
    type: Literal["drive"]
    path: tuple[StoredWaypoint, ...]


class StoredLapsed(Stored):
    type: Literal["lapsed"]
    time: float
    ruling: StoredRuling


StoredEvent = Annotated[
    StoredThrottle
    | StoredCheck
    | StoredCollision
    | StoredVolley
    | StoredSlide
    | StoredWreck
    | StoredDrop
    | StoredService
    | StoredRemoval
    | StoredLap
    | StoredRadio
    | StoredRemark
    | StoredDrive
    | StoredLapsed,
    Field(discriminator="type"),
]
