"""Finishes a decided race on autopilot, once the GM has agreed."""

from board.ui.race.session import RaceSession
from board.workflow.turn import play_out


def ask_to_play_out(session: RaceSession) -> None:
    app, tr = session.app, session.tr

    def finish() -> None:
        try:
            left = play_out(session.race)
        finally:
            session.selected = session.picked = None
            session.browse(None)
            session.player.skip()
        if left:
            app.toast(tr(left[0]), "warning")

    words = tr(
        "Autopilots drive every car to the flag, with the race's own dice. The orders that you "
        "have entered for this turn stand. The turns are published at once and share one report, "
        "and one Undo takes them all back."
    )
    app.confirm(tr("Play out the rest?"), words, tr("Play it out"), finish)
