"""The rulebook's formulas, each as the list of its terms."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from board.rules.model.design import CarStats
from board.rules.model.house import Gun, HazardRules, HouseRules
from board.rules.model.kinds import CheckKind, CollisionKind, Outcome, Weather
from board.track.terms import OTHER_SIDE, Side
from board.track.track import CornerEntry, Track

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
    "rain",
    "fog",
]


class Term(NamedTuple):
    """One part of a formula: `count` of something, each worth `each`."""

    kind: TermKind
    count: float  # type: ignore[assignment]
    each: float = 1
    label: str = ""

    @property
    def value(self) -> float:
        return self.count * self.each


Terms = list[Term]


def total(terms: Iterable[Term]) -> float:
    # Rounded, or a house rule such as 1.1 per speed would miss a boundary by a hair.
    return round(sum(term.count * term.each for term in terms), 6)


def difficulty(house: HouseRules, terms: Iterable[Term]) -> float:
    return total(terms) if house.checks.keep_halves else math.floor(total(terms))


def outcome(roll: int, needed: float, partial_margin: int) -> Outcome:
    if roll >= needed:
        return "pass"
    return "partial" if roll + partial_margin >= needed else "total"


def odds(house: HouseRules, needed: float) -> dict[Outcome, float]:
    die = house.checks.die
    failing = min(die, max(0, math.ceil(needed) - 1))
    hopeless = min(die, max(0, math.ceil(needed - house.checks.partial_margin) - 1))
    return {
        "pass": (die - failing) / die,
        "partial": (failing - hopeless) / die,
        "total": hopeless / die,
    }


def corner_numbers(house: HouseRules, track: Track, corner: int | None) -> tuple[int, int]:
    """A corner's base and extra; those of an unpainted crossing for None."""
    if corner is None:
        return house.corner.crossing_base, house.corner.crossing_extra
    return track.plan.corners[corner].base, track.plan.corners[corner].extra


def _thrust(car: CarStats, side: Side, each: float) -> Term:
    return Term("thrust_left" if side == "left" else "thrust_right", car.thrust(side), -each)


def _duel(car: CarStats, other: CarStats, each: float) -> Terms:
    return [Term("their_thrusters", other.thrusters, each), Term("thrusters", car.thrusters, -each)]


def lane_change(
    house: HouseRules,
    car: CarStats,
    speed: int,
    side: Side,
    lanes: int = 1,
    obstacles: int = 0,
    corner_base: int = 0,
) -> Terms:
    rule = house.lane_change
    counted = 0 if lanes == 1 else lanes - rule.first_lane_free
    return [
        Term("base", rule.base),
        Term("speed", speed, rule.per_speed),
        Term("obstacles", obstacles, rule.per_obstacle),
        Term("lanes", counted, rule.per_lane),
        Term("corner_base", corner_base),
        _thrust(car, side, rule.per_thruster),
    ]


def corner(house: HouseRules, track: Track, car: CarStats, speed: int, at: CornerEntry) -> Terms:
    base, extra = corner_numbers(house, track, at.corner)
    lane = at.circuit_lane if house.corner.ring_is_circuit else at.lane
    return [
        Term("base", base),
        Term("lane", lane + house.corner.outside_lane, extra),
        Term("speed", speed, house.corner.per_speed),
        _thrust(car, at.inside, house.corner.per_thruster),
    ]


def side_ram(
    house: HouseRules, rammer: CarStats, toward: Side, target: CarStats, flank: Side
) -> Terms:
    """Returns the terms of a side ram's difficulty.

    The target is on the rammer's `toward` side, and is struck on its `flank`.
    """
    rule = house.side_ram
    return [
        Term("base", rule.base),
        Term("dodging", target.thrust(OTHER_SIDE[flank]), rule.per_target_thruster),
        Term("ramming", rammer.thrust(toward), -rule.per_rammer_thruster),
    ]


def control(house: HouseRules, car: CarStats, speed: int) -> Terms:
    rule = house.control
    return [
        Term("base", rule.base),
        Term("speed", speed, rule.per_speed),
        Term("thrusters", car.thrusters, -rule.per_thruster),
    ]


def overtake(
    house: HouseRules, car: CarStats, speed: int, blocker: CarStats, their_speed: int, shed: int
) -> Terms:
    rule = house.overtake
    return [
        Term("base", rule.base),
        Term("their_speed", their_speed, rule.per_speed),
        Term("speed", speed, -rule.per_speed),
        Term("shed", shed, rule.per_shed),
        *_duel(car, blocker, rule.per_thruster),
    ]


def rear_evade(
    house: HouseRules, car: CarStats, speed: int, rammer: CarStats, their_speed: int
) -> Terms:
    rule = house.rear_evade
    return [
        Term("base", rule.base),
        Term("their_speed", their_speed, rule.per_speed),
        Term("speed", speed, -rule.per_speed),
        *_duel(car, rammer, rule.per_thruster),
    ]


def head_on_evade(house: HouseRules, car: CarStats, other: CarStats) -> Terms:
    rule = house.head_on_evade
    return [Term("base", rule.base), *_duel(car, other, rule.per_thruster)]


def weather(house: HouseRules, now: Weather, check: CheckKind) -> Terms:
    """What the weather adds to a check of this kind."""
    if now == "dry" or not (rule := house.weather.of(now)):
        return []
    added = {"corner": rule.corner, "lane_change": rule.lane_change, "control": rule.control}
    return [Term(now, added[check])] if check in added else []


def shot(gun: Gun, distance: int) -> Terms:
    return [Term("base", gun.base), Term("distance", distance, gun.per_cell)]


def hazard(rule: HazardRules, car: CarStats, speed: int) -> Terms:
    return [
        Term("base", rule.base),
        Term("speed", speed, rule.per_speed),
        Term("thrusters", car.thrusters, -rule.per_thruster),
    ]


def hazard_damage(rule: HazardRules, speed: int) -> Terms:
    by_speed = [Term("speed", speed, rule.damage_per_speed)] if rule.damage_per_speed else []
    return [Term("base", rule.damage), *by_speed]


def collision(
    house: HouseRules,
    kind: CollisionKind,
    speeds: tuple[int, int],
    their_rams: int,
    thrusts: Iterable[int],
) -> Terms:
    """The damage to the car whose speed comes first.

    `thrusts` has each car's thrusters in a side collision: negative for a dodging car's.
    """
    if kind == "shove":
        return [Term("speed", speeds[0], house.wrecks.shove_per_speed)]
    if kind == "wall":
        wall = house.damage.wall
        return [Term("base", wall.base), Term("speed", speeds[0], wall.per_speed)]
    if kind == "side":
        side = house.damage.side
        shared = [Term("base", side.base)]
        shared += [Term("ramming", n, side.per_thruster) for n in thrusts if n > 0]
        shared += [Term("dodging", -n, -side.per_thruster) for n in thrusts if n < 0]
        floor = Term("floor", max(0, -total(shared)))
        return [*shared, floor, Term("rams", their_rams, side.per_ram)]
    if kind == "rear":
        rule = house.damage.rear
        force = Term("speed_difference", abs(speeds[0] - speeds[1]), rule.per_speed)
    else:
        rule = house.damage.head_on if kind == "head_on" else house.damage.crossing
        force = Term("speed_sum", sum(speeds), rule.per_speed)
    return [force, Term("rams", their_rams, rule.per_ram * force.count)]


def shown(terms: Iterable[Term]) -> tuple[Term, ...]:
    """Leaves out the terms that are zero, but for those that a reader would miss."""
    return tuple(t for t in terms if t.value or t.kind in ("speed", "lane", "modifier", "hits"))
