"""What a car's guns would do, before any die is rolled."""

from collections.abc import Iterator
from typing import NamedTuple

from board.rules.model import formulas
from board.rules.model.orders import Orders
from board.rules.model.state import State
from board.rules.turn.shooting import guns_by_target
from board.track.terms import Cell


class Aim(NamedTuple):
    """A car's fire at one target, from where both will stand. Odds and damage are per gun."""

    car: str
    target: str
    cell: Cell
    toward: Cell
    distance: int
    guns: int
    in_range: bool
    chance: float
    damage: int
    secret: bool
    in_sight: bool = True


def aims(state: State, after: State, orders: Orders) -> Iterator[Aim]:
    """The ordered fire, with the cars standing as they do `after` the turn."""
    road = state.track.road
    starts = {car.name: car for car in state.cars}
    ends = {car.name: car for car in after.cars}
    for car in state.racing:
        order = orders.get(car.name)
        if not (order and order.fire):
            continue
        for target, share in guns_by_target(state.house, car, order).items():
            if target not in ends or ends[car.name].status != "racing":
                continue
            if not after.can_be_shot(ends[target]) or ends[target].status != starts[target].status:
                continue
            cell, toward = ends[car.name].cell, ends[target].cell
            cells = road.distance(cell, toward)
            in_sight = road.line_of_fire(ends[car.name].pose, ends[target].pose)
            firing = [gun for gun, _ in share if in_sight and cells <= gun.range]
            needs = [formulas.difficulty(state.house, formulas.shot(g, cells)) for g in firing]
            count = max(1, len(firing))
            chance = sum(formulas.odds(state.house, need)["pass"] for need in needs) / count
            damage = sum(gun.damage for gun in firing) // count
            yield Aim(
                car.name,
                target,
                cell,
                toward,
                cells,
                len(share),
                bool(firing),
                chance,
                damage,
                order.secret,
                in_sight,
            )
