"""Who goes first of cars that end a turn level. The map's layout has no say."""

from itertools import groupby

from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution


def settle_ties(turn: TurnResolution) -> None:
    """For every car that had not finished before this turn."""
    cars = sorted((c for c in turn.cars.values() if not c.start.finished_at), key=turn.precedence)
    order = [car for car in cars if not car.finished_at]
    finishers = sorted((car for car in cars if car.finished_at), key=lambda c: c.finished_at or ())
    for _, level in groupby(finishers, lambda car: (car.finished_at, turn.precedence(car)[:2])):
        order += _photo_finish(turn, list(level))
    for place, car in enumerate(order):
        car.precedence = place


def _photo_finish(turn: TurnResolution, cars: list[MovingCar], tries: int = 3) -> list[MovingCar]:
    """The highest roll first. Equal rolls are made again, unless the GM keeps fixing them."""
    if len(cars) < 2 or not tries:
        return cars
    rolls = {}
    for car in cars:
        made = turn.check(car, "photo_finish", "", [])
        rolls[car] = getattr(turn.events[-1], "roll", 0) if made else 0
    ranked = groupby(sorted(cars, key=lambda car: -rolls[car]), rolls.__getitem__)
    return [car for _, level in ranked for car in _photo_finish(turn, list(level), tries - 1)]
