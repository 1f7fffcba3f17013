"""What the GM is told about a post, besides its order."""

from collections.abc import Iterator
from typing import NamedTuple

from board.base.message import Message, msg, pmsg
from board.orders.order_words import describe_order
from board.render.paint.theme import THEME, Colour
from board.workflow.inbox import Entry, Inbox


class Note(NamedTuple):
    icon: str
    colour: Colour
    words: Message


_SETTLED = {
    "taken": Note("check", THEME.good, pmsg("post", "accepted")),
    "left_out": Note("close", THEME.faint, pmsg("post", "left out")),
}
_GRADES = {
    "exact": Note("target", THEME.link, pmsg("trust", "exact")),
    "sure": Note("target", THEME.link, pmsg("trust", "sure")),
    "check": Note("help", THEME.warning, pmsg("trust", "check")),
}


def status(entry: Entry) -> Note:
    """The grade of a post that waits, or else what has been done with it."""
    return _SETTLED.get(entry.post.state) or _GRADES[entry.proposal.trust]


def notes(inbox: Inbox, entry: Entry) -> Iterator[Note]:
    post, proposal = entry.post, entry.proposal
    if post.state != "taken":
        yield from (Note("help", THEME.warning, question) for question in proposal.questions)
    elif inbox.is_late(post):
        yield Note("clock", THEME.muted, msg("It was posted after the deadline."))
    if entry.waits and entry.refused:
        refused = msg("The rules refuse this order. Enter it by hand, or leave the post out.")
        yield Note("error", THEME.bad, refused)
    if entry.waits and proposal.reason:
        yield Note("help", THEME.warning, proposal.reason)
    if post.driver and not inbox.is_next(entry):
        yield Note("info", THEME.muted, msg("Settle this driver's earlier post first."))
    if proposal.reading.asks_gm:
        yield Note("info", THEME.link, msg("The player asks you a question."))
    if post.edited:
        yield Note(
            "warning", THEME.warning, msg("The post was edited, which the rulebook forbids.")
        )
    if inbox.replaces_order(entry):
        now = describe_order(inbox.race.orders[post.driver or ""])
        yield Note("warning", THEME.warning, msg("On the board now: {order}", order=now))


def held_back(entry: Entry) -> Iterator[Note]:
    """What stays private unless the GM opens it."""
    if entry.proposal.held_shot:
        yield Note("lock", THEME.link, msg("The shot is secret unless you open it."))
    if line := entry.proposal.held_speech:
        yield Note("lock", THEME.link, msg("Held back from the radio: “{line}”", line=line))
