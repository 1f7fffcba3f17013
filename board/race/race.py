"""One race over time. Every action is saved at once, and can be undone."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Self

from board.base.message import Message, RefusedError, msg
from board.race import deadlines, edits, gm_words, kept_work
from board.race.edits import EditRecord
from board.race.file import steps
from board.race.file.history import Draft
from board.race.file.steps import Body
from board.race.file.store import Store
from board.race.library import new_race_path
from board.race.stored_race import new_store
from board.race.undoable_race import UndoableRace
from board.reading.record import PlayerPost
from board.rules.model.dice import SecretDice
from board.rules.model.house import HouseRules
from board.rules.model.orders import Order
from board.rules.model.rulings import Ruling
from board.rules.model.state import State
from board.rules.model.validation import check_order, check_ruling
from board.rules.public.corrections import corrections
from board.rules.public.filter import public_view, with_secret_shots
from board.rules.public.private_report import PrivateReport
from board.rules.public.view import PublicView
from board.rules.turn.resolve import RULES_VERSION, resolve
from board.tiled.art import TrackArt


class Race(UndoableRace):
    """The GM's actions on a race. Each is done, or raises `RefusedError` and changes nothing."""

    _narrated_at = 0
    """The revision that the GM's words were last saved in."""

    @classmethod
    def create(
        cls,
        title: str,
        state: State,
        art: TrackArt,
        *,
        secret: str | None = None,
        driver_ids: Mapping[str, str] | None = None,
        in_memory: bool = False,
    ) -> Self:
        """Starts a race in the user's races folder, or in memory if that fails: see `trouble`.

        `driver_ids` has, by name, the ids of drivers who come from another race.
        """
        secret = secrets.token_hex(32) if secret is None else secret
        race = cls(new_store(title, state, art, secret, driver_ids or {}), state.track, art)
        if not in_memory:
            try:
                race.save_as(new_race_path(race.title))
            except RefusedError as error:
                race._store.detach(error.message)
        return race

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        """Opens a race file. A read-only race takes no lock, and nothing done to it is saved."""
        race = cls(Store.read(path))
        if not read_only:
            race._store.attach()
        return race

    def branch(self, turn: int, title: str | None = None, *, in_memory: bool = False) -> Self:
        """Makes a new race that goes on from the end of a turn. It has the same dice."""
        copy = type(self)(self._copied_store(turn, title), self.track, self.art)
        names = {car.original_name: car.name for car in copy.state.cars}
        for car in self.state.cars:
            # Like a portrait, a nickname is the driver's, whenever the GM came to enter it.
            if (name := names.get(car.original_name)) and car.name in self.nicknames:
                with suppress(RefusedError):
                    copy.set_nicknames(name, [n for n in self.nicknames[car.name] if n != name])
        if not in_memory:
            copy.save_as(new_race_path(copy.title))
        return copy

    @property
    def orders(self) -> Mapping[str, Order]:
        return self._open_turn.orders

    @property
    def waiting(self) -> tuple[str, ...]:
        """The drivers with no driving order, leader first."""
        players = (car for car in self.state.standings() if not car.standing.rival)
        racing = (car.name for car in players if car.status == "racing")
        return tuple(n for n in racing if not (n in self.orders and self.orders[n].drives))

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return self._open_turn.rulings

    @property
    def notes(self) -> Mapping[str, str]:
        return self._open_turn.notes

    @property
    def posts(self) -> Mapping[str, PlayerPost]:
        """The players' posts for the turn in the making, by key. For the GM alone."""
        return self._open_turn.posts

    @property
    def nicknames(self) -> Mapping[str, tuple[str, ...]]:
        return self._history.nicknames(self._store.head.step)

    @property
    def edits(self) -> tuple[Message, ...]:
        """The log's lines for what the GM has done to the board since the last turn."""
        return self._open_turn.edits

    @property
    def edit_records(self) -> tuple[EditRecord, ...]:
        return self._open_turn.edit_records

    @property
    def draft(self) -> Draft | None:
        return self._open_turn.draft

    def gm_view(self, turn: int | None = None) -> PublicView:
        """Returns a past turn, or else the draft, with secret shots open.

        It is for the GM's window only.
        """
        if turn is None and self.draft:
            before, (after, events) = self.state, self.draft
            return self._with_portraits_and_marks(
                public_view(before, after, with_secret_shots(events), title=self.title)
            )
        return self._view(turn, with_secret_shots)

    def set_order(self, name: str, order: Order | None) -> None:
        """Sets a driver's order, or with None clears it. The draft goes and the rulings stay."""
        self.set_orders({name: order})

    def set_orders(self, orders: Mapping[str, Order | None]) -> None:
        """Sets several drivers' orders, as one step of undo."""
        for name, order in orders.items():
            self.state.car(name)
            if order:
                check_order(self.state, name, order)
        if changed := {n: order for n, order in orders.items() if order != self.orders.get(n)}:
            self._do(steps.Ordered(orders=changed))

    def set_posts(self, posts: Mapping[str, PlayerPost], orders: Mapping[str, Order]) -> None:
        """Sets all the turn's posts, and the orders taken from them, as one step of undo."""
        for name, order in orders.items():
            check_order(self.state, name, order)
        keys = dict.fromkeys([*self.posts, *posts])
        changed = {key: posts.get(key) for key in keys if posts.get(key) != self.posts.get(key)}
        if changed or any(order != self.orders.get(name) for name, order in orders.items()):
            self._do(steps.Posted(orders=dict(orders), posts=changed))

    def set_nicknames(self, name: str, nicknames: Sequence[str]) -> None:
        self.state.car(name)
        tidy = tuple(dict.fromkeys(filter(None, (" ".join(word.split()) for word in nicknames))))
        taken = {car.name.casefold(): car.name for car in self.state.cars}
        taken |= {word.casefold(): n for n, words in self.nicknames.items() for word in words}
        for word in tidy:
            if (other := taken.get(word.casefold(), name)) != name:
                raise RefusedError(msg("“{word}” already means {name}.", word=word, name=other))
        if tidy != self.nicknames.get(name, ()):
            self._do(steps.NicknamesSet(nicknames={**self.nicknames, name: tidy}))

    @property
    def accounts(self) -> Mapping[str, str | None]:
        """The driver that each account of the forum or chat posts for. None drives no car."""
        return self._history.accounts(self._store.head.step)

    @property
    def inherited_names(self) -> set[str]:
        """The drivers whose names a former player has posted under too."""
        names: set[str] = set()
        for edit in self._history.edits(0, self._store.head.step):
            if replaced := edit.replaced_driver:
                names = names - {replaced} if edit.new_names else names | {replaced}
            names = {edit.new_names.get(name, name) for name in names}
        return names

    def set_accounts(self, accounts: Mapping[str, str | None]) -> None:
        """Replaces all the ties between accounts and drivers, from this turn on."""
        for name in filter(None, accounts.values()):
            self.state.car(name)
        if accounts != self.accounts:
            self._do(steps.AccountsSet(accounts=dict(accounts)))

    @property
    def deadline(self) -> datetime | None:
        """When the open turn's posts are due, by this computer's clock and with no time zone."""
        return deadlines.due_locally(self.deadline_set)

    @property
    def deadline_set(self) -> steps.DeadlineSet:
        return self._open_turn.deadline_set

    def set_deadline(self, deadline_set: steps.DeadlineSet) -> None:
        if deadline_set != self.deadline_set:
            self._do(deadline_set)

    @property
    def narrated(self) -> steps.Narrated:
        return self._kept.reworded.get(self.published + 1, self._open_turn.narrated)

    def set_narrated(self, narrated: steps.Narrated) -> None:
        """Sets the GM's own words, which go out with the turn. The draft stays."""
        gm_words.check_lengths(narrated)
        if narrated == self.narrated:
            return
        with self._store.action():
            # Words are saved while they are typed, and a run of such saves is one step of undo.
            if self._narrated_at == self.revision:
                self._go_to(self._store.head.step - 1)
            others = {n: w for n, w in self._kept.reworded.items() if n != self.published + 1}
            self._keep(self._kept.but(reworded=others))
            self._do(narrated)
        self._narrated_at = self.revision

    def reword(self, turn: int, narrated: steps.Narrated) -> None:
        """Changes the GM's words in a published turn, and nothing else. Undo passes it by."""
        gm_words.check_lengths(narrated)
        if narrated != self.turn(turn).narrated:
            with self._store.action():
                self._keep(self._kept.but(reworded=self._kept.reworded | {turn: narrated}))
                self._store.put_head(self._store.head)
            self._public_view_changed()

    def preview(self) -> tuple[PublicView, tuple[PrivateReport, ...]]:
        """What publishing the draft would show the players. For the GM's window only."""
        turn = replace(self._open_turn, narrated=self.narrated)
        if not turn.draft:
            raise RefusedError(msg("Resolve the turn before publishing it."))
        after, events = turn.draft
        view = public_view(self.state, after, events, title=self.title, dice_hash=self.dice_hash)
        view = gm_words.with_gm_words(self._with_portraits_and_marks(view), turn)
        if following := deadlines.following(self.deadline_set):
            view = replace(view, deadline=deadlines.in_words(following))
        if view.turn <= self._store.head.ever_published:
            kept = kept_work.with_undone(self._kept, self._history, self._store.head.step)
            corrected = corrections(kept.shown.get(view.turn, ()), after)
            view = replace(view, correction=True, corrected=corrected)
        return view, gm_words.private_parts(after, events, turn)

    def set_note(self, name: str, text: str) -> None:
        self.state.car(name)
        if len(text) > steps.MAX_NOTE:
            raise RefusedError(msg("A note has at most {limit} characters.", limit=steps.MAX_NOTE))
        if text != self.notes.get(name, ""):
            self._do(steps.Noted(car=name, text=text))

    def resolve(self, *, even_if_over: bool = False) -> Draft:
        if not self.draft:
            if not (self.state.racing or even_if_over):
                raise RefusedError(msg("No car is racing, so there is no turn to resolve."))
            self._draft(self.rulings)
        assert self.draft
        return self.draft

    def back_to_orders(self) -> None:
        if self.draft:
            self._do(steps.Reopened())

    def add_ruling(self, ruling: Ruling) -> None:
        check_ruling(self.state, ruling)
        self._rule((*self.rulings, ruling))

    def replace_ruling(self, index: int, ruling: Ruling) -> None:
        check_ruling(self.state, ruling)
        rulings = list(self.rulings)
        rulings[index] = ruling
        self._rule(tuple(rulings))

    def remove_ruling(self, index: int) -> None:
        rulings = list(self.rulings)
        del rulings[index]
        self._rule(tuple(rulings))

    def set_rulings(self, rulings: tuple[Ruling, ...]) -> None:
        """Replaces all the turn's rulings, as one step of undo."""
        for ruling in rulings:
            if ruling not in self.rulings:
                check_ruling(self.state, ruling)
        self._rule(rulings)

    def _rule(self, rulings: tuple[Ruling, ...]) -> None:
        if rulings == self.rulings:
            return
        if self.draft:
            self._draft(rulings)
        else:
            self._do(steps.Ruled(rulings=rulings))

    def _draft(self, rulings: tuple[Ruling, ...]) -> None:
        after, events = resolve(self.state, self.orders, rulings, SecretDice(self.secret))
        body = Body.model_construct(position=after.position, ranking=after.ranking(), events=events)
        self._do(steps.Drafted(rulings=rulings, rules=RULES_VERSION), body)

    def publish(self) -> tuple[Message, ...]:
        """Publishes the draft, and enters any work that a correction has kept for the next turn.

        Returns a line for each order, ruling or note of that work that no longer fits.
        """
        if not self.draft:
            raise RefusedError(msg("Resolve the turn before publishing it."))
        turn = self.published + 1
        with self._store.action():
            self._drop_undone()
            work, shown = dict(self._kept.work), dict(self._kept.shown)
            again = turn <= self._store.head.ever_published
            replaces, deadline = shown.pop(turn, ()), deadlines.following(self.deadline_set)
            self._do(steps.Published(correction=again, replaces=replaces, next_deadline=deadline))
            waiting = work.pop(turn + 1, None)
            self._keep(self._kept.but(work=work, shown=shown))
            left = tuple(kept_work.restore(self, waiting)) if waiting else ()
        self._store.back_up()
        return left

    def edit(self, change: Callable[[State], State], record: EditRecord) -> None:
        """Changes the board between turns, which drops the draft. See `board.race.edits`."""
        state = change(self.state)
        body = Body(position=state.position, ranking=state.ranking())
        if state.house != self.state.house:
            self._do(steps.HouseRulesSet(edit=record), body.but(house=state.house))
        elif state.position != self.state.position or record.replaced_driver:
            self._do(steps.Edited(edit=record), body)

    def load_house(self, house: HouseRules) -> None:
        """Changes the house rules from the open turn on. Past turns keep the rules they had."""
        self.edit(*edits.set_house(house))

    @property
    def unfit_edits(self) -> list[steps.SavedEdit]:
        """The edits that a correction could not make again, and that the GM has yet to settle."""
        return [saved for saved in self.all_unfit_edits if not saved.dropped]

    def set_unfit_edits(self, unfit: Sequence[steps.SavedEdit]) -> None:
        if tuple(unfit) != self.all_unfit_edits:
            self._do(steps.UnfitEditsSet(edits=tuple(unfit)))
