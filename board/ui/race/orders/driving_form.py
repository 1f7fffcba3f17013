"""Every field of an order's driving part: the same form for a post, its "if" and a reaction."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from board.base.language import Translator
from board.base.message import Message, msg, nmsg, pmsg
from board.orders.order_words import RAM_WAYS, STYLE_NAMES
from board.rules.model.amending import amended
from board.rules.model.equipment import droppers
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.orders import ANYONE, Driving
from board.rules.model.state import Car, State
from board.rules.model.throttle import burns_left
from board.ui.kit.area import Area
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.parts.target_menu import rivals

WIDTH = 900
_SPEEDS = {
    "safe": pmsg("speed order", "safe for the corner"),
    "max": pmsg("speed order", "flat out"),
    "min": pmsg("speed order", "full braking"),
}
_EDGES = {
    "left": pmsg("edge", "to the left edge"),
    "right": pmsg("edge", "to the right edge"),
    "opposite": pmsg("edge", "to the opposite edge"),
    "inner": pmsg("edge", "to the inner edge"),
    "outer": pmsg("edge", "to the outer edge"),
}
DROPS = {"oil": msg("Spill oil"), "rough": msg("Strew rubble"), "mine": msg("Lay a mine")}
_CROSSINGS: dict[str | None, Message] = {
    None: pmsg("crossing", "no new order"),
    "left": pmsg("way", "left"),
    "right": pmsg("way", "right"),
    "straight": pmsg("crossing", "straight on"),
}
_CATCHES = {"pass": pmsg("catch", "steer round it"), "follow": pmsg("catch", "stay behind it")}
_DODGES = {
    None: pmsg("dodge", "by standing orders"),
    True: pmsg("dodge", "dodge"),
    False: pmsg("dodge", "take the hit"),
}
MOST_LANES = 7


def said(tr: Translator, options: Mapping[Any, Message]) -> dict[Any, str]:
    return {key: tr(words) for key, words in options.items()}


def can_shove(state: State) -> bool:
    return state.house.wrecks.shove and any(c.status == "wrecked" and c.on_road for c in state.cars)


def lanes_words(lanes: int) -> Message:
    if lanes < 0:
        return nmsg("{n} lane left", "{n} lanes left", -lanes)
    return nmsg("{n} lane right", "{n} lanes right", lanes) if lanes else msg("keep the lane")


class DrivingForm:
    def __init__(
        self, state: State, car: Car, driving: Driving, on_change: Callable[[Driving], object]
    ) -> None:
        self.state, self.car, self.driving, self.on_change = state, car, driving, on_change

    def draw(self, ui: Ui, area: Area) -> None:
        for row in (self._speed, self._lanes, self._others, self._extras):
            row(ui, area.cut_top(ROW + 21, 8).columns(4, 10))
        self._equipment(ui, area)

    def _equipment(self, ui: Ui, area: Area) -> None:
        """Left out where there are no pits, nothing to shove and nothing to drop."""
        tr, driving, state = ui.tr, self.driving, self.state
        kinds = [*droppers(state.house, self.car), *filter(None, [driving.drop])]
        switches = {
            "pit": (tr("To the pits"), bool(state.track.course.pits) or driving.pit),
            "shove": (tr("Shove wrecks"), state.house.wrecks.shove or driving.shove),
        }
        if not (kinds or any(possible for _, possible in switches.values())):
            return
        *cells, last, _ = area.cut_top(ROW, 8).columns(4, 10)
        for cell, (field, (words, possible)) in zip(cells, switches.items(), strict=True):
            lit, change = getattr(driving, field), partial(self._set, field)
            ui.toggle(f"form.{field}", cell, words, lit, change, enabled=possible)
        drops = {None: tr("Drop nothing")} | {kind: tr(DROPS[kind]) for kind in kinds}
        change = partial(self._set, "drop")
        ui.dropdown("form.drop", last, drops, driving.drop, change, enabled=bool(kinds))

    def _set(self, field: str, value: object) -> None:
        self._change(**{field: value})

    def _change(self, **changes: object) -> None:
        self.on_change(amended(self.driving, **changes))

    def _pick(self, ui: Ui, cell: Area, field: str, title: str, options: Mapping[Any, str]) -> None:
        ui.dropdown(
            f"form.{field}",
            ui.captioned(cell, title),
            options,
            getattr(self.driving, field),
            partial(self._set, field),
        )

    def _pick_car(self, ui: Ui, cell: Area, field: str, title: str, anyone: bool = False) -> None:
        options = {"": ui.tr(pmsg("target", "nobody"))}
        options |= {ANYONE: ui.tr(pmsg("target", "anyone"))} if anyone else {}
        ui.dropdown(
            f"form.{field}",
            ui.captioned(cell, title),
            options | rivals(self.state, self.car.name),
            getattr(self.driving, field) or "",
            lambda name: self._change(**{field: name or None}),
        )

    def _speed(self, ui: Ui, cells: list[Area]) -> None:
        tr, speed = ui.tr, self.driving.speed
        number = speed if isinstance(speed, int) else self.car.speed
        ways = {None: tr("not stated"), number: tr("exactly {n}", n=number)} | said(tr, _SPEEDS)
        self._pick(ui, cells[0], "speed", tr("Speed"), ways)
        room = ui.captioned(cells[1], tr("Exact speed"))
        ui.stepper("form.exact", room, number, lambda n: self._change(speed=n), high=MAX_SPEED)
        self._pick_car(ui, cells[2], "match", tr("Match the speed of"))
        self._pick_car(ui, cells[3], "tail", tr("Stay on the tail of"))

    def _lanes(self, ui: Ui, cells: list[Area]) -> None:
        tr = ui.tr
        lanes = {n: tr(lanes_words(n)) for n in range(-MOST_LANES, MOST_LANES + 1)}
        self._pick(ui, cells[0], "lanes", tr("Lanes"), lanes)
        edges = {None: tr("not stated")} | said(tr, _EDGES)
        self._pick(ui, cells[1], "edge", tr("Or make for an edge"), edges)
        room = ui.captioned(cells[2], tr("Cells before changing lane"))
        after = self.driving.after
        ui.stepper("form.after", room, after, lambda n: self._change(after=n), high=MAX_SPEED)
        self._pick(ui, cells[3], "crossing", tr("At the crossing"), said(tr, _CROSSINGS))

    def _others(self, ui: Ui, cells: list[Area]) -> None:
        tr = ui.tr
        self._pick_car(ui, cells[0], "ram", tr(pmsg("order", "Ram")), anyone=True)
        self._pick(ui, cells[1], "ram_by", tr("Way of ramming"), said(tr, RAM_WAYS))
        self._pick_car(ui, cells[2], "block", tr(pmsg("order", "Block")), anyone=True)
        self._pick(ui, cells[3], "dodge", tr("When rammed"), said(tr, _DODGES))

    def _extras(self, ui: Ui, cells: list[Area]) -> None:
        tr, driving = ui.tr, self.driving
        self._pick(ui, cells[0], "on_catch", tr("On catching a car"), said(tr, _CATCHES))
        styles = {False: tr(pmsg("autopilot", "off"))} | said(tr, STYLE_NAMES)
        ui.dropdown(
            "form.autopilot",
            ui.captioned(cells[1], tr("Autopilot")),
            styles,
            "careful" if driving.autopilot is True else driving.autopilot,
            lambda style: self._change(autopilot=style),
        )
        burns = burns_left(self.state, self.car)
        ui.toggle(
            "form.afterburner",
            ui.captioned(cells[2], tr("Uses left: {n}", n=burns)),
            tr("Afterburner"),
            driving.afterburner,
            lambda on: self._change(afterburner=on),
            enabled=burns > 0 or driving.afterburner,
        )
        ui.toggle(
            "form.turn_round",
            ui.captioned(cells[3], tr("At speed {n} or less", n=self.state.house.speed.turn_round)),
            tr("Turn round"),
            driving.turn_round,
            lambda on: self._change(turn_round=on),
        )
