"""The house rules that a race carries with it."""

from typing import Annotated, Literal

from pydantic import Field

from board.race.file.format_2.values import (
    Amount,
    Colour,
    Count,
    Factor,
    GunKind,
    HazardKind,
    Share,
    Speed,
    Stored,
)

Percent = Annotated[int, Field(ge=0, le=100)]
Gain = Annotated[int, Field(ge=-200, le=200)]
Letter = Annotated[str, Field(pattern=r"^[^.\s]$")]


class StoredChecks(Stored):
    die: Annotated[int, Field(ge=2, le=1000)]
    partial_margin: Amount
    keep_halves: bool
    contest_penalty: Factor
    contest_whole_turn: bool
    drastic_penalty: Factor


class StoredLaneChange(Stored):
    base: Factor
    per_speed: Factor
    per_obstacle: Factor
    per_lane: Factor
    first_lane_free: bool
    per_thruster: Factor


class StoredCornering(Stored):
    free_speed: Speed
    per_speed: Factor
    per_thruster: Factor
    outside_lane: Literal[0, 1]
    ring_is_circuit: bool
    crossing_base: Amount
    crossing_extra: Amount


class StoredSideRam(Stored):
    base: Factor
    per_target_thruster: Factor
    per_rammer_thruster: Factor
    dodger_rolls: bool
    wind_up: Share


class StoredHeadOnEvade(Stored):
    base: Factor
    per_thruster: Factor


class StoredSpeedCheck(StoredHeadOnEvade):
    per_speed: Factor


class StoredOvertake(StoredSpeedCheck):
    per_shed: Factor


class StoredSideDamage(Stored):
    base: Amount
    per_thruster: Amount
    per_ram: Amount


class StoredWallDamage(Stored):
    base: Amount
    per_speed: Amount
    speed_loss: Speed


class StoredImpactDamage(Stored):
    per_speed: Amount
    per_ram: Amount


class StoredDamage(Stored):
    side: StoredSideDamage
    wall: StoredWallDamage
    rear: StoredImpactDamage
    head_on: StoredImpactDamage
    crossing: StoredImpactDamage


class StoredSpeedRules(Stored):
    overspeed_loss: Speed
    turn_round: Speed
    safe_chance: Percent


class StoredReactionRules(Stored):
    speed_change: Amount
    lane_change: Amount


class StoredShooting(Stored):
    targets: Count


class StoredAutopilotRules(Stored):
    careful_chance: Percent
    reckless_chance: Percent
    equipment: bool
    pit_below: Percent


class StoredHazardRules(StoredSpeedCheck):
    free_speed: Speed
    damage: Amount
    damage_per_speed: Amount
    speed_loss: Speed
    slide: bool
    once: bool
    lasts: Amount


class StoredHazards(Stored):
    oil: StoredHazardRules
    rough: StoredHazardRules
    mine: StoredHazardRules


class StoredPitRules(Stored):
    speed: Speed
    repair: Amount
    reload: bool


class StoredWreckRules(Stored):
    towed_after: Amount
    hp: Amount
    shove: bool
    shove_per_speed: Amount


class StoredSpareRules(Stored):
    behind: Annotated[int, Field(ge=0, le=1000)]
    hp: Annotated[int, Field(ge=1, le=100)]


class StoredBaseKit(Stored):
    max_speed: Speed
    acceleration: Speed
    braking: Speed
    rows: Annotated[int, Field(ge=1, le=15)]
    columns: Annotated[int, Field(ge=1, le=15)]
    design: str
    budget: Amount


class StoredGun(Stored):
    base: Factor
    per_cell: Factor
    range: Amount
    damage: Amount
    kind: GunKind
    spread: Annotated[int, Field(ge=1, le=20)]
    shots: Amount


class StoredDropper(Stored):
    hazard: HazardKind
    uses: Annotated[int, Field(ge=1, le=1000)]
    reach: Count


class StoredModuleType(Stored):
    name: str
    name_ru: str
    colour: Colour
    hp: Annotated[int, Field(ge=1, le=1_000_000)]
    cockpit: bool
    max_speed: Gain
    acceleration: Gain
    braking: Gain
    thrust_left: Count
    thrust_right: Count
    ram: Count
    boost: Speed
    burns: Amount
    gun: StoredGun | None
    drop: StoredDropper | None
    price: Amount


class StoredHouseRules(Stored):
    format: Literal[1]
    base: Literal["league", "classic"]
    checks: StoredChecks
    lane_change: StoredLaneChange
    corner: StoredCornering
    side_ram: StoredSideRam
    control: StoredSpeedCheck
    overtake: StoredOvertake
    rear_evade: StoredSpeedCheck
    head_on_evade: StoredHeadOnEvade
    damage: StoredDamage
    speed: StoredSpeedRules
    reaction: StoredReactionRules
    shooting: StoredShooting
    autopilot: StoredAutopilotRules
    hazards: StoredHazards
    pits: StoredPitRules
    wrecks: StoredWreckRules
    spare: StoredSpareRules
    car: StoredBaseKit
    modules: dict[Letter, StoredModuleType]
