"""What the other records share."""

from typing import Annotated, Literal, NamedTuple

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

Speed = Annotated[int, Field(ge=0, le=200)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Count = Annotated[int, Field(ge=0, le=20)]
Factor = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
Share = Annotated[float, Field(ge=0, le=1)]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]

Side = Literal["left", "right"]
Face = Literal["nose", "tail", "left", "right"]
HazardKind = Literal["oil", "rough", "mine"]
GunKind = Literal["laser", "autocannon", "rockets"]
Style = Literal["careful", "reckless", "fighter", "flat-out"]
Status = Literal["racing", "finished", "wrecked", "retired"]
Outcome = Literal["pass", "partial", "total"]
CollisionKind = Literal["side", "wall", "rear", "head_on", "crossing", "hazard", "shove"]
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


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
class Stored(TypedDict):
    pass


class StoredPose(NamedTuple):
    cell: str
    facing: int
