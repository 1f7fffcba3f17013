"""Picking targets and sharing the guns between them, with range and odds."""

from functools import partial

from board.render.paint.theme import THEME, rgba
from board.rules.model.equipment import supplies
from board.rules.model.orders import Order
from board.rules.model.state import Car
from board.rules.model.validation import check_order
from board.text.words import STATUSES
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.orders.order_dialogs import OrderDialog
from board.ui.race.parts.odds import aim_words
from board.ui.race.session import RaceSession
from board.workflow.amending import with_fire_toggled


class FireDialog(OrderDialog):
    width = 800

    def __init__(self, session: RaceSession, name: str) -> None:
        super().__init__(session, name, session.tr("Shooting"))
        self.order = session.order_or_standing(name)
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
        secret, words = self.order.secret, tr("Secret: only the target learns who fired")
        ui.toggle("fire.secret", area.cut_top(ROW, 8), words, secret, self._keep_secret)
        if rockets := [n for module, n in supplies(self.state.house, self.car) if module.gun]:
            words, saved = tr("Save the rockets; {n} left", n=sum(rockets)), self.order.save_rockets
            ui.toggle("fire.save", area.cut_top(ROW, 8), words, saved, self._save_rockets)
        for car in self._targets:
            self._target_row(ui, area.cut_top(ROW + 2, 4), car)

    def _target_row(self, ui: Ui, row: Area, car: Car) -> None:
        tr, name, chosen = self.tr, car.name, car.name in self.order.fire
        aim, guns = self.session.forecast.aim(self.car.name, name), row.cut_right(190, 6)
        pick = partial(self._try, with_fire_toggled(self.order, name))
        ui.clickable(f"fire.target.{name}", row, pick, selected=chosen)
        row = row.inset(8, 0)
        tick = row.cut_left(20, 8).centred(18, 18)
        ui.box(tick, THEME.accent if chosen else THEME.backdrop, 4, THEME.line)
        if chosen:
            ui.icon(tick, "check", size=14)
        ui.badge(row.cut_left(24, 8), str(car.number), rgba(car.colour))
        colour = THEME.text if aim and aim.in_range else THEME.warning
        ui.label(row.cut_right(240, 8), tr(aim_words(aim)), colour, SMALL, align="right")
        shown = name if car.status == "racing" else f"{name} ({tr(STATUSES[car.status])})"
        ui.label(row, shown, bold=True, elastic=True)
        if chosen:
            shares: dict[int | None, str] = {None: tr("an even share")}
            shares |= {n: tr("guns: {n}", n=n) for n in range(1, self._guns + 1)}
            assign = partial(self._assign, name)
            ui.dropdown(f"fire.guns.{name}", guns, shares, self.order.guns.get(name), assign)

    def _assign(self, target: str, count: int | None) -> None:
        guns = {name: n for name, n in self.order.guns.items() if name != target}
        self._try(self.order.but(guns=guns | ({target: count} if count else {})))

    def _keep_secret(self, secret: bool) -> None:
        self.order = self.order.but(secret=secret)

    def _save_rockets(self, save: bool) -> None:
        self.order = self.order.but(save_rockets=save)

    def _try(self, order: Order) -> None:
        check_order(self.state, self.car.name, order)
        self.order, self.refusal = order, None
