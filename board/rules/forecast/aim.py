"""What a car's guns would do, before any die is rolled."""

from collections.abc import Iterator
from typing import NamedTuple

from board.rules.model import formulas
from board.rules.model.gun_sharing import share_guns
from board.rules.model.house import Gun, HouseRules
from board.rules.model.orders import Orders
from board.rules.model.state import State
from board.track.terms import Cell


class ShotForecast(NamedTuple):
    chance: float
    damage: int


class Aim(NamedTuple):
    """A car's fire at one target, from where both will stand."""

    car: str
    target: str
    cell: Cell
    toward: Cell
    distance: int
    shots: tuple[ShotForecast, ...]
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
    ends = {car.name: car for car in after.cars}
    there = {
        name: end.pose
        for name, end in ends.items()
        if after.can_be_shot(end) and end.status == state.car(name).status
    }
    for car in state.racing:
        order, own = orders.get(car.name), ends.get(car.name)
        if not (order and order.fire and own and own.status == "racing"):
            continue
        for name, share in share_guns(state, car, order, own.pose, there).items():
            shots = tuple(_shot(state.house, gun, share.distance) for gun, _ in share.firing)
            line = car.name, name, own.cell, there[name].cell, share.distance
            yield Aim(*line, shots, share.too_far, order.is_secret(name), share.in_sight)


def _shot(house: HouseRules, gun: Gun, cells: int) -> ShotForecast:
    difficulty = formulas.difficulty(house, formulas.shot(gun, cells))
    return ShotForecast(formulas.odds(house, difficulty)["pass"], gun.damage)
