"""Buttons at the top of the side panel, for the rare things that wait for the GM's decision."""

from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui
from board.ui.race.history.unfit_edits_dialog import UnfitEditsDialog
from board.ui.race.orders.deadline_dialog import DeadlineDialog
from board.ui.race.session import RaceSession
from board.workflow.players import overdue


def draw_alerts(ui: Ui, area: Area, session: RaceSession) -> None:
    """Cuts a row off the top of `area` for each."""
    app, race, tr = session.app, session.race, ui.tr
    if session.mode != "history" and (unfit := race.unfit_edits):
        words = tr("Edits that no longer fit: {n}", n=len(unfit))
        row = area.cut_top(32, 4).inset(0, 2)
        ui.button("unfit", row, words, lambda: app.open(UnfitEditsDialog(session)), icon="warning")
    silent = overdue(race) if session.mode == "orders" else []
    if holding := [name for name in silent if race.state.car(name).standing.absent == "hold"]:
        words = tr("Past the deadline, with no post: {n}", n=len(holding))
        row = area.cut_top(32, 4).inset(0, 2)
        ui.button("overdue", row, words, lambda: app.open(DeadlineDialog(session)), icon="clock")
