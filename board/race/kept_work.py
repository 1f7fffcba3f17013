"""Keeps the work of later turns while an earlier one is corrected, and hands it back."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from board.base.message import Message, RefusedError, joined, msg
from board.orders.order_in_full import order_in_full
from board.race import replay
from board.race.file.history import History
from board.race.file.steps import DeadlineSet, Kept, Narrated, SavedEdit, TurnWork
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
        shown[number] = car_facts(history.turn(number).after)
        end = history.publication(number + 1) - 1 if number < last else history.length
        work[number + 1] = _work_after(history, number, end)
    # The deadlines that were set while a race was played out are no work of the GM's.
    for number, run in history.played_out(head, history.length):
        for turn in range(
            max(run.first_turn, history.published(head) + 1), history.published(number)
        ):
            work[turn + 1] = work[turn + 1].but(deadline_set=None)
    return kept.but(work=work, shown=shown)


def _work_after(history: History, published: int, end: int) -> TurnWork:
    """Gathers what was entered from a turn's publication up to the step `end`."""
    start, after = history.publication(published), history.turn(published).after
    turn, earlier = history.open_turn(end), {c.original_name: c.standing for c in after.cars}
    cars, called = turn.state.cars, history.nicknames(start)
    unfit = history.unfit_edits(history.length)
    return TurnWork(
        orders=dict(turn.orders),
        notes=dict(turn.notes),
        rulings=turn.rulings,
        edits=turn.edit_records,
        unfit_edits=tuple(saved for saved in unfit if saved.turn == published + 1),
        cars=tuple(car for car in cars if earlier.get(car.original_name) != car.standing),
        posts=dict(turn.posts),
        narrated=None if turn.narrated == Narrated() else turn.narrated,
        nicknames={n: new for n, new in history.nicknames(end).items() if new != called.get(n)},
        deadline_set=None if turn.deadline_set == DeadlineSet() else turn.deadline_set,
        accounts=dict(history.accounts(end).items() - history.accounts(start).items()),
        original_names={car.name: car.dice_name for car in cars if car.dice_name},
        house=None if turn.state.house == after.house else turn.state.house,
    )


def has_any(work: TurnWork) -> bool:
    return any(value for key, value in work if key != "original_names")


def restore(race: "Race", work: TurnWork) -> Iterator[Message]:
    """Enters the work again, and yields a line for each order, ruling or note that does not fit.

    An edit that does not fit goes to `race.unfit_edits`.
    """
    _restore_edits(race, work)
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
    race.set_deadline(work.deadline_set or DeadlineSet())
    narrated = work.narrated or Narrated()
    if race.narrated == Narrated():  # Or the turn was reworded after it was published.
        race.set_narrated(narrated)
    names = {car.name for car in race.state.cars}
    for name in filter(names.__contains__, work.notes):
        race.set_note(name, work.notes[name])
    for name, note in (*work.notes.items(), *narrated.letters.items()):
        if name not in names:
            yield msg("{name}, the GM's note: {note}", name=name, note=note)


def _by_present_names(race: "Race", work: TurnWork) -> TurnWork:
    """Gives kept work the drivers' present names, since the correction may have renamed one."""
    then = {first: name for name, first in work.original_names.items()}
    names = {then.get(car.original_name, car.original_name): car.name for car in race.state.cars}
    words = work.narrated
    return work.but(
        orders=rekeyed(work.orders, names),
        notes=rekeyed(work.notes, names),
        accounts={key: name and names.get(name, name) for key, name in work.accounts.items()},
        nicknames=rekeyed(work.nicknames, names),
        narrated=words and words.but(letters=rekeyed(words.letters, names)),
        rulings=renamed(work.rulings, names),
        posts=renamed(work.posts, names),
        deadline_set=renamed(work.deadline_set, names),
    )


def _unfit(what: Message, error: RefusedError) -> Message:
    return msg("No longer fits: {what}. {cause}", what=what, cause=error.message)


def _restore_edits(race: "Race", work: TurnWork) -> None:
    changed = replay.changed_facts(race.turn(race.published).replaces, race.state)
    unfit = [*race.all_unfit_edits, *work.unfit_edits]
    for saved in replay.saved_edits(work, race.published + 1):
        if not _made_again(race, saved, changed):
            unfit.append(saved)
        else:
            # The GM had applied this one from the list, in a later turn than its own.
            unfit = [old for old in unfit if old.edit != saved.edit or old.turn == saved.turn]
    race.set_unfit_edits(unfit)


def _made_again(race: "Race", saved: SavedEdit, changed: set[tuple[str, str]]) -> bool:
    with suppress(RefusedError):
        again = replay.edit_again(saved, race.state)
        needless = again.change(race.state).position == race.state.position
        if needless or not replay.undoes_correction(saved, changed, race.state):
            race.edit(*again)
            return True
    return False
