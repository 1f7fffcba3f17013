"""What a car does when its next cell is not free."""

from board.rules.turn.collisions import Party, collide, crash
from board.rules.turn.contests import meet_head_on, overtake, rear_ram
from board.rules.turn.giving_way import gives_way, squeeze_past
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.recovery import remove_wreck
from board.rules.turn.resolution import TurnResolution
from board.rules.turn.steering import steer_round
from board.track.terms import Cell, Pose, Side, Wall


def meet_fixed(turn: TurnResolution, car: MovingCar, thing: Cell | Wall) -> None:
    """A wreck, an obstacle or the lane's end."""
    wreck = turn.at.get(thing)
    if wreck and car.order.shove and thing not in car.crashed_into and turn.house.wrecks.shove:
        _shove(turn, car, wreck)
    elif thing in car.crashed_into or (wreck and wreck.name in car.touched):
        turn.set_speed(car, 0)
    elif not _avoid(turn, car, thing, 0):
        car.crashed_into |= {thing}
        crash(turn, "head_on", Party(car, "nose"), thing, wreck.name if wreck else "obstacle")


def _shove(turn: TurnResolution, car: MovingCar, wreck: MovingCar) -> None:
    """The car's step waits, and is made once the cell is clear."""
    car.crashed_into |= {wreck.cell}
    crash(turn, "shove", Party(car, "nose"), wreck.cell, wreck.name)
    remove_wreck(turn, wreck, "shoved")


def meet_car(turn: TurnResolution, car: MovingCar, onward: Pose, other: MovingCar) -> None:
    """A live car. If this changes nothing, the step waits."""
    traffic = turn.road.traffic(onward, other.pose)
    later = turn.road.traffic(onward, turn.next_pose(other) or other.pose)
    if (traffic == "same" or _as_if_standing(turn, other)) and squeeze_past(turn, car, other):
        return
    if traffic == "oncoming" or later == "oncoming":
        _meet_oncoming(turn, car, other)
    elif traffic != "same" and onward.cell in turn.road.junction_at:
        _meet_cross_traffic(turn, car, other, traffic)
    elif other.speed < car.speed:
        _catch(turn, car, other)


def _as_if_standing(turn: TurnResolution, car: MovingCar) -> bool:
    """Whether a car stands or only crawls, so that others can steer round it."""
    return car.speed <= turn.house.traffic.crawl


def _stops_for(turn: TurnResolution, car: MovingCar, other: MovingCar) -> bool:
    """Stops a crawling car for a faster one that meets or crosses it; says whether it did."""
    stops = _as_if_standing(turn, car) and not _as_if_standing(turn, other)
    if stops:
        turn.set_speed(car, 0)
        turn.remark(car, "braked", other.name, 0)
    return stops


def _meet_oncoming(turn: TurnResolution, car: MovingCar, other: MovingCar) -> None:
    if other.name in car.touched:
        turn.set_speed(car, 0)
        turn.set_speed(other, 0)
    elif car.rams(other, "head_on") or other.rams(car, "head_on"):
        meet_head_on(turn, car, other)
    elif not _as_if_standing(turn, other):
        if not _stops_for(turn, car, other):
            meet_head_on(turn, car, other)
    elif not _avoid(turn, car, other.cell, 0):
        collide(turn, "head_on", Party(car, "nose"), Party(other, "nose"))


def _meet_cross_traffic(
    turn: TurnResolution, car: MovingCar, other: MovingCar, flank: Side
) -> None:
    if other.name in car.touched:
        if not other.speed:
            turn.set_speed(car, 0)
        return
    if car.rams(other, "side"):
        car.has_rammed = True
    elif _stops_for(turn, car, other) or (
        _as_if_standing(turn, other) and _avoid(turn, car, other.cell, 0)
    ):
        return
    collide(turn, "crossing", Party(car, "nose"), Party(other, flank))


def _catch(turn: TurnResolution, car: MovingCar, other: MovingCar) -> None:
    if other.name in car.touched:
        turn.set_speed(car, other.speed)
        turn.remark(car, "braked", other.name, car.speed)
    elif car.rams(other, "rear"):
        rear_ram(turn, car, other)
    elif (
        other.blocks(car)
        and not gives_way(turn, other, car)
        and not _follows(turn, car, other.cell)
    ):
        overtake(turn, car, other)
    elif not _avoid(turn, car, other.cell, other.speed):
        collide(turn, "rear", Party(car, "nose"), Party(other, "tail"))


def _follows(turn: TurnResolution, car: MovingCar, cell: Cell | Wall) -> bool:
    if not (other := turn.live_car(cell)):
        return False
    return other.name == car.order.tail or (car.order.on_catch == "follow" and other.speed > 0)


def _avoid(turn: TurnResolution, car: MovingCar, cell: Cell | Wall, its_speed: int) -> bool:
    """Steers round, or brakes. False if the car is going to hit all the same."""
    if not _follows(turn, car, cell) and steer_round(turn, car, cell):
        return True
    braking = min(car.numbers.braking - car.shed, car.speed - its_speed)
    if braking > 0:
        car.shed += braking
        turn.set_speed(car, car.speed - braking)
        other = turn.at.get(cell)
        turn.remark(car, "braked", other.name if other else "", car.speed)
    return car.speed <= its_speed
