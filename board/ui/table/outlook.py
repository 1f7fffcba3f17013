"""What the rules foresee for the orders entered so far, each worked out once."""

import math
from collections.abc import Mapping
from functools import cached_property

from board.rules.aim import Aim
from board.rules.orders import Driving, Order
from board.rules.preview import Foresight, Preview, foresee, preview, sights
from board.rules.reach import Reach, reach
from board.rules.state import State
from board.track.compass import Cell
from board.ui.table.amending import amended, as_order, latest_driving, with_driving


class Outlook:
    """Made afresh whenever the race changes, from what still holds of the old one."""

    def __init__(self, state: State, orders: Mapping[str, Order], old: "Outlook | None") -> None:
        self._state: State = state
        self._orders = dict(orders)
        self._searched: dict[tuple[str, Driving], dict[Cell, Reach]] = {}
        if old and old._state == state:
            self._searched = old._searched
        self._reaches: dict[str, dict[Cell, Reach]] = {}
        self._previews: dict[tuple[str, Cell | None], Preview] = {}
        self._aims: dict[str, dict[str, Aim]] = {}

    @cached_property
    def foresight(self) -> Foresight:
        return foresee(self._state, self._orders)

    def reach(self, name: str) -> dict[Cell, Reach]:
        """Without the car's own cell: a click on a car must never be an order to stop."""
        if name not in self._reaches:
            # A click on a cell replaces these wishes, so a change of them changes no cell.
            driving = amended(latest_driving(self._order(name)), speed=0, lanes=0, crossing=None)
            if (name, driving) not in self._searched:
                cells = self._searched[name, driving] = reach(self._state, name, as_order(driving))
                cells.pop(self._state.car(name).cell, None)
            self._reaches[name] = self._searched[name, driving]
        return self._reaches[name]

    def order_to(self, name: str, cell: Cell) -> Order:
        """The car's order, changed so as to end the turn on a cell that it can reach."""
        return with_driving(self._order(name), self.reach(name)[cell].order)

    def preview(self, name: str, cell: Cell | None = None) -> Preview:
        """Of the order to that cell, or else of the order as it stands."""
        if (name, cell) not in self._previews:
            tried = {name: self.order_to(name, cell)} if cell else {}
            self._previews[name, cell] = preview(self._state, self._orders | tried, name)
        return self._previews[name, cell]

    def look_ahead(self, name: str, near: Cell) -> bool:
        """Previews one more lit cell before the pointer gets there. False if none was left."""
        left = [cell for cell in self.reach(name) if (name, cell) not in self._previews]
        if left:
            self.preview(name, min(left, key=lambda cell: math.dist(cell, near)))
        return bool(left)

    def aim(self, name: str, target: str) -> Aim | None:
        """How all of a car's guns would do at one target."""
        if name not in self._aims:
            self._aims[name] = sights(self._state, self._orders | {name: self._order(name)}, name)
        return self._aims[name].get(target)

    def _order(self, name: str) -> Order:
        return self._orders.get(name) or Order()
