"""Looking down the road: the corners ahead, and how fast a car may come at them."""

import math
from typing import NamedTuple

from board.rules.model import formulas
from board.rules.model.design import CarStats
from board.rules.model.house import HouseRules
from board.rules.model.kinds import MAX_SPEED, Weather
from board.rules.model.state import Car, State
from board.track.road import Road
from board.track.terms import Pose, Side, side_by_sign
from board.track.track import CornerEntry, Track


class Limit(NamedTuple):
    """A speed limit ahead: a car must be no faster than `speed` at its step `distance`."""

    distance: int
    speed: int


def best_side(road: Road, car: CarStats, free: dict[Side, Pose]) -> Side:
    """The side with better odds, and left on a tie; but an oncoming lane is the last resort."""
    return min(free, key=lambda side: (road.wrong_way(free[side]), -car.thrust(side)))


def corner_speed(
    house: HouseRules,
    track: Track,
    weather: Weather,
    car: CarStats,
    entry: CornerEntry,
    chance: int,
) -> int:
    """The highest speed at which a corner is passed with this chance, in percent."""
    die, per_speed = house.checks.die, house.corner.per_speed
    allowed = die + 1 - math.ceil(chance * die / 100)
    terms = formulas.corner(house, track, car, 0, entry) + formulas.weather(
        house, weather, "corner"
    )
    margin = allowed - formulas.total(terms)
    if per_speed <= 0 or not chance:
        return MAX_SPEED if margin >= 0 or not chance else house.corner.free_speed
    return max(house.corner.free_speed, math.floor(margin / per_speed))


def can_keep(speed: int, limit: Limit, braking: int) -> bool:
    """Whether a car that drives this turn at `speed` can still brake for the limit."""
    driven = speed
    while speed > limit.speed:
        if driven >= limit.distance or not braking:
            return driven < limit.distance - speed
        speed -= braking
        driven += speed
    return True


def horizon(fastest: int, braking: int) -> int:
    """How far ahead a limit can matter."""
    return sum(range(fastest, 0, -max(1, braking))) + 2


def safe_speed(
    state: State,
    car: Car,
    numbers: CarStats,
    speeds: tuple[int, int],
    course: tuple[int, int, Side | None],
) -> int:
    """Returns the fastest speed that is safe for the corners ahead.

    `course` is the lanes, delay and crossing.
    """
    house, track, (lanes, after, crossing) = state.house, state.track, course
    pose: Pose | None = car.pose
    corner, turning_to = car.corner, car.turning_to
    limits = []
    for distance in range(horizon(speeds[1], numbers.braking)):
        if pose is None:
            break
        reached, corner = track.reach(pose, corner)
        if pose.cell not in track.road.junction_at:
            crossing, turning_to = (crossing if turning_to is None else None), None
        elif crossing and turning_to is None:
            if way_out := track.road.exit(pose, crossing):
                reached, turning_to = track.entry(pose, crossing), way_out.to.facing
            else:
                crossing = None
        if reached:
            top = corner_speed(
                house, track, state.weather, numbers, reached, house.speed.safe_chance
            )
            limits.append(Limit(distance, top))
        swerve = track.road.swerve(pose, side_by_sign(lanes))
        if swerve and after <= distance < after + abs(lanes):
            pose = swerve[1]
        else:
            pose = track.road.onward(pose, turning_to)
    wished = range(speeds[1], speeds[0], -1)
    kept = (v for v in wished if all(can_keep(v, limit, numbers.braking) for limit in limits))
    return next(kept, speeds[0])
