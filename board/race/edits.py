"""The between-turn edits, each with its record for the log: `race.edit(*repair("Ada"))`."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from board.base.message import Message, msg
from board.base.record import Record
from board.rules.model import edits
from board.rules.model.design import Design, Slot
from board.rules.model.house import HouseRules
from board.rules.model.orders import StandingOrders
from board.rules.model.state import State
from board.track.grid.compass import Cell, Heading

LINES = {
    "start": msg("The race begins"),
    "join": msg("{name} joins the race"),
    "move": msg("{name}: the car is moved to {x}, {y}"),
    "face_N": msg("{name} now faces north"),
    "face_E": msg("{name} now faces east"),
    "face_S": msg("{name} now faces south"),
    "face_W": msg("{name} now faces west"),
    "speed": msg("{name}: speed is set to {speed}"),
    "laps": msg("{name}: laps done are set to {laps}"),
    "checkpoints": msg("{name}: laps done are set to {laps}, checkpoints to {passed}"),
    "module": msg("{name}: the module in row {row}, column {column} is set to {hp} HP"),
    "repair": msg("{name}: the car is repaired"),
    "retire": msg("{name} leaves the race"),
    "return": msg("{name} returns to the race"),
    "standing": msg("{name}: new standing orders"),
    "obstacle": msg("An obstacle is put down at {x}, {y}"),
    "clear": msg("The obstacle at {x}, {y} is cleared"),
    "house": msg("The house rules are changed"),
}
"""By an edit's kind. Races store the kinds and the values' names; the words may change."""


class EditRecord(Record):
    """What an edit was."""

    kind: str
    values: dict[str, str | int]

    @property
    def message(self) -> Message:
        return Message(LINES[self.kind].text, self.values)


class Edit(NamedTuple):
    change: Callable[[State], State]
    record: EditRecord


def _edit(kind: str, change: Callable[[State], State], **values: str | int) -> Edit:
    return Edit(change, EditRecord(kind=kind, values=values))


def add_car(
    name: str,
    design: Design,
    colour: str | None = None,
    cell: Cell | None = None,
    heading: Heading | None = None,
) -> Edit:
    return _edit(
        "join", lambda s: edits.add_car(s, name, design, colour, cell, heading), name=name.strip()
    )


def move_car(name: str, cell: Cell, heading: Heading | None = None) -> Edit:
    x, y = cell
    return _edit("move", lambda s: edits.move_car(s, name, cell, heading), name=name, x=x, y=y)


def set_heading(name: str, heading: Heading) -> Edit:
    return _edit(f"face_{heading}", lambda s: edits.set_heading(s, name, heading), name=name)


def set_speed(name: str, speed: int) -> Edit:
    return _edit("speed", lambda s: edits.set_speed(s, name, speed), name=name, speed=speed)


def set_laps(name: str, laps: int, checkpoints: int | None = None) -> Edit:
    kind, more = ("laps", {}) if checkpoints is None else ("checkpoints", {"passed": checkpoints})
    change = partial(edits.set_laps, name=name, laps=laps, checkpoints=checkpoints)
    return _edit(kind, change, name=name, laps=laps, **more)


def set_module_hp(name: str, slot: Slot, hp: int) -> Edit:
    change = partial(edits.set_module_hp, name=name, slot=slot, hp=hp)
    return _edit("module", change, name=name, row=slot[0] + 1, column=slot[1] + 1, hp=hp)


def repair(name: str) -> Edit:
    return _edit("repair", lambda s: edits.repair(s, name), name=name)


def retire(name: str) -> Edit:
    return _edit("retire", lambda s: edits.retire(s, name), name=name)


def bring_back(name: str) -> Edit:
    return _edit("return", lambda s: edits.bring_back(s, name), name=name)


def set_standing(name: str, standing: StandingOrders) -> Edit:
    return _edit("standing", lambda s: edits.set_standing(s, name, standing), name=name)


def set_obstacle(cell: Cell, present: bool) -> Edit:
    kind, (x, y) = "obstacle" if present else "clear", cell
    return _edit(kind, lambda s: edits.set_obstacle(s, cell, present), x=x, y=y)


def set_house(house: HouseRules) -> Edit:
    return _edit("house", lambda s: edits.set_house(s, house))
