"""What a race shows of its published turns: the public views and the private reports."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from board.base.message import Message
from board.race import deadlines, gm_words
from board.race.file.database import (
    UnreadableRaceError,
)
from board.race.stored_race import StoredRace
from board.rules.model.events import Event
from board.rules.model.renaming import renamed
from board.rules.model.state import State
from board.rules.public.corrections import corrections
from board.rules.public.filter import (
    car_views,
    marks_left,
    private_reports,
    public_view,
    turn_summary,
)
from board.rules.public.private_report import PrivateReport
from board.rules.public.scoring import season_for
from board.rules.public.view import CarView, PublicView, RoadMark, TurnSummary

_MARKED_TURNS = 100
"""Marks older than this have worn away, or a very long race would be slow to open."""
_Events = tuple[Event, ...]


class ShownRace(StoredRace):
    def public_view(self, turn: int | None = None) -> PublicView:
        """A published turn, or 0 for the grid. The newest, the default, shows later edits."""
        return self._view(turn, lambda events: events)

    def as_published(self, turn: int) -> PublicView:
        """Returns a turn's public view without the edits that came after the turn."""
        return self._view(turn, lambda events: events, edited=False)

    def report_of(self, turn: int) -> tuple[PublicView, tuple[PrivateReport, ...]]:
        """Returns what a published turn showed the players, under the names of its time."""
        past = self.turn(turn)
        return self.as_published(turn), gm_words.private_parts(past.after, past.events, past)

    def private_reports(self, turn: int | None = None) -> tuple[PrivateReport, ...]:
        _, after, events, _ = self._shown(turn)
        if not after.position.turn:
            return private_reports(after)
        past = self.turn(after.position.turn)
        reports = gm_words.private_parts(after, events, past, _new_names(past.after, after))
        # Turns that were played out share the last one's report.
        first = self.played_out_from if after.position.turn == self.published else None
        for earlier in map(self.turn, reversed(range(first, self.published)) if first else ()):
            names = _new_names(earlier.after, after)
            reports = gm_words.after_letters(reports, earlier.narrated, names)
        return reports

    def _view(
        self, turn: int | None, reveal: Callable[[_Events], _Events], edited: bool = True
    ) -> PublicView:
        before, after, events, again = self._shown(turn, edited)
        view = public_view(
            before, after, reveal(events), title=self.title, dice_hash=self.dice_hash
        )
        view = self._with_portraits_and_marks(view)
        view = replace(view, deadline=None if view.over else self._deadline_after(view.turn))
        if not view.turn:
            return view
        published = self.turn(view.turn)
        view = gm_words.with_gm_words(view, published)
        later = self._open_turn.edit_records if edited and view.turn == self.published else ()
        view = replace(view, edits_after=gm_words.public_edits(later))
        view = gm_words.for_new_players(view, (*published.edit_records, *later))
        if not again:
            return view
        unfit = (saved.edit for saved in self.all_unfit_edits if saved.turn == view.turn + 1)
        corrected = corrections(published.replaces, published.after, gm_words.public_edits(unfit))
        return replace(view, correction=True, corrected=corrected)

    def _deadline_after(self, turn: int) -> Message | None:
        # A turn that cannot be read spoils no other.
        with suppress(UnreadableRaceError):
            coming = self._open_turn if turn == self.published else self.turn(turn + 1)
            return deadlines.in_words(coming.deadline_set)
        return None

    def _with_portraits_and_marks(self, view: PublicView) -> PublicView:
        """Adds what one turn alone cannot tell: the portraits, the season, and earlier turns."""
        faces = {car.number: self._portraits.get(car.original_name, b"") for car in self.state.cars}
        ids = {c.number: self.driver_id(c.name) if self.season else "" for c in self.state.cars}

        def pictured(cars: tuple[CarView, ...]) -> tuple[CarView, ...]:
            return tuple(replace(c, portrait=faces[c.number], driver=ids[c.number]) for c in cars)

        # The last report tells the whole race, however long.
        first = 1 if view.over else max(1, view.turn - _MARKED_TURNS)
        traces = [*map(self._traces_of, range(first, view.turn))]
        grid = [turn_summary(self._state_after(0))] if view.turn and first == 1 else []
        view = replace(
            view,
            before=pictured(view.before),
            cars=pictured(view.cars),
            marks=tuple(mark for marks, _ in traces[-_MARKED_TURNS:] for mark in marks),
            earlier=(*grid, *(summary for _, summary in traces)),
            previous=car_views(self._state_after(view.turn - 1)) if view.turn else (),
        )
        return replace(view, season=season_for(self.season, view)) if self.season else view

    def _state_after(self, number: int) -> State:
        """Returns the board after a turn, or the grid for 0; if unreadable, as it is now."""
        with suppress(UnreadableRaceError):
            if number:
                return self.turn(number).after
            return self.turn(1).before if self.published else self.state
        return self.state

    def _traces_of(self, number: int) -> tuple[tuple[RoadMark, ...], TurnSummary]:
        if number not in self._traces:
            self._traces[number] = (), TurnSummary(number)
            # A turn that cannot be read is refused when it is shown, and spoils no other.
            with suppress(UnreadableRaceError):
                turn = self.turn(number)
                summary = turn_summary(turn.after, turn.events)
                self._traces[number] = marks_left(turn.after, turn.events), summary
        return self._traces[number]

    def _shown(self, number: int | None, edited: bool = True) -> tuple[State, State, _Events, bool]:
        number = self.published if number is None else number
        self._check_turn(number, first=0)
        newest = number == self.published
        if number == 0:
            grid = self.state if newest else self.turn(1).before
            return grid, grid, (), False
        turn = self.turn(number)
        after = self.state if newest and edited else turn.after
        names = _new_names(turn.after, after)
        before = turn.before.with_names(names) if names else turn.before
        return before, after, renamed(turn.events, names), turn.correction


def _new_names(then: State, now: State) -> dict[str, str]:
    names = {car.number: car.name for car in now.cars}
    return {car.name: names[car.number] for car in then.cars if names[car.number] != car.name}
