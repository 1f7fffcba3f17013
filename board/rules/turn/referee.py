"""Hands out the dice of one turn, and finds the GM's ruling for each event."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from board.rules.model.dice import Address, BestDice, Dice, Roll
from board.rules.model.events import Collision, Event, Rulable
from board.rules.model.rulings import CustomCheck, EventKey, Overrule, Ruling


class Referee:
    def __init__(
        self, turn: int, rulings: Sequence[Ruling], dice: Dice, dice_names: Mapping[str, str]
    ) -> None:
        self._dice_names = dice_names
        self._turn = turn
        self._rulings = rulings
        self._dice = dice
        self._rolled: defaultdict[tuple[str, str], int] = defaultdict(int)
        self._seen: defaultdict[tuple[str, str, str | None], int] = defaultdict(int)
        self._applied: set[int] = set()

    def fork(self, rulings: Sequence[Ruling]) -> "Referee":
        fork = Referee(self._turn, rulings, self._dice, self._dice_names)
        fork._rolled, fork._seen = self._rolled.copy(), self._seen.copy()
        return fork

    def roll(self, car: str, kind: str, sides: int) -> Roll:
        self._rolled[car, kind] += 1
        address = Address(
            self._turn, self._dice_names.get(car) or car, kind, self._rolled[car, kind]
        )
        return Roll(address, sides, self._dice.roll(address, sides))

    def rule(
        self, car: str, kind: Any, against: str, mutual: bool = False
    ) -> tuple[EventKey, Overrule | None]:
        """Names the event that is about to happen, and joins the rulings on it into one.

        A `mutual` event, a collision of two cars, answers to either car's name.
        """
        names = [(car, against), (car, None)]
        if mutual:
            names += [(against, car), (against, None)]
        for owner, other in names:
            self._seen[owner, kind, other] += 1
        key = EventKey(car=car, kind=kind, against=against, nth=self._seen[car, kind, against])
        joined = None
        for index, ruling in enumerate(self._rulings):
            if isinstance(ruling, Overrule) and ruling.on.kind == kind:
                on = ruling.on
                nth = self._seen[on.car, kind, on.against]
                if (on.car, on.against) in names and on.nth in (None, nth):
                    self._applied.add(index)
                    joined = _join(joined, ruling) if joined else ruling
        return key, joined

    def custom_checks(self) -> list[tuple[int, CustomCheck]]:
        found = [(i, r) for i, r in enumerate(self._rulings) if isinstance(r, CustomCheck)]
        return sorted(found, key=lambda item: item[1].time)

    def mark_applied(self, index: int) -> None:
        self._applied.add(index)

    def lapsed(self) -> list[Ruling]:
        return [
            ruling
            for index, ruling in enumerate(self._rulings)
            if index not in self._applied and (isinstance(ruling, CustomCheck) or ruling.on.nth)
        ]


def first_ruled(ruling: Overrule, events: Iterable[Event]) -> EventKey | None:
    """The first of a turn's events that a ruling applies to."""
    referee = Referee(0, [ruling], BestDice(), {})
    for event in events:
        if isinstance(event, Rulable):
            key, mutual = event.key, isinstance(event, Collision) and event.struck == "car"
            if referee.rule(key.car, key.kind, key.against or "", mutual)[1]:
                return key
    return None


def _join(earlier: Overrule, later: Overrule) -> Overrule:
    return later.but(
        cancel=later.cancel or earlier.cancel,
        roll=later.roll or earlier.roll,
        modifiers=earlier.modifiers + later.modifiers,
        outcome=later.outcome or earlier.outcome,
        kind=later.kind or earlier.kind,
        damage=earlier.damage | later.damage,
        lands=earlier.lands | later.lands,
    )
