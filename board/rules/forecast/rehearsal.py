"""A turn's movement if every roll goes well, and how any moment of it would go otherwise."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from board.rules.autopilot.pilot import pilot
from board.rules.autopilot.tactics import with_fire
from board.rules.model.dice import BestDice
from board.rules.model.events import Event
from board.rules.model.orders import ANYONE, NAMING_A_CAR, Order, Orders
from board.rules.model.rulings import CustomCheck, Ruling
from board.rules.model.state import State
from board.rules.turn.conditions import fire_orders
from board.rules.turn.hazards import drop_hazards
from board.rules.turn.movement import Movement
from board.rules.turn.recovery import service_cars
from board.rules.turn.resolution import TICKS, TurnResolution
from board.rules.turn.turn_start import open_turn

# Copying the board costs about as much as playing one moment.
_MOMENTS_TO_A_COPY = 6


class Rehearsal:
    def __init__(
        self,
        state: State,
        orders: Orders,
        names: Iterable[str] | None = None,
        paused: bool = False,
        stunts: Sequence[CustomCheck] = (),
    ) -> None:
        """Plays the turn for all the cars, or for these and whom their orders name.

        A paused one has no results until its `moments` have been gone through. Only the GM's
        own forecasts may have `stunts`.
        """
        self.state, self._stunts = state, stunts
        self.moments = self._play(state, orders, names)
        if not paused:
            list(self.moments)

    def _play(self, state: State, orders: Orders, names: Iterable[str] | None) -> Iterator[None]:
        cast = _cast(state, orders, [car.name for car in state.racing] if names is None else names)
        turn = TurnResolution(state.with_only(set(cast)), self._stunts, BestDice())
        open_turn(turn, cast)
        movement = Movement.begin(turn)
        self._copies: dict[float, TurnResolution] = {}
        """The board before some of the moments, by their times."""
        for moment in count():
            if turn.now > TICKS:
                break
            if moment % _MOMENTS_TO_A_COPY == 0:
                self._copies[turn.time] = turn.fork(self._stunts)
            movement.play_moment()
            yield
        movement.end()
        self.orders = fire_orders(turn, {**orders, **cast})
        """With the fire that will count."""
        drop_hazards(turn)
        service_cars(turn)
        self.events, self.after = turn.events, turn.outcome()
        cars = turn.cars.values()
        self.paths = {car.name: tuple(car.path) for car in cars if car.start.status == "racing"}

    def what_if(self, time: float, rulings: Sequence[Ruling]) -> list[Event]:
        """The moment of one of its `events`, under these rulings."""
        if time not in self._copies:
            turn = self._copies[max(known for known in self._copies if known < time)].fork(
                self._stunts
            )
            movement = Movement(turn)
            while turn.time < time:
                movement.play_moment()
            self._copies[time] = turn
        fork = self._copies[time].fork([*self._stunts, *rulings])
        Movement(fork).play_moment()
        return fork.events


def _cast(state: State, orders: Orders, names: Iterable[str]) -> Orders:
    """The autopilots choose here, while they still see the whole field."""
    racing = {car.name: car for car in state.racing}
    wanted = [name for name in sorted(names) if name in racing]
    kept: dict[str, Order] = {}
    for name in wanted:
        car = racing[name]
        order = with_fire(state, car, orders.get(name))
        if order.autopilot:
            piloted = pilot(state, car, state.numbers(car), order)
            order = order.but(**dict(piloted.driving()))
        kept[name] = order
        named = racing.keys() if _watches_anyone(order) else _named(order) & racing.keys()
        wanted += sorted(named - set(wanted))
    return kept


def _watches_anyone(order: Order) -> bool:
    condition = order.condition
    return bool(
        condition
        and condition.car == ANYONE
        and condition.when not in ("lane_taken", "lose_control")
    )


def _named(order: Order) -> set[str]:
    posts = [order, *(extra.then for extra in (order.condition, order.reaction) if extra)]
    names = {name for post in posts for key in NAMING_A_CAR if (name := getattr(post, key))}
    return names | ({order.condition.car} if order.condition else set())
