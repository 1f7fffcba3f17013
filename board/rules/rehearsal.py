"""A turn's movement if every roll goes well, and how any moment of it would go otherwise."""

from collections.abc import Sequence

from board.rules.dice import BestDice
from board.rules.events import Event
from board.rules.kinds import Waypoint
from board.rules.movement import Movement
from board.rules.opening import open_turn
from board.rules.orders import Orders
from board.rules.rulings import Ruling
from board.rules.state import State
from board.rules.turn import TICKS, Turn

# Copying the board costs about as much as playing one moment.
_MOMENTS_TO_A_COPY = 6


class Rehearsal:
    def __init__(self, state: State, orders: Orders) -> None:
        self._turn = turn = Turn(state, (), BestDice())
        self._starters = turn.racing()
        open_turn(turn, orders)
        movement = Movement.begin(turn)
        self._copies: dict[float, Turn] = {}
        """The board before some of the moments, by their times."""
        while turn.now <= TICKS:
            self._copies[turn.time] = turn.fork(())
            for _ in range(_MOMENTS_TO_A_COPY):
                if turn.now <= TICKS:
                    movement.play_moment()

    @property
    def events(self) -> list[Event]:
        return self._turn.events

    @property
    def paths(self) -> dict[str, tuple[Waypoint, ...]]:
        return {car.name: tuple(car.path) for car in self._starters}

    @property
    def after(self) -> State:
        return self._turn.outcome()

    def what_if(self, time: float, rulings: Sequence[Ruling]) -> list[Event]:
        """The events of the moment at that time, under these rulings."""
        if time not in self._copies:
            turn = self._copies[max(known for known in self._copies if known < time)].fork(())
            movement = Movement(turn)
            while turn.time < time:
                movement.play_moment()
            self._copies[time] = turn
        fork = self._copies[time].fork(rulings)
        Movement(fork).play_moment()
        return fork.events
