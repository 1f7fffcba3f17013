"""How a moment of a turn would go under other rulings, if every roll before it went well."""

from collections.abc import Sequence

from board.rules.dice import BestDice
from board.rules.events import Event
from board.rules.movement import Movement
from board.rules.opening import open_turn
from board.rules.orders import Orders
from board.rules.rulings import Ruling
from board.rules.state import State
from board.rules.turn import Turn


class WhatIf:
    """It plays the turn once, as far as it is asked to: so ask about moments in their order."""

    def __init__(self, state: State, orders: Orders) -> None:
        self._state, self._orders = state, orders
        self._movement: Movement | None = None

    def events(self, time: float, rulings: Sequence[Ruling]) -> list[Event]:
        if not self._movement:
            turn = Turn(self._state, (), BestDice())
            open_turn(turn, self._orders)
            self._movement = Movement.begin(turn)
        while self._movement.turn.time < time:
            self._movement.play_moment()
        fork = self._movement.turn.fork(rulings)
        Movement(fork).play_moment()
        return fork.events
