"""The dialogs for a post's driving, its one "if", a reaction to it, and the checks it brings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from board.base.message import RefusedError, msg
from board.orders.order_words import condition_key, describe_order
from board.orders.parts import ANYONE_WORDS, CONDITIONS, SOMEONE, filled
from board.render.paint.theme import THEME
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.orders import ANYONE, Condition, Driving, Order, Reaction
from board.rules.model.validation import names_a_car
from board.rules.turn.reactions import looks_drastic
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.board.risk_card import draw_risks
from board.ui.race.orders.driving_form import WIDTH, DrivingForm
from board.ui.race.orders.fire_form import FireForm
from board.ui.race.parts.post_aside import posts_aside
from board.ui.race.parts.target_menu import rivals
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.amending import latest_driving, with_driving


class ChecksDialog(Dialog):
    """Shows a move's checks in full, for a panel that has no room for them."""

    def __init__(self, session: RaceSession, name: str) -> None:
        super().__init__(session.app, f"{name} · {session.tr('Checks on the way')}")
        self._session, self._name = session, name

    def body(self, ui: Ui, area: Area) -> None:
        session, name = self._session, self._name
        draw_risks(ui, area, session.state.track, session.forecast.preview(name), name)


class PendingOrder(NamedTuple):
    """An order that is only proposed, and how to enter it once the GM has changed it."""

    order: Order
    enter: Callable[[Order], None]


class OrderDialog(Dialog):
    """Works on a copy of a car's order, which OK enters as one step."""

    width: float = WIDTH

    def __init__(
        self, session: RaceSession, name: str, title: str, pending: PendingOrder | None
    ) -> None:
        super().__init__(session.app, f"{name} · {title}")
        self.session, self.state, self.car = session, session.state, session.state.car(name)
        self.order = pending.order if pending else session.order(name)
        self.enter = pending.enter if pending else partial(session.set_order, name)
        self.aside = posts_aside(session.race, name)

    def result(self) -> Order:
        return self.order

    def buttons(self) -> Sequence[Button]:
        done = Button("ok", self.tr("OK"), lambda: self.enter(self.result()), "primary")
        return [self.cancel_button(), done]


class DrivingDialog(OrderDialog):
    def __init__(
        self, session: RaceSession, name: str, pending: PendingOrder | None = None
    ) -> None:
        super().__init__(session, name, session.tr("Full order"), pending)

    def body(self, ui: Ui, area: Area) -> None:
        DrivingForm(self.state, self.car, latest_driving(self.order), self._drive).draw(ui, area)

    def _drive(self, driving: Driving) -> None:
        self.order = with_driving(self.order, driving)


class ConditionDialog(OrderDialog):
    def __init__(
        self, session: RaceSession, name: str, pending: PendingOrder | None = None
    ) -> None:
        super().__init__(session, name, session.tr("The post's one “if”"), pending)
        if self.order.reaction:
            raise RefusedError(
                msg("A post cannot be changed once it has a reaction. Remove the reaction first.")
            )
        self.condition = self.order.condition or Condition(
            when="rams_me",
            speed=self.car.speed,
            then=self.order.driving(),
            secret=bool(self.order.secret),
        )

    def body(self, ui: Ui, area: Area) -> None:
        tr, condition = self.tr, self.condition
        cells = area.cut_top(ROW + 21, 12).columns(4, 10)
        blanks = {key: filled(words, car=SOMEONE, n="…") for key, words in CONDITIONS.items()}
        options, key = {key: tr(words) for key, words in blanks.items()}, condition_key(condition)
        ui.dropdown("if.when", ui.captioned(cells[0], tr("If")), options, key, self._choose)
        if names_a_car(condition.when):
            room = ui.captioned(cells[1], tr("Which car"))
            cars = {ANYONE: tr(ANYONE_WORDS)} | rivals(self.state, self.car.name)
            ui.dropdown("if.car", room, cars, condition.car, lambda car: self._change(car=car))
        if "{n}" in CONDITIONS[key].text:
            room, speed = ui.captioned(cells[2], tr("Speed")), condition.speed
            ui.stepper("if.speed", room, speed, lambda n: self._change(speed=n), high=MAX_SPEED)
        room = ui.captioned(cells[3], "")
        ui.button("if.second", room, tr("Another “if”"), _refuse_second, icon="plus", kind="quiet")
        ui.label(area.cut_top(24, 4), tr("Then, instead of the post's driving"), bold=True)
        form = DrivingForm(self.state, self.car, condition.then, lambda d: self._change(then=d))
        form.draw(ui, area)
        FireForm("then", self.state, self.car, condition, self._change).draw(ui, area)

    def result(self) -> Order:
        return self.order.but(condition=self.condition, drives=True)

    def buttons(self) -> Sequence[Button]:
        if not self.order.condition:
            return super().buttons()
        without = self.order.but(condition=None)
        remove = Button("remove", self.tr("Remove the “if”"), lambda: self.enter(without), "danger")
        return [remove, *super().buttons()]

    def _choose(self, key: str) -> None:
        when, _, side = key.partition(".")
        self._change(when=when, side=side or "left")

    def _change(self, **changes: object) -> None:
        self.condition, self.refusal = self.condition.but(**changes), None


def _refuse_second() -> None:
    raise RefusedError(
        msg("A post holds one “if” at most: a driver has no time to weigh more of them.")
    )


class ReactionDialog(OrderDialog):
    def __init__(
        self, session: RaceSession, name: str, pending: PendingOrder | None = None
    ) -> None:
        super().__init__(session, name, session.tr("Reaction post"), pending)
        self.reaction = self.order.reaction or Reaction(
            then=self.order.driving(), secret=bool(self.order.secret)
        )

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        ui.label(area.cut_top(18), tr("The first post stays as it was"), THEME.muted, SMALL)
        ui.paragraph(area, tr(describe_order(self.order.but(reaction=None))), bold=True, gap=10)
        form = DrivingForm(self.state, self.car, self.reaction.then, lambda d: self._change(then=d))
        form.draw(ui, area)
        FireForm("then", self.state, self.car, self.reaction, self._change).draw(ui, area)
        ui.divider(area.cut_top(9, 4))
        orders = {**self.session.orders, self.car.name: self.result()}
        reason = looks_drastic(self.state, self.car.name, orders)
        if reason:
            ui.paragraph(area, tr("Looks drastic: {why}", why=reason), THEME.warning, gap=6)
        else:
            ui.paragraph(area, tr("Does not look drastic."), THEME.good, gap=6)
        penalty = f"{self.state.house.checks.drastic_penalty:+g}"
        verdicts = {
            None: tr("As the board suggests"),
            True: tr("Drastic: {penalty} to checks", penalty=penalty),
            False: tr("Not drastic"),
        }
        drastic, room = self.reaction.drastic, area.cut_top(ROW)
        ui.choice("reaction.drastic", room, verdicts, drastic, lambda v: self._change(drastic=v))

    def result(self) -> Order:
        return self.order.but(reaction=self.reaction, drives=True)

    def buttons(self) -> Sequence[Button]:
        if not self.order.reaction:
            return super().buttons()
        without, words = self.order.but(reaction=None), self.tr("Remove the reaction")
        return [Button("remove", words, lambda: self.enter(without), "danger"), *super().buttons()]

    def _change(self, **changes: object) -> None:
        self.reaction = self.reaction.but(**changes)
