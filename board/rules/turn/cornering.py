"""Corners and changes of road, as a car reaches them."""

from itertools import pairwise

from board.rules.model import formulas
from board.rules.model.rulings import corner_id
from board.rules.turn.collisions import lose_control
from board.rules.turn.hazards import skid_side, touch_hazard
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution
from board.track.terms import OTHER_SIDE, Pose, Side
from board.track.track import CornerEntry


def arrive(turn: TurnResolution, car: MovingCar, via: Pose | None = None) -> None:
    """Makes the checks that the car's new cell, or the one that it swerved through, calls for."""
    if turn.hazards:
        meet_hazard(turn, car, via)
    if car.order.pit and car.cell in turn.track.course.pits and car.speed <= turn.house.pits.speed:
        turn.set_speed(car, 0)
    if car.racing and car.crossing:
        change_road(turn, car)
    if not car.racing:
        return
    reached, corner = turn.track.reach(car.pose, car.corner)
    if via and not reached:
        reached = turn.track.reach(via, car.corner)[0]
    car.corner = corner
    if reached:
        _take_corner(turn, car, reached)


def meet_hazard(turn: TurnResolution, car: MovingCar, via: Pose | None = None) -> None:
    """Checks for the hazards of a car's last step: on the cell swerved through, then on its own.

    A slide meets its own hazards.
    """
    swerves = [before for before, to in pairwise(car.path) if to.motion == "swerve"] if via else []
    if via and swerves:
        failure = touch_hazard(turn, car, via.cell, swerves[-1].cell)
        lose_control(turn, car, failure, skid_side(turn, car), "hazard")
    if len(car.path) > 1 and car.hazard_met != len(car.path) and car.cell in turn.hazards:
        source = via if via and car.path[-1].motion == "swerve" else car.path[-2].pose
        failure = touch_hazard(turn, car, car.cell, source.cell)
        lose_control(turn, car, failure, skid_side(turn, car), "hazard")


def change_road(turn: TurnResolution, car: MovingCar) -> None:
    """Follows an order to change road, from the crossing's first cell until the car has left it."""
    side, inside = car.crossing, car.cell in turn.road.junction_at
    if car.turning_to is not None and not inside:
        turn.remark(car, "changed_road" if car.pose.facing == car.turning_to else "no_such_road")
        car.crossing = car.turning_to = None
    elif side and inside and car.turning_to is None:
        way_out = turn.road.exit(car.pose, side)
        if not way_out or (turn.house.traffic.crawl and turn.road.wrong_way(way_out.to)):
            turn.remark(car, "no_such_road")
            car.crossing = None
            return
        car.turning_to = way_out.to.facing
        entry = turn.track.entry(car.pose, side)
        if entry.corner is None or entry.corner != car.corner:
            car.corner = entry.corner
            _take_corner(turn, car, entry)


def _take_corner(turn: TurnResolution, car: MovingCar, entry: CornerEntry) -> None:
    if car.speed > turn.house.corner.free_speed:
        terms = formulas.corner(turn.house, turn.track, car.numbers, car.speed, entry)
        name = corner_id(turn.track, entry.corner)
        outcome = turn.check(car, "corner", name, terms, corner=entry.corner)
        lose_control(turn, car, outcome, OTHER_SIDE[entry.inside], name)


def corner_base(turn: TurnResolution, car: MovingCar, side: Side) -> int:
    """What being in a corner adds to a lane change to that side."""
    track = turn.track
    entry = track.corner_entry(car.pose)
    if car.turning_to is not None and car.crossing:
        entry = track.entry(car.pose, car.crossing)
    elif not entry and car.cell in track.corner_at:
        # On a painted fork the lane beside may bend where this one goes straight on.
        near = turn.road.neighbour(car.pose, side)
        entry = track.corner_entry(near) if near else None
    return formulas.corner_numbers(turn.house, track, entry.corner)[0] if entry else 0
