"""What each driver is told of the next turn: the moves, their odds, and the shots from them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import takewhile

from board.rules.forecast.gunnery import Gunnery
from board.rules.forecast.reach import Steering, lines_ahead, steers_as_ordered
from board.rules.forecast.solo import CleanRun, EmptyRoad
from board.rules.model.equipment import can_be_served, droppers
from board.rules.model.events import Throttle
from board.rules.model.orders import Order, StandingOrders
from board.rules.model.state import Car, State
from board.rules.model.throttle import speed_range
from board.rules.public.odds import POST_SPEEDS, CheckAhead, Choices, Move, spread
from board.track.terms import SIDES, Pose

_HOLD = Order.model_construct()


class Outlook:
    """Works out the drivers' choices from what is public in a position, and from nothing else."""

    def __init__(self, state: State) -> None:
        self._drops = {car.name: tuple(droppers(state.house, car)) for car in state.racing}
        self._state = state.but(cars=tuple(map(_without_secrets, state.cars)))
        self._roads = {car.name: EmptyRoad(self._state, car.name) for car in state.racing}
        held = {name: road.drive(_HOLD).car for name, road in self._roads.items()}
        self._held = {name: car.pose for name, car in held.items()}
        self._targets = {name: car.pose for name, car in held.items() if car.racing}
        wrecks = (car for car in state.cars if car.status == "wrecked" and state.can_be_shot(car))
        self._targets |= {wreck.name: wreck.pose for wreck in wrecks}
        self._known = cache(self._choices)

    def of(self, name: str, brief: bool = False) -> Choices | None:
        """Returns a car's choices, or None if it is not racing.

        A brief answer has only a post's few speeds.
        """
        return self._known(name, brief) if name in self._roads else None

    def of_all(self) -> dict[str, Choices]:
        return {name: self._known(name, False) for name in self._roads}

    def _choices(self, name: str, brief: bool) -> Choices:
        search = _Search(self._roads[name], Gunnery(self._state, name, self._targets))
        runs = search.few_runs() if brief else search.all_runs()
        moves = sorted(map(search.move, runs or search.collisions()), key=lambda m: -m.speed)
        car = search.car
        pits_ahead = self._state.track.course.to_pits(car.pose)
        if pits_ahead == 0 and not can_be_served(self._state.house, car, car.progress.laps):
            pits_ahead = None
        stuck = not any(move.speed and not move.collides for move in moves)
        return Choices(
            moves=tuple(moves),
            safest=max(moves, key=lambda m: (m.odds.clean, not m.afterburner)),
            shots=search.gunnery.shots(self._held[name]),
            targets=self._targets,
            pits_ahead=pits_ahead,
            to_pits=None if pits_ahead is None else search.to_pits(),
            turn_round=search.turn_round() if stuck or search.faces_traffic else None,
            drops=() if self._state.in_truce else self._drops[name],
            in_truce=self._state.in_truce,
        )


def _without_secrets(car: Car) -> Car:
    """A car as its rivals know it: with all its rockets, and no order left from earlier turns."""
    crossing = None if car.turning_to is None else car.crossing
    return car.but(spent=(), shot_by=(), standing=StandingOrders(), crossing=crossing)


class _Search:
    """Finds the moves that one car can complete."""

    def __init__(self, road: EmptyRoad, gunnery: Gunnery) -> None:
        self._road, self.gunnery = road, gunnery
        self._state, self._track = road.state, road.state.track
        self.car = road.state.car(road.name)
        self.faces_traffic = self._track.road.wrong_way(self.car.pose)
        self._slowest, self._fastest = speed_range(self._state, self.car)
        self._top = speed_range(self._state, self.car, afterburner=True)[1]
        self._lines = [*lines_ahead(self._state, self.car, self._top)]

    def all_runs(self) -> list[CleanRun]:
        return self._runs(range(self._top, self._slowest - 1, -1))

    def few_runs(self) -> list[CleanRun]:
        """The runs at a few speeds, of which the slowest is the fastest that has no risk."""
        safe = self._slowest - 1
        for line in self._lines:
            safe = self._fastest_safe(line, safe)
        if safe < self._slowest:
            return self.all_runs()
        return self._runs(spread(safe, self._fastest, POST_SPEEDS))

    def collisions(self) -> list[CleanRun]:
        """Drives each speed in the car's own lane, for a car that can complete no move."""
        speeds = range(self._fastest, self._slowest - 1, -1)
        return [self._road.drive(self._order(speed, self._lines[0])) for speed in speeds]

    def to_pits(self) -> Move:
        return self.move(self._road.drive(Order(pit=True)))

    def turn_round(self) -> Move | None:
        run = self._road.drive(Order(turn_round=True, speed=self._state.house.speed.turn_round))
        return self.move(run) if "turned_round" in run.remarks else None

    def move(self, run: CleanRun) -> Move:
        path = tuple(point.pose for point in run.car.path)
        order = run.order
        # An order from an earlier turn may still stand, so a move through a junction says its way.
        at_junction = any(pose.cell in self._track.road.junction_at for pose in path)
        return Move(
            speed=_speed(run),
            lanes=order.lanes,
            crossing=(order.crossing or "straight") if at_junction else None,
            afterburner=order.afterburner,
            odds=run.odds,
            path=path,
            checks=tuple(CheckAhead(check.kind, check.corner) for check in run.checks),
            shots=self.gunnery.shots(path[-1]) if run.car.racing else {},
            collides=run.collides or "braked" in run.remarks,
        )

    def _runs(self, speeds: Sequence[int]) -> list[CleanRun]:
        """Drives every move that can be completed.

        Of orders that drive the same way, only the plainest is kept.
        """
        found: dict[tuple[object, tuple[Pose, ...]], CleanRun] = {}
        for line in self._lines:
            for run in filter(self._completes, self._along(line, speeds)):
                found.setdefault((run.order.speed, tuple(p.pose for p in run.car.path)), run)
        return list(found.values())

    def _along(self, line: Steering, speeds: Iterable[int]) -> Iterator[CleanRun]:
        """Drives one line at each speed, the fastest first.

        A line that is too long for one speed is too long for all below it.
        """
        runs = (self._road.drive(self._order(speed, line)) for speed in speeds)
        return takewhile(lambda run: steers_as_ordered(run) or run.collides, runs)

    def _fastest_safe(self, line: Steering, best: int) -> int:
        """The highest speed on a line that has no risk, if that beats the best so far."""

        def risky(speed: int) -> bool:
            return self._road.has_risk(self._order(speed, line))

        speeds = range(best + 1, self._fastest + 1)
        if not speeds or risky(speeds[0]):
            return best
        # More speed never takes a risk away.
        safe = speeds[: bisect_left(speeds, True, 1, key=risky)]
        runs = filter(self._completes, self._along(line, reversed(safe)))
        return next((_speed(run) for run in runs), best)

    def _completes(self, run: CleanRun) -> bool:
        """Whether the car steers as ordered and keeps its speed, on a road that is worth taking."""
        if run.collides or "braked" in run.remarks or not steers_as_ordered(run):
            return False
        return run.order.crossing not in SIDES or not self._leaves_the_lap(run)

    def _leaves_the_lap(self, run: CleanRun) -> bool:
        """Whether a turning leads against the traffic, or back by a quarter of a lap or more."""
        course, laps, end = self._track.course, self._state.position.laps, run.car
        if self.faces_traffic or not end.racing:
            return False
        before = course.to_go(self.car.pose, self.car.progress, laps)
        detour = course.to_go(end.pose, end.progress, laps) + end.steps - before
        return 4 * detour >= course.lap_length or self._track.road.wrong_way(end.pose)

    def _order(self, speed: int, line: Steering) -> Order:
        return _HOLD.but(speed=speed, afterburner=speed > self._fastest, **line._asdict())


def _speed(run: CleanRun) -> int:
    return next(event.speed for event in run.events if isinstance(event, Throttle))
