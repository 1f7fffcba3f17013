"""The season's table on its screen, with each driver's car and the GM's rulings."""

from functools import partial

from board.base.message import pmsg
from board.render.paint.theme import THEME
from board.report.season.table import adjustment_line, place_mark, title_line
from board.report.title_race import season_stage
from board.rules.model.design import price
from board.rules.public.season import Result, TableRow
from board.season.record import SeasonDriver
from board.ui.common.portraits import draw_portrait
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL, TITLE
from board.ui.kit.widgets import ROW, Ui
from board.ui.screens.season import drivers
from board.ui.screens.season.session import SeasonSession
from board.workflow.season.garage import car_warning
from board.workflow.season.rulings import withdraw_adjustment

_MORE, _CAR, _POINTS, _RACE, _NAME = 30, 210, 56, 34, 220


def draw_table(ui: Ui, area: Area, session: SeasonSession) -> None:
    tr, view = ui.tr, session.season.view
    head = area.cut_top(ROW, 4)
    for id, words, action in (
        ("rival", tr("Add a rival"), drivers.offer_rivals),
        ("join", tr("Add a driver"), drivers.ask_to_join),
    ):
        room = head.cut_right(ui.button_width(words, "plus"), 8)
        ui.button(f"season.{id}", room, words, partial(action, session), icon="plus")
    ui.label(head, tr(season_stage(view)), size=TITLE, bold=True, elastic=True)
    if view.races_run and view.drivers:
        ui.paragraph(area, tr(title_line(view)), THEME.good if view.champion else THEME.muted)
    area.cut_top(8)
    fit = int((area.width - _MORE - _CAR - _POINTS - _NAME - 120) // _RACE)
    run = [n for n, race in enumerate(view.rounds, 1) if race.results is not None][-max(1, fit) :]
    with ui.scroll("season.table", area) as rows:
        _draw_captions(ui, rows.cut_top(18, 4).inset(10, 0), run)
        contenders = {row.driver.id for row in view.contenders()} if view.races_run else set()
        for row in view.table():
            _draw_row(ui, rows.cut_top(42, 4), session, row, len(run), row.driver.id in contenders)
        rows.cut_top(6)
        for index, made in enumerate(view.adjustments):
            line, remove = rows.cut_top(28, 2), partial(session.handler(withdraw_adjustment), made)
            id, room = f"season.adjustment.{index}", line.cut_right(28, 8)
            ui.button(id, room, "", remove, kind="quiet", icon="trash", tip=tr("Remove"))
            ui.label(line, tr(adjustment_line(view, made)), THEME.muted, elastic=True)


def _draw_captions(ui: Ui, row: Area, races: list[int]) -> None:
    tr = ui.tr
    row.cut_right(_MORE, 6)
    ui.label(row.cut_right(_CAR, 16), tr("Car"), THEME.muted, SMALL)
    ui.label(
        row.cut_right(_POINTS, 8), tr(pmsg("column", "Pts")), THEME.muted, SMALL, align="right"
    )
    for number in reversed(races):
        words = tr(pmsg("column", "R{n}", n=number))
        ui.label(row.cut_right(_RACE), words, THEME.muted, SMALL, align="centre")


def _draw_row(
    ui: Ui, area: Area, session: SeasonSession, row: TableRow, races: int, contends: bool
) -> None:
    tr, id = ui.tr, f"season.driver.{row.place}"
    driver = next((d for d in session.season.record.drivers if d.id == row.driver.id), None)
    ui.box(area)
    area = area.inset(10, 0)
    more, car = area.cut_right(_MORE, 6).centred(height=30), area.cut_right(_CAR, 16)
    if driver:
        offer = partial(drivers.offer_actions, session, driver)
        ui.button(id, more, "", offer, kind="quiet", icon="more")
        _draw_car(ui, car.centred(height=30), f"{id}.car", session, driver)
    ink = THEME.good if contends else THEME.text
    ui.label(area.cut_right(_POINTS, 8), str(row.points), ink, HEADING, True, "right")
    for result in list(reversed(row.results))[:races]:
        _draw_result(ui, area.cut_right(_RACE), result)
    ui.label(area.cut_left(24, 8), str(row.place), THEME.muted, align="centre")
    draw_portrait(ui, area.cut_left(32, 10), row.driver.portrait, row.driver.colour)
    note = ""
    if row.driver.left:
        note = tr("has left")
    elif driver and driver.misses_next:
        note = tr("misses race {n}", n=session.season.next_number)
    elif driver and driver.standing.rival:
        note = tr("autopilot")
    if note:
        ui.label(area.cut_right(ui.measure(note, SMALL) + 8, 8), note, THEME.muted, SMALL)
    ui.label(
        area,
        row.driver.name,
        THEME.muted if row.driver.left else THEME.text,
        bold=True,
        elastic=True,
    )


def _draw_result(ui: Ui, cell: Area, result: Result | None) -> None:
    won = bool(result and result.won)
    colour = THEME.warning if won else THEME.text if result and result.finished else THEME.muted
    ui.label(cell, place_mark(result), colour, bold=won, align="centre")
    if result:
        ui.tip(cell, f"+{result.points}")


def _draw_car(ui: Ui, area: Area, id: str, session: SeasonSession, driver: SeasonDriver) -> None:
    season, tr = session.season, ui.tr
    warning = car_warning(season, driver)
    choose = partial(drivers.choose_car, session, driver)
    ui.clickable(id, area, choose, THEME.control, tip=tr(warning) if warning else "")
    area = area.inset(10, 0)
    if budget := season.budgets[driver.id]:
        cost = f"{price(driver.design, season.record.house)}/{budget}"
        ink = THEME.warning if warning else THEME.muted
        ui.label(area.cut_right(ui.measure(cost, SMALL), 6), cost, ink, SMALL)
    ui.label(area, driver.design.name_in(tr.language) or tr("New car"), elastic=True)
