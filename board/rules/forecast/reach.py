"""The cells that a car can reach in a turn, and how safely."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from board.rules.model import formulas
from board.rules.model.dice import BestDice
from board.rules.model.events import Check, Collision, Event, Remark
from board.rules.model.orders import Order
from board.rules.model.state import Car, State
from board.rules.model.throttle import speed_range
from board.rules.turn.resolve import resolve
from board.track.terms import SIDES, Cell

_IN_VAIN = ("lane_change_lapsed", "lane_change_unfinished", "no_such_lane", "no_such_road")


class Reach(NamedTuple):
    order: Order
    chance: float
    wrong_way: bool
    """The car would end up against the traffic."""


def reach(state: State, name: str, order: Order) -> dict[Cell, Reach]:
    """The safest order that ends on each cell that the car can reach, on an empty road."""
    car = state.car(name)
    if car.status != "racing":
        return {}
    alone = state.with_only({name})
    plain = order.but(match=None, tail=None, edge=None, autopilot=False, pit=False)
    solo = plain.but(ram=None, block=None, condition=None, reaction=None, fire=(), say="")
    found: dict[Cell, Reach] = {}
    slowest, fastest = speed_range(state, car, order.afterburner)
    if order.turn_round:
        fastest = max(slowest, min(fastest, state.house.speed.turn_round))
    for road, lanes in _courses(state, car, order, fastest):
        for speed in range(fastest, slowest - 1, -1):
            choice = {"speed": speed, "lanes": lanes, "crossing": road}
            after, events = resolve(alone, {name: solo.but(**choice)}, (), BestDice())
            end = after.car(name)
            remarks = {e.kind for e in events if isinstance(e, Remark)}
            short = road in SIDES and end.crossing and end.turning_to is None and not car.crossing
            if short or not remarks.isdisjoint(_IN_VAIN):
                break  # A slower car would get no farther with it.
            chance = _chance(state, events, name)
            if end.cell not in found or chance > found[end.cell].chance:
                found[end.cell] = Reach(
                    plain.but(**choice), chance, state.track.road.wrong_way(end.pose)
                )
    return found


def _courses(state: State, car: Car, order: Order, cells: int) -> Iterator[tuple[str | None, int]]:
    """Each road and number of lanes worth trying. The plainest come first, so as to win ties."""
    road = state.track.road
    pose = road.turned_round(car.pose) if order.turn_round else car.pose
    rows = [road.row(at) for at in (pose, *road.follow(pose, cells))]
    roads: list[str | None] = ["straight" if car.crossing else None]
    if any(p.cell in road.junction_at for row in rows for p in row.values()):
        roads += SIDES
    return product(roads, sorted({n for row in rows for n in row}, key=abs))


def _chance(state: State, events: Sequence[Event], name: str) -> float:
    if any(isinstance(e, Collision) and name in e.cars for e in events):
        return 0
    own = (e for e in events if isinstance(e, Check) and e.car == name)
    return math.prod(formulas.odds(state.house, check.difficulty)["pass"] for check in own)
