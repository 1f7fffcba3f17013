"""Lets the racers plan on a thread of their own, so that a window never waits for them."""

from concurrent.futures import Future, ThreadPoolExecutor

from board.rules.model.orders import Orders
from board.rules.model.state import State

_THREAD = ThreadPoolExecutor(1, "racers")


class RacerPlans:
    """The plans that the racers need in one position. They are kept, so most are there at once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._planning: Future[None] | None = None

    def are_ready(self, orders: Orders) -> bool:
        """Whether these orders can be resolved with no planning. If not, the planning starts."""
        given = (orders.get(car.name) or car.standing.absent_order for car in self.state.racing)
        if not any(order.autopilot == "racer" for order in given):
            return True
        self._planning = self._planning or _THREAD.submit(_plan, self.state)
        return self._planning.done()


def _plan(state: State) -> None:
    from board.rules.autopilot.racer.choice import repair_pays
    from board.rules.autopilot.racer.traffic import traffic_in

    traffic_in(state)
    for car in state.racing:
        repair_pays(state, car)


def without_racers(state: State, orders: Orders) -> tuple[State, Orders]:
    """The same turn with careful autopilots in their place, for a forecast in the meantime."""
    cars = tuple(
        car.but(standing=car.standing.but(absent="careful"))
        if car.standing.absent == "racer"
        else car
        for car in state.cars
    )
    careful = {n: o.but(autopilot="careful") for n, o in orders.items() if o.autopilot == "racer"}
    return state.but(cars=cars), {**orders, **careful}
