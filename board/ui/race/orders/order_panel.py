"""The selected car's order, on the panel."""

from collections.abc import Callable
from functools import partial

from board.base.message import pmsg
from board.orders.offers import offer
from board.orders.order_in_full import order_in_full
from board.orders.parts import PARTS
from board.render.paint.theme import THEME
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.orders import HOLD
from board.rules.model.state import Car
from board.rules.model.throttle import burns_left, speed_range
from board.text.words import STATUSES
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.race.board.risk_card import draw_risks, fitting_detail, risks_height
from board.ui.race.orders.driver_dialog import StandingDialog, ask_note, ask_radio
from board.ui.race.orders.driving_form import MOST_LANES, capitalised
from board.ui.race.orders.fire_dialog import FireDialog
from board.ui.race.orders.order_dialogs import (
    ChecksDialog,
    ConditionDialog,
    DrivingDialog,
    ReactionDialog,
)
from board.ui.race.orders.read_back import without_order
from board.ui.race.parts.car_card import draw_car_heading, draw_car_modules, draw_spare_button
from board.ui.race.parts.target_menu import open_rivals_menu
from board.ui.race.session import RaceSession
from board.ui.race.stunts.dialog import StuntDialog
from board.ui.shell.dialogs import Dialog
from board.workflow.amending import latest_driving
from board.workflow.stunts import stunts_of

_CONTROL, _GAP, _TEXT, _CARD_EDGE = 27, 4, 13, 6
_ROOMY = 800  # units of window height
_MOST_SPEEDS = 15


class OrderPanel:
    """The controls of the selected car's order. It is made for one frame."""

    def __init__(self, ui: Ui, session: RaceSession, car: Car) -> None:
        self.ui, self.session, self.car, self.name = ui, session, car, car.name
        self.order = session.order(car.name)
        self.driving = latest_driving(self.order)
        self.given = car.name in session.orders and self.order.drives

    def draw(self, area: Area, height: float) -> None:
        """Draws the selected car's order. `area` scrolls, and `height` of it is in sight."""
        ui, fold = self.ui, area.rect.y + self.ui.px(height)
        draw_car_heading(ui, area.cut_top(26, _GAP), self.session, self.car)
        if self.car.status != "racing":
            ui.label(area.cut_top(22, _GAP), ui.tr(STATUSES[self.car.status]), THEME.muted)
            draw_spare_button(ui, area, self.session, self.car)
            draw_car_modules(ui, area.cut_top(180), self.session, self.name)
            return
        self._caption(area, ui.tr("Speed"))
        self._speeds(area.cut_top(_CONTROL, _GAP))
        self._throttle(area.cut_top(_CONTROL, _GAP))
        self._caption(area, ui.tr("Lanes"))
        self._lanes(area.cut_top(_CONTROL, 8))
        block = area.cut_top(5 * (_CONTROL + _GAP), _GAP)
        draw_car_modules(ui, block.cut_left(96, 8), self.session, self.name)
        self._rivals(block)
        self._dialogs(block)
        self._equipment(area)
        self._summary(area, fold)

    def _caption(self, area: Area, words: str) -> None:
        if self.ui.whole().height >= _ROOMY:
            self.ui.label(area.cut_top(18, 1), words, THEME.muted, SMALL)

    def _amend(self, **changes: object) -> Action:
        return partial(self.session.amend, self.name, **changes)

    def _button(self, id: str, cell: Area, words: str, act: Action, lit: object, key: str) -> None:
        self.ui.button(f"order.{id}", cell, words, act, key=key, selected=bool(lit), size=_TEXT)

    def _speeds(self, row: Area) -> None:
        ui, car, driving = self.ui, self.car, self.driving
        low, high = speed_range(self.session.state, car, driving.afterburner)
        speed = self.session.forecast.preview(self.name).speed if self.given else car.speed
        ui.hotkey("up", self._amend(speed=max(low, min(high, speed + 1))))
        ui.hotkey("down", self._amend(speed=min(high, max(low, speed - 1))))
        if high - low >= _MOST_SPEEDS:
            ui.label(row.cut_left(96, 8), ui.tr("Speed"), THEME.muted)
            ui.stepper("order.speed", row, speed, lambda n: self._amend(speed=n)(), high=MAX_SPEED)
            return
        for cell, number in zip(row.columns(high - low + 1, 2), range(low, high + 1), strict=True):
            lit, tip = self.given and number == speed, ui.tr("Speed {speed}", speed=number)
            choose = self._amend(speed=number)
            ui.button(f"order.speed.{number}", cell, str(number), choose, selected=lit, tip=tip)
            if number == car.speed and not lit:
                ui.box(cell, None, border=THEME.muted)

    def _throttle(self, row: Area) -> None:
        tr, driving = self.ui.tr, self.driving
        safe, auto, burn = row.columns([1.25, 1, 1], _GAP)
        lit = driving.speed == "safe"
        choose = self._amend(speed=None if lit else "safe")
        self._button("safe", safe, tr("Safe speed"), choose, lit, "s")
        choose = self._amend(autopilot=False if driving.autopilot else "careful")
        self._button("autopilot", auto, tr("Autopilot"), choose, driving.autopilot, "a")
        burns = burns_left(self.session.state, self.car)
        self.ui.button(
            "order.afterburner",
            burn,
            tr("Afterburner"),
            self._amend(afterburner=not driving.afterburner),
            key="x",
            tip=tr("Uses left: {n}", n=burns),
            enabled=burns > 0 or driving.afterburner,
            selected=driving.afterburner,
            size=_TEXT,
        )

    def _lanes(self, row: Area) -> None:
        ui, tr, lanes = self.ui, self.ui.tr, self.driving.lanes
        ui.hotkey("left", self._amend(lanes=max(-MOST_LANES, lanes - 1)))
        ui.hotkey("right", self._amend(lanes=min(MOST_LANES, lanes + 1)))
        vague = self.driving.edge or self.driving.tail or (self.driving.autopilot and not lanes)
        for cell, n in zip(row.columns(5, 2), range(-2, 3), strict=True):
            words = tr(PARTS["lanes"].say(n) if n else pmsg("lane", "keep"))
            lit, choose = self.given and n == lanes and not vague, self._amend(lanes=n)
            ui.button(f"order.lanes.{n}", cell, words, choose, selected=lit, size=_TEXT)

    def _rivals(self, block: Area) -> None:
        tr = self.ui.tr
        fields = {
            "ram": (tr("Ram…"), "r"),
            "block": (tr("Block…"), "b"),
            "match": (tr("Match…"), "m"),
            "tail": (tr("Tail…"), "t"),
        }
        for cell, field in zip(block.grid(4, 2, _CONTROL, _GAP), fields, strict=True):
            choose = partial(open_rivals_menu, self.session, self.name, field, cell.rect.bottomleft)
            words, key = fields[field]
            self._button(field, cell, words, choose, getattr(self.driving, field), key)

    def _dialogs(self, block: Area) -> None:
        session, name, order, tr = self.session, self.name, self.order, self.ui.tr

        def opens(dialog: Callable[[RaceSession, str], Dialog]) -> Action:
            return lambda: session.app.open(dialog(session, name))

        cells = block.grid(6, 2, _CONTROL, _GAP)
        self._button("fire", cells[0], tr("Fire…"), opens(FireDialog), order.fire, "g")
        self._button(
            "radio", cells[1], tr("Radio…"), partial(ask_radio, session, name), order.say, "y"
        )
        self._button("if", cells[2], tr("If…"), opens(ConditionDialog), order.condition, "i")
        reaction = opens(ReactionDialog)
        self._button("reaction", cells[3], tr("Reaction…"), reaction, order.reaction, "k")
        self._button("more", cells[4], tr("Full order…"), opens(DrivingDialog), False, "o")
        note, clear = partial(ask_note, session, name), partial(session.set_order, name, None)
        standing, button = opens(StandingDialog), self.ui.button
        one, two, stunt, three = cells[5].columns(4, _GAP)
        tip = tr("Standing orders")
        button("order.standing", one, "", standing, icon="sliders", tip=tip, key="d")
        noted = bool(session.race.notes.get(name))
        button(
            "order.note", two, "", note, icon="edit", tip=tr("GM's note"), key="n", selected=noted
        )
        planned = stunts_of(session.race, name)
        dialog = partial(StuntDialog, old=planned[0] if planned else None)
        tip, lit = tr("Stunt"), bool(planned)
        button("order.stunt", stunt, "", opens(dialog), icon="dice", tip=tip, selected=lit)
        tip, given = tr("Clear the order"), name in session.orders
        button("order.clear", three, "", clear, icon="trash", tip=tip, key="delete", enabled=given)

    def _equipment(self, area: Area) -> None:
        """Offers the equipment that this car can use on this road."""
        tr, driving, state = self.ui.tr, self.driving, self.session.state
        wrecks = any(car.status == "wrecked" and car.on_road for car in state.cars)
        orders = [
            (key if value is True else f"{key}.{value}", PARTS[key].say(value), key, value)
            for key in ("pit", "shove", "drop")
            for value in offer(PARTS[key], state, self.car, driving).values
            if key != "shove" or wrecks or driving.shove
        ]
        cells = area.cut_top(_CONTROL, _GAP).columns(len(orders), _GAP) if orders else []
        for cell, (id, words, field, value) in zip(cells, orders, strict=True):
            lit = getattr(driving, field) == value
            choose = self._amend(**{field: getattr(HOLD, field) if lit else value})
            self._button(id, cell, capitalised(tr, words), choose, lit, "")

    def _summary(self, area: Area, fold: int) -> None:
        """Reads the order back, with its checks as fully as fits above the pixel row `fold`."""
        ui, tr, order, session = self.ui, self.ui.tr, self.order, self.session
        preview = session.forecast.preview(self.name)

        def room() -> float:
            return (fold - area.rect.y) / ui.scale - 2 * _CARD_EDGE - 1

        first, *details = map(tr, order_in_full(order))
        if self.given:
            words = tr("Order: {order}", order=first)
            ui.paragraph(area, words, size=_TEXT, gap=_GAP)
        else:
            hint = tr("Click a lit cell to drive there (its figure is % safe), or another car.")
            needed = ui.paragraph_height(hint, area.width, SMALL) + _GAP + 20
            if room() >= needed + risks_height(preview, "odds"):
                ui.paragraph(area, hint, THEME.link, SMALL, gap=_GAP)
            ui.label(area.cut_top(18, 2), tr(without_order(self.car)), THEME.muted, SMALL)
        planned = stunts_of(session.race, self.name)
        details += [tr("Stunt: {label}", label=stunt.label) for stunt in planned]
        if note := session.race.notes.get(self.name):
            details.append(tr("Note: {note}", note=note))
        for line in details:
            ui.paragraph(area, line, THEME.muted, SMALL, gap=_GAP)
        detail = fitting_detail(preview, room())
        card = area.cut_top(risks_height(preview, detail) + 2 * _CARD_EDGE)
        if detail == "terms" or not preview.risks:
            ui.box(card)
        else:
            tip = tr("Click for the terms and the stakes")
            spell_out = partial(session.app.open, ChecksDialog(session, self.name))
            ui.clickable("order.checks", card, spell_out, tip=tip)
        draw_risks(ui, card.inset(10, _CARD_EDGE), session.state.track, preview, self.name, detail)
