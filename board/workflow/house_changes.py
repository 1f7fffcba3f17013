"""What a change of the house rules would do, for the GM to see before it is made."""

from collections.abc import Iterator

from board.base.message import Message, joined, msg
from board.race.content.house_rules import differences
from board.rules.model.design import numbers
from board.rules.model.edits import set_house
from board.rules.model.house import HouseRules
from board.rules.model.state import State
from board.text.words import NUMBERS


def changed_rules(old: HouseRules, new: HouseRules) -> list[str]:
    """A line for each key that differs, as a file names it: "checks.die: 100 → 20"."""
    return [f"{key}: {was or '—'} → {now or '—'}" for key, was, now in differences(old, new)]


def changed_cars(state: State, house: HouseRules) -> list[Message]:
    """A line for each car whose HP or numbers would change. Refuses if one could not be built."""
    after = set_house(state, house)
    changes = {car.name: list(_changes(state, after, car.name)) for car in state.cars}
    return [
        msg("{name}: {cause}", name=name, cause=joined(", ", found))
        for name, found in changes.items()
        if found
    ]


def _changes(before: State, after: State, name: str) -> Iterator[Message]:
    old, new = (_figures(state, name) for state in (before, after))
    for (what, was), (_, now) in zip(old, new, strict=True):
        if was != now:
            yield msg("{what} {was} → {now}", what=what, was=was, now=now)


def _figures(state: State, name: str) -> list[tuple[Message, int]]:
    car = state.car(name)
    stats = numbers(car.design, state.house, car.hp)._asdict()
    return [
        (msg("Hit points"), sum(map(sum, car.hp))),
        *((NUMBERS[key], n) for key, n in stats.items()),
    ]
