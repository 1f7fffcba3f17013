"""The one "if" of a post."""

from collections.abc import Sequence
from typing import Any

from board.reading.grammar.clauses import Clause
from board.reading.grammar.words import Word
from board.reading.result import Writer
from board.reading.wishes.rivals import referent
from board.reading.wishes.steering import side_of
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.orders import ANYONE, ConditionKind

# The senses that make each kind of condition. The first that fits is taken.
_KINDS: dict[ConditionKind, tuple[str, ...]] = {
    "lose_control": ("skid",),
    "in_range": ("in_range",),
    "shot_at": ("under_fire", "fire", "weapon"),
    "blocks_me": ("block", "hinder"),
    "rams_me": ("ram", "hit", "threaten"),
}
_FASTER, _SLOWER = ("more", "faster", "add"), ("less", "slower", "shed", "lower")
_SIDES = ("left", "right", "on_left", "on_right")


def read_condition(
    clause: Clause, writer: Writer, clauses: Sequence[Clause]
) -> tuple[dict[str, Any], list[Word]] | None:
    """Returns the keys of a condition and the words that gave them, if the rules can judge it."""
    car, named = _car(clause, writer, clauses)
    if named[1:] or (clause.denied and not clause.has("free")):
        return None
    found = _lane_taken(clause) or _deed(clause) or _speed(clause, car, writer)
    if found is None:
        return None
    keys, words = found
    words += [word for word in clause.words if word.means("if", "anyone")]
    if car == ANYONE or keys["when"] == "lane_taken":
        return keys, words
    return None if keys["when"] == "lose_control" else (keys | {"car": car}, words + named)


def _car(clause: Clause, writer: Writer, clauses: Sequence[Clause]) -> tuple[str, list[Word]]:
    """Returns the rival that a condition is about, and the words that name it beyond doubt."""
    if named := [word for word in clause.words if word.rivals(writer.name)]:
        names = named[0].rivals(writer.name)
        return names[0], [] if names[1:] else named
    pronoun = clause.find("he", "she")
    meant = referent(pronoun, writer, clauses) if pronoun else None
    return (meant.name, [] if meant.doubt else [pronoun]) if meant else (ANYONE, [])


def _lane_taken(clause: Clause) -> tuple[dict[str, Any], list[Word]] | None:
    side = next((word for word in clause.words if word.means(*_SIDES)), None)
    taken = clause.has("taken") and not clause.denied
    if not (side and (taken or (clause.has("free") and clause.denied))):
        return None
    words = [word for word in clause.words if word.means("taken", "free", "not", "lane")]
    return {"when": "lane_taken", "side": side_of(side)}, [side, *words]


def _deed(clause: Clause) -> tuple[dict[str, Any], list[Word]] | None:
    """What a rival does to the writer, or what befalls the writer."""
    for when, senses in _KINDS.items():
        words = [word for word in clause.free if word.means(*senses)]
        own = clause.verb.verb == "first" and not clause.has("skid", "under_fire", "in_range")
        if words and not own:
            return {"when": when}, words
    return None


def _speed(clause: Clause, car: str, writer: Writer) -> tuple[dict[str, Any], list[Word]] | None:
    way = clause.find("more", "less") or clause.find(*_FASTER, *_SLOWER)
    number = next((word for word in clause.free if word.number), None)
    if not way or clause.verb.verb == "first" or (number is None and car == ANYONE):
        return None
    faster = way.means(*_FASTER)
    limit = number.number or 0 if number else writer.speeds[car]
    if number and not way.means("more", "less"):
        limit += -1 if faster else 1  # «Разгонится до 13» holds at 13 already.
    keys = {"when": "faster_than" if faster else "slower_than", "speed": limit}
    return (keys, [way, number or way, clause.find("speed")]) if 0 <= limit <= MAX_SPEED else None
