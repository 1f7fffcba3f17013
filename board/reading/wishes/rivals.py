"""Wishes that are aimed at a rival: a ram, a block, a car to follow, and fire."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from board.base.message import Message, msg
from board.reading.grammar.clauses import Clause, Weight
from board.reading.grammar.markup import Zone
from board.reading.grammar.names import gender
from board.reading.grammar.words import NO_WORD, Word
from board.reading.result import Part, Writer
from board.reading.wishes.guns import gun_keys, same_guns
from board.reading.wishes.wish import Wish
from board.rules.model.orders import ANYONE

_PARTS: dict[str, Part] = {
    "ram": "ram",
    "block": "block",
    "tail": "follow",
    "match": "follow",
    "fire": "fire",
}
# The senses that make each key of an order. The first tier says so by itself, and the second
# only with a rival for its object, and if the clause has nothing of the first.
_ACTIONS = (
    {"ram": "ram", "block": "block", "tail": "tail", "match": "match"}
    | {"fire": "fire", "weapon": "fire"},
    {"hit": "ram", "hinder": "block", "shower": "fire", "target": "fire"}
    | {"from_side": "ram", "head_on": "ram"},
)
_WAYS = {"from_side": "side", "from_rear": "rear", "head_on": "head_on"}
_WAYS |= dict.fromkeys(("on_left", "on_right"), "side")
_OF_LIST = ("and", "joint", "also", "at", "by", "another", "send", "left", "right")


class Action(NamedTuple):
    key: str
    word: Word


class Target(NamedTuple):
    name: str
    word: Word
    doubt: Message | None = None


def rival_wishes(
    clause: Clause, writer: Writer, clauses: Sequence[Clause], earlier: Sequence[Wish]
) -> Iterator[Wish]:
    """Yields a wish for each rival of a clause, with the action that stands nearest to it."""
    actions = _actions(clause)
    shots = [w for w in earlier if w.clause.sentence == clause.sentence and w.keys.get("fire")]
    targets = list(_targets(clause, writer, clauses))
    if actions and not targets:
        targets = _shot_before(clause, actions[0], shots)
        targets = targets or _guessed_targets(clause, actions[0], writer, clauses)
    for target in targets:
        action = min(actions, key=lambda a: _distance(a, target), default=None)
        if action and (target.name != ANYONE or action.word.means("ram", "block", "hinder")):
            yield _wish(action, target, clause, writer, shots)
        elif shots and _is_listed(clause, target, shots[-1]):
            yield _wish(Action("fire", NO_WORD), target, clause, writer, shots)


def _actions(clause: Clause) -> list[Action]:
    for tier in _ACTIONS:
        found = [Action(tier[s], word) for word in clause.free for s in tier if word.means(s)]
        # «Ухожу от тарана» rams nobody.
        if found := [a for a in found if not _is_avoided(a.word, clause)]:
            return found
    behind = clause.find("behind")
    if behind and clause.beside(behind, 1).mention and clause.has("settle", "drive", "keep"):
        return [Action("tail", behind)]
    if clause.find("speed") and (same := clause.find("same", "keep", "drive")):
        return [Action("match", same)]
    rear = clause.find("from_rear")
    return [Action("ram", rear)] if rear and not rear.means("behind") else []


def _is_avoided(word: Word, clause: Clause) -> bool:
    before = clause.preposition(word)
    return before.means("from", "after") and before.text not in ("с", "со", "перед", "для")


def _distance(action: Action, target: Target) -> int:
    """An action before its target is nearer than one as far after it."""
    gap = target.word.start - action.word.end if target.word else 0
    return gap if gap >= 0 else 3 + action.word.start - target.word.end


def _targets(clause: Clause, writer: Writer, clauses: Sequence[Clause]) -> Iterator[Target]:
    """Yields the rivals that a clause names, or else "anyone", or else the one of a pronoun."""
    objects = [word for word in clause.free if word is not clause.subject]
    named = [word for word in objects if word.rivals(writer.name)]
    for word in (word for word in named if not _is_avoided(word, clause)):
        names = word.rivals(writer.name)
        doubt = msg("Is it {names}?", names=" / ".join(names)) if names[1:] else None
        yield Target(names[0], word, doubt)
    if named:
        return
    pronouns = [w for w in objects if w.means("he", "she") and not _is_avoided(w, clause)]
    if anyone := clause.find("anyone"):
        yield Target(ANYONE, anyone)
    elif pronouns and (target := referent(pronouns[0], writer, clauses)):
        yield target


def referent(pronoun: Word, writer: Writer, clauses: Sequence[Clause]) -> Target | None:
    """Returns the rival whom «его» or «её» stands for: the last one that was named before it."""
    other = "femn" if pronoun.means("he") else "masc"
    names = [n for n in _named_before(pronoun, writer, clauses) if gender(n) != other]
    if not names:
        return None
    doubt = msg("Does “{word}” mean {name}?", word=pronoun.text, name=names[-1])
    return Target(names[-1], pronoun, doubt if len(set(names)) > 1 else None)


def _named_before(word: Word, writer: Writer, clauses: Sequence[Clause]) -> list[str]:
    words = (other for clause in clauses for other in clause.words if other.start < word.start)
    return [name for other in words for name in other.rivals(writer.name)[:1]]


def _shot_before(clause: Clause, action: Action, shots: Sequence[Wish]) -> list[Target]:
    """Returns the earlier targets that a clause speaks of.

    «Огонь по Осе, из обоих лазеров» names its guns in a clause of their own.
    """
    if len(shots) == 1 and action.word.means("weapon") and not clause.verb and clause.is_bare:
        return [Target(shots[0].about, NO_WORD, shots[0].doubt)]
    return []


def _guessed_targets(
    clause: Clause, action: Action, writer: Writer, clauses: Sequence[Clause]
) -> list[Target]:
    """Guesses at the target of a bare «Тараню»: a rival named just after it, or else before."""
    if clause.weight < Weight.STATED or clause.has("someone") or clause.branch != "main":
        return []
    if action.word.means("weapon") and (clause.verb or not clause.is_bare):
        return []
    after = clauses[clauses.index(clause) + 1 :][:2]
    listed = [word for c in after if not (c.verb or _actions(c)) for word in c.words]
    names = [n for w in listed for n in w.rivals(writer.name)[:1]][: 1 + (action.key == "fire")]
    if not names and action.key != "match" and (clause.is_bare or clause.verb.verb == "first"):
        names = _named_before(action.word, writer, clauses)[-1:]
    doubt = msg("Is it {names}?", names=", ".join(names))
    return [Target(name, NO_WORD, doubt) for name in names]


def _is_listed(clause: Clause, target: Target, shot: Wish) -> bool:
    """Whether a clause is only a second target, as in «огонь по Осе и Коту»."""
    first = next((word.mention for word in shot.words if word.mention), None)
    second = target.word.mention
    if not (first and second) or {first.nominative, second.nominative} == {True, False}:
        return False
    return all(
        word is target.word or word.number == 1 or word.means(*_OF_LIST) for word in clause.words
    )


def _wish(
    action: Action, target: Target, clause: Clause, writer: Writer, shots: Sequence[Wish]
) -> Wish:
    keys: dict[str, Any] = {action.key: target.name}
    words, doubt = [action.word, target.word], target.doubt
    if action.key == "fire":
        guns, named = gun_keys(clause, target.name, action.word, writer)
        keys, words = {"fire": [target.name], **guns}, words + named
        if Zone.PRIVATE in clause.zone or clause.find("secretly"):
            keys["secret"] = True
        if not action.word:
            keys |= same_guns(shots[-1], target.name)
        elif (
            shots
            and target.word
            and not shots[-1].words[0].means("weapon")
            and clause.words[-1] is action.word
        ):
            doubt = doubt or msg("Which guns fire at which car?")  # «По Осе и Коту ракетами»
    elif action.key == "ram" and (way := clause.find(*_WAYS)):
        keys["ram_by"] = next(_WAYS[sense] for sense in _WAYS if way.means(sense))
        words.append(way)
    loose = bool(target.doubt) and not target.word
    return Wish(_PARTS[action.key], keys, clause, words, target.name, loose, doubt)
