"""The season's races, in the screen's side panel."""

from functools import partial

from board.base.message import Message, msg
from board.render.paint.theme import THEME, Colour
from board.report.season.table import round_facts
from board.season.season import Season
from board.ui.common.calendar import CalendarDialog
from board.ui.common.opening import open_race
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.records import MenuItem
from board.ui.kit.widgets import Ui
from board.ui.screens.season.session import SeasonSession
from board.workflow.season.calendar import legs_to_come, set_calendar
from board.workflow.season.rulings import cancel_race


def draw_calendar(ui: Ui, area: Area, session: SeasonSession) -> None:
    tr, season, head = ui.tr, session.season, area.cut_top(30, 8)
    words, edit = tr("Change…"), partial(_edit, session)
    ui.button("season.calendar", head.cut_right(ui.button_width(words)), words, edit)
    ui.label(head, tr("The calendar"), size=HEADING, bold=True)
    with ui.scroll("season.races", area) as rows:
        for number, race in enumerate(season.view.rounds, 1):
            row, id = rows.cut_top(50, 6), f"season.race.{number}"
            begun = season.races[number - 1] if number <= len(season.races) else None
            if begun and begun.path:
                ui.clickable(id, row, partial(open_race, session.app, begun.path))
            else:
                ui.box(row, None, border=THEME.line)
            row = row.inset(10, 6)
            if begun:
                more, offer = (
                    row.cut_right(30, 4).centred(height=30),
                    partial(_offer, session, number),
                )
                ui.button(f"{id}.more", more, "", offer, kind="quiet", icon="more")
            ui.label(row.cut_left(22, 8), str(number), THEME.muted, HEADING, True, "centre")
            if begun:
                state, colour = _state(season, number)
                ui.label(row.cut_bottom(18), tr(state), colour, SMALL, elastic=True)
            ui.label(row, round_facts(race, tr), elastic=True)


def _state(season: Season, number: int) -> tuple[Message, Colour]:
    race = season.races[number - 1]
    if season.record.calendar[number - 1].cancelled:
        return msg("Struck out: nobody scores"), THEME.muted
    if not race.facts:
        return msg("Cannot be read") if race.path else msg("Its file is missing"), THEME.warning
    if race.facts.results is None:
        return msg("Turn {turn}", turn=race.facts.turn + 1), THEME.link
    for winner in (result for result in race.facts.results if result.won):
        return msg("Winner: {name}", name=season.view.driver(winner.driver).name), THEME.good
    return msg("Nobody finished"), THEME.muted


def _edit(session: SeasonSession) -> None:
    app, season = session.app, session.season
    before = [entry.title for entry in season.record.calendar[: len(season.races)]]
    app.open(CalendarDialog(app, before, legs_to_come(season), session.handler(set_calendar)))


def _offer(session: SeasonSession, number: int) -> None:
    app = session.app
    cancelled = session.season.record.calendar[number - 1].cancelled
    words = app.tr("Count this race again") if cancelled else app.tr("Strike this race out")
    toggle = partial(session.handler(cancel_race), number, not cancelled)
    app.menu([MenuItem("race.cancel", words, toggle, "undo" if cancelled else "close")])
