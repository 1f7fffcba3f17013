"""The dialog that picks a car's targets and shares its guns, with range and odds."""

from functools import partial

from board.render.paint.theme import THEME, rgba
from board.rules.forecast.aim import Aim
from board.rules.model.orders import Order
from board.rules.model.state import Car
from board.rules.model.validation import check_order
from board.text.words import STATUSES
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.orders.fire_form import FireForm
from board.ui.race.orders.order_dialogs import OrderDialog, PendingOrder
from board.ui.race.parts.odds import aim_damage, aim_words
from board.ui.race.session import RaceSession
from board.workflow.amending import with_fire_toggled
from board.workflow.planning import ForecastCache


class FireDialog(OrderDialog):
    width = 800

    def __init__(
        self, session: RaceSession, name: str, pending: PendingOrder | None = None
    ) -> None:
        super().__init__(session, name, session.tr("Shooting"), pending)
        self.order = pending.order if pending else session.order_or_standing(name)
        orders = {**session.orders, name: self.order}
        self._own_forecast = pending and ForecastCache(self.state, orders, session.race.rulings)
        self._guns = self.state.numbers(self.car).guns
        # A target that an edit has taken out of the race is listed, so that it can be dropped.
        cars = self.state.standings()
        self._targets = [c for c in cars if self.state.can_be_shot(c) or c.name in self.order.fire]
        self._targets.remove(self.car)

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        about = tr(
            "Guns: {guns}. Targets: {targets} at most. Fire comes after movement, so ranges are "
            "by the orders entered so far.",
            guns=self._guns,
            targets=self.state.house.shooting.targets,
        )
        ui.paragraph(area, about, THEME.muted, gap=8)
        form = FireForm("fire", self.state, self.car, self.order, self._change)
        form.draw_saving(ui, area)
        forecast = self._own_forecast or self.session.forecast
        ordered = forecast.aims_if(self.car.name, self.order)
        for car in self._targets:
            chosen = car.name in self.order.fire
            aim = ordered.get(car.name) or forecast.aim(self.car.name, car.name)
            self._target_row(ui, area.cut_top(ROW + 2, 4), car, aim)
            if chosen:
                form.draw_target(ui, area.cut_top(ROW, 8).inset(36, 0), car.name)

    def _target_row(self, ui: Ui, row: Area, car: Car, aim: Aim | None) -> None:
        tr, name, chosen = self.tr, car.name, car.name in self.order.fire
        pick = partial(self._try, with_fire_toggled(self.order, name))
        ui.clickable(f"fire.target.{name}", row, pick, selected=chosen)
        row = row.inset(8, 0)
        tick = row.cut_left(20, 8).centred(18, 18)
        ui.box(tick, THEME.accent if chosen else THEME.backdrop, 4, THEME.line)
        if chosen:
            ui.icon(tick, "check", size=14)
        ui.badge(row.cut_left(24, 8), str(car.number), rgba(car.colour))
        colour = THEME.text if aim and aim.in_range else THEME.warning
        words = tr(aim_words(aim)) + (f" · {aim_damage(aim)}" if aim and aim.in_range else "")
        ui.label(row.cut_right(440, 8), words, colour, SMALL, align="right", elastic=True)
        shown = name if car.status == "racing" else f"{name} ({tr(STATUSES[car.status])})"
        ui.label(row, shown, bold=True, elastic=True)

    def _change(self, **changes: object) -> None:
        self._try(self.order.but(**changes))

    def _try(self, order: Order) -> None:
        check_order(self.state, self.car.name, order)
        self.order, self.refusal = order, None
