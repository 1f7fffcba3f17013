"""The controls for what one outcome of a stunt does."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from board.base.message import pmsg
from board.render.paint.theme import THEME
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.rulings import MAX_TELL, Effects
from board.rules.model.state import Car, State
from board.text.words import HAZARDS
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui

Table = Literal["damage", "mend"]
_CONTROL, _GAP = 28, 6
_FIRST_AMOUNT, _MOST_AMOUNT = 50, 1_000_000


class EffectsForm:
    """The controls of one outcome's effects.

    It is made for one frame, and calls `change` with fields of `Effects`.
    """

    def __init__(
        self, ui: Ui, state: State, car: Car, effects: Effects, change: Callable[..., object]
    ) -> None:
        self.ui, self.car, self.effects, self._change = ui, car, effects, change
        self._cars = [other.name for other in state.standings() if other.on_road]

    def sentence(self, area: Area) -> None:
        self.ui.text_area(
            "stunt.tell",
            area.cut_top(56, _GAP),
            self.effects.tell,
            lambda text: self._change(tell=text),
            placeholder=self.ui.tr("What the players are told"),
            limit=MAX_TELL,
        )

    def move(self, area: Area, wanted: bool) -> None:
        """Draws the row that moves the car.

        `wanted` says that the stunt is not complete without a cell.
        """
        ui, tr, effects, row = self.ui, self.ui.tr, self.effects, area.cut_top(_CONTROL, _GAP)
        room, turns = row.cut_right(150, 6), lambda on: self._change(turn_round=on)
        ui.toggle("stunt.turn_round", room, tr("Turn round"), effects.turn_round, turns)
        if effects.cell or wanted:
            stay, tip = partial(self._change, cell=None), tr("Do not move the car")
            ui.button("stunt.stay", row.cut_right(28, 6), "", stay, icon="trash", tip=tip)
        if effects.cell:
            ui.label(row, tr("Moves to the marked cell"))
        else:
            colour = THEME.warning if wanted else THEME.muted
            ui.label(row, tr("Click a cell to move the car there"), colour, SMALL)

    def speed(self, area: Area) -> None:
        ui, speed, row = self.ui, self.effects.speed, area.cut_top(_CONTROL, _GAP)
        if speed is not None:
            room = row.cut_right(150, 6)
            ui.stepper("stunt.speed", room, speed, lambda n: self._change(speed=n), high=MAX_SPEED)
        ui.toggle(
            "stunt.new_speed",
            row,
            ui.tr("Goes on at another speed"),
            speed is not None,
            lambda on: self._change(speed=self.car.speed if on else None),
        )

    def hazard(self, area: Area, placing: bool, place: Callable[[], object]) -> None:
        """Draws the row that leaves a hazard.

        While `placing`, a click on the map is for the hazard.
        """
        ui, tr, effects, row = self.ui, self.ui.tr, self.effects, area.cut_top(_CONTROL, _GAP)
        if effects.hazard:
            words = tr("On the marked cell") if effects.hazard_cell else tr("Behind the car")
            words, tip = tr("Click a cell") if placing else words, tr("Choose its cell on the map")
            room = row.cut_right(200, 6)
            ui.button("stunt.place", room, words, place, icon="target", selected=placing, tip=tip)
        kinds = {None: tr("No hazard is left")} | {k: tr(name) for k, name in HAZARDS.items()}
        ui.dropdown("stunt.hazard", row, kinds, effects.hazard, self._choose_hazard)

    def _choose_hazard(self, kind: object) -> None:
        self._change(hazard=kind, hazard_cell=self.effects.hazard_cell if kind else None)

    def amounts(self, area: Area) -> None:
        """A row for each car that is damaged or mended, and the buttons that add one."""
        ui = self.ui
        titles: dict[Table, str] = {
            "damage": ui.tr(pmsg("stunt", "Damage")),
            "mend": ui.tr(pmsg("stunt", "Repair")),
        }
        for table, title in titles.items():
            for index, name in enumerate(getattr(self.effects, table)):
                self._amount(area.cut_top(_CONTROL, _GAP), table, title, index, name)
        for table, room in zip(titles, area.cut_top(_CONTROL, _GAP).columns(2, 6), strict=True):
            given = getattr(self.effects, table)
            spare = next((name for name in (self.car.name, *self._cars) if name not in given), "")
            add = partial(self._set, table, given | {spare: _FIRST_AMOUNT})
            ui.button(f"stunt.{table}", room, titles[table], add, icon="plus", enabled=bool(spare))

    def _amount(self, row: Area, table: Table, title: str, index: int, name: str) -> None:
        def give_to(other: str) -> None:
            self._set(table, {other if key == name else key: n for key, n in given.items()})

        def set_to(amount: int) -> None:
            self._set(table, given | {name: amount})

        ui, id, given = self.ui, f"stunt.{table}.{index}", getattr(self.effects, table)
        remove = partial(self._set, table, {key: n for key, n in given.items() if key != name})
        ui.button(f"{id}.remove", row.cut_right(28, 6), "", remove, icon="trash", kind="quiet")
        ui.stepper(f"{id}.hp", row.cut_right(116, 6), given[name], set_to, 0, _MOST_AMOUNT, 10)
        ui.label(row.cut_left(70, 6), title)
        cars = {car: car for car in (name, *self._cars) if car == name or car not in given}
        ui.dropdown(f"{id}.car", row, cars, name, give_to)

    def _set(self, table: Table, amounts: dict[str, Any]) -> None:
        self._change(**{table: amounts})
