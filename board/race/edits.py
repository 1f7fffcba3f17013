"""The between-turn edits, each with its line for the GM's log: `race.edit(*repair("Ada"))`."""

from collections.abc import Callable
from typing import NamedTuple

from board.base.message import Message, msg
from board.rules.model import edits
from board.rules.model.design import Design, Slot
from board.rules.model.house import HouseRules
from board.rules.model.orders import StandingOrders
from board.rules.model.state import State
from board.track.grid.compass import Cell, Heading

_HEADINGS: dict[Heading, Message] = {
    "N": msg("{name} now faces north"),
    "E": msg("{name} now faces east"),
    "S": msg("{name} now faces south"),
    "W": msg("{name} now faces west"),
}


class Edit(NamedTuple):
    change: Callable[[State], State]
    line: Message


def add_car(
    name: str,
    design: Design,
    colour: str | None = None,
    cell: Cell | None = None,
    heading: Heading | None = None,
) -> Edit:
    line = msg("{name} joins the race", name=name.strip())
    return Edit(lambda state: edits.add_car(state, name, design, colour, cell, heading), line)


def move_car(name: str, cell: Cell, heading: Heading | None = None) -> Edit:
    line = msg("{name}: the car is moved to {x}, {y}", name=name, x=cell[0], y=cell[1])
    return Edit(lambda state: edits.move_car(state, name, cell, heading), line)


def set_heading(name: str, heading: Heading) -> Edit:
    line = Message(_HEADINGS[heading].text, {"name": name})
    return Edit(lambda state: edits.set_heading(state, name, heading), line)


def set_speed(name: str, speed: int) -> Edit:
    line = msg("{name}: speed is set to {speed}", name=name, speed=speed)
    return Edit(lambda state: edits.set_speed(state, name, speed), line)


def set_laps(name: str, laps: int, checkpoints: int | None = None) -> Edit:
    line = msg("{name}: laps done are set to {laps}", name=name, laps=laps)
    if checkpoints is not None:
        line = msg("{line}, checkpoints to {passed}", line=line, passed=checkpoints)
    return Edit(lambda state: edits.set_laps(state, name, laps, checkpoints), line)


def set_module_hp(name: str, slot: Slot, hp: int) -> Edit:
    line = msg(
        "{name}: the module in row {row}, column {column} is set to {hp} HP",
        name=name,
        row=slot[0] + 1,
        column=slot[1] + 1,
        hp=hp,
    )
    return Edit(lambda state: edits.set_module_hp(state, name, slot, hp), line)


def repair(name: str) -> Edit:
    line = msg("{name}: the car is repaired", name=name)
    return Edit(lambda state: edits.repair(state, name), line)


def retire(name: str) -> Edit:
    line = msg("{name} leaves the race", name=name)
    return Edit(lambda state: edits.retire(state, name), line)


def bring_back(name: str) -> Edit:
    line = msg("{name} returns to the race", name=name)
    return Edit(lambda state: edits.bring_back(state, name), line)


def set_standing(name: str, standing: StandingOrders) -> Edit:
    line = msg("{name}: new standing orders", name=name)
    return Edit(lambda state: edits.set_standing(state, name, standing), line)


def set_obstacle(cell: Cell, present: bool) -> Edit:
    x, y = cell
    if present:
        line = msg("An obstacle is put down at {x}, {y}", x=x, y=y)
    else:
        line = msg("The obstacle at {x}, {y} is cleared", x=x, y=y)
    return Edit(lambda state: edits.set_obstacle(state, cell, present), line)


def set_house(house: HouseRules) -> Edit:
    return Edit(lambda state: edits.set_house(state, house), msg("The house rules are changed"))
