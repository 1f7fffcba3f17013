"""The moves that a car can complete in a turn, and the cells on which they end."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

from board.rules.forecast.solo import CleanRun, EmptyRoad
from board.rules.model.orders import Order
from board.rules.model.state import Car, State
from board.rules.model.throttle import speed_range
from board.track.terms import SIDES, Cell, Side

_IN_VAIN = ("lane_change_lapsed", "lane_change_unfinished", "no_such_lane", "no_such_road")


class Steering(NamedTuple):
    """Where a car steers, whatever its speed: the road to take at a crossing, and the lanes."""

    crossing: Side | Literal["straight"] | None
    lanes: int


class Reach(NamedTuple):
    """The safest way to a cell."""

    order: Order
    run: CleanRun
    wrong_way: bool
    """The car would end up against the traffic."""

    @property
    def chance(self) -> float:
        """The chance of a clean run."""
        return self.run.clean


def reach(state: State, name: str, order: Order) -> dict[Cell, Reach]:
    """The safest order that ends on each cell that the car can reach, on an empty road."""
    car = state.car(name)
    if car.status != "racing":
        return {}
    road = EmptyRoad(state, name)
    plain = order.but(match=None, tail=None, edge=None, autopilot=False, pit=False)
    solo = plain.but(ram=None, block=None, condition=None, reaction=None, fire=(), say="")
    found: dict[Cell, Reach] = {}
    slowest, fastest = speed_range(state, car, order.afterburner)
    if order.turn_round:
        fastest = max(slowest, min(fastest, state.house.speed.turn_round))
    for line in lines_ahead(state, car, fastest, order.turn_round):
        for speed in range(fastest, slowest - 1, -1):
            run = road.drive(solo.but(speed=speed, **line._asdict()))
            if not steers_as_ordered(run):
                break  # A slower car would get no farther with it.
            cell = run.car.cell
            if cell not in found or run.clean > found[cell].chance:
                chosen = plain.but(speed=speed, **line._asdict())
                found[cell] = Reach(chosen, run, state.track.road.wrong_way(run.car.pose))
    return found


def lines_ahead(state: State, car: Car, cells: int, turn_round: bool = False) -> Iterator[Steering]:
    """Each line worth trying within so many cells. The plainest come first, so as to win ties."""
    road = state.track.road
    pose = road.turned_round(car.pose) if turn_round else car.pose
    rows = [road.row(at) for at in (pose, *road.follow(pose, cells))]
    roads: list[Side | Literal["straight"] | None] = ["straight" if car.crossing else None]
    if any(p.cell in road.junction_at for row in rows for p in row.values()):
        roads += SIDES
    lanes = sorted({n for row in rows for n in row}, key=lambda n: (abs(n), n))
    return (Steering(*line) for line in product(roads, lanes))


def steers_as_ordered(run: CleanRun) -> bool:
    """Whether the car has made its lane change, and has come to the turning that it was to take."""
    car = run.car
    turning_not_reached = car.crossing and car.turning_to is None and not car.start.crossing
    return not turning_not_reached and run.remarks.isdisjoint(_IN_VAIN)
