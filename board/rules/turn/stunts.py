"""Makes the GM's own checks, and carries out the effects of their outcomes."""

from board.rules.model.design import has_cockpit
from board.rules.model.events import Blow, Repair, Stunt
from board.rules.model.formulas import Term
from board.rules.model.rulings import CustomCheck, Effects
from board.rules.model.state import Hazard, Wreckage
from board.rules.turn.collisions import lose_control
from board.rules.turn.cornering import meet_hazard
from board.rules.turn.damage import strike, wreck_if_lost
from board.rules.turn.hazards import pose_behind, put_hazard
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.recovery import mended
from board.rules.turn.resolution import TurnResolution
from board.track.terms import Cell


def make_custom_check(turn: TurnResolution, index: int, check: CustomCheck) -> None:
    """Rolls the check, if its car is still racing. `index` is its place among the rulings."""
    car = turn.cars.get(check.car)
    if not (car and car.racing):
        return
    turn.referee.mark_applied(index)
    terms = [Term("base", check.difficulty)]
    outcome = turn.check(car, "custom", check.label, terms, label=check.label)
    if outcome in check.effects:
        _carry_out(turn, car, check.effects[outcome])
    if check.slide and car.racing:
        lose_control(turn, car, outcome, check.slide, check.label)


def _carry_out(turn: TurnResolution, car: MovingCar, effects: Effects) -> None:
    """One event tells it all. A lap, a wreck or a hazard that it leads to comes after that."""
    start, place = car.pose, len(turn.events)
    hazard = _put_hazard(turn, car, effects)
    if effects.cell or effects.turn_round:
        _move(turn, car, effects)
    if effects.speed is not None:
        turn.set_speed(car, effects.speed)
    hurt = [turn.cars[name] for name in effects.damage if name in turn.cars]
    mending = [turn.cars[name] for name in effects.mend if name in turn.cars]
    event = Stunt(
        time=turn.time,
        car=car.name,
        cell=start.cell,
        to=car.cell if car.cell != start.cell else None,
        displaced=effects.cell not in (None, car.cell),
        turned_round=effects.turn_round,
        speed=effects.speed,
        blows=tuple(_harm(turn, car, other, effects.damage[other.name]) for other in hurt),
        repairs=tuple(_mend(turn, other, effects.mend[other.name]) for other in mending),
        hazard=hazard,
        tell=effects.tell.strip(),
    )
    turn.events.insert(place, event)
    for other in hurt:
        wreck_if_lost(turn, other)
    if event.to:
        meet_hazard(turn, car)


def _move(turn: TurnResolution, car: MovingCar, effects: Effects) -> None:
    """The car lands with the traffic, and makes no check for a corner that it lands in."""
    road, pose = turn.road, car.pose
    if effects.cell:
        ways = road.poses(_free_cell_near(turn, car, effects.cell))
        pose = min(ways, key=lambda way: abs(road.turn(car.pose, way)))
    if effects.turn_round:
        pose = road.turned_round(pose)
    turn.leap(car, pose)
    entry = turn.track.corner_entry(pose)
    car.corner, car.turning_to = entry.corner if entry else None, None


def _free_cell_near(turn: TurnResolution, car: MovingCar, cell: Cell) -> Cell:
    """Finds the nearest free cell to this one on its road, behind it for choice."""
    road = turn.road
    goal = road.poses(cell)[0]
    behind = road.follow(road.turned_round(goal), len(turn.at) + len(turn.obstacles))
    near = (pose.cell for place in (goal, *behind) for pose in road.row(place).values())
    free = (other for other in near if other == car.cell or turn.is_free(other))
    return min(free, key=lambda other: road.distance(cell, other), default=car.cell)


def _put_hazard(turn: TurnResolution, car: MovingCar, effects: Effects) -> Hazard | None:
    if not effects.hazard:
        return None
    cell = effects.hazard_cell or (pose_behind(turn, car) or car.pose).cell
    put_hazard(turn, cell, effects.hazard)
    return turn.hazards[cell]


def _harm(turn: TurnResolution, car: MovingCar, victim: MovingCar, damage: int) -> Blow:
    """Deals a stunt's damage.

    It enters the car's own nose, and another car's face that is toward it.
    """
    face = "nose" if victim is car else turn.road.face_toward(victim.pose, car.cell)
    return strike(turn, victim, face, [Term("base", damage)], None)


def _mend(turn: TurnResolution, car: MovingCar, amount: int) -> Repair:
    """A wreck that is still on the road races again once its cockpit is mended."""
    lying = car.status == "wrecked" and turn.at.get(car.cell) is car
    before = sum(map(sum, car.hp))
    if lying or car.status != "wrecked":
        car.hp = mended(turn, car, amount)
    if lying and has_cockpit(car.start.design, car.hp, turn.house):
        car.status, car.wreckage = "racing", Wreckage()
    return Repair(car=car.name, repaired=sum(map(sum, car.hp)) - before, hp=car.hp)
