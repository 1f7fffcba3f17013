"""A car's guns and droppers, and what is left in them."""

from collections.abc import Iterator
from typing import NamedTuple

from board.rules.model.design import Slot, numbers
from board.rules.model.house import Dropper, Gun, HouseRules, ModuleType
from board.rules.model.state import Car
from board.track.terms import HazardKind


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


def droppers(house: HouseRules, car: Car) -> dict[HazardKind, tuple[Dropper, Slot]]:
    """For each hazard that the car can drop, the rearmost module that still has some."""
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
