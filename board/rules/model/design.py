"""A car's design, and the numbers that its live modules give it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from board.base.message import RefusedError, msg
from board.base.record import Record
from board.rules.model.house import Count, HouseRules, ModuleType
from board.rules.model.kinds import FACES, MAX_SPEED, Amount, Speed
from board.track.terms import Face

EMPTY = "."
Slot = tuple[int, int]
"""A module's row and column: row 0 is the nose, column 0 the left flank."""
HitPoints = tuple[tuple[int, ...], ...]


class Overrides(Record):
    """Numbers typed over the derived ones. Each is for the whole car: lost modules lower it."""

    max_speed: Speed | None = None
    acceleration: Speed | None = None
    braking: Speed | None = None
    thrust_left: Count | None = None
    thrust_right: Count | None = None
    rams_nose: Count | None = None
    rams_tail: Count | None = None
    rams_left: Count | None = None
    rams_right: Count | None = None
    guns: Count | None = None
    boost: Speed | None = None
    burns: Amount | None = None


class Design(Record):
    name: str = ""
    name_ru: str = ""
    about: str = ""
    about_ru: str = ""
    layout: tuple[str, ...]
    overrides: Overrides = Overrides()

    def name_in(self, language: str) -> str:
        return self.name_ru if language == "ru" and self.name_ru else self.name

    def about_in(self, language: str) -> str:
        return self.about_ru if language == "ru" and self.about_ru else self.about


class CarStats(NamedTuple):
    """Has the same fields as `Overrides`."""

    max_speed: int
    acceleration: int
    braking: int
    thrust_left: int
    thrust_right: int
    rams_nose: int
    rams_tail: int
    rams_left: int
    rams_right: int
    guns: int
    boost: int
    burns: int

    @property
    def thrusters(self) -> int:
        return self.thrust_left + self.thrust_right

    def thrust(self, side: Face) -> int:
        return {"left": self.thrust_left, "right": self.thrust_right}.get(side, 0)

    def rams(self, face: Face) -> int:
        return (self.rams_nose, self.rams_tail, self.rams_left, self.rams_right)[FACES.index(face)]


def check_design(design: Design, house: HouseRules) -> None:
    """Refuses a design that these house rules cannot build."""
    layout, kit = design.layout, house.car
    if len({len(row) for row in layout}) > 1:
        raise RefusedError(msg("The rows of the layout differ in length; fill gaps with dots."))
    if len(layout) > kit.rows or any(len(row) > kit.columns for row in layout):
        raise RefusedError(
            msg("A car is at most {rows} long and {wide} wide.", rows=kit.rows, wide=kit.columns)
        )
    letters = "".join(layout).replace(EMPTY, "")
    if unknown := next((letter for letter in letters if letter not in house.modules), None):
        raise RefusedError(
            msg(
                "No module has the letter “{letter}”. The letters are: {known}",
                letter=unknown,
                known=" ".join([*house.modules, EMPTY]),
            )
        )
    cockpits = sum(house.modules[letter].cockpit for letter in letters)
    if cockpits != 1:
        raise RefusedError(msg("A car needs exactly one cockpit; this one has {n}.", n=cockpits))


@lru_cache(maxsize=128)
def full_hp(design: Design, house: HouseRules) -> HitPoints:
    return tuple(
        tuple(0 if letter == EMPTY else house.modules[letter].hp for letter in row)
        for row in design.layout
    )


def lines(design: Design, face: Face) -> list[list[Slot]]:
    """The columns or rows along which a hit on a face goes, each from the outside in."""
    rows, columns = range(len(design.layout)), range(len(design.layout[0]))
    if face in ("nose", "tail"):
        found = [[(row, column) for row in rows] for column in columns]
    else:
        found = [[(row, column) for column in columns] for row in rows]
    return found if face in ("nose", "left") else [line[::-1] for line in found]


def live_modules(design: Design, hp: HitPoints, house: HouseRules) -> Iterator[ModuleType]:
    for letters, points in zip(design.layout, hp, strict=True):
        yield from (house.modules[k] for k, left in zip(letters, points, strict=True) if left)


def has_cockpit(design: Design, hp: HitPoints, house: HouseRules) -> bool:
    return any(module.cockpit for module in live_modules(design, hp, house))


def derived_numbers(design: Design, house: HouseRules, hp: HitPoints | None = None) -> CarStats:
    """What the modules give, whatever is typed over it. With no `hp`, the car is whole."""
    hp = hp or full_hp(design, house)
    modules, kit = list(live_modules(design, hp, house)), house.car
    rams = [0] * len(FACES)
    if any(module.ram for module in modules):
        for index, face in enumerate(FACES):
            for line in lines(design, face):
                letter = next((design.layout[r][c] for r, c in line if hp[r][c]), None)
                rams[index] += house.modules[letter].ram if letter else 0
    return CarStats(
        _speed(kit.max_speed + sum(module.max_speed for module in modules)),
        _speed(kit.acceleration + sum(module.acceleration for module in modules)),
        _speed(kit.braking + sum(module.braking for module in modules)),
        sum(module.thrust_left for module in modules),
        sum(module.thrust_right for module in modules),
        rams[0],
        rams[1],
        rams[2],
        rams[3],
        guns=sum(module.gun is not None for module in modules),
        boost=max((module.boost for module in modules), default=0),
        burns=sum(module.burns for module in modules),
    )


@lru_cache(maxsize=512)
def numbers(design: Design, house: HouseRules, hp: HitPoints | None = None) -> CarStats:
    """The numbers that the car races with."""
    now = derived_numbers(design, house, hp)
    typed = {key: value for key, value in design.overrides if value is not None}
    if not typed:
        return now
    whole = derived_numbers(design, house)
    lost = {key: getattr(whole, key) - getattr(now, key) for key in typed}
    return now._replace(**{key: max(0, value - lost[key]) for key, value in typed.items()})


def price(design: Design, house: HouseRules) -> int:
    letters = "".join(design.layout)
    return sum(house.modules[letter].price for letter in letters if letter in house.modules)


def over_budget(design: Design, house: HouseRules) -> int:
    """Returns how far a design is over the budget.

    The GM may allow such a car, so the rules never refuse it.
    """
    return max(0, price(design, house) - house.car.budget) if house.car.budget else 0


def _speed(value: int) -> int:
    return max(0, min(MAX_SPEED, value))
