"""One turn, as a pure function."""

from collections.abc import Sequence

from board.rules.model.dice import Dice
from board.rules.model.events import Drive, Event, Lapsed
from board.rules.model.orders import Orders
from board.rules.model.rulings import Ruling
from board.rules.model.state import State
from board.rules.turn.conditions import fire_orders
from board.rules.turn.hazards import drop_hazards
from board.rules.turn.movement import move_all
from board.rules.turn.recovery import clear_wrecks, give_spare_cars, service_cars
from board.rules.turn.resolution import TurnResolution
from board.rules.turn.shooting import fire_all
from board.rules.turn.slipstream import find_slipstreams
from board.rules.turn.ties import settle_ties
from board.rules.turn.turn_start import open_turn

RULES_VERSION = 3
"""Stored with each turn. Raise it in a release that resolves the same orders otherwise."""


def resolve(
    state: State, orders: Orders, rulings: Sequence[Ruling], dice: Dice
) -> tuple[State, tuple[Event, ...]]:
    """The state after the next turn, and what happened in it, in order."""
    turn = TurnResolution(state, rulings, dice)
    starters = turn.racing()
    open_turn(turn, orders)
    move_all(turn)
    settle_ties(turn)
    # Validating would build every waypoint again.
    turn.events += [
        Drive.model_construct(time=1.0, car=car.name, path=tuple(car.path)) for car in starters
    ]
    drop_hazards(turn)
    fire_all(turn, fire_orders(turn, orders))
    service_cars(turn)
    clear_wrecks(turn)
    find_slipstreams(turn)
    after = give_spare_cars(turn, turn.outcome())
    turn.events += [Lapsed(time=1, ruling=ruling) for ruling in turn.referee.lapsed()]
    return after, tuple(turn.events)
