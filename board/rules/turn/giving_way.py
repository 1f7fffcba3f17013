"""Passing on the verge, so that slow or parked cars cannot close the road."""

from board.rules.model import formulas
from board.rules.turn.collisions import scrape
from board.rules.turn.cornering import arrive
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution
from board.track.terms import SIDES, Pose


def squeeze_past(turn: TurnResolution, car: MovingCar, other: MovingCar) -> bool:
    """Takes a car that has no free lane past a much slower one. False if that is not the case.

    It makes the check for steering round. On any failure it scrapes the other, but gets by.
    """
    wants_to_stay = car.order.tail == other.name or car.rams(other, "rear")
    if wants_to_stay or not gives_way(turn, other, car):
        return False
    if any(turn.free_swerve(car, side) for side in SIDES) or not (way := _way_past(turn, car)):
        return False
    side = max(SIDES, key=car.numbers.thrust)
    terms = formulas.lane_change(turn.house, car.numbers, car.speed, side, obstacles=1)
    outcome = turn.check(car, "lane_change", other.name, terms, opponent=other.name)
    turn.remark(car, "squeezed_past", other.name)
    for _ in way[1:]:
        turn.spend_step(car)
    turn.step(car, "swerve", *way)
    if outcome in ("partial", "total") and car.racing:
        scrape(turn, car, side, other.cell, other.name)
    arrive(turn, car, way[0])
    return True


def gives_way(turn: TurnResolution, slow: MovingCar, car: MovingCar) -> bool:
    """Whether a car is so much slower than another that it may not hold it up."""
    share = turn.house.traffic.give_way
    return bool(share) and 100 * slow.speed <= share * car.speed


def _way_past(turn: TurnResolution, car: MovingCar) -> list[Pose]:
    """Follows the lane through the slow cars that stand nose to tail, to the first free cell."""
    way, pose = [], car.pose
    while following := turn.road.onward(pose, car.turning_to):
        way.append(pose := following)
        if turn.is_free(pose.cell):
            return way
        other = turn.live_car(pose.cell)
        if not other or other is car or not gives_way(turn, other, car):
            break
    return []
