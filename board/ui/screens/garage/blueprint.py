"""A design being built, whose modules may lie anywhere on the full grid."""

from dataclasses import dataclass, replace

from board.rules.model.design import EMPTY, Design, Slot
from board.rules.model.house import HouseRules


@dataclass(frozen=True)
class Blueprint:
    base: Design
    """Gives the names and the typed numbers; its layout is not used."""
    modules: dict[Slot, str]

    @classmethod
    def of(cls, design: Design, house: HouseRules) -> "Blueprint":
        """With the car in the middle of the grid."""
        top = max(0, (house.car.rows - len(design.layout)) // 2)
        left = max(0, (house.car.columns - len(design.layout[0])) // 2)
        modules = {
            (top + row, left + column): letter
            for row, letters in enumerate(design.layout)
            for column, letter in enumerate(letters)
            if letter != EMPTY
        }
        return cls(design, modules)

    @property
    def design(self) -> Design:
        """Without the empty rows and columns round the car."""
        rows, columns = zip(*self.modules or [(0, 0)], strict=True)
        return self._within(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))

    def on_full_grid(self, house: HouseRules) -> Design:
        """The full grid, or more if modules lie beyond it, so that they can be taken off."""
        last = house.car.rows - 1, house.car.columns - 1
        rows, columns = zip(last, *self.modules, strict=True)
        return self._within(range(max(rows) + 1), range(max(columns) + 1))

    def put(self, slot: Slot, letter: str, house: HouseRules) -> "Blueprint":
        """A car has one cockpit, so putting down another moves it."""
        cockpits = {key for key, module in house.modules.items() if module.cockpit}
        replaced = cockpits if letter in cockpits else set()
        kept = {at: old for at, old in self.modules.items() if at != slot and old not in replaced}
        return replace(self, modules=kept if letter == EMPTY else {**kept, slot: letter})

    def amended(self, **changes: object) -> "Blueprint":
        return replace(self, base=self.base.but(**changes))

    def typed_over(self, number: str, value: int | None) -> "Blueprint":
        return self.amended(overrides=self.base.overrides.checked(**{number: value}))

    def _within(self, rows: range, columns: range) -> Design:
        layout = ("".join(self.modules.get((r, c), EMPTY) for c in columns) for r in rows)
        return self.base.but(layout=tuple(layout))
