"""A car's guns and droppers, and what is left in them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from board.rules.model import formulas
from board.rules.model.design import Slot, numbers
from board.rules.model.house import Dropper, Gun, HouseRules, ModuleType
from board.rules.model.state import Car, State
from board.track.terms import Cell, HazardKind


class Mount(NamedTuple):
    gun: Gun
    slot: Slot


def _live(house: HouseRules, car: Car) -> Iterator[tuple[Slot, ModuleType]]:
    for row, (letters, points) in enumerate(zip(car.design.layout, car.hp, strict=True)):
        for column, letter in enumerate(letters):
            if points[column]:
                yield (row, column), house.modules[letter]


def mounts(house: HouseRules, car: Car) -> list[Mount]:
    """The live guns, nose first. Guns typed in beyond those are of the first gun type."""
    count = numbers(car.design, house, car.hp).guns
    fitted = [Mount(module.gun, slot) for slot, module in _live(house, car) if module.gun]
    first = [module.gun for module in house.modules.values() if module.gun][:1]
    return (fitted + [Mount(gun, (-1, n)) for gun in first for n in range(count)])[:count]


def is_loaded(car: Car, mount: Mount) -> bool:
    return not mount.gun.shots or car.spent.count(mount.slot) < mount.gun.shots


def loaded_guns(state: State, car: Car) -> list[Mount]:
    """The guns that can fire in the next turn, with the range that its weather leaves them."""
    loaded = [mount for mount in mounts(state.house, car) if is_loaded(car, mount)]
    weather = state.house.weather.of(state.weather)
    if not (weather and weather.gun_range):
        return loaded
    return [Mount(gun.but(range=min(gun.range, weather.gun_range)), slot) for gun, slot in loaded]


def why_no_fire(state: State, end: Cell) -> Literal["truce_no_fire", "pit_no_fire"] | None:
    """The rule, if any, that keeps a car that ends the next turn on this cell from firing."""
    if state.in_truce:
        return "truce_no_fire"
    return "pit_no_fire" if not state.house.pits.fire and end in state.track.course.pits else None


def expected_damage(house: HouseRules, guns: Iterable[Mount], cells: int) -> float:
    """The mean damage of these guns to a target that is so far away."""
    return sum(
        gun.damage * formulas.odds(house, formulas.total(formulas.shot(gun, cells)))["pass"]
        for gun, _ in guns
        if cells <= gun.range
    )


def can_be_served(house: HouseRules, car: Car, laps_done: int) -> bool:
    """Whether the pit crew would serve a car in this lap."""
    return not (house.pits.once_a_lap and car.served_in_lap == laps_done)


def droppers(house: HouseRules, car: Car) -> dict[HazardKind, tuple[Dropper, Slot]]:
    """Returns, for each hazard that the car can drop, the rearmost module that still has some."""
    return {
        module.drop.hazard: (module.drop, slot)
        for slot, module in _live(house, car)
        if module.drop and car.spent.count(slot) < module.drop.uses
    }


def supplies(house: HouseRules, car: Car) -> tuple[tuple[ModuleType, int], ...]:
    """Each kind of live module that has few shots or drops, and how many are left."""
    left: dict[ModuleType, int] = {}
    for slot, module in _live(house, car):
        if full := module.drop.uses if module.drop else module.gun and module.gun.shots:
            left[module] = left.get(module, 0) + max(0, full - car.spent.count(slot))
    return tuple(left.items())
