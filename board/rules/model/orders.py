"""What a player's post asks for."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from board.base.record import Record
from board.rules.model.kinds import ANYONE as ANYONE
from board.rules.model.kinds import Amount, Speed
from board.track.terms import HazardKind, Side

RadioText = Annotated[str, Field(max_length=500)]
Style = Literal["careful", "reckless", "fighter", "flat-out"]
STYLES: tuple[Style, ...] = ("careful", "reckless", "fighter", "flat-out")
Edge = Literal["left", "right", "opposite", "inner", "outer"]
RamWay = Literal["any", "side", "rear", "head_on"]
ConditionKind = Literal[
    "rams_me",
    "blocks_me",
    "faster_than",
    "slower_than",
    "lane_taken",
    "shot_at",
    "lose_control",
    "in_range",
]


class Driving(Record):
    """The driving part of a post. With nothing set, the car holds its lane and speed."""

    speed: Speed | Literal["max", "min", "safe"] | None = None
    match: str | None = None
    tail: str | None = None
    """Take that car's lane, close up to it and stay behind it."""
    afterburner: bool = False
    lanes: Annotated[int, Field(ge=-64, le=64)] = 0
    """To the driver's left if negative."""
    edge: Edge | None = None
    after: Speed = 0
    """Cells to drive before the lane change."""
    crossing: Side | Literal["straight"] | None = None
    """Stays in force until the car has left a crossing that way; "straight" withdraws it."""
    turn_round: bool = False
    on_catch: Literal["pass", "follow"] = "pass"
    ram: str | None = None
    ram_by: RamWay = "any"
    block: str | None = None
    dodge: bool | None = None
    """None leaves it to the driver's standing orders."""
    pit: bool = False
    """Make for the pits, and stop in a box if this turn reaches one."""
    shove: bool = False
    """Push a wreck that is in the way off the road, and do not steer round it."""
    drop: HazardKind | None = None
    """Left behind the car where its move ends."""
    autopilot: bool | Style = False
    """The autopilot picks the speed, lane and road, unless this order gives them."""

    def driving(self) -> "Driving":
        """The driving part alone."""
        return Driving.model_construct(**{key: getattr(self, key) for key in Driving.model_fields})


HOLD = Driving.model_construct()


class Fire(Record):
    fire: tuple[str, ...] = ()
    guns: dict[str, Amount] = Field(default_factory=dict)
    """How many guns for a target. The rest are shared evenly between the other targets."""
    save_rockets: bool = False
    """The guns that have few shots hold their fire."""
    secret: bool = False

    def fire_keys(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in Fire.model_fields}


class Condition(Fire):
    """The one "if" of a post. If it names targets, its fire replaces the post's.

    Among them, `ANYONE` is the car that has met the condition.
    """

    when: ConditionKind
    car: str = ANYONE
    speed: Speed = 0
    """For `faster_than` and `slower_than`."""
    side: Side = "left"
    """For `lane_taken`."""
    then: Driving
    """Replaces the post's driving. It has no place for a second "if"."""


class Reaction(Fire):
    """A later post. It replaces the first one's driving, its "if", and its fire if it has any."""

    then: Driving
    drastic: bool | None = None
    """None takes the board's suggestion."""


class Order(Fire, Driving):
    condition: Condition | None = None
    reaction: Reaction | None = None
    say: RadioText = ""
    drives: bool = True
    """False while it has only fire or a radio line: its driving is the standing order's."""


class StandingOrders(Record):
    dodge: bool = True
    absent: Literal["hold"] | Style = "hold"
    """What the car does in a turn with no order: hold, or drive on that autopilot."""
    rival: bool = False
    """No player drives it, so nobody waits for its post or writes to it."""

    @property
    def absent_order(self) -> Order:
        return Order(autopilot=False if self.absent == "hold" else self.absent)


Orders = Mapping[str, Order]
"""By driver's name. A car that is not here has no order."""
