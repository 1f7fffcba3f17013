"""The speeds that a car may choose at the start of a turn."""

from board.rules.model.design import CarStats
from board.rules.model.house import HouseRules
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.state import Car, State


def burns_left(state: State, car: Car) -> int:
    return max(0, state.numbers(car).burns - car.burns_used)


def speed_range(state: State, car: Car, afterburner: bool = False) -> tuple[int, int]:
    """The slowest and the fastest speed for the next turn."""
    if car.status != "racing":
        return 0, 0
    burning = afterburner and burns_left(state, car) > 0
    return limits(state.house, state.numbers(car), car.speed, burning)


def overspeed_loss(house: HouseRules, numbers: CarStats, speed: int, burning: bool) -> int:
    if burning:
        return 0
    return max(0, min(house.speed.overspeed_loss, speed - numbers.max_speed))


def limits(house: HouseRules, numbers: CarStats, speed: int, burning: bool) -> tuple[int, int]:
    coasting = speed - overspeed_loss(house, numbers, speed, burning)
    boost = numbers.boost if burning else 0
    fastest = min(coasting + numbers.acceleration, numbers.max_speed) + boost
    return max(0, coasting - numbers.braking), min(MAX_SPEED, max(coasting, fastest))
