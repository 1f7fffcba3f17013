"""What the players may see.

Secrets are absent, not hidden: no type here has a field for a roll, a difficulty that was
rolled, a draft, a GM's note, the dice secret or the author of a secret shot. Nor are a car's
rockets counted here: one fewer would tell who fired.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import Field

from board.base.message import Message
from board.base.record import Record
from board.rules.model.design import CarStats, HitPoints
from board.rules.model.house import HouseRules, ModuleType
from board.rules.model.kinds import (
    CheckKind,
    Clearance,
    CollisionKind,
    GunKind,
    ModuleHit,
    Outcome,
    Status,
    Struck,
    Waypoint,
    Weather,
)
from board.rules.model.weather import Spells, weather_in
from board.rules.public.season import SeasonView
from board.track.terms import Cell, Face, HazardKind, Pose, Wall
from board.track.track import Track

PORTRAIT_SIDE = 256


@dataclass(frozen=True)
class ModuleView:
    letter: str
    type: ModuleType = field(hash=False)  # Grids are looked up in every frame.
    hp: int


ModuleGrid = tuple[tuple[ModuleView | None, ...], ...]
"""Rows from the nose, None for an empty slot."""


@dataclass(frozen=True)
class CornerAhead:
    distance: int
    """Cells along the car's lane to the first coloured one."""
    corner: int
    """Its index in the track's plan."""


@dataclass(frozen=True)
class CarView:
    name: str
    number: int
    colour: str
    pose: Pose
    speed: int
    status: Status
    place: int
    """A car that is out of the race is placed below all that are running."""
    gap: int | None
    """Cells behind the leader, or from the finish once somebody has won. None unless racing."""
    laps: int
    hp: int
    full_hp: int
    modules: ModuleGrid
    wrong_way: bool
    corner_ahead: CornerAhead | None
    finish_ahead: int | None
    """Cells to the end of its race, once no corner comes before that."""
    finished_turn: int | None
    stats: CarStats
    speeds: tuple[int, int]
    """The slowest and the fastest for the next turn, without the afterburner."""
    cleared: bool = False
    """It is a wreck that is no longer on the road."""
    spares: int = 0
    """How many spare cars the driver has been given."""
    slipstream: int = 0
    """What a slipstream adds to its speed in the next turn. `stats` and `speeds` include it."""
    portrait: bytes = field(default=b"", repr=False)
    """A square WebP picture of the driver, if there is one."""
    short_name: str = ""
    """The name, or a part of it if it is long."""
    rank: int = 0
    """Its place by the rules, in which a wreck stays ahead until it has been passed."""
    driver: str = ""
    """In a season, the id by which that knows the driver."""

    @property
    def on_road(self) -> bool:
        return self.status in ("racing", "wrecked") and not self.cleared

    @property
    def cell(self) -> Cell:
        return self.pose.cell


@dataclass(frozen=True)
class Harm:
    """Damage to one car."""

    car: str
    damage: int
    hits: tuple[ModuleHit, ...]


@dataclass(frozen=True)
class Manoeuvre:
    """A driving check, by its outcome alone."""

    time: float
    car: str
    kind: CheckKind
    outcome: Outcome
    cell: Cell
    opponent: str | None
    corner: int | None
    dodging: bool
    """For `side_ram`: the car rolled to escape, not to land the ram."""


@dataclass(frozen=True)
class Impact:
    """A collision, between `cell` and `toward`. The car that struck comes first."""

    time: float
    kind: CollisionKind
    struck: Struck
    """A hazard's kind if the kind is "hazard". That is under the car, so `toward` is `cell`."""
    cell: Cell
    toward: Cell | Wall
    harms: tuple[Harm, ...]
    rammed: bool = False
    """A side hit that was meant."""


@dataclass(frozen=True)
class OpenShot:
    """A shot that everybody saw. A miss has no damage."""

    time: float
    car: str
    cell: Cell
    toward: Cell
    face: Face
    harm: Harm
    gun: GunKind = "laser"


@dataclass(frozen=True)
class UnseenHit:
    """All that a car took from secret shots in a turn."""

    time: float
    cell: Cell
    harm: Harm


@dataclass(frozen=True)
class Skid:
    time: float
    car: str
    cell: Cell
    to: Cell


@dataclass(frozen=True)
class Burn:
    """The afterburner is lit for the whole turn."""

    time: float
    car: str


@dataclass(frozen=True)
class Wrecked:
    time: float
    car: str
    cell: Cell


@dataclass(frozen=True)
class LapDone:
    time: float
    car: str
    laps: int
    finished: bool


@dataclass(frozen=True)
class RadioLine:
    time: float
    car: str
    text: str


@dataclass(frozen=True)
class Dropped:
    time: float
    car: str
    kind: HazardKind
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class PitStop:
    time: float
    car: str
    cell: Cell
    repaired: int


@dataclass(frozen=True)
class WreckCleared:
    time: float
    car: str
    cell: Cell
    how: Clearance


class HazardView(NamedTuple):
    cell: Cell
    kind: HazardKind


@dataclass(frozen=True)
class Mend:
    """A repair to one car, and its modules' HP afterwards."""

    car: str
    repaired: int
    hp: HitPoints


@dataclass(frozen=True)
class StuntOutcome:
    """What came of a check of the GM's own. The check itself, and its outcome, are secret."""

    time: float
    car: str
    cell: Cell
    to: Cell | None
    harms: tuple[Harm, ...]
    mends: tuple[Mend, ...]
    hazard: HazardView | None
    speed: int | None
    text: str
    """The GM's sentence, which may be empty."""


Happening = (
    Manoeuvre
    | Impact
    | OpenShot
    | UnseenHit
    | Skid
    | Burn
    | Wrecked
    | LapDone
    | RadioLine
    | Dropped
    | PitStop
    | WreckCleared
    | StuntOutcome
)


def harms_of(happening: Happening) -> tuple[Harm, ...]:
    """The damage that a happening does, one `Harm` for each car."""
    if isinstance(happening, Impact | StuntOutcome):
        return happening.harms
    return (happening.harm,) if isinstance(happening, OpenShot | UnseenHit) else ()


def mends_of(happening: Happening) -> tuple[Mend, ...]:
    """The repairs that a stunt makes."""
    return happening.mends if isinstance(happening, StuntOutcome) else ()


@dataclass(frozen=True)
class Trail:
    car: str
    path: tuple[Waypoint, ...]


@dataclass(frozen=True)
class RoadMark:
    """A happening that may have marked the road, and its car's way just before and after it."""

    cause: Manoeuvre | Impact | Skid | Wrecked
    colour: str
    before: tuple[Waypoint, ...]
    after: tuple[Waypoint, ...]


class Narration(Record):
    """The GM's own words for the players. A line of the commentary goes by its key."""

    prose: str = ""
    reworded: dict[str, str] = Field(default_factory=dict)
    """In place of a line. An empty one strikes it out."""
    added: dict[str, str] = Field(default_factory=dict)
    """After a line."""
    reason: str = ""
    """Why the turn was corrected."""

    def __hash__(self) -> int:
        return hash(self.prose)


class Standing(NamedTuple):
    number: int
    name: str
    status: Status
    speed: int
    gap: int | None
    rank: int = 0
    """As `CarView.rank`."""


@dataclass(frozen=True)
class TurnSummary:
    """The part of a turn that later reports look back on."""

    turn: int
    standings: tuple[Standing, ...] = ()
    """After the turn, first place first."""
    happenings: tuple[Happening, ...] = ()

    def standing(self, name: str) -> Standing:
        return self.standings[self.place_of(name) - 1]

    def place_of(self, name: str) -> int:
        return next(place for place, car in enumerate(self.standings, 1) if car.name == name)


@dataclass(frozen=True)
class PublicView:
    """One turn. Turn 0 is the grid: nothing has happened in it."""

    title: str
    track: Track
    turn: int
    laps: int
    before: tuple[CarView, ...]
    cars: tuple[CarView, ...]
    """After the turn, first place first."""
    obstacles: tuple[Cell, ...]
    trails: tuple[Trail, ...] = ()
    happenings: tuple[Happening, ...] = ()
    """In order. Times run from 0 to 1, and all fire comes at 1."""
    correction: bool = False
    """This turn has been published before, and then undone."""
    dice_hash: str = ""
    marks: tuple[RoadMark, ...] = ()
    """Those of earlier turns, oldest first."""
    corrected: tuple[Message, ...] = ()
    """How a correction differs from the version that it replaces."""
    hazards_before: tuple[HazardView, ...] = ()
    hazards: tuple[HazardView, ...] = ()
    """After the turn. A mine goes with its `Impact`; all else comes and goes at time 1."""
    house: HouseRules | None = None
    """Those that the next turn is played by. A track with no race on it has none."""
    earlier: tuple[TurnSummary, ...] = ()
    """The turns before this one, from the grid on. While a long race lasts, only its latest."""
    previous: tuple[CarView, ...] = ()
    """The cars as the report of the turn before showed them, without the GM's edits since."""
    edits_before: tuple[Message, ...] = ()
    edits_after: tuple[Message, ...] = ()
    """What the GM did to the board before the turn, and has done since."""
    narration: Narration = field(default_factory=Narration)
    deadline: Message | None = None
    """When the posts for the next turn are due."""
    played_out: "tuple[PublicView, ...]" = ()
    """The earlier turns that the autopilots played along with this one, which share its report."""
    spells: Spells = ()
    """The weather of the whole race, as it is forecast."""
    season: SeasonView | None = None
    """The race's season as it stood before the race. `scoring.season_now` adds the race to it."""

    @property
    def weather(self) -> Weather:
        """The weather that this turn was driven in. The grid has that of the first turn."""
        return weather_in(self.spells, max(1, self.turn))

    @property
    def lap(self) -> int:
        """The lap that the leader is on."""
        return min(self.laps, 1 + max((car.laps for car in self.cars), default=0))

    @property
    def over(self) -> bool:
        return bool(self.cars) and all(car.status != "racing" for car in self.cars)

    @property
    def summary(self) -> TurnSummary:
        standings = (
            Standing(c.number, c.name, c.status, c.speed, c.gap, c.rank) for c in self.cars
        )
        return TurnSummary(self.turn, tuple(standings), self.happenings)

    def car(self, name: str) -> CarView:
        return next(car for car in self.cars if car.name == name)
