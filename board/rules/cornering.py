"""Corners and changes of road, as a car reaches them."""

from board.rules import formulas
from board.rules.collisions import lose_control
from board.rules.runner import Runner
from board.rules.turn import Turn
from board.track.compass import OTHER_SIDE, TURNED
from board.track.track import CornerEntry


def arrive(turn: Turn, car: Runner) -> None:
    """Makes the checks that the car's new cell calls for."""
    if not car.racing:
        return
    entry = turn.track.corner_entry(car.pose)
    reached = entry if entry and entry.corner != car.corner else None
    car.corner = entry.corner if entry else None
    if not (car.crossing and change_road(turn, car)) and reached:
        _take_corner(turn, car, reached)


def change_road(turn: Turn, car: Runner) -> bool:
    """Follows an order to change road. True if that has just made the crossing a corner."""
    crossings, side = turn.track.crossings, car.crossing
    inside = car.cell in crossings.index_at
    if car.turning_to and (car.pose.heading == car.turning_to or not inside):
        turn.remark(car, "changed_road" if car.pose.heading == car.turning_to else "no_such_road")
        car.crossing = car.turning_to = None
    elif side and inside and not car.turning_to:
        if crossings.turning_cell(car.pose, side):
            car.turning_to = TURNED[side][car.pose.heading]
            _take_corner(turn, car, turn.track.entry(car.pose, side))
            return True
        turn.remark(car, "no_such_road")
        car.crossing = None
    return False


def _take_corner(turn: Turn, car: Runner, entry: CornerEntry) -> None:
    if car.speed > turn.house.corner.free_speed:
        terms = formulas.corner(turn.house, turn.track, car.numbers, car.speed, entry)
        name = str(turn.track.corner_name(entry.corner))
        outcome = turn.check(car, "corner", name, terms, corner=entry.corner)
        lose_control(turn, car, outcome, OTHER_SIDE[entry.inside], name)


def corner_base(turn: Turn, car: Runner) -> int:
    """What being in a corner adds to a lane change."""
    entry = turn.track.corner_entry(car.pose)
    if car.turning_to and car.crossing:
        entry = turn.track.entry(car.pose, car.crossing)
    return formulas.corner_numbers(turn.house, turn.track, entry.corner)[0] if entry else 0
