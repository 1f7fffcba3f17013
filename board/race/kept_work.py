"""Keeps the work of later turns while an earlier one is corrected, and hands it back."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from board.base.message import Message, RefusedError, joined, msg
from board.orders.order_in_full import order_in_full
from board.race import edits
from board.race.file.history import History
from board.race.file.steps import DeadlineSet, Kept, Narrated, TurnWork
from board.rules.model.renaming import rekeyed, renamed
from board.rules.model.validation import check_order, check_ruling
from board.rules.public.corrections import car_facts
from board.text.log import describe_ruling

if TYPE_CHECKING:
    from board.race.race import Race


def with_undone(kept: Kept, history: History, head: int) -> Kept:
    """Adds what the steps after `head` published, and all that they did in later turns."""
    work, shown, last = dict(kept.work), dict(kept.shown), history.published(history.length)
    for number in range(history.published(head) + 1, last + 1):
        after = history.turn(number).after
        shown[number] = car_facts(after)
        end = history.publication(number + 1) - 1 if number < last else history.length
        turn, earlier = history.open_turn(end), {c.original_name: c.standing for c in after.cars}
        cars, called = turn.state.cars, history.nicknames(history.publication(number))
        tied = history.accounts(history.publication(number))
        work[number + 1] = TurnWork(
            orders=dict(turn.orders),
            notes=dict(turn.notes),
            rulings=turn.rulings,
            edits=turn.edit_records,
            cars=tuple(car for car in cars if earlier.get(car.original_name) != car.standing),
            posts=dict(turn.posts),
            narrated=None if turn.narrated == Narrated() else turn.narrated,
            nicknames={n: new for n, new in history.nicknames(end).items() if new != called.get(n)},
            chase=None if turn.chase == DeadlineSet() else turn.chase,
            accounts=dict(history.accounts(end).items() - tied.items()),
            original_names={car.name: car.dice_name for car in cars if car.dice_name},
            house=None if turn.state.house == after.house else turn.state.house,
        )
    return Kept(work=work, shown=shown)


def has_any(work: TurnWork) -> bool:
    return any(value for key, value in work if key != "original_names")


def restore(race: "Race", work: TurnWork) -> Iterator[Message]:
    """Enters the work again. Yields a line for each piece that is left to the GM."""
    done = _restore_edits(race, work)
    for edit in work.edits:
        if (edit.kind, edit.values.get("name")) not in done:
            yield msg("An edit to make again, if it still applies: {edit}", edit=edit.message)
    work = _by_present_names(race, work)
    orders, rulings = {}, []
    for name, order in work.orders.items():
        try:
            check_order(race.state, name, order)
            if race.state.car(name).status != "racing":
                raise RefusedError(msg("The car is no longer racing."))
            orders[name] = order
        except RefusedError as error:
            yield _unfit(joined(": ", [name, joined("; ", order_in_full(order))]), error)
    for ruling in work.rulings:
        try:
            check_ruling(race.state, ruling)
            rulings.append(ruling)
        except RefusedError as error:
            yield _unfit(describe_ruling(ruling), error)
    race.set_orders(orders)
    race.set_rulings(tuple(rulings))
    yield from _restore_words(race, work)


def _restore_words(race: "Race", work: TurnWork) -> Iterator[Message]:
    for name, nicknames in work.nicknames.items():
        with suppress(RefusedError):
            race.set_nicknames(name, nicknames)
    drivers = {None, *(car.name for car in race.state.cars)}
    tied = {account: name for account, name in work.accounts.items() if name in drivers}
    race.set_accounts({**race.accounts, **tied})
    race.set_posts(work.posts, {})
    race.set_chase(work.chase or DeadlineSet())
    race.set_narrated(narrated := work.narrated or Narrated())
    names = {car.name for car in race.state.cars}
    for name in filter(names.__contains__, work.notes):
        race.set_note(name, work.notes[name])
    for name, note in (*work.notes.items(), *narrated.letters.items()):
        if name not in names:
            yield msg("{name}, the GM's note: {note}", name=name, note=note)


def _by_present_names(race: "Race", work: TurnWork) -> TurnWork:
    """The correction may have renamed a driver."""
    then = {first: name for name, first in work.original_names.items()}
    names = {then.get(car.original_name, car.original_name): car.name for car in race.state.cars}
    told = work.narrated
    return work.but(
        orders=rekeyed(work.orders, names),
        notes=rekeyed(work.notes, names),
        accounts={key: name and names.get(name, name) for key, name in work.accounts.items()},
        nicknames=rekeyed(work.nicknames, names),
        narrated=told and told.but(letters=rekeyed(told.letters, names)),
        rulings=renamed(work.rulings, names),
        posts=renamed(work.posts, names),
        chase=renamed(work.chase, names),
    )


def _unfit(what: Message, error: RefusedError) -> Message:
    return msg("No longer fits: {what}. {cause}", what=what, cause=error.message)


def _restore_edits(race: "Race", work: TurnWork) -> set[tuple[str, str | None]]:
    """Only those that do not hang on where the cars were: a move or a repair may be wrong now."""
    done: set[tuple[str, str | None]] = set()
    if work.house:
        with suppress(RefusedError):
            race.load_house(work.house)
            done.add(("house", None))
    for car in work.cars:
        # A car that is there already is refused by its name.
        for place in ((car.cell, race.track.geometry.heading(car.pose)), ()):
            with suppress(RefusedError):
                race.edit(*edits.add_car(car.original_name, car.design, car.colour, *place))
                done.add(("join", car.original_name))
        for present in (c for c in race.state.cars if c.original_name == car.original_name):
            race.edit(*edits.set_standing(present.name, car.standing))
            done |= {("standing", car.name), ("standing", car.original_name)}
    for old, new in (names for edit in work.edits for names in edit.new_names.items()):
        with suppress(RefusedError):
            race.edit(*edits.rename(old, new))
            done.add(("rename", old))
    return done
