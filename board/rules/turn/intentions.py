"""From a vague post to a speed and a number of lanes."""

from board.rules.autopilot.pilot import pilot
from board.rules.autopilot.route import safe_speed
from board.rules.model.orders import Driving, Edge
from board.rules.model.throttle import limits
from board.rules.turn.fair_play import within_fair_play
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution
from board.track.terms import OTHER_SIDE, SIDES, SIGN, Pose, Side
from board.track.track import Track

# A car on another's tail closes a gap of up to this many cells; past that it drives flat out.
_TAIL_SIGHT = 100


def edge_lanes(track: Track, pose: Pose, edge: Edge) -> int:
    """The lanes to that edge, of those that run the car's way. Inner and outer go by the corner."""
    room = {side: track.road.room(pose, side) for side in SIDES}
    side: Side
    if edge == "left" or edge == "right":
        side = edge
    elif edge == "opposite":
        side = max(SIDES, key=room.__getitem__)
    else:
        ahead = track.next_corner(pose)
        entry = track.corner_entry(pose) or (ahead and ahead[1])
        if not entry:
            return 0
        side = entry.inside if edge == "inner" else OTHER_SIDE[entry.inside]
    return SIGN[side] * room[side]


def take_order(turn: TurnResolution, car: MovingCar, order: Driving) -> None:
    """Gives a car its order, with what the autopilot and the edges mean filled in."""
    if order.autopilot or order.pit:
        order = pilot(turn.state, car.start, car.numbers, order)
    car.order = order = within_fair_play(turn, car, order)
    car.lanes = edge_lanes(turn.track, car.pose, order.edge) if order.edge else order.lanes
    car.overtaking = car.start.overtaking and not car.lanes
    car.burning = order.afterburner and car.numbers.burns > car.start.burns_used
    car.crossing, car.turning_to = car.start.crossing, car.start.turning_to
    if order.crossing and order.crossing != car.crossing:
        car.crossing = None if order.crossing == "straight" else order.crossing
        car.turning_to = None


class Speeds:
    """The speed that each car asks for and gets. One that matches another waits for its answer."""

    def __init__(self, turn: TurnResolution) -> None:
        self._turn = turn
        self._wishes: dict[MovingCar, int | None] = {}

    def of(self, car: MovingCar) -> int:
        slowest, fastest = self._limits(car)
        wish = self.wish(car)
        return max(slowest, min(fastest, car.speed if wish is None else wish))

    def wish(self, car: MovingCar) -> int | None:
        """Returns the speed that a car asks for, or None if it holds its speed."""
        if car not in self._wishes:
            self._wishes[car] = self._wish(car)
        return self._wishes[car]

    def leader(self, car: MovingCar) -> MovingCar | None:
        order = car.order
        other = self._turn.cars.get(order.match or order.tail or "")
        return other if other and other.racing and order.speed is None else None

    def _limits(self, car: MovingCar) -> tuple[int, int]:
        return limits(self._turn.house, car.numbers, car.speed, car.burning)

    def _wish(self, car: MovingCar) -> int | None:
        turn, order, speeds = self._turn, car.order, self._limits(car)
        if isinstance(order.speed, int):
            return order.speed
        if order.speed == "safe":
            course = (car.lanes, order.after, car.crossing)
            start = car.start.but(turning_to=car.turning_to)
            return safe_speed(turn.state, start, car.numbers, speeds, course)
        if order.speed:
            return speeds[order.speed == "max"]
        if leader := self.leader(car):
            return None if self._in_circle(car) else self._following(car, leader)
        if order.turn_round:
            return min(car.speed, turn.house.speed.turn_round)
        return speeds[1] if car.burning else None

    def _in_circle(self, car: MovingCar) -> bool:
        other = self.leader(car)
        for _ in self._turn.cars:
            if other is None or other is car:
                break
            other = self.leader(other)
        return other is car

    def _following(self, car: MovingCar, leader: MovingCar) -> int:
        theirs = self.of(leader)
        if car.order.match:
            return theirs
        bearing = self._turn.road.bearing(car.pose, leader.pose, _TAIL_SIGHT)
        gap = bearing[1] - 1 if bearing else _TAIL_SIGHT
        slowest, fastest = self._limits(car)
        # Never so much faster that its brakes could not hold it behind.
        return max(slowest, min(fastest, theirs + min(gap, car.numbers.braking)))
