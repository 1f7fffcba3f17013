"""Reads the "if" of a post."""

from collections.abc import Sequence
from typing import Any

from board.rules.model.orders import ANYONE
from board.text.reading.claims.claim import Writer
from board.text.reading.claims.rivals import Rivals
from board.text.reading.grammar.clauses import Clause


def read_condition(
    clauses: Sequence[Clause], writer: Writer, rivals: Rivals
) -> dict[str, Any] | None:
    """The keys of a condition, if it is one that the rules can judge."""
    clause = clauses[0]
    car = _about(clause, writer, rivals)
    who = {} if car == ANYONE else {"car": car}
    side = clause.first("left", "right", "on_left", "on_right")
    if clauses[1:] or (clause.verb and clause.verb.denied and not clause.first("free")):
        return None
    if side and _lane_taken(clause, car):
        return {"when": "lane_taken", "side": "left" if side.means("left", "on_left") else "right"}
    if clause.meant("skid") and (car == ANYONE and not clause.first("others")):
        return {"when": "lose_control"}
    if clause.meant("in_range"):
        return {"when": "in_range", **who}
    if clause.meant("fire", "weapon") and not _own(clause):
        return None if _at_another(clause, car, rivals) else {"when": "shot_at", **who}
    if clause.meant("block", "hinder"):
        return {"when": "blocks_me", **who}
    if clause.meant("ram", "hit", "threaten") and not clause.first("overtake"):
        return (
            None if _at_another(clause, car, rivals) or _own(clause) else {"when": "rams_me", **who}
        )
    if _own(clause):
        return None
    return _speed(clause, car, writer)


def _lane_taken(clause: Clause, car: str) -> bool:
    somebody = car != ANYONE or clause.first("others", "anyone")
    beside = clause.first("on_left", "on_right") and not clause.first("ram", "hit", "move")
    not_free = any(term.denied for term in clause.all("free"))
    return bool((somebody and beside) or clause.meant("taken") or not_free)


def _at_another(clause: Clause, car: str, rivals: Rivals) -> bool:
    return any(rival.name != car for rival in rivals.named(clause))


def _own(clause: Clause) -> bool:
    return bool(clause.verb and clause.verb.verb == "first")


def _about(clause: Clause, writer: Writer, rivals: Rivals) -> str:
    for term in clause.terms:
        if term.mention and writer.name not in term.mention.drivers:
            return term.mention.drivers[0]
        if term.means("he", "she") and (rival := rivals.referent(clause, term)):
            return rival.name
    return ANYONE


def _speed(clause: Clause, car: str, writer: Writer) -> dict[str, Any] | None:
    way = clause.meant("more", "less") or clause.meant("faster", "slower", "add", "shed", "lower")
    number = next((t.number for t in clause.terms if t.number and not t.mention), None)
    if way is None or (number is None and car == ANYONE):
        return None
    faster = way.means("more", "faster", "add")
    if number is None:
        limit = writer.speeds[car]
    else:
        # «Разгонится до 13» holds at 13 already.
        limit = number if way.means("more", "less") else number + (-1 if faster else 1)
    who = {} if car == ANYONE else {"car": car}
    when = "faster_than" if faster else "slower_than"
    return {"when": when, **who, "speed": limit} if 0 <= limit <= 200 else None
