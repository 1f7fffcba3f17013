"""Words each step of a race for the Undo and Redo buttons."""

from board.base.message import Message, joined, msg
from board.race.file import steps
from board.race.file.history import History
from board.rules.model.rulings import Ruling
from board.text.log import describe_ruling

_FIXED: dict[type[steps.Step], Message] = {
    steps.Posted: msg("Reading posts"),
    steps.Narrated: msg("Your words to the players"),
    steps.DeadlineSet: msg("The deadline and who has been asked"),
    steps.NicknamesSet: msg("Changing nicknames"),
    steps.AccountsSet: msg("Changing who posts for a driver"),
    steps.PlayedOut: msg("Playing out the race"),
    steps.UnfitEditsSet: msg("The list of edits that no longer fit"),
    steps.Reopened: msg("Going back to orders"),
}


def step_label(history: History, number: int) -> Message:
    if history.ends_applying(number):
        number -= 1
    match step := history.step(number):
        case _ if type(step) in _FIXED:
            return _FIXED[type(step)]
        case steps.Ordered(orders=orders) if len(orders) != 1:
            return msg("Orders for several cars")
        case steps.Ordered(orders=orders):
            ((name, order),) = orders.items()
            if order is None:
                return msg("{name}: clearing the order", name=name)
            return msg("{name}: an order", name=name)
        case steps.Noted(car=name):
            return msg("{name}: a note", name=name)
        case steps.Ruled(rulings=rulings):
            return _ruling_label(history, number, rulings)
        case steps.Edited(edit=edit):
            return edit.message
        case steps.Published():
            return msg("Publishing turn {turn}", turn=history.published(number))
    raise TypeError(f"A step of the kind {step.kind} has no label.")


def _ruling_label(history: History, number: int, rulings: tuple[Ruling, ...]) -> Message:
    before = history.rulings(number - 1)
    if before == rulings:
        return msg("Resolving turn {turn}", turn=history.published(number) + 1)
    new = [r for r in rulings if rulings.count(r) > before.count(r)]
    old = [r for r in before if before.count(r) > rulings.count(r)]
    what = msg("Changing a ruling") if old else msg("A new ruling")
    named = map(describe_ruling, (new or old)[:1])
    return joined(": ", [what if new else msg("Removing a ruling"), *named])
