"""The GM's seasons, in the start screen's list."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from board.render.paint.theme import THEME
from board.ui.common.opening import when
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.shell.host import Host

if TYPE_CHECKING:
    from board.workflow.season.listing import SeasonSummary


def draw_season(
    app: Host, ui: Ui, row: Area, id: str, folder: Path, season: "SeasonSummary | None"
) -> None:
    tr = ui.tr
    ui.clickable(id, row, partial(app.routes.season, folder), tip=str(folder))
    row = row.inset(12, 7)
    ui.icon(row.cut_right(30, 6), "list", THEME.muted)
    top, bottom = row.rows(2, 0)
    ui.label(top, season.title if season else folder.name, bold=True, elastic=True)
    if season is None:
        ui.label(bottom, tr("Cannot be read"), THEME.warning, SMALL)
        return
    ui.label(bottom.cut_right(108), when(season.modified), THEME.muted, SMALL, align="right")
    stage = tr("The season: race {n} of {races}", n=max(1, season.begun), races=season.races)
    ui.label(bottom, stage, THEME.link, SMALL, elastic=True)
