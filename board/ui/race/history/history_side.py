"""The side panel for any published turn: its log and orders; exporting, reopening, branching."""

from functools import partial

from board.base.message import msg
from board.orders.order_in_full import order_in_full
from board.race.file.steps import MAX_TITLE
from board.render.paint.theme import THEME
from board.text.log import describe_ruling
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.orders.orders_side import FOOT
from board.ui.race.parts.car_list import CarList
from board.ui.race.parts.log_list import LogList
from board.ui.race.session import RaceSession
from board.ui.share.share_dialog import ShareDialog
from board.ui.share.sharing import Sharing
from board.ui.shell.dialogs import Prompt


class HistorySide:
    def __init__(self, session: RaceSession, cars: CarList, log: LogList, sharing: Sharing) -> None:
        self.session, self.cars, self.log, self.sharing = session, cars, log, sharing
        self.tab = "log"

    def draw(self, ui: Ui, area: Area) -> None:
        session, tr, turn, last = (
            self.session,
            ui.tr,
            self.session.past or 0,
            self.session.race.published,
        )
        back = partial(session.browse, None)
        ui.button(
            "history.done", area.cut_bottom(FOOT, 6), tr("Back to the race"), back, kind="primary"
        )
        left, right = area.cut_bottom(30, 8).columns(2)
        export = partial(ShareDialog.open, self.sharing, turn)
        ui.button("history.export", left, tr("Export this turn…"), export, size=13)
        tip = tr("A copy of the race that goes on from the end of this turn")
        ui.button("history.branch", right, tr("Branch from here…"), self._branch, tip=tip, size=13)
        tip = tr("Correct it and publish it again. Later orders, notes and rulings are kept.")
        row, words = area.cut_bottom(30, 6), tr("Reopen this turn…")
        ui.button("history.reopen", row, words, self._reopen, enabled=turn > 0, tip=tip, size=13)
        head = area.cut_top(30, 4)
        ui.stepper("history.turn", head.cut_right(140, 8), turn, session.browse, 0, last)
        title = tr("Turn {turn} of {last}", turn=turn, last=last)
        ui.label(head, title, size=HEADING, bold=True)
        ui.hotkey("pageup", partial(session.browse, max(0, turn - 1)))
        ui.hotkey("pagedown", partial(session.browse, min(last, turn + 1)))
        share = turn / max(1, last)
        ui.slider(
            "history.slider", area.cut_top(22, 4), share, lambda s: session.browse(round(s * last))
        )
        tabs = {"log": tr("Log"), "orders": tr("Orders"), "cars": tr("Standings")}
        ui.choice("tab", area.cut_top(28, 6), tabs, self.tab, partial(setattr, self, "tab"))
        {"log": self.log.draw, "orders": self._orders, "cars": self.cars.draw}[self.tab](ui, area)

    def _orders(self, ui: Ui, area: Area) -> None:
        if not self.session.past:
            return
        tr, turn = ui.tr, self.session.race.turn(self.session.past)
        with ui.scroll("history.orders", area) as rows:
            for car in turn.before.racing:
                order = turn.orders.get(car.name)
                ui.label(rows.cut_top(20), car.name, bold=True, elastic=True)
                for line in order_in_full(order) if order else [msg("no order")]:
                    ui.paragraph(rows, tr(line), size=SMALL)
                if note := turn.notes.get(car.name):
                    ui.paragraph(rows, tr("Note: {note}", note=note), THEME.muted, SMALL)
                rows.cut_top(6)
            for ruling in turn.rulings:
                words = tr("GM: {edit}", edit=describe_ruling(ruling))
                ui.paragraph(rows, words, THEME.link, SMALL, gap=4)

    def _reopen(self) -> None:
        session, tr, turn = self.session, self.session.tr, self.session.past or 0
        words = tr(
            "Turn {turn} becomes the draft again, with the same dice. Change it and publish it: "
            "its post will say what changed. The orders, notes and rulings of later turns are "
            "kept, and come back turn by turn for you to resolve again.",
            turn=turn,
        )
        title, reopen = tr("Reopen turn {turn}?", turn=turn), partial(session.reopen_turn, turn)
        session.app.confirm(title, words, tr("Reopen"), reopen)

    def _branch(self) -> None:
        session, app, tr, turn = (
            self.session,
            self.session.app,
            self.session.tr,
            self.session.past or 0,
        )

        def branch(title: str) -> None:
            app.leave(lambda: app.routes.race(session.race.branch(turn, title)))

        hint = tr("The copy opens in this window, with the same dice. This race stays as it is.")
        name = tr("{title}, from turn {turn}", title=session.race.title, turn=turn)[:MAX_TITLE]
        app.open(
            Prompt(app, tr("Branch from turn {turn}", turn=turn), name, branch, hint, MAX_TITLE)
        )
