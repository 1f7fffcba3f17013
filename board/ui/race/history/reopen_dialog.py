"""Asks before a published turn is reopened, and takes the reason for the correction."""

from collections.abc import Sequence
from functools import partial

from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.corrections import give_reason


class ReopenDialog(Dialog):
    width = 600
    focus = "reopen.reason"

    def __init__(self, session: RaceSession, turn: int) -> None:
        super().__init__(session.app, session.tr("Reopen turn {turn}?", turn=turn))
        self._session, self._turn, self._reason = session, turn, ""

    def body(self, ui: Ui, area: Area) -> None:
        words = self.tr(
            "Turn {turn} becomes the draft again, with the same dice. Change it and publish it: "
            "its post will say what changed. Your later edits, orders, notes and rulings are "
            "kept, and come back turn by turn.",
            turn=self._turn,
        )
        ui.paragraph(area, words, gap=12)
        room = ui.captioned(area, self.tr("The reason, if you want one in the post"))
        ui.entry("reopen.reason", room, self._reason, partial(setattr, self, "_reason"))

    def buttons(self) -> Sequence[Button]:
        def reopen() -> None:
            self._session.reopen_turn(self._turn)
            give_reason(self._session.race, self._reason)
            self._session.play()

        return [self.cancel_button(), Button("ok", self.tr("Reopen"), reopen, "primary")]
