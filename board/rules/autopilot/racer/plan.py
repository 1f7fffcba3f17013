"""The expected turns to the flag from every place and speed, for one car on an empty road."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from board.rules.autopilot.racer.graph import FASTEST, FINISHED, Graph, LaneChangeCheck, Roll
from board.rules.autopilot.racer.stakes import check_cost, hazard_cost
from board.rules.model import formulas
from board.rules.model.design import CarStats
from board.rules.model.house import HouseRules
from board.rules.model.kinds import Weather
from board.rules.model.throttle import limits
from board.track.terms import side_by_sign
from board.track.track import CornerEntry

_SPEEDS = np.arange(FASTEST + 1)
_BAND = 16  # cells of road that are worked out together
_MOST_SWEEPS = 6
_MOVES_KEPT = 16

Floats = NDArray[np.float32]


class PlannedMove(NamedTuple):
    turns: float
    """Expected, from the start of this move to the flag."""
    risk: float
    """The part of `turns` that is the expected cost of this move's own checks."""
    way: int
    speed: int


class Plan:
    """Works back from the flag: a place is worth one turn more than its best move's end."""

    def __init__(self, graph: Graph, house: HouseRules, car: CarStats, weather: Weather) -> None:
        self.graph, self._house, self._car, self._weather = graph, house, car, weather
        self._roll_costs = np.array(
            [[self._cost(roll, speed) for speed in range(FASTEST + 1)] for roll in graph.rolls],
            np.float32,
        ).reshape(-1, FASTEST + 1)
        self.turns: Floats = np.full((len(graph.places), FASTEST + 1), np.inf, np.float32)
        """By node, and by the speed with which the car has come there."""
        self.turns[FINISHED] = 0
        self._solve()
        self.moves = lru_cache(maxsize=512)(self._moves)

    def _moves(self, node: int, slowest: int, fastest: int) -> list[PlannedMove]:
        """The best moves from a node within these speeds, the best first."""
        ways = np.arange(self.graph.first_way[node], self.graph.first_way[node + 1])
        risk = self._risk(ways[0], ways[-1] + 1)
        turns = risk + self._time(ways) + self.turns[self.graph.paths[ways], _SPEEDS]
        turns[:, :slowest] = turns[:, fastest + 1 :] = np.inf
        best = np.argsort(turns, axis=None, kind="stable")[:_MOVES_KEPT]
        return [
            PlannedMove(float(turns[row, speed]), float(risk[row, speed]), int(ways[row]), speed)
            for row, speed in (divmod(index, FASTEST + 1) for index in best.tolist())
            if turns[row, speed] < np.inf
        ]

    def _solve(self) -> None:
        graph = self.graph
        ranges = [limits(self._house, self._car, speed, False) for speed in range(FASTEST + 1)]
        out_of_reach = np.array(
            [np.where((low <= _SPEEDS) & (high >= _SPEEDS), 0, np.inf) for low, high in ranges],
            np.float32,
        )
        costs = self._risk(0, len(graph.ways)) + self._time(np.arange(len(graph.ways)))
        bands = [
            (nodes, first, costs[ways], graph.paths[ways] * (FASTEST + 1) + _SPEEDS)
            for nodes, ways, first in _bands(graph)
        ]
        # One sweep is enough, but for a branch that leads away from the flag at first.
        for _ in range(_MOST_SWEEPS):
            settled = True
            for nodes, first, cost, ends in bands:
                while True:
                    by_speed = np.minimum.reduceat(cost + self.turns.take(ends), first)
                    turns = (by_speed[:, None, :] + out_of_reach).min(axis=2)
                    if (turns >= self.turns[nodes] - 0.01).all():
                        break
                    self.turns[nodes], settled = turns, False
            if settled:
                break

    def _time(self, ways: NDArray[np.intp]) -> Floats:
        """Returns the time taken, by way and speed: one turn, or the part of it up to the flag."""
        finished = self.graph.paths[ways] == FINISHED
        to_flag = finished.argmax(axis=1)[:, None] / np.maximum(_SPEEDS, 1)
        time = np.where(finished, to_flag, 1).astype(np.float32)
        time[self.graph.shortest[ways, None] > _SPEEDS] = np.inf
        return time

    def _risk(self, first: int, end: int) -> Floats:
        """Prices the checks, by way and speed, of the ways from `first` up to `end`."""
        graph = self.graph
        rolls = slice(graph.first_roll[first], graph.first_roll[end])
        reached = graph.roll_step[rolls, None] <= _SPEEDS
        risk = np.zeros((end - first, FASTEST + 1), np.float32)
        costs = self._roll_costs[graph.roll_number[rolls]] * reached
        ways, starts = np.unique(graph.roll_way[rolls], return_index=True)
        if len(ways):
            risk[ways - first] = np.add.reduceat(costs, starts)
        return risk

    def _cost(self, roll: Roll, speed: int) -> float:
        house, car, track = self._house, self._car, self.graph.track
        if isinstance(roll, CornerEntry):
            if speed <= house.corner.free_speed:
                return 0
            terms = formulas.corner(house, track, car, speed, roll)
            return check_cost(
                house, terms + formulas.weather(house, self._weather, "corner"), speed
            )
        if isinstance(roll, LaneChangeCheck):
            base = formulas.corner_numbers(house, track, roll.corner)[0] if roll.in_corner else 0
            side, lanes = side_by_sign(roll.lanes), abs(roll.lanes)
            terms = formulas.lane_change(house, car, speed, side, lanes, 0, base)
            terms += formulas.weather(house, self._weather, "lane_change")
            # A little for any change, so that the car keeps its lane when nothing is gained.
            return check_cost(house, terms, speed) + 0.002
        return hazard_cost(house, car, roll, speed)


@lru_cache(maxsize=2)
def _bands(graph: Graph) -> list[tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]]:
    """Groups the nodes into bands by distance to go.

    From the flag back: each band's nodes, their ways, and where each node's ways begin.
    """
    counts = np.diff(graph.first_way)
    band_of = np.where(counts > 0, graph.to_go // _BAND, -1)
    band_of_way = np.repeat(band_of, counts)
    bands = []
    for band in np.unique(band_of_way):
        nodes = np.flatnonzero(band_of == band)
        first = np.cumsum(counts[nodes]) - counts[nodes]
        bands.append((nodes, np.flatnonzero(band_of_way == band), first))
    return bands


def plan_for(graph: Graph, house: HouseRules, car: CarStats, weather: Weather) -> Plan:
    """The plan for a car with these numbers. Cars that drive alike share one."""
    driving = CarStats(*[0] * len(car))._replace(
        max_speed=car.max_speed,
        acceleration=car.acceleration,
        braking=car.braking,
        thrust_left=car.thrust_left,
        thrust_right=car.thrust_right,
    )
    return _plan(graph, house, driving, weather)


_plan = lru_cache(maxsize=48)(Plan)
