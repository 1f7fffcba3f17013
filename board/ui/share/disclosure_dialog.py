"""Holds back a disclosure of the dice while another race that uses them is still running."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from board.race.library import Summary
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host


class SharedDiceDialog(Dialog):
    """Goes on only when the GM has given up each of those races, by name."""

    width = 640

    def __init__(self, app: Host, running: Sequence[Summary], then: Action) -> None:
        super().__init__(app, app.tr("Another race uses these dice"))
        self._running, self._then = running, then
        self._given_up: set[Path] = set()

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        words = tr(
            "A branch has the dice of its original. The disclosure would let anyone work out every "
            "roll still to come in the races below. Wait until they are over, or mark each one "
            "that will never be played on."
        )
        ui.paragraph(area, words, gap=12)
        for number, race in enumerate(self._running):
            words = tr("“{title}” will not be played on", title=race.title[:40])
            given_up, change = race.path in self._given_up, partial(self._give_up, race.path)
            ui.toggle(f"dice.give_up.{number}", area.cut_top(ROW), words, given_up, change)
            where = f"{tr('Turn {turn}', turn=race.turn + 1)} · {race.path}"
            ui.label(area.cut_top(18, 8).inset(45, 0), where, THEME.muted, SMALL, elastic=True)

    def buttons(self) -> Sequence[Button]:
        confirmed = len(self._given_up) == len(self._running)
        disclose = Button("ok", self.tr("Disclose the dice…"), self._then, "danger", confirmed)
        return [self.cancel_button(), disclose]

    def _give_up(self, path: Path, given_up: bool) -> None:
        self._given_up = self._given_up | {path} if given_up else self._given_up - {path}
