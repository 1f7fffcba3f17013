"""What a car's guns would do, before any die is rolled."""

from collections.abc import Iterator
from typing import NamedTuple

from board.rules.model import formulas
from board.rules.model.gun_sharing import ready_guns, share_guns
from board.rules.model.house import Gun, HouseRules
from board.rules.model.orders import Order, Orders
from board.rules.model.state import Car, State
from board.track.terms import Cell


class Shot(NamedTuple):
    chance: float
    damage: int


class Aim(NamedTuple):
    """A car's fire at one target, from where both will stand."""

    car: str
    target: str
    cell: Cell
    toward: Cell
    distance: int
    shots: tuple[Shot, ...]
    """One for each gun that will fire at it."""
    too_far: bool
    """It is beyond the guns that might have fired at it."""
    secret: bool
    in_sight: bool = True

    @property
    def in_range(self) -> bool:
        return bool(self.shots)

    @property
    def chance(self) -> float:
        """The guns' mean chance to hit."""
        return sum(shot.chance for shot in self.shots) / max(1, len(self.shots))


def aims(state: State, after: State, orders: Orders) -> Iterator[Aim]:
    """The ordered fire, with the cars standing as they do `after` the turn."""
    for car in state.racing:
        if (order := orders.get(car.name)) and order.fire:
            yield from _aims_of(state, after, car, order)


def _aims_of(state: State, after: State, car: Car, order: Order) -> Iterator[Aim]:
    house, road = state.house, state.track.road
    ends = {end.name: end for end in after.cars}
    own = ends[car.name]
    if own.status != "racing":
        return
    there = [ends[name] for name in order.fire if name in ends]
    there = [o for o in there if after.can_be_shot(o) and o.status == state.car(o.name).status]
    cells = {other.name: road.distance(own.cell, other.cell) for other in there}
    seen = {o.name: cells[o.name] for o in there if road.line_of_fire(own.pose, o.pose)}
    ready = ready_guns(house, car, order)
    for name, share in share_guns(house, car, order, seen).items():
        if name in cells:
            firing = [gun for gun, _ in share if name in seen and cells[name] <= gun.range]
            shots = tuple(_shot(house, gun, cells[name]) for gun in firing)
            too_far = cells[name] > max((m.gun.range for m in share or ready), default=cells[name])
            ranged = car.name, name, own.cell, ends[name].cell, cells[name]
            yield Aim(*ranged, shots, too_far, order.is_secret(name), name in seen)


def _shot(house: HouseRules, gun: Gun, cells: int) -> Shot:
    difficulty = formulas.difficulty(house, formulas.shot(gun, cells))
    return Shot(formulas.odds(house, difficulty)["pass"], gun.damage)
