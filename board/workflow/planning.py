"""What the rules foresee for the orders entered so far, each worked out once."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain

from board.rules.forecast.aim import Aim, aims
from board.rules.forecast.foresight import Foresight, foresee, sights
from board.rules.forecast.preview import Preview, company, preview, risks_of
from board.rules.forecast.reach import Reach, reach
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model.amending import amended
from board.rules.model.orders import Order
from board.rules.model.rulings import CustomCheck, Ruling
from board.rules.model.state import State
from board.track.terms import Cell
from board.workflow.amending import as_order, latest_driving, with_driving


class ForecastCache:
    """The GM's forecasts for one position and one set of orders. Make a new one after a change.

    They take everybody's orders into account, so nothing for players may come from here.
    """

    def __init__(
        self, state: State, orders: Mapping[str, Order], rulings: Iterable[Ruling] = ()
    ) -> None:
        """Starts a forecast of these orders.

        Of the `rulings` only stunts count, and they succeed if they can.
        """
        self._state, self._orders = state, dict(orders)
        self._stunts = [ruling for ruling in rulings if isinstance(ruling, CustomCheck)]
        self._reaches: dict[str, dict[Cell, Reach]] = {}
        self._previews: dict[tuple[str, Cell | None], Preview] = {}
        self._aims: dict[str, dict[str, Aim]] = {}

    @cached_property
    def foresight(self) -> Foresight:
        return foresee(self._rehearsal)

    @cached_property
    def _rehearsal(self) -> Rehearsal:
        return Rehearsal(self._state, self._orders, stunts=self._stunts)

    def reach(self, name: str) -> dict[Cell, Reach]:
        """The cells where the car can end its move, with the odds of each.

        Its own cell is left out, so that a click on a car is never an order to stop.
        """
        if name not in self._reaches:
            # A click on a cell replaces these wishes.
            driving = amended(latest_driving(self._order(name)), speed=0, lanes=0, crossing=None)
            cells = self._reaches[name] = reach(self._state, name, as_order(driving))
            cells.pop(self._state.car(name).cell, None)
        return self._reaches[name]

    def order_to(self, name: str, cell: Cell) -> Order:
        """The car's order, changed so as to end the turn on a cell that it can reach."""
        return with_driving(self._order(name), self.reach(name)[cell].order)

    def preview(self, name: str, cell: Cell | None = None) -> Preview:
        """The way and the checks of the order to that cell, or of the order as it stands."""
        list(self._previewing(name, cell))
        return self._previews[name, cell]

    def _previewing(self, name: str, cell: Cell | None) -> Iterator[None]:
        if (name, cell) in self._previews:
            return
        rehearsal, risks = self._rehearsal, []
        if cell:
            orders = self._orders | {name: self.order_to(name, cell)}
            near = company(self._state, name)
            rehearsal = Rehearsal(self._state, orders, near, paused=True, stunts=self._stunts)
            yield from rehearsal.moments
        for risk in risks_of(rehearsal, name):
            risks.append(risk)
            yield
        self._previews[name, cell] = preview(rehearsal, name, risks)

    def is_ready(self, name: str, cell: Cell) -> bool:
        """Whether the odds and the preview of a lit cell can be had without resolving a turn."""
        return (name, cell) in self._previews and bool(self.reach(name)[cell].run.known_odds)

    def preparing(self, name: str, cell: Cell | None = None) -> Iterator[bool]:
        """Works out this lit cell and then the odds of the others, a little at each step.

        A step yields True if it has completed a cell.
        """
        cells = self.reach(name)
        if cell and not self.is_ready(name, cell):
            # The hover card keeps clear of the way as it stands.
            for _ in chain(self._previewing(name, None), self._previewing(name, cell)):
                yield False
            yield bool(cells[cell].run.odds)
        yield from (bool(lit.run.odds) for lit in cells.values() if not lit.run.known_odds)

    def aim(self, name: str, target: str) -> Aim | None:
        """How all of a car's guns would do at one target."""
        if name not in self._aims:
            self._aims[name] = sights(self._rehearsal, name)
        return self._aims[name].get(target)

    def aims_if(self, name: str, order: Order) -> dict[str, Aim]:
        """How the car's guns would do at each target, if it fired as this order says."""
        found = aims(self._state, self._rehearsal.after, {name: order})
        return {aim.target: aim for aim in found}

    def _order(self, name: str) -> Order:
        return self._orders.get(name) or Order()
