"""The house rules: every number of the game. The bundled file explains each key."""

from typing import Annotated, Literal

from pydantic import Field

from board.base.record import Record
from board.rules.model.kinds import Amount, Colour, Factor, GunKind, Speed, Weather
from board.track.terms import HazardKind

Percent = Annotated[int, Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0, le=20)]
Gain = Annotated[int, Field(ge=-200, le=200)]
HouseName = Literal["league", "classic"]
HOUSE_NAMES: tuple[HouseName, ...] = ("league", "classic")
Letter = Annotated[str, Field(pattern=r"^[^.\s]$")]


class Checks(Record):
    die: Annotated[int, Field(ge=2, le=1000)]
    partial_margin: Amount
    keep_halves: bool
    contest_penalty: Factor
    contest_whole_turn: bool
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
    ring_is_circuit: bool
    crossing_base: Amount
    crossing_extra: Amount


class SideRam(Record):
    base: Factor
    per_target_thruster: Factor
    per_rammer_thruster: Factor
    dodger_rolls: bool
    wind_up: Annotated[float, Field(ge=0, le=1)]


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
    secret_any_face: bool


class AutopilotRules(Record):
    careful_chance: Percent
    reckless_chance: Percent
    equipment: bool
    pit_below: Percent


class HazardRules(SpeedCheck):
    free_speed: Speed
    damage: Amount
    damage_per_speed: Amount
    speed_loss: Speed
    slide: bool
    once: bool
    lasts: Amount


class Hazards(Record):
    oil: HazardRules
    rough: HazardRules
    mine: HazardRules

    def of(self, kind: HazardKind) -> HazardRules:
        return self.oil if kind == "oil" else self.rough if kind == "rough" else self.mine


class PitRules(Record):
    speed: Speed
    repair: Amount
    reload: bool
    once_a_lap: bool
    fire: bool


class WreckRules(Record):
    towed_after: Amount
    hp: Amount
    shove: bool
    shove_per_speed: Amount


class SpareRules(Record):
    behind: Annotated[int, Field(ge=0, le=1000)]
    hp: Annotated[int, Field(ge=1, le=100)]
    behind_field: bool
    by_right_before: Percent


class Truce(Record):
    turns: Amount


class TrafficRules(Record):
    give_way: Percent
    crawl: Speed
    block_shed: Speed


class Slipstream(Record):
    speed: Speed
    cells: Count
    lanes: Count


class SeasonRules(Record):
    points: Annotated[tuple[Amount, ...], Field(min_length=1, max_length=100)]
    best_lap: Amount
    wreck: Amount
    wrecks_counted: Count
    prize_first: Amount
    prize_last: Amount
    prize_buys_speed: bool

    def for_place(self, place: int) -> int:
        return self.points[place - 1] if place <= len(self.points) else 0

    @property
    def most_in_a_race(self) -> int:
        return max(self.points) + self.best_lap + self.wreck * self.wrecks_counted


class WeatherRules(Record):
    corner: Factor
    lane_change: Factor
    control: Factor
    gun_range: Amount


class Weathers(Record):
    rain: WeatherRules
    fog: WeatherRules

    def of(self, weather: Weather) -> WeatherRules | None:
        return {"rain": self.rain, "fog": self.fog}.get(weather)


class BaseKit(Record):
    max_speed: Speed
    acceleration: Speed
    braking: Speed
    rows: Annotated[int, Field(ge=1, le=15)]
    columns: Annotated[int, Field(ge=1, le=15)]
    design: str
    budget: Amount
    rams_a_face: Count


class Gun(Record):
    base: Factor
    per_cell: Factor
    range: Amount
    damage: Amount
    kind: GunKind = "laser"
    spread: Annotated[int, Field(ge=1, le=20)] = 1
    shots: Amount = 0


class Dropper(Record):
    hazard: HazardKind
    uses: Annotated[int, Field(ge=1, le=1000)]
    reach: Count = 0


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
    drop: Dropper | None = None
    price: Amount = 0
    most: Amount = 0

    def name_in(self, language: str) -> str:
        return self.name_ru if language == "ru" and self.name_ru else self.name


class HouseRules(Record):
    """One whole set of rules. It has no defaults: the bundled file alone holds the numbers."""

    format: Literal[1]
    base: HouseName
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
    hazards: Hazards
    pits: PitRules
    wrecks: WreckRules
    spare: SpareRules
    truce: Truce
    traffic: TrafficRules
    slipstream: Slipstream
    weather: Weathers
    season: SeasonRules
    car: BaseKit
    modules: dict[Letter, ModuleType]

    def __hash__(self) -> int:
        # Cheap and coarse: it lets a car's numbers be cached by the rules that gave them.
        return self.car.max_speed
