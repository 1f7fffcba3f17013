"""Adds steps to a race, and takes them back."""

from collections.abc import Iterator
from contextlib import contextmanager

from board.base.message import Message
from board.race import kept_work
from board.race.file import steps
from board.race.file.history import make_row
from board.race.shown_race import ShownRace
from board.race.undo_labels import step_label


class UndoableRace(ShownRace):
    """A race with undo and redo. `Race` has the GM's actions, which are made of its steps."""

    @property
    def undo_label(self) -> Message | None:
        """What Undo would take back, or None if there is nothing."""
        step = self._store.head.step
        return step_label(self._history, step) if step > 1 else None

    @property
    def redo_label(self) -> Message | None:
        step = self._store.head.step
        if step >= self._history.length:
            return None
        return step_label(self._history, self._history.after_redo(step))

    def undo(self) -> Message | None:
        """Takes back the last action, and returns its label."""
        if label := self.undo_label:
            self._go_to(self._history.after_undo(self._store.head.step))
        return label

    def redo(self) -> Message | None:
        if label := self.redo_label:
            self._go_to(self._history.after_redo(self._store.head.step))
        return label

    def reopen(self, turn: int) -> None:
        """Makes a published turn the draft again. The work of all later turns is kept."""
        self._check_turn(turn, first=1)
        with self._store.action():
            self._drop_undone()
            self._go_to(self._history.publication(turn) - 1)

    @property
    def kept_turns(self) -> list[int]:
        """The later turns whose orders, notes, rulings or edits wait for their turn to come."""
        kept = kept_work.with_undone(self._kept, self._history, self._store.head.step)
        return sorted(turn for turn, work in kept.work.items() if kept_work.has_any(work))

    @contextmanager
    def one_save(self) -> Iterator[None]:
        """Sends all the actions that are made inside it to the file in one save."""
        with self._store.action():
            yield

    def begin_play_out(self) -> steps.PlayedOut:
        """Marks where a run of turns begins, for `end_play_out`."""
        return steps.PlayedOut(after_step=self._store.head.step, first_turn=self.published + 1)

    def end_play_out(self, run: steps.PlayedOut) -> None:
        """Makes the turns that were published since the mark one step of undo, with one report."""
        if self.published >= run.first_turn:
            self._do(run)

    def _do(self, step: steps.Step, body: steps.Body | None = None) -> None:
        number = self._store.head.step + 1
        row = make_row(number, self.published + 1, step, body)
        with self._store.action():
            self._drop_undone()
            self._history.append(step, body)
            self._store.put_row(row)
            self._go_to(number)

    def _drop_undone(self) -> None:
        """Forgets the steps that could have been redone, but for the work of later turns."""
        head = self._store.head.step
        if head < self._history.length:
            self._keep(kept_work.with_undone(self._kept, self._history, head))
            self._history.drop_after(head)
            self._store.drop_after(head)

    def _keep(self, kept: steps.Kept) -> None:
        if kept != self._kept:
            self._kept = kept
            self._store.put_part("kept", kept)
