"""A saved roster's row on the start screen."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.message import nmsg
from board.render.paint.theme import THEME
from board.text.track_names import BUNDLED
from board.ui.common.opening import when
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.shell.host import Host

if TYPE_CHECKING:
    from board.workflow.rosters import RosterSummary


def draw_roster(
    app: Host,
    ui: Ui,
    row: Area,
    id: str,
    path: Path,
    roster: "RosterSummary | None",
    on_deleted: Action,
) -> None:
    tr = app.tr
    ui.clickable(id, row, partial(app.routes.new_race, roster=path), tip=str(path))
    row = row.inset(12, 7)
    bin_, delete = row.cut_right(30, 6).centred(height=30), partial(_ask, app, path, on_deleted)
    tip = tr("Delete the roster")
    ui.button(f"{id}.delete", bin_, "", delete, kind="quiet", icon="trash", tip=tip)
    top, bottom = row.rows(2, 0)
    if roster is None:
        ui.label(top, path.name, bold=True, elastic=True)
        ui.label(bottom, tr("Cannot be read"), THEME.warning, SMALL)
        return
    first, races = roster.calendar[0].track, len(roster.calendar)
    track = tr(BUNDLED[first][0]) if first in BUNDLED else Path(first).stem
    ui.label(top, roster.title.strip() or track, bold=True, elastic=True)
    ui.label(bottom.cut_right(108), when(roster.modified), THEME.muted, SMALL, align="right")
    facts = [tr("Signing up"), tr(nmsg("{n} driver", "{n} drivers", roster.drivers))]
    facts += [tr(nmsg("{n} race", "{n} races", races))] if races > 1 else []
    ui.label(bottom, " · ".join(facts), THEME.link, SMALL, elastic=True)


def _ask(app: Host, path: Path, on_deleted: Action) -> None:
    from board.workflow.rosters import delete_roster

    def delete() -> None:
        delete_roster(path)
        on_deleted()

    tr = app.tr
    cost = tr("Its drivers and their portraits will be forgotten. Saved designs stay.")
    app.confirm(tr("Delete the roster"), cost, tr("Delete"), delete, True)
