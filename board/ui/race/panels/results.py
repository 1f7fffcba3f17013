"""The end of a race: the podium and the final standings."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from board.base.message import nmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics.podium import draw_podium, medallists
from board.render.paint.theme import THEME, rgba
from board.rules.public.view import CarView
from board.text.words import STATUSES
from board.ui.common.seasons import go_to_season, next_step
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL, TITLE
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.orders.order_panel import OrderPanel
from board.ui.race.orders.orders_side import FOOT
from board.ui.race.parts.car_list import CarList
from board.ui.race.session import RaceSession
from board.ui.share.sharing import Sharing
from board.ui.shell.dialogs import Button, Dialog


class ResultsDialog(Dialog):
    width = 820

    def __init__(self, session: RaceSession, sharing: Sharing) -> None:
        super().__init__(session.app, session.tr("Results: {title}", title=session.race.title))
        self._view, self._sharing = session.race.public_view(), sharing
        self._race = session.race

    def body(self, ui: Ui, area: Area) -> None:
        if medallists(self._view.cars):
            room = area.cut_top(220, 12).centred(width=600).rect
            place = FRect(*(side / ui.scale for side in room))
            draw_podium(Canvas(ui.surface, ui.scale, ui.tr), place, self._view.cars)
        else:
            ui.label(area.cut_top(40, 8), self.tr("Nobody finished"), size=TITLE, align="centre")
        for car in self._view.cars:
            _draw_row(ui, area.cut_top(30, 3), car)

    def buttons(self) -> Sequence[Button]:
        tr, sharing = self.tr, self._sharing
        return [
            Button("dice", tr("Disclose the dice…"), sharing.save_disclosure, closes=False),
            Button("picture", tr("Copy picture"), sharing.copy_picture, closes=False),
            Button("post", tr("Copy post"), sharing.copy_post, closes=False),
            Button("next", next_step(self._race, tr), partial(go_to_season, self.app, self._race)),
            *super().buttons(),
        ]


def _draw_row(ui: Ui, row: Area, car: CarView) -> None:
    tr = ui.tr
    ui.box(row)
    row = row.inset(10, 0)
    ui.label(row.cut_left(22, 6), str(car.place), THEME.muted, align="centre")
    ui.badge(row.cut_left(24, 8), str(car.number), rgba(car.colour))
    words, colour = tr(STATUSES[car.status]), THEME.muted
    if car.finished_turn is not None:
        words, colour = tr("finished on turn {turn}", turn=car.finished_turn), THEME.good
    ui.label(row.cut_right(150), words, colour, SMALL, align="right")
    ui.label(row.cut_right(80), tr(nmsg("{n} lap", "{n} laps", car.laps)), THEME.muted, SMALL)
    ui.label(
        row.cut_right(160), tr("{hp} of {full} HP", hp=car.hp, full=car.full_hp), THEME.muted, SMALL
    )
    ui.bar(row.cut_right(80, 8).inset(6, 0).centred(height=6), car.hp / max(1, car.full_hp))
    ui.label(row, car.name, bold=True, elastic=True)


def draw_results_side(
    ui: Ui, area: Area, session: RaceSession, cars: CarList, sharing: Sharing
) -> None:
    def show() -> None:
        session.app.open(ResultsDialog(session, sharing))

    foot = area.cut_bottom(FOOT, 8)
    ui.button("results", foot, ui.tr("Results"), show, kind="primary", icon="flag", key="enter")
    go_on, words = partial(go_to_season, session.app, session.race), next_step(session.race, ui.tr)
    ui.button("next_race", area.cut_bottom(ROW, 8), words, go_on, icon="right")
    cars.cut(ui, area)
    ui.label(area.cut_top(34), ui.tr("The race is over"), THEME.good, HEADING, True)
    if car := session.car:
        OrderPanel(ui, session, car).draw(area, area.height)
