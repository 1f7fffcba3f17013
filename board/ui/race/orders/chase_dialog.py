"""Who is holding the turn up, the deadline, and a reminder to copy."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from board.base.message import nmsg
from board.race.file.steps import MAX_DEADLINE
from board.render.paint.theme import THEME, rgba
from board.report.post.markup import write
from board.report.post.reminder import reminder_post
from board.rules.model.state import Car
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.session import RaceSession
from board.ui.share.clipboard import copy_text
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.preferences import Preferences

_DAYS = 1, 2, 3, 7


class ChaseDialog(Dialog):
    width = 660

    def __init__(self, session: RaceSession) -> None:
        title = session.tr("Posts for turn {turn}", turn=session.race.published + 1)
        super().__init__(session.app, title)
        self._session, self._chase = session, session.race.chase

    def body(self, ui: Ui, area: Area) -> None:
        tr, row = self.tr, ui.captioned(area, self.tr("Deadline"), gap=14)
        for cell, days in zip(row.cut_right(340, 8).columns(len(_DAYS), 4), _DAYS, strict=True):
            words = f"{date.today() + timedelta(days):%d.%m} 23:59"
            due = partial(self._set_deadline, words)
            ui.button(
                f"chase.in.{days}", cell, tr(nmsg("+{n} day", "+{n} days", days)), due, size=13
            )
        ui.entry(
            "chase.deadline", row, self._chase.deadline, self._set_deadline, limit=MAX_DEADLINE
        )
        waiting = self._session.waiting
        racing = (car for car in self._session.state.standings() if car.status == "racing")
        for car in sorted(racing, key=lambda car: car.name not in waiting):
            self._draw_driver(ui, area.cut_top(ROW - 2, 2), car, car.name in waiting)

    def _draw_driver(self, ui: Ui, row: Area, car: Car, waiting: bool) -> None:
        tr, ask = self.tr, partial(self._ask, car.name)
        asked = car.name in self._chase.asked
        ui.toggle(
            f"chase.asked.{car.name}", row.cut_right(200, 8), tr("asked a question"), asked, ask
        )
        words, colour = (
            (tr("no order yet"), THEME.warning) if waiting else (tr("order in"), THEME.good)
        )
        ui.label(row.cut_right(130, 8), words, colour, SMALL)
        ui.badge(row.cut_left(22, 8), str(car.number), rgba(car.colour))
        ui.label(row, car.name, bold=True, elastic=True)

    def buttons(self) -> Sequence[Button]:
        anything = bool(self._session.waiting or self._chase.asked or self._chase.deadline.strip())
        copy = Button("copy", self.tr("Copy a reminder"), self._copy, "primary", anything)
        return [self.cancel_button(), Button("ok", self.tr("OK"), self._enter), copy]

    def _set_deadline(self, words: str) -> None:
        self._chase = self._chase.but(deadline=words)

    def _ask(self, name: str, asked: bool) -> None:
        others = tuple(other for other in self._chase.asked if other != name)
        self._chase = self._chase.but(asked=(*others, name) if asked else others)

    def _enter(self) -> None:
        self._session.race.set_chase(self._chase.but(deadline=self._chase.deadline.strip()))

    def _copy(self) -> None:
        self._enter()
        session, preferences = self._session, Preferences(self.app.settings)
        turn, deadline, asked = session.race.published + 1, self._chase.deadline, self._chase.asked
        silent = [name for name in session.waiting if name not in asked]
        post = reminder_post(turn, silent, asked, deadline.strip(), preferences.tr)
        copy_text("\n".join(part.text for part in write(post, preferences.markup)))
        self.app.toast(self.tr("The reminder is copied."))
