"""Explains one event of a turn for the players, with its formula."""

from typing import NamedTuple

from board.base.message import Message, joined, msg, pmsg
from board.rules.model.events import Check, Event, Lapsed, Remark, RemarkKind, Slide, Volley
from board.rules.model.rulings import Overrule
from board.text.log import check_title, describe, number, term_label
from board.text.words import OUTCOMES
from board.track.track import Track

_NO_SHOT: set[RemarkKind] = {
    "out_of_range",
    "some_out_of_range",
    "no_line_of_fire",
    "no_guns",
    "no_shots",
    "truce_no_fire",
    "pit_no_fire",
    "target_gone",
}


class Explanation(NamedTuple):
    what: Message
    terms: tuple[Message, ...] = ()
    """The parts of a check's difficulty."""
    result: tuple[Message, ...] = ()


def has_roll(event: Event) -> bool:
    """Tells whether an explanation of the event can show a roll."""
    ruling = event.ruling if isinstance(event, Lapsed) else None
    return isinstance(event, Check) or (isinstance(ruling, Overrule) and ruling.roll is not None)


def is_secret(event: Event) -> bool:
    return isinstance(event, Check | Volley) and event.secret


def without_secret_shooter(event: Event, stand_in: str) -> Event:
    """Puts `stand_in` for the driver's name in an event that could tell who fired in secret.

    A shot that never came off does not record whether it was to be secret, so it is taken to be.
    """
    match event:
        case Check(secret=True) | Volley(secret=True):
            return event.but(car=stand_in)
        case Remark(kind=kind, time=1) if kind in _NO_SHOT:
            return event.but(car=stand_in)
        case Lapsed(ruling=Overrule(on=on) as ruling) if on.kind in ("shot", "fire"):
            return event.but(ruling=ruling.but(on=on.but(car=stand_in)))
    return event


def explain(event: Event, track: Track, with_roll: bool) -> Explanation:
    """Words an event as the log does, but with no coordinates, and no roll unless it is wanted."""
    if isinstance(event, Check):
        return _check(event, track, with_roll)
    if isinstance(event, Slide):
        return Explanation(msg("{car}: {what}", car=event.car, what=msg("slides one lane aside")))
    if isinstance(event, Lapsed) and has_roll(event) and not with_roll:
        event = event.but(ruling=event.ruling.but(roll=None))
    return Explanation(describe(event, track) or msg("Nothing to report in this turn."))


def _check(check: Check, track: Track, with_roll: bool) -> Explanation:
    what = msg("{car}: {what}", car=check.car, what=check_title(check, track))
    rolled = [msg("Roll: {roll}", roll=check.roll)] if with_roll else []
    if check.kind == "photo_finish":
        return Explanation(what, result=(*rolled, msg("The highest roll wins.")))
    terms = tuple(
        joined(": ", [term_label(term), ("+" if term.value >= 0 else "") + number(term.value)])
        for term in check.terms
    )
    needed = msg("Difficulty: {n}. The roll has to reach it.", n=number(check.difficulty))
    result = [needed, *rolled, msg("Result: {outcome}", outcome=_outcome(check))]
    if check.ruled or check.cancelled:
        result.append(msg("The GM has ruled on this check."))
    return Explanation(what, terms, tuple(result))


def _outcome(check: Check) -> Message:
    if check.cancelled:
        return pmsg("ruling", "cancelled")
    if check.kind == "shot":
        return pmsg("shot", "hit") if check.outcome == "pass" else pmsg("shot", "miss")
    if check.boxed_in and check.outcome == "pass":
        return msg("pass, but with no free lane it counts as a partial failure")
    return OUTCOMES[check.outcome]
