"""Where the other cars will probably drive this turn, judged by what everybody can see."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from board.rules.autopilot.racer.graph import BLOCKED, graph_of
from board.rules.autopilot.racer.plan import Plan, plan_for
from board.rules.model.design import numbers
from board.rules.model.equipment import Mount, expected_damage, loaded_guns
from board.rules.model.house import HouseRules
from board.rules.model.state import Car, State
from board.rules.model.throttle import speed_range
from board.track.terms import Cell, Pose

_LONGEST_SHOT = 100  # cells


class CellVisit(NamedTuple):
    """A car's expected time on one cell, in parts of the turn."""

    car: Car
    pose: Pose
    speed: int
    enters: float
    leaves: float


class Traffic:
    """The other cars' expected moves.

    Each car is expected to make its own best move on an empty road, or to stand if it stands.
    """

    def __init__(self, state: State) -> None:
        self.passages: defaultdict[Cell, list[CellVisit]] = defaultdict(list)
        self.ends: dict[str, Pose] = {}
        """Where each racing car will stop, unless it finishes."""
        # As if no rocket had been fired, since a secret shot's is nobody else's to know.
        self.damage = {c.name: damage_by_distance(state, c.but(spent=())) for c in state.racing}
        for car in (car for car in state.cars if car.on_road):
            speed, poses = _expected_drive(state, car)
            for step, pose in enumerate(poses):
                enters, leaves = (step / speed, (step + 1) / speed) if speed else (0, 2)
                self.passages[pose.cell].append(CellVisit(car, pose, speed, enters, leaves))
            if car.status == "racing" and len(poses) > speed:
                self.ends[car.name] = poses[-1]


traffic_in = lru_cache(maxsize=2)(Traffic)


def located(state: State, car: Car) -> tuple[Plan, int] | None:
    """A car's plan and its node in it, if it is on a planned way."""
    graph = graph_of(state.track, state.position.laps)
    if not graph or (node := graph.node_of(car, state.position.laps)) is None:
        return None
    return plan_for(
        graph, state.house, numbers(car.design, state.house, car.hp), state.weather
    ), node


def damage_by_distance(state: State, car: Car) -> dict[int, float]:
    """The mean damage of a car's fire in the next turn, for each distance within its range."""
    return {} if state.in_truce else _damage_table(state.house, tuple(loaded_guns(state, car)))


@lru_cache(maxsize=256)
def _damage_table(house: HouseRules, guns: tuple[Mount, ...]) -> dict[int, float]:
    reach = min(_LONGEST_SHOT, max((gun.range for gun, _ in guns), default=0))
    return {cells: expected_damage(house, guns, cells) for cells in range(1, reach + 1)}


def way_poses(plan: Plan, way: int, speed: int) -> list[Pose]:
    """The poses of a move from its start on, as far as the flag."""
    nodes = plan.graph.paths[way, : speed + 1].tolist()
    return [plan.graph.places[node].pose for node in nodes if node > BLOCKED]


def _expected_drive(state: State, car: Car) -> tuple[int, list[Pose]]:
    if car.status != "racing" or not (car.speed or car.slot is not None):
        return 0, [car.pose]
    if found := located(state, car):
        plan, node = found
        for move in plan.moves(node, *speed_range(state, car))[:1]:
            return move.speed, way_poses(plan, move.way, move.speed)
    return car.speed, [car.pose, *state.track.road.follow(car.pose, car.speed)]
