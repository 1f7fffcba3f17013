"""Lane changes: ordered, toward a target, or round something in the way."""

from board.rules.autopilot.route import best_side
from board.rules.model import formulas
from board.rules.model.kinds import Outcome
from board.rules.model.orders import ANYONE
from board.rules.turn.collisions import lose_control, scrape
from board.rules.turn.cornering import arrive, corner_base
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TICKS, TurnResolution
from board.track.terms import OTHER_SIDE, SIDES, SIGN, Cell, Pose, Side, Wall, side_by_sign

# A car steers for a target that is at most this much farther than both can drive in the turn.
_SIGHT = 12


def change_lane(turn: TurnResolution, car: MovingCar) -> bool:
    """Makes one step of the car's lane change. False if it is to drive straight on instead."""
    if car.steps < car.order.after:
        return False
    if not (lanes := car.lanes or _toward_target(turn, car) or _way_back(turn, car)):
        return False
    side = side_by_sign(lanes)
    if not (step := turn.free_swerve(car, side)):
        is_taken = car.lane_hindrance == "lane_change_lapsed" or turn.road.swerve(car.pose, side)
        car.lane_hindrance = "lane_change_lapsed" if is_taken else "no_such_lane"
        return False
    car.lane_hindrance = None
    if not car.changing:
        count = min(abs(lanes), len(turn.road.across(car.pose, side)))
        if count < abs(lanes):
            turn.remark(car, "no_such_lane", number=count)
        outcome = _check(turn, car, side, side, count, _obstacles_avoided(turn, car, side, count))
        if outcome in ("partial", "total"):
            car.lanes, car.skidded = 0, True
            lose_control(turn, car, outcome, side, "lane_change")
            return True
        car.lanes = SIGN[side] * count
    car.lanes -= SIGN[side]
    car.changing = car.lanes != 0
    turn.step(car, "swerve", *step)
    arrive(turn, car, step[0])
    return True


def _obstacles_avoided(turn: TurnResolution, car: MovingCar, side: Side, lanes: int) -> int:
    """How many of the lanes that the car leaves have an obstacle or a wreck within this turn."""
    steps = 1 + (TICKS - turn.now) * car.speed // TICKS
    left = [car.pose, *turn.road.across(car.pose, side)][:lanes]
    return sum(_is_blocked(turn, car, pose, steps) for pose in left)


def _is_blocked(turn: TurnResolution, car: MovingCar, pose: Pose, steps: int) -> bool:
    for _ in range(steps):
        if not (onward := turn.road.onward(pose, car.turning_to)):
            break
        pose = onward
        if not (turn.is_free(pose.cell) or turn.live_car(pose.cell)):
            return True
    return False


def steer_round(turn: TurnResolution, car: MovingCar, cell: Cell | Wall) -> bool:
    """Steers round what is in that cell. False if no lane is free."""
    ways = {side: step for side in SIDES if (step := turn.free_swerve(car, side))}
    if not ways:
        return False
    side = best_side(turn.road, car.numbers, {side: step[0] for side, step in ways.items()})
    other = turn.at.get(cell)
    opponent = other.name if other else None
    against = opponent or "obstacle"
    outcome = _check(turn, car, side, against, obstacles=1, opponent=opponent)
    if outcome == "total":
        turn.spend_step(car)
        lose_control(turn, car, outcome, side, against)
        return True
    was_with_traffic = not turn.road.wrong_way(car.pose)
    turn.step(car, "swerve", *ways[side])
    car.overtaking |= was_with_traffic and turn.road.wrong_way(car.pose)
    if outcome == "partial" and car.racing:
        scrape(turn, car, OTHER_SIDE[side], cell, against)
    arrive(turn, car, ways[side][0])
    return True


def _check(
    turn: TurnResolution,
    car: MovingCar,
    side: Side,
    against: str,
    lanes: int = 1,
    obstacles: int = 0,
    opponent: str | None = None,
) -> Outcome | None:
    base = corner_base(turn, car, side)
    terms = formulas.lane_change(turn.house, car.numbers, car.speed, side, lanes, obstacles, base)
    return turn.check(car, "lane_change", against, terms, opponent=opponent)


def _toward_target(turn: TurnResolution, car: MovingCar) -> int:
    """The lanes that a rammer, blocker or follower must cross, unless its order names lanes."""
    order = car.order
    if order.lanes or order.edge or car.skidded:
        return 0
    if order.ram and not car.has_rammed:
        found = _nearest(turn, car, order.ram, {"rear": 1, "head_on": 1}.get(order.ram_by, 0))
        return 0 if found is None else _ramming_lanes(turn, car, found)
    if order.block and not car.has_blocked:
        return _nearest(turn, car, order.block, -1) or 0
    return (order.tail and _nearest(turn, car, order.tail, 1)) or 0


def _way_back(turn: TurnResolution, car: MovingCar) -> int:
    """Returns the lanes by which to leave the oncoming lane.

    A car waits until it would not have to steer straight back into it.
    """
    if not car.overtaking or car.skidded:
        return 0
    own = (
        lanes for lanes, pose in turn.road.row(car.pose).items() if not turn.road.wrong_way(pose)
    )
    lanes = min(own, key=abs, default=0)
    step = turn.free_swerve(car, side_by_sign(lanes)) if lanes else None
    for pose in turn.road.follow(step[1], 1) if step else ():
        other = turn.live_car(pose.cell)
        if not turn.is_free(pose.cell) and not (other and other.speed >= car.speed):
            return 0
    return lanes


def _ramming_lanes(turn: TurnResolution, car: MovingCar, lanes: int) -> int:
    way = car.order.ram_by
    if way in ("rear", "head_on"):
        return lanes
    if lanes:
        return lanes - SIGN[side_by_sign(lanes)]
    ways = {side: step[0] for side in SIDES if (step := turn.free_swerve(car, side))}
    return SIGN[best_side(turn.road, car.numbers, ways)] if way == "side" and ways else 0


def _nearest(turn: TurnResolution, car: MovingCar, name: str, direction: int) -> int | None:
    """How many lanes away the target is. It must be ahead for direction 1, behind for -1."""
    found = []
    for other in turn.cars.values() if name == ANYONE else [turn.cars.get(name)]:
        if not other or other is car or not other.racing:
            continue
        reach = car.speed + other.speed + _SIGHT
        if turn.road.distance(car.cell, other.cell) > 2 * reach:
            continue
        bearing = turn.road.bearing(car.pose, other.pose, reach)
        if bearing and (not direction or bearing[1] * direction > 0):
            found.append((abs(bearing[1]) + abs(bearing[0]), bearing[0]))
    return min(found)[1] if found else None
