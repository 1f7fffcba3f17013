"""The rules' small vocabularies and limits. Nothing here is a secret."""

from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from board.track.terms import Cell, Face, Pose

MAX_CARS = 64
ANYONE = "*"
"""Stands for a name in `ram`, `block` and a condition."""

MAX_SPEED = 200
MAX_LAPS = 999

Speed = Annotated[int, Field(ge=0, le=MAX_SPEED)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Factor = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]

CheckKind = Literal[
    "lane_change",
    "corner",
    "side_ram",
    "control",
    "overtake",
    "rear_evade",
    "head_on_evade",
    "shot",
    "custom",
    "oil",
    "rough",
    "mine",
    "photo_finish",
]
CollisionKind = Literal["side", "wall", "rear", "head_on", "crossing", "hazard", "shove"]
Struck = Literal["car", "wall", "wreck", "obstacle", "spin", "oil", "rough", "mine"]
"""After a "spin" the car has stopped in mid-road."""
GunKind = Literal["laser", "autocannon", "rockets"]
Clearance = Literal["towed", "shot", "shoved"]
Weather = Literal["dry", "rain", "fog"]
Outcome = Literal["pass", "partial", "total"]
Status = Literal["racing", "finished", "wrecked", "retired"]

CHECK_KINDS: tuple[CheckKind, ...] = get_args(CheckKind)
COLLISION_KINDS: tuple[CollisionKind, ...] = ("side", "wall", "rear", "head_on", "crossing")
"""The rulebook's, of which the GM may make any into another."""
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
WEATHERS: tuple[Weather, ...] = get_args(Weather)
FACES: tuple[Face, ...] = get_args(Face)

Motion = Literal["start", "drive", "swerve", "slide", "turn_round", "leap"]
"""A leap is a stunt's move, to any cell."""
INSTANT: tuple[Motion, ...] = ("slide", "leap")
"""The motions that take none of the turn's time."""


class Waypoint(NamedTuple):
    """A car arrives here at `time`, from 0 to 1 of the turn."""

    time: float
    pose: Pose
    motion: Motion

    @property
    def cell(self) -> Cell:
        return self.pose.cell


class ModuleHit(NamedTuple):
    row: int
    column: int
    damage: int
    destroyed: bool
