"""What the rules foresee for the orders entered so far, each worked out once."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property

from board.rules.forecast.aim import Aim
from board.rules.forecast.foresight import Foresight, foresee, sights
from board.rules.forecast.preview import Preview, company, preview, previewing
from board.rules.forecast.reach import Reach, reach
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model.orders import Driving, Order
from board.rules.model.state import State
from board.track.grid.compass import Cell
from board.ui.race.amending import amended, as_order, latest_driving, with_driving

# A cell that is pointed at is previewed within the frame, with no more cars than this.
_AT_ONCE = 8


class ForecastCache:
    """Made afresh whenever the race changes, from what still holds of the old one."""

    def __init__(
        self, state: State, orders: Mapping[str, Order], old: "ForecastCache | None"
    ) -> None:
        self._state: State = state
        self._orders = dict(orders)
        self._searched: dict[tuple[str, Driving], dict[Cell, Reach]] = {}
        if old and old._state == state:
            self._searched = old._searched
        self._reaches: dict[str, dict[Cell, Reach]] = {}
        self._previews: dict[tuple[str, Cell | None], Preview] = {}
        self._rough: set[tuple[str, Cell | None]] = set()
        self._in_hand: dict[tuple[str, Cell], Iterator[Preview | None]] = {}
        self._aims: dict[str, dict[str, Aim]] = {}

    @cached_property
    def foresight(self) -> Foresight:
        return foresee(self._rehearsal)

    @cached_property
    def _rehearsal(self) -> Rehearsal:
        return Rehearsal(self._state, self._orders)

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
        if (key := (name, cell)) not in self._previews:
            cars = company(self._state, name) if cell else []
            rehearsal = self._trying(name, cell, cars[:_AT_ONCE]) if cell else self._rehearsal
            self._previews[key] = preview(rehearsal, name)
            if len(cars) > _AT_ONCE:
                self._rough.add(key)
        return self._previews[key]

    def is_rough(self, name: str, cell: Cell | None) -> bool:
        """Whether that preview leaves out cars that may matter, until `look_ahead` mends it."""
        return (name, cell) in self._rough

    def look_ahead(self, name: str, near: Cell) -> bool:
        """Works a little on the nearest lit cell with no full preview. False if none was left."""
        done = self._previews.keys() - self._rough
        left = [cell for cell in self.reach(name) if (name, cell) not in done]
        if not left:
            return False
        key = name, min(left, key=lambda cell: math.dist(cell, near))
        if key not in self._in_hand:
            self._in_hand = {key: previewing(self._trying(*key, company(self._state, name)), name)}
        if full := next(self._in_hand[key]):
            self._previews[key], self._in_hand = full, {}
            self._rough.discard(key)
        return True

    def aim(self, name: str, target: str) -> Aim | None:
        """How all of a car's guns would do at one target."""
        if name not in self._aims:
            self._aims[name] = sights(self._rehearsal, name)
        return self._aims[name].get(target)

    def _trying(self, name: str, cell: Cell, cars: list[str]) -> Rehearsal:
        return Rehearsal(self._state, self._orders | {name: self.order_to(name, cell)}, cars)

    def _order(self, name: str) -> Order:
        return self._orders.get(name) or Order()
