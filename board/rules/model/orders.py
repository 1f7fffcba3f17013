"""What a player's post asks for."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field

from board.base.record import Record
from board.rules.model.kinds import ANYONE as ANYONE
from board.rules.model.kinds import Amount, GunKind, Speed
from board.track.terms import HazardKind, Side

RadioText = Annotated[str, Field(max_length=500)]
Style = Literal["careful", "reckless", "fighter", "flat-out", "racer"]
STYLES: tuple[Style, ...] = get_args(Style)
Skill = Literal["novice", "regular", "ace"]
Temper = Literal["steady", "cautious", "daring", "vengeful", "brawler"]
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
NAMING_A_CAR = ("match", "tail", "ram", "block")
"""The fields of `Driving` that hold a driver's name."""
MAY_BE_ANYONE = ("ram", "block")

Guns = Amount | dict[GunKind, Amount | Literal["all"]]
"""So many guns of any kind, or so many of each kind that is named."""


class Fire(Record):
    """The shooting part of a post."""

    fire: tuple[str, ...] = ()
    guns: dict[str, Guns] = Field(default_factory=dict)
    """The guns assigned to a target. The rest go to a target that they can reach."""
    save_rockets: bool = False
    """The guns that have few shots hold their fire, unless they are assigned by kind."""
    secret: bool | tuple[str, ...] = False
    """For all the targets, or the names of those that are shot in secret."""

    def is_secret(self, target: str) -> bool:
        return self.secret if isinstance(self.secret, bool) else target in self.secret

    def with_targets(self, secrecy: Mapping[str, bool]) -> Self:
        """A copy that fires at these targets, each in secret or not, with the guns it had."""
        hidden = tuple(name for name, secret in secrecy.items() if secret)
        return self.but(
            fire=tuple(secrecy),
            guns={name: guns for name, guns in self.guns.items() if name in secrecy},
            secret=hidden if 0 < len(hidden) < len(secrecy) else bool(hidden),
        )

    def targets(self) -> dict[str, bool]:
        """Each target, and whether it is shot in secret."""
        return {name: self.is_secret(name) for name in self.fire}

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

    def later_posts(self) -> list[Condition | Reaction]:
        """Returns the order's "if" and its reaction, where it has them."""
        return [later for later in (self.condition, self.reaction) if later]


class StandingOrders(Record):
    dodge: bool = True
    absent: Literal["hold"] | Style = "hold"
    """What the car does in a turn with no order: hold, or drive on that autopilot."""
    rival: bool = False
    """No player drives it, so nobody waits for its post or writes to it."""
    skill: Skill = "ace"
    temper: Temper = "steady"
    """These two shape how the style `racer` drives this car."""

    @property
    def absent_order(self) -> Order:
        return Order(autopilot=False if self.absent == "hold" else self.absent)


Orders = Mapping[str, Order]
"""By driver's name. A car that is not here has no order."""
