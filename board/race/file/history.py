"""Reads any turn of a race back from its steps. No turn is ever resolved again."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from board.base.message import Message, RefusedError, msg
from board.race.content.keys import validated
from board.race.edits import EditRecord
from board.race.file import integrity, steps
from board.race.file.conversion import dumped, loaded
from board.race.file.database import (
    MAX_RECORD_BYTES,
    Row,
    damage_refused,
    packed,
    require,
    unpacked,
)
from board.race.file.entered import TurnSoFar
from board.race.file.steps import Body, Step
from board.race.file.store import Store
from board.reading.record import PlayerPost
from board.rules.model.events import Event
from board.rules.model.orders import Order
from board.rules.model.renaming import rekeyed, renamed
from board.rules.model.rulings import Ruling
from board.rules.model.state import State
from board.rules.public.corrections import CarFacts
from board.track.track import Track

_BODIES_KEPT = 12
_STEPS_KEPT = 2000


class Draft(NamedTuple):
    after: State
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Entered:
    """What the GM has entered for a turn."""

    orders: Mapping[str, Order]
    rulings: tuple[Ruling, ...]
    notes: Mapping[str, str]
    edit_records: tuple[EditRecord, ...]
    """What the GM did to the board before the turn."""
    posts: Mapping[str, PlayerPost]
    narrated: steps.Narrated
    deadline_set: steps.DeadlineSet

    @property
    def edits(self) -> tuple[Message, ...]:
        return tuple(record.message for record in self.edit_records)


@dataclass(frozen=True)
class OpenTurn(Entered):
    """A turn in the making."""

    state: State
    draft: Draft | None


@dataclass(frozen=True)
class PublishedTurn(Entered):
    """A published turn, secrets included. Its states have the house rules of its time."""

    number: int
    before: State
    after: State
    events: tuple[Event, ...]
    rules: int
    correction: bool
    replaces: tuple[CarFacts, ...]


def make_row(number: int, turn: int, step: Step, body: Body | None) -> Row:
    # A record changed with `but` is unchecked, and the GM may have typed past its limits.
    validated(type(step), step.model_dump(mode="json"))
    bulk = dumped(body) if body else b""
    if len(bulk) > MAX_RECORD_BYTES:
        raise RefusedError(msg("This turn has more events than a race can keep. Fire fewer guns."))
    return Row(number, turn, step.kind, dumped(step), bulk and packed(bulk))


class History:
    """A race's steps, numbered from 1. Only those that are asked for are unpacked."""

    def __init__(self, store: Store, track: Track) -> None:
        self._store, self._track = store, track
        self._steps: dict[int, Step] = {}
        self._bodies: dict[int, Body] = {}
        self._sound: set[int] = set()
        self._numbers: dict[str, list[int]] = {kind: [] for kind in steps.STEPS}
        self.length = 0
        with damage_refused(store.path):
            for row in store.rows(1):
                require(row[:2] == (self.length + 1, len(self._numbers["publish"]) + 1))
                require(row.kind in steps.STEPS)
                self._numbers[row.kind].append(row.id)
                self.length = row.id
            require(self._numbers["house"][:1] == [1] and 1 <= store.head.step <= self.length)

    def drop_after(self, number: int) -> None:
        # What was cached for later numbers is replaced as each is used again.
        for numbers in self._numbers.values():
            del numbers[bisect_right(numbers, number) :]
        self.length = number

    def append(self, step: Step, body: Body | None) -> None:
        """Takes note of a step that is about to be stored."""
        self.length += 1
        self._numbers[step.kind].append(self.length)
        self._steps[self.length] = step
        self._sound.add(self.length)
        if body:
            self._remember(self.length, body)

    def rulings(self, upto: int) -> tuple[Ruling, ...]:
        """Returns the rulings of the turn that was open at this step."""
        last = max(self._last(kind, upto) for kind in ("rulings", "draft", "publish"))
        step = self.step(last) if last else None
        rulings = step.rulings if isinstance(step, steps.Ruled) else ()
        for names in self._renamings(last, upto):
            rulings = renamed(rulings, names)
        return rulings

    def edits(self, after: int, upto: int) -> Iterator[EditRecord]:
        """Yields the edits of the board between two steps."""
        numbers = self._numbers["edit"]
        for number in numbers[bisect_right(numbers, after) : bisect_right(numbers, upto)]:
            if isinstance(step := self.step(number), steps.Edited):
                yield step.edit

    def _renamings(self, after: int, upto: int) -> Iterator[dict[str, str]]:
        return (edit.new_names for edit in self.edits(after, upto) if edit.new_names)

    def unfit_edits(self, upto: int) -> tuple[steps.SavedEdit, ...]:
        """Returns the edits that corrections had left unmade, as of this step."""
        step = self.step(last) if (last := self._last("unfit_edits", upto)) else None
        return step.edits if isinstance(step, steps.UnfitEditsSet) else ()

    def played_out(self, after: int, upto: int) -> Iterator[tuple[int, steps.PlayedOut]]:
        """Yields each step between these two that ends a run of played-out turns."""
        for number in self._numbers["played_out"]:
            if after < number <= upto and isinstance(step := self.step(number), steps.PlayedOut):
                yield number, step

    def after_undo(self, head: int) -> int:
        """Returns the step that Undo goes back to."""
        if self.ends_applying(head):
            return head - 2
        return next((run.after_step for _, run in self.played_out(head - 1, head)), head - 1)

    def ends_applying(self, number: int) -> bool:
        """Whether a step takes off the list an unfit edit that the step before it has made."""
        if number not in self._numbers["unfit_edits"]:
            return False
        before, after, made = (
            self.unfit_edits(number - 1),
            self.unfit_edits(number),
            self.step(number - 1),
        )
        gone = [saved.edit.kind for saved in before if before.count(saved) > after.count(saved)]
        return (
            len(after) < len(before)
            and isinstance(made, steps.Edited)
            and [made.edit.kind] == gone[:1]
        )

    def after_redo(self, head: int) -> int:
        if self.ends_applying(head + 2):
            return head + 2
        runs = self.played_out(head, self.length)
        return next((number for number, run in runs if run.after_step == head), head + 1)

    def nicknames(self, upto: int) -> Mapping[str, tuple[str, ...]]:
        step = self.step(last) if (last := self._last("nicknames", upto)) else None
        nicknames = step.nicknames if isinstance(step, steps.NicknamesSet) else {}
        for names in self._renamings(last, upto):
            nicknames = rekeyed(nicknames, names)
            # Players go on using the old name for a while.
            for old, new in names.items():
                nicknames[new] = (*(word for word in nicknames.get(new, ()) if word != new), old)
        return nicknames

    def accounts(self, upto: int) -> Mapping[str, str | None]:
        """Returns the driver that each account posted for, as of this step."""
        step = self.step(last) if (last := self._last("accounts", upto)) else None
        accounts = step.accounts if isinstance(step, steps.AccountsSet) else {}
        for edit in self.edits(last, upto):
            accounts = edit.accounts_after(accounts)
        return accounts

    def published(self, upto: int) -> int:
        """How many turns are published as of this step."""
        return bisect_right(self._numbers["publish"], upto)

    def publication(self, turn: int) -> int:
        """The step that published a turn. Turn 0 is the race's first step."""
        return self._numbers["publish"][turn - 1] if turn else 1

    def step(self, number: int) -> Step:
        if number not in self._steps:
            if len(self._steps) > _STEPS_KEPT:
                self._steps.clear()
            with damage_refused(self._store.path):
                (row,) = self._store.rows(number, number)
                step = loaded(steps.STEPS[row.kind], row.step)
                integrity.check_step(step, number)
                self._steps[number] = step
        return self._steps[number]

    def turn(self, number: int) -> PublishedTurn:
        last = self.publication(number)
        open_turn, step = self.open_turn(last - 1), self.step(last)
        with damage_refused(self._store.path):
            require(open_turn.draft)
        drafted = self.step(self._last("draft", last))
        assert open_turn.draft and isinstance(step, steps.Published)
        assert isinstance(drafted, steps.Drafted)
        after, events = open_turn.draft
        return PublishedTurn(
            number=number,
            before=open_turn.state,
            after=after,
            orders=open_turn.orders,
            rulings=open_turn.rulings,
            events=events,
            notes=open_turn.notes,
            edit_records=open_turn.edit_records,
            posts=open_turn.posts,
            narrated=open_turn.narrated,
            deadline_set=open_turn.deadline_set,
            rules=drafted.rules,
            replaces=step.replaces,
            correction=step.correction,
        )

    def open_turn(self, upto: int) -> OpenTurn:
        """The turn that was being made as of this step."""
        with damage_refused(self._store.path):
            return self._open_turn(upto)

    def _open_turn(self, upto: int) -> OpenTurn:
        start = self.publication(self.published(upto))
        opening = self.step(start)
        deadline = opening.next_deadline if isinstance(opening, steps.Published) else None
        turn = TurnSoFar(deadline or steps.DeadlineSet())
        for number in range(start + 1, upto + 1):
            turn.take(number, self.step(number))
        edited = max(self._last("edit", upto), self._last("house", upto))
        require(edited >= start or self._last("draft", start))
        state = self._state(edited if edited >= start else self._last("draft", start))
        require(state.position.turn == self.published(upto))
        racing = {car.name for car in state.racing}
        return OpenTurn(
            orders={name: order for name, order in turn.orders.items() if order and name in racing},
            rulings=self.rulings(upto),
            notes={name: text for name, text in turn.notes.items() if text},
            edit_records=tuple(turn.edits),
            posts={key: post for key, post in turn.posts.items() if post},
            narrated=self._narrated(start, upto),
            deadline_set=turn.deadline_set,
            state=state,
            draft=self._draft(turn.drafted, state) if turn.drafted else None,
        )

    def _draft(self, number: int, before: State) -> Draft:
        after = self._state(number)
        require(after.position.turn == before.position.turn + 1)
        require({car.name for car in after.cars} == {car.name for car in before.cars})
        return Draft(after, self._body(number).events)

    def _narrated(self, start: int, upto: int) -> steps.Narrated:
        last = self._last("narration", upto)
        if last < start or not isinstance(step := self.step(last), steps.Narrated):
            return steps.Narrated()
        for names in self._renamings(last, upto):
            step = step.but(letters=rekeyed(step.letters, names))
        return step

    def _last(self, kind: str, upto: int) -> int:
        numbers = self._numbers[kind]
        index = bisect_right(numbers, upto)
        return numbers[index - 1] if index else 0

    def _state(self, number: int) -> State:
        house, body = self._body(self._last("house", number)).house, self._body(number)
        require(house)
        assert house
        state = State(self._track, house, body.position, body.ranking)
        if number not in self._sound:
            integrity.check_state(state)
            integrity.check_events(state, body.events)
            self._sound.add(number)
        return state

    def _body(self, number: int) -> Body:
        body = self._bodies.get(number)
        if body is None:
            (row,) = self._store.rows(number, number)
            body = loaded(Body, unpacked(row.body))
        self._remember(number, body)
        return body

    def _remember(self, number: int, body: Body) -> None:
        self._bodies.pop(number, None)
        self._bodies[number] = body
        if len(self._bodies) > _BODIES_KEPT:
            del self._bodies[next(iter(self._bodies))]
