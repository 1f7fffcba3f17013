"""The cars and the road between two turns."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from board.race.file.format_2.values import (
    Amount,
    Colour,
    Count,
    HazardKind,
    Side,
    Speed,
    Status,
    Stored,
    StoredPose,
    Style,
)


class StoredOverrides(Stored):
    max_speed: Speed | None
    acceleration: Speed | None
    braking: Speed | None
    thrust_left: Count | None
    thrust_right: Count | None
    rams_nose: Count | None
    rams_tail: Count | None
    rams_left: Count | None
    rams_right: Count | None
    guns: Count | None
    boost: Speed | None
    burns: Amount | None


class StoredDesign(Stored):
    name: str
    name_ru: str
    about: str
    about_ru: str
    layout: tuple[str, ...]
    overrides: StoredOverrides


class StoredProgress(NamedTuple):
    laps: int
    checkpoints: int
    behind_line: int


class StoredStandingOrders(Stored):
    dodge: bool
    absent: Literal["hold"] | Style
    rival: bool


class StoredWreckage(NamedTuple):
    turns: int
    damage: int
    cleared: bool


class StoredCar(Stored):
    name: str
    dice_name: str
    number: int
    colour: Colour
    design: StoredDesign
    hp: tuple[tuple[int, ...], ...]
    pose: StoredPose
    speed: Speed
    status: Status
    progress: StoredProgress
    finished_at: tuple[int, float] | None
    standing: StoredStandingOrders
    burns_used: int
    corner: int | None
    crossing: Side | None
    turning_to: int | None
    spent: tuple[tuple[int, int], ...]
    spares: int
    wreckage: StoredWreckage
    overtaking: bool
    slot: int | None
    precedence: int
    shot_by: tuple[str, ...]


class StoredHazard(NamedTuple):
    cell: str
    kind: HazardKind
    until: int | None


class StoredPosition(Stored):
    turn: int
    laps: Annotated[int, Field(ge=1, le=999)]
    cars: Annotated[tuple[StoredCar, ...], Field(max_length=64)]
    obstacles: tuple[str, ...]
    hazards: tuple[StoredHazard, ...]
