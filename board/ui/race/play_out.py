"""Finishes a decided race on autopilot, once the GM has agreed."""

from collections.abc import Sequence

from board.render.paint.theme import THEME
from board.rules.model.orders import Order
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.racers import RacerPlans
from board.workflow.turn import PlayOut

_BETWEEN_TURNS = 0.02  # seconds


def ask_to_play_out(session: RaceSession) -> None:
    app, tr = session.app, session.tr
    words = tr(
        "Autopilots drive every car to the flag, with the race's own dice. The orders that you "
        "have entered for this turn stand. The turns are published at once and share one report, "
        "and one Undo takes them all back."
    )
    app.confirm(
        tr("Play out the rest?"), words, tr("Play it out"), lambda: app.open(PlayOutDialog(session))
    )


class PlayOutDialog(Dialog):
    """Plays one turn between two frames, so that the window stays alive and the GM can stop it."""

    def __init__(self, session: RaceSession) -> None:
        super().__init__(session.app, session.tr("Playing out the race"))
        self._session, self._run = session, PlayOut(session.race)
        self._plans, self._cars = RacerPlans(session.state), len(session.state.racing)
        self._timer = self.app.every(_BETWEEN_TURNS, self._go_on)
        session.selected = session.picked = None

    def body(self, ui: Ui, area: Area) -> None:
        turn, racing = self._session.race.published + 1, len(self._session.state.racing)
        words = self.tr("Turn {turn}. Cars still racing: {n}.", turn=turn, n=racing)
        ui.label(area.cut_top(24, 10), words)
        ui.bar(area.cut_top(8), 1 - racing / max(1, self._cars, racing), THEME.accent)

    def buttons(self) -> Sequence[Button]:
        return [Button("stop", self.tr("Stop here"))]

    def close(self) -> None:
        self._timer.cancel()
        self._run.end()
        super().close()
        self._session.browse(None)
        self._session.player.skip()
        if self._run.left:
            self.app.toast(self.tr(self._run.left[0]), "warning")

    def _go_on(self) -> None:
        state = self._session.state
        # The first plans take the longest, so they are made on their thread.
        if not self._plans.are_ready({car.name: Order(autopilot="racer") for car in state.racing}):
            return
        try:
            self._run.next_turn()
        except BaseException:
            self.close()
            raise
        if not self._session.state.racing:
            self.close()
        self.app.redraw()
