"""The side panel for any published turn: its log and orders; exporting, reopening, branching."""

from functools import partial

from board.race.file.steps import MAX_TITLE
from board.render.board import BoardRenderer
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING
from board.ui.kit.widgets import Ui
from board.ui.race.history.past_orders import PastOrders
from board.ui.race.history.reopen_dialog import ReopenDialog
from board.ui.race.orders.orders_side import FOOT
from board.ui.race.parts.car_list import CarList
from board.ui.race.parts.log_list import LogList
from board.ui.race.review.preview_dialog import PreviewDialog
from board.ui.race.session import RaceSession
from board.ui.share.share_dialog import ShareDialog
from board.ui.share.sharing import Sharing
from board.ui.shell.dialogs import Prompt


class HistorySide:
    def __init__(
        self,
        session: RaceSession,
        cars: CarList,
        log: LogList,
        sharing: Sharing,
        renderer: BoardRenderer,
    ) -> None:
        self.session, self.cars, self.log, self.sharing = session, cars, log, sharing
        self.tab, self._renderer, self._past_orders = "log", renderer, PastOrders()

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
        (left, right), words = area.cut_bottom(30, 6).columns(2), tr("Reopen this turn…")
        ui.button("history.reopen", right, words, self._reopen, enabled=turn > 0, tip=tip, size=13)
        words, tip = (
            tr("Change the words…"),
            tr("Your story, lines and letters. Nothing is reopened."),
        )
        ui.button("history.reword", left, words, self._reword, enabled=turn > 0, tip=tip, size=13)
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
        tabs = {"log": tr("Log"), "orders": tr("Posts and orders"), "cars": tr("Standings")}
        ui.choice("tab", area.cut_top(28, 6), tabs, self.tab, partial(setattr, self, "tab"))
        {"log": self.log.draw, "orders": self._orders, "cars": self.cars.draw}[self.tab](ui, area)

    def _orders(self, ui: Ui, area: Area) -> None:
        if self.session.past:
            self._past_orders.draw(ui, area, self.session.race.turn(self.session.past))

    def _reopen(self) -> None:
        self.session.app.open(ReopenDialog(self.session, self.session.past or 0))

    def _reword(self) -> None:
        self.session.app.open(PreviewDialog(self.session, self._renderer, self.session.past))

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
