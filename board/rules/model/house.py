"""The house rules: every number of the game. The bundled file explains each key."""

from typing import Annotated, Literal

from pydantic import Field

from board.base.record import Record
from board.rules.model.kinds import Amount, Colour, Factor, Speed

Percent = Annotated[int, Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0, le=20)]
Gain = Annotated[int, Field(ge=-200, le=200)]
Letter = Annotated[str, Field(pattern=r"^[^.\s]$")]


class Checks(Record):
    die: Annotated[int, Field(ge=2, le=1000)]
    partial_margin: Amount
    keep_halves: bool
    contest_penalty: Factor
    drastic_penalty: Factor


class LaneChange(Record):
    base: Factor
    per_speed: Factor
    per_obstacle: Factor
    per_lane: Factor
    first_lane_free: bool
    per_thruster: Factor


class Cornering(Record):
    free_speed: Speed
    per_speed: Factor
    per_thruster: Factor
    outside_lane: Literal[0, 1]
    crossing_base: Amount
    crossing_extra: Amount


class SideRam(Record):
    base: Factor
    per_target_thruster: Factor
    per_rammer_thruster: Factor
    dodger_rolls: bool


class HeadOnEvade(Record):
    base: Factor
    per_thruster: Factor


class SpeedCheck(HeadOnEvade):
    per_speed: Factor


class Overtake(SpeedCheck):
    per_shed: Factor


class SideDamage(Record):
    base: Amount
    per_thruster: Amount
    per_ram: Amount


class WallDamage(Record):
    base: Amount
    per_speed: Amount
    speed_loss: Speed


class ImpactDamage(Record):
    per_speed: Amount
    per_ram: Amount


class Damage(Record):
    side: SideDamage
    wall: WallDamage
    rear: ImpactDamage
    head_on: ImpactDamage
    crossing: ImpactDamage


class SpeedRules(Record):
    overspeed_loss: Speed
    turn_round: Speed
    safe_chance: Percent


class ReactionRules(Record):
    speed_change: Amount
    lane_change: Amount


class Shooting(Record):
    targets: Count


class AutopilotRules(Record):
    careful_chance: Percent
    reckless_chance: Percent


class BaseKit(Record):
    max_speed: Speed
    acceleration: Speed
    braking: Speed
    rows: Annotated[int, Field(ge=1, le=15)]
    columns: Annotated[int, Field(ge=1, le=15)]
    design: str


class Gun(Record):
    base: Factor
    per_cell: Factor
    range: Amount
    damage: Amount


class ModuleType(Record):
    name: str
    name_ru: str = ""
    colour: Colour = "#77808c"
    hp: Annotated[int, Field(ge=1, le=1_000_000)]
    cockpit: bool = False
    max_speed: Gain = 0
    acceleration: Gain = 0
    braking: Gain = 0
    thrust_left: Count = 0
    thrust_right: Count = 0
    ram: Count = 0
    boost: Speed = 0
    burns: Amount = 0
    gun: Gun | None = None

    def name_in(self, language: str) -> str:
        return self.name_ru if language == "ru" and self.name_ru else self.name


class HouseRules(Record):
    """Has no defaults of its own: the bundled file is the one place that holds the numbers."""

    format: Literal[1]
    checks: Checks
    lane_change: LaneChange
    corner: Cornering
    side_ram: SideRam
    control: SpeedCheck
    overtake: Overtake
    rear_evade: SpeedCheck
    head_on_evade: HeadOnEvade
    damage: Damage
    speed: SpeedRules
    reaction: ReactionRules
    shooting: Shooting
    autopilot: AutopilotRules
    car: BaseKit
    modules: dict[Letter, ModuleType]

    def __hash__(self) -> int:
        # Cheap and coarse: it lets a car's numbers be cached by the rules that gave them.
        return self.car.max_speed
