"""Which values of an order's part are of use to a car, so that a form offers only those."""

from typing import Any, NamedTuple

from board.base.message import Message, msg
from board.orders.parts import Part
from board.rules.model.equipment import droppers
from board.rules.model.orders import Driving
from board.rules.model.state import Car, State
from board.rules.model.throttle import burns_left


class Offer(NamedTuple):
    values: list[Any]
    """Keys of the part's `words`."""
    note: Message | None
    """A limit that the GM should see beside it."""


def offer(part: Part, state: State, car: Car, driving: Driving) -> Offer:
    """What is already ordered is always offered, so that it can be withdrawn."""
    burns = burns_left(state, car)
    useless = {
        "afterburner": not burns,
        "pit": not state.track.course.pits,
        "shove": not state.house.wrecks.shove,
    }
    values = [] if useless.get(part.key) else list(part.words)
    if part.key == "drop":
        values = list(droppers(state.house, car))
    elif part.key == "autopilot":
        values.remove(True)  # It drives as the careful style does.
    notes = {
        "afterburner": msg("Uses left: {n}", n=burns),
        "turn_round": msg("At speed {n} or less", n=state.house.speed.turn_round),
    }
    if state.in_truce:
        truce = msg("Truce through turn {turn}", turn=state.house.truce.turns)
        notes |= dict.fromkeys(("ram", "block", "drop"), truce)
    ordered = getattr(driving, part.key)
    return Offer([v for v in part.words if v in values or v == ordered], notes.get(part.key))
