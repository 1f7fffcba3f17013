"""Every order in full, for the GM to check before the dice are rolled."""

from collections.abc import Sequence
from functools import partial

from board.base.message import Message, joined, msg, nmsg
from board.orders.order_in_full import order_in_full
from board.orders.order_words import STYLE_NAMES
from board.render.paint.theme import THEME, Colour, rgba
from board.rules.model.orders import Order
from board.rules.model.state import Car
from board.rules.model.throttle import speed_range
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.amending import latest_driving
from board.workflow.players import hand_to_autopilot, missed_turns
from board.workflow.rivals import SKILLS, TEMPERS
from board.workflow.stunts import stunts_of


def draw_read_back(ui: Ui, area: Area, session: RaceSession, then: Action = lambda: None) -> None:
    """A click on an order selects its car, and `then` follows."""

    def select(name: str) -> None:
        session.select(name)
        then()

    cars = [car for car in session.state.standings() if car.status == "racing"]
    names = min(max(ui.measure(car.name, bold=True) for car in cars) + 4, area.width * 0.27)
    for car in cars:
        planned = (check.label for check in stunts_of(session.race, car.name))
        lines = _lines(session, car)
        lines += [(ui.tr("Stunt: {label}", label=label), THEME.link) for label in planned]
        width = area.width - names - 46
        height = sum(ui.paragraph_height(words, width, SMALL) for words, _ in lines)
        row = area.cut_top(max(height, 17) + 8, 2)
        ui.clickable(f"car.{car.name}", row, partial(select, car.name), radius=6)
        row = row.inset(6, 4)
        head = row.cut_left(names + 27, 6).cut_top(17)
        ui.badge(head.cut_left(20, 7), str(car.number), rgba(car.colour), 20)
        ui.label(head, car.name, bold=True, elastic=True)
        for words, colour in lines:
            ui.paragraph(row, words, colour, SMALL)


def _lines(session: RaceSession, car: Car) -> list[tuple[str, Colour]]:
    tr, order = session.tr, session.orders.get(car.name)
    lines = [(tr(line), THEME.text) for line in order_in_full(order)] if order else []
    if order and session.state.in_truce and _is_hostile(order):
        truce = tr("Truce through turn {turn}", turn=session.state.house.truce.turns)
        lines.append((truce, THEME.warning))
    if car.standing.rival and car.standing.absent != "hold" and not (order and order.drives):
        style = STYLE_NAMES[car.standing.absent]
        if car.standing.absent == "racer":
            style = joined(", ", [SKILLS[car.standing.skill], TEMPERS[car.standing.temper]])
        return [(tr("Autopilot: {style}", style=style), THEME.muted), *lines[1:]]
    if not (order and order.drives):
        return [(tr(without_order(car)), THEME.warning), *lines[1:]]
    driving = latest_driving(order)
    low, high = speed_range(session.state, car, driving.afterburner)
    if isinstance(driving.speed, int) and not low <= driving.speed <= high:
        limit = tr("The car can only make {speed}", speed=max(low, min(high, driving.speed)))
        lines.append((limit, THEME.warning))
    return lines


def _is_hostile(order: Order) -> bool:
    driving = latest_driving(order)
    return bool(order.fire or driving.ram or driving.block or driving.drop)


def without_order(car: Car) -> Message:
    if car.standing.absent != "hold":
        return msg("No driving order: goes on autopilot")
    if car.speed:
        return msg("No driving order: holds speed {speed}", speed=car.speed)
    return msg("No driving order: stands still")


class ReadBackDialog(Dialog):
    width = 760

    def __init__(self, session: RaceSession) -> None:
        tr, missing = session.tr, len(session.waiting)
        title = nmsg("{n} driver has no order", "{n} drivers have no order", missing)
        super().__init__(session.app, tr(title) if missing else tr("Check the orders"))
        self._session = session
        self._missed = {name: missed_turns(session.race, name).in_a_row for name in session.waiting}

    def body(self, ui: Ui, area: Area) -> None:
        draw_read_back(ui, area, self._session, self.close)
        for name, missed in self._missed.items():
            if missed and self._session.state.car(name).standing.absent == "hold":
                self._offer_autopilot(ui, area.cut_top(36).cut_bottom(30), name, missed)

    def _offer_autopilot(self, ui: Ui, row: Area, name: str, missed: int) -> None:
        words, tip = (
            self.tr("Use the autopilot"),
            self.tr("The autopilot drives in each turn that has no order."),
        )
        hand_over = partial(hand_to_autopilot, self._session.race, name)
        room = row.cut_right(ui.button_width(words), 8)
        ui.button(f"autopilot.{name}", room, words, hand_over, tip=tip, size=13)
        count = nmsg(
            "{name} missed the last turn too.",
            "{name} missed the last {n} turns too.",
            missed,
            name=name,
        )
        ui.label(row.inset(6, 0), self.tr(count), THEME.warning, SMALL, elastic=True)

    def buttons(self) -> Sequence[Button]:
        tr, session = self.tr, self._session
        words = tr("Resolve anyway") if session.waiting else tr("Resolve the turn")
        return [self.cancel_button(), Button("ok", words, session.resolve, "primary")]
