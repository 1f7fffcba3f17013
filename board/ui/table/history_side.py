"""The side panel for any published turn: its log and orders, its exports, and a branch from it."""

from functools import partial

from board.race.steps import MAX_TITLE
from board.render.theme import THEME
from board.rules.log import describe_ruling
from board.rules.order_words import describe_order
from board.rules.orders import Order
from board.ui.dialogs import Prompt
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.widgets import Ui
from board.ui.opening import show_race
from board.ui.share.sharing import Sharing
from board.ui.table.car_list import CarList
from board.ui.table.desk import Desk
from board.ui.table.log_list import LogList
from board.ui.table.order_details import order_details
from board.ui.table.orders_side import FOOT


class HistorySide:
    def __init__(self, desk: Desk, cars: CarList, log: LogList, sharing: Sharing) -> None:
        self.desk, self.cars, self.log, self.sharing = desk, cars, log, sharing
        self.tab = "log"

    def draw(self, ui: Ui, area: Area) -> None:
        desk, tr, turn, last = self.desk, ui.tr, self.desk.past or 0, self.desk.race.published
        back = partial(desk.browse, None)
        ui.button(
            "history.done", area.cut_bottom(FOOT, 6), tr("Back to the race"), back, kind="primary"
        )
        left, right = area.cut_bottom(30, 8).columns(2)
        export = partial(self.sharing.open_dialog, turn)
        ui.button("history.export", left, tr("Export this turn…"), export, size=13)
        tip = tr("A copy of the race that goes on from the end of this turn")
        ui.button("history.branch", right, tr("Branch from here…"), self._branch, tip=tip, size=13)
        head = area.cut_top(30, 4)
        ui.stepper("history.turn", head.cut_right(140, 8), turn, desk.browse, 0, last)
        title = tr("Turn {turn} of {last}", turn=turn, last=last)
        ui.label(head, title, size=HEADING, bold=True)
        ui.hotkey("pageup", partial(desk.browse, max(0, turn - 1)))
        ui.hotkey("pagedown", partial(desk.browse, min(last, turn + 1)))
        share = turn / max(1, last)
        ui.slider(
            "history.slider", area.cut_top(22, 4), share, lambda s: desk.browse(round(s * last))
        )
        tabs = {"log": tr("Log"), "orders": tr("Orders"), "cars": tr("Standings")}
        ui.choice("tab", area.cut_top(28, 6), tabs, self.tab, partial(setattr, self, "tab"))
        {"log": self.log.draw, "orders": self._orders, "cars": self.cars.draw}[self.tab](ui, area)

    def _orders(self, ui: Ui, area: Area) -> None:
        if not self.desk.past:
            return
        tr, turn = ui.tr, self.desk.race.turn(self.desk.past)
        with ui.scroll("history.orders", area) as rows:
            for car in turn.before.racing:
                order = turn.orders.get(car.name)
                ui.label(rows.cut_top(20), car.name, bold=True, elastic=True)
                words = tr(describe_order(order)) if order else tr("no order")
                ui.paragraph(rows, words, size=SMALL)
                for line in order_details(tr, order or Order(), turn.notes.get(car.name, "")):
                    ui.paragraph(rows, line, THEME.muted, SMALL)
                rows.cut_top(6)
            for ruling in turn.rulings:
                words = tr("GM: {edit}", edit=describe_ruling(ruling))
                ui.paragraph(rows, words, THEME.link, SMALL, gap=4)

    def _branch(self) -> None:
        desk, app, tr, turn = self.desk, self.desk.app, self.desk.tr, self.desk.past or 0

        def branch(title: str) -> None:
            app.leave(lambda: show_race(app, desk.race.branch(turn, title)))

        hint = tr("The copy opens in this window, with the same dice. This race stays as it is.")
        if self.sharing.stream.is_open:
            hint += " " + tr("The stream window will close.")
        name = tr("{title}, from turn {turn}", title=desk.race.title, turn=turn)[:MAX_TITLE]
        app.open(
            Prompt(app, tr("Branch from turn {turn}", turn=turn), name, branch, hint, MAX_TITLE)
        )
