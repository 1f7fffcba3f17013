"""The turn's deadline, who is holding the turn up, and a reminder to copy."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import partial

from board.base.message import nmsg
from board.race import deadlines
from board.render.paint.theme import THEME, rgba
from board.report.post.markup import write
from board.report.post.reminder import reminder_post
from board.rules.model.state import Car
from board.text.deadlines import day_words
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.orders.replace_dialog import ReplacePlayerDialog
from board.ui.race.session import RaceSession
from board.ui.share.clipboard import copy_text
from board.ui.shell.dialogs import Button, Dialog
from board.workflow import players
from board.workflow.preferences import Preferences

_DAYS = 1, 2, 3, 7
_END_OF_DAY = time(23, 59)


class DeadlineDialog(Dialog):
    """Sets the deadline, and lists who has not posted.

    Nothing reaches the race until the GM agrees.
    """

    width = 900

    def __init__(self, session: RaceSession) -> None:
        race = session.race
        super().__init__(session.app, session.tr("Posts for turn {turn}", turn=race.published + 1))
        self._session, self._entered = session, race.deadline_set
        self._repeats = bool(race.deadline_set.every_days)
        cars = [car for car in race.state.racing if not car.standing.rival]
        self._missed = {car.name: players.missed_turns(race, car.name) for car in cars}
        self._on_autopilot = {car.name: car.standing.absent != "hold" for car in cars}

    def body(self, ui: Ui, area: Area) -> None:
        self._draw_deadline(ui, area)
        waiting = self._session.waiting
        cars = (car for car in self._session.state.standings() if car.name in self._missed)
        for car in sorted(cars, key=lambda car: car.name not in waiting):
            self._draw_driver(ui, area.cut_top(ROW - 2, 2), car, car.name in waiting)

    def _draw_deadline(self, ui: Ui, area: Area) -> None:
        tr, due = self.tr, deadlines.due_locally(self._entered)
        row = ui.captioned(area, tr("Deadline"), gap=6)
        *soon, none = row.cut_right(440, 14).columns([1, 1, 1, 1, 1.2], 4)
        for cell, days in zip(soon, _DAYS, strict=True):
            moment = datetime.combine(date.today(), due.time() if due else _END_OF_DAY)
            choose = partial(self._set_due, moment + timedelta(days))
            words = tr(nmsg("+{n} day", "+{n} days", days))
            ui.button(f"deadline.in.{days}", cell, words, choose, size=13)
        clear, any_set = partial(self._set_due, None), bool(due or self._entered.deadline)
        ui.button("deadline.none", none, tr("No deadline"), clear, size=13, enabled=any_set)
        if due:
            self._draw_moment(ui, row, due)
            offer = nmsg(
                "Give each later turn {n} day too", "Give each later turn {n} days too", self._days
            )
            repeat = partial(setattr, self, "_repeats")
            ui.toggle("deadline.repeat", area.cut_top(28), tr(offer), self._repeats, repeat)
        else:
            ui.label(row, self._entered.deadline or tr("Not set"), THEME.muted, elastic=True)
        area.cut_top(10)

    def _draw_moment(self, ui: Ui, row: Area, due: datetime) -> None:
        clock, tip = row.cut_right(64, 8), self.tr("The time of day, by this computer's clock")
        ui.entry(
            "deadline.time",
            clock,
            f"{due:%H:%M}",
            on_done=self._set_time,
            limit=5,
            align="centre",
            guarded=False,
        )
        ui.tip(clock, tip)
        for id, cell, days in (("left", row.cut_left(30), -1), ("right", row.cut_right(30), 1)):
            move = partial(self._set_due, due + timedelta(days))
            ui.button(f"deadline.day.{id}", cell, "", move, icon=id)
        ui.label(row, self.tr(day_words(due)), bold=True, align="centre")

    def _draw_driver(self, ui: Ui, row: Area, car: Car, waiting: bool) -> None:
        tr, name, missed = self.tr, car.name, self._missed[car.name]
        replace = partial(self._replace, name)
        ui.button(
            f"deadline.replace.{name}",
            row.cut_right(104, 8),
            tr("Replace…"),
            replace,
            size=13,
            kind="quiet",
            tip=tr("Replace the player"),
        )
        tip = tr("The autopilot drives in each turn that has no order.")
        drive, driven = partial(self._on_autopilot.__setitem__, name), self._on_autopilot[name]
        ui.toggle(
            f"deadline.auto.{name}", row.cut_right(134, 8), tr("autopilot"), driven, drive, tip=tip
        )
        asked, ask = name in self._entered.asked, partial(self._ask, name)
        ui.toggle(
            f"deadline.asked.{name}", row.cut_right(170, 8), tr("asked a question"), asked, ask
        )
        room = row.cut_right(170, 8)
        if missed.total:
            words = tr("missed: {n}", n=missed.total)
            if missed.in_a_row > 1:
                words = tr("missed: {n}, {last} in a row", n=missed.total, last=missed.in_a_row)
            ui.label(room, words, THEME.warning if missed.in_a_row else THEME.muted, SMALL)
        words, colour = (
            (tr("no order yet"), THEME.warning) if waiting else (tr("order in"), THEME.good)
        )
        ui.label(row.cut_right(104, 8), words, colour, SMALL)
        ui.badge(row.cut_left(22, 8), str(car.number), rgba(car.colour))
        ui.label(row, name, bold=True, elastic=True)

    def buttons(self) -> Sequence[Button]:
        anything = bool(
            self._session.waiting or self._entered.asked or deadlines.in_words(self._entered)
        )
        copy = Button("copy", self.tr("Copy a reminder"), self._copy, "primary", anything)
        return [self.cancel_button(), Button("ok", self.tr("OK"), self._enter), copy]

    @property
    def _days(self) -> int:
        """The days that each later turn gets: as before, or as many as this one now has."""
        due, stored = deadlines.due_locally(self._entered), self._session.race.deadline_set
        before = deadlines.due_locally(stored)
        if not due or (stored.every_days and before and due.date() == before.date()):
            return stored.every_days
        return min(max(1, (due.date() - date.today()).days), 366)

    def _set_due(self, due: datetime | None) -> None:
        self._entered, self.refusal = deadlines.with_due(self._entered, due), None

    def _set_time(self, typed: str) -> None:
        if due := deadlines.due_locally(self._entered):
            self._set_due(datetime.combine(due, deadlines.time_of_day(typed)))

    def _ask(self, name: str, asked: bool) -> None:
        others = tuple(other for other in self._entered.asked if other != name)
        self._entered = self._entered.but(asked=(*others, name) if asked else others)

    def _enter(self) -> None:
        race, repeats = self._session.race, self._repeats and self._entered.due
        with race.one_save():
            race.set_deadline(self._entered.but(every_days=self._days if repeats else 0))
            for name, driven in self._on_autopilot.items():
                if driven != (race.state.car(name).standing.absent != "hold"):
                    players.hand_to_autopilot(race, name, driven)

    def _replace(self, name: str) -> None:
        self._enter()
        self.close()
        self.app.open(ReplacePlayerDialog(self._session, name))

    def _copy(self) -> None:
        self._enter()
        session = self._session
        preferences = Preferences(self.app.settings, session.race.id)
        tr, asked, due = preferences.tr, self._entered.asked, deadlines.in_words(self._entered)
        silent = [name for name in session.waiting if name not in asked]
        post = reminder_post(session.race.published + 1, silent, asked, tr(due) if due else "", tr)
        copy_text("\n".join(part.text for part in write(post, preferences.markup)))
        self.app.toast(self.tr("The reminder is copied."))
