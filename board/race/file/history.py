"""Reads any turn of a race back from its steps. No turn is ever resolved again."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from board.base.message import Message, RefusedError, msg
from board.race.content.keys import validated
from board.race.file import integrity as soundness
from board.race.file import steps
from board.race.file.database import Row, damage_refused, packed
from board.race.file.integrity import require
from board.race.file.steps import Body, Step
from board.race.file.store import Store
from board.rules.model.events import Event
from board.rules.model.orders import Order
from board.rules.model.rulings import Ruling
from board.rules.model.state import State
from board.tiled.read.limits import inflated
from board.track.track import Track

_MAX_BODY_BYTES = 16 * 1024 * 1024
_BODIES_KEPT = 12
_STEPS_KEPT = 2000


class Draft(NamedTuple):
    after: State
    events: tuple[Event, ...]


@dataclass(frozen=True)
class OpenTurn:
    """A turn in the making."""

    state: State
    orders: Mapping[str, Order]
    rulings: tuple[Ruling, ...]
    notes: Mapping[str, str]
    edits: tuple[Message, ...]
    draft: Draft | None


@dataclass(frozen=True)
class PublishedTurn:
    """A published turn, secrets included. Its states have the house rules of its time."""

    number: int
    before: State
    after: State
    orders: Mapping[str, Order]
    rulings: tuple[Ruling, ...]
    events: tuple[Event, ...]
    notes: Mapping[str, str]
    edits: tuple[Message, ...]
    """What the GM did to the board before it."""
    correction: bool


def make_row(number: int, turn: int, step: Step, body: Body | None) -> Row:
    # Orders are most of a race's steps, and their defaults are fixed by the scenario format.
    text = step.model_dump_json(exclude_defaults=isinstance(step, steps.Ordered))
    # A record changed with `but` is unchecked, and one past its limits would never open again.
    validated(type(step), json.loads(text))
    bulk = body.model_dump_json().encode() if body else b""
    if len(bulk) > _MAX_BODY_BYTES:
        raise RefusedError(msg("This turn has more events than a race can keep. Fire fewer guns."))
    return Row(number, turn, step.kind, text.encode(), bulk and packed(bulk))


class History:
    """Steps are numbered from 1. Only those that are asked for are unpacked."""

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
                self._numbers[row.kind].append(row.id)
                self.length = row.id
            require(self._numbers["house"][0] == 1 <= store.head.step <= self.length)

    def append(self, number: int, step: Step, body: Body | None) -> None:
        """Takes note of a step that is about to be stored, in place of any from there on."""
        for numbers in self._numbers.values():
            del numbers[bisect_left(numbers, number) :]
        self._numbers[step.kind].append(number)
        # What was cached for later numbers is replaced as each is used again.
        self.length, self._steps[number] = number, step
        self._sound.add(number)
        if body:
            self._remember(number, body)

    def published(self, upto: int) -> int:
        """How many turns are published as of this step."""
        return bisect_right(self._numbers["publish"], upto)

    def publication(self, turn: int) -> int:
        """The step that published a turn. Turn 0 is the race's first step."""
        return self._numbers["publish"][turn - 1] if turn else 1

    def step(self, number: int) -> Step:
        if number not in self._steps:
            if len(self._steps) > _STEPS_KEPT:
                # The newest step may be on its way to the store, and so be nowhere but here.
                self._steps = {n: step for n, step in self._steps.items() if n == self.length}
            with damage_refused(self._store.path):
                (row,) = self._store.rows(number, number)
                self._steps[number] = steps.STEPS[row.kind].model_validate_json(row.step)
        return self._steps[number]

    def turn(self, number: int) -> PublishedTurn:
        last = self.publication(number)
        open_turn, step = self.open_turn(last - 1), self.step(last)
        with damage_refused(self._store.path):
            assert open_turn.draft and isinstance(step, steps.Published)
            after, events = open_turn.draft
        return PublishedTurn(
            number=number,
            before=open_turn.state,
            after=after,
            orders=open_turn.orders,
            rulings=open_turn.rulings,
            events=events,
            notes=open_turn.notes,
            edits=open_turn.edits,
            correction=step.correction,
        )

    def open_turn(self, upto: int) -> OpenTurn:
        """The turn that was being made as of this step."""
        with damage_refused(self._store.path):
            return self._open_turn(upto)

    def _open_turn(self, upto: int) -> OpenTurn:
        start = self.publication(self.published(upto))
        orders: dict[str, Order | None] = {}
        notes: dict[str, str] = {}
        rulings: tuple[Ruling, ...] = ()
        edits: list[Message] = []
        drafted = None
        for number in range(start + 1, upto + 1):
            step = self.step(number)
            if isinstance(step, steps.Noted):
                notes[step.car] = step.text
                continue
            drafted = number if isinstance(step, steps.Drafted) else None
            if isinstance(step, steps.Ordered):
                orders.update(step.orders)
            elif isinstance(step, steps.Ruled):
                rulings = step.rulings
            elif isinstance(step, steps.Edited):
                edits.append(step.line.message)
        edited = max(self._last("edit", upto), self._last("house", upto))
        state = self._state(edited if edited >= start else self._last("draft", start))
        require(state.position.turn == self.published(upto))
        draft = Draft(self._state(drafted), self._body(drafted).events) if drafted else None
        if draft:
            require(draft.after.position.turn == state.position.turn + 1)
            require({car.name for car in draft.after.cars} == {car.name for car in state.cars})
        racing = {car.name for car in state.racing}
        return OpenTurn(
            state,
            {name: order for name, order in orders.items() if order and name in racing},
            rulings,
            {name: text for name, text in notes.items() if text},
            tuple(edits),
            draft,
        )

    def _last(self, kind: str, upto: int) -> int:
        numbers = self._numbers[kind]
        index = bisect_right(numbers, upto)
        return numbers[index - 1] if index else 0

    def _state(self, number: int) -> State:
        house, body = self._body(self._last("house", number)).house, self._body(number)
        assert house
        state = State(self._track, house, body.position)
        if number not in self._sound:
            soundness.check_state(state)
            soundness.check_events(state, body.events)
            self._sound.add(number)
        return state

    def _body(self, number: int) -> Body:
        body = self._bodies.get(number)
        if body is None:
            (row,) = self._store.rows(number, number)
            body = Body.model_validate_json(inflated(row.body, _MAX_BODY_BYTES))
        self._remember(number, body)
        return body

    def _remember(self, number: int, body: Body) -> None:
        self._bodies.pop(number, None)
        self._bodies[number] = body
        if len(self._bodies) > _BODIES_KEPT:
            del self._bodies[next(iter(self._bodies))]
