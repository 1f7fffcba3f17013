"""Reads the "if" of a post."""

from collections.abc import Sequence
from typing import Any

from board.base.message import Message, msg
from board.reading.claims.claim import Claim, Mark, Writer
from board.reading.claims.rivals import Rivals
from board.reading.claims.weighing import Verdict, weigh
from board.reading.grammar.clauses import Clause, Sentence, Voice
from board.reading.grammar.markup import Zone
from board.rules.model.orders import ANYONE

_DOINGS = ("drive", "keep", "move", "overtake", "settle", "hit")


def add_condition(
    verdict: Verdict,
    sentences: Sequence[Sentence],
    claims: Sequence[Claim],
    writer: Writer,
    rivals: Rivals,
) -> list[Mark]:
    marks: list[Mark] = []
    for sentence in sentences:
        asked = [clause for clause in sentence.clauses if clause.branch == "if"]
        own = [c for c in claims if c.clause.branch == "then" and c.clause.sentence is sentence]
        then = weigh([claim for claim in own if claim.voice >= Voice.SAID or claim.keys], writer)
        condition = _condition(asked, writer, rivals) if asked else None
        answered = any(
            c.branch == "then" and (c.voice >= Voice.SAID or c.verbless) for c in sentence.clauses
        )
        if sentence.has("unless") and any(c.clause.sentence is sentence for c in claims):
            verdict.questions.append(msg("The board cannot judge this “if”. Does it hold?"))
        branch = [clause for clause in sentence.clauses if clause.branch == "then"]
        acts = any(c.first(*_DOINGS) or (c.bare and rivals.named(c)) for c in branch)
        unread = any(c.voice == Voice.SET_APART for c in asked) and any(
            term.number and not term.used for c in branch if c.bare for term in c.terms
        )
        if unread and not then.claims:
            verdict.questions.append(msg("The board cannot judge this “if”. Does it hold?"))
            continue
        if not (then.claims or (answered and (condition or acts) and _ends_post(sentence, claims))):
            continue
        if _into_free_lane(asked, then, verdict) and not marks:
            side = "left" if then.keys["lanes"] < 0 else "right"
            condition = {"when": "lane_taken", "side": side}
            verdict.amend(then)
            then = Verdict({"lanes": 0})
        words = [t for c in asked for t in c.terms] + [t for c in then.claims for t in c.words]
        if marks:
            verdict.questions.append(msg("The post has a second “if”. Only the first is taken."))
        elif condition is None and writer.if_holds:
            verdict.amend(then)
            continue
        elif condition is None:
            verdict.unjudged = bool(then.claims)
            verdict.questions.append(msg("The board cannot judge this “if”. Does it hold?"))
        else:
            verdict.keys |= _if_keys(condition, then, writer, verdict.questions)
        marks += [Mark(*span, "if") for term in words for span in term.spans]
    return marks


def _into_free_lane(asked: Sequence[Clause], then: Verdict, verdict: Verdict) -> bool:
    """«Влево, если там свободно» is an order, and an "if" that withdraws it."""
    free = len(asked) == 1 and asked[0].meant("free")
    return bool(free and "lanes" in then.keys and not verdict.keys.keys() & then.keys.keys())


def _if_keys(
    condition: dict[str, Any], then: Verdict, writer: Writer, questions: list[Message]
) -> dict[str, Any]:
    changes, answered = then.changes(writer), None
    for claim in then.claims:
        # «Если в меня выстрелят, стреляю в ответ»
        if claim.part == "fire" and claim.doubt and not claim.keys:
            if condition["when"] in ("lane_taken", "lose_control"):
                continue
            changes["fire"], answered = [condition.get("car", ANYONE)], claim.doubt
            changes |= {"secret": True} if Zone.PRIVATE in claim.clause.zone else {}
    questions += [question for question in then.questions if question is not answered]
    if not changes:
        questions.append(msg("What is to be done if that happens?"))
    return {"if": condition | {"then": changes, "amend": True}} if changes else {}


def _ends_post(sentence: Sentence, claims: Sequence[Claim]) -> bool:
    """It stands with the order, and not in the story before it."""
    return any(claim.clause.sentence.paragraph == sentence.paragraph for claim in claims)


def _condition(clauses: Sequence[Clause], writer: Writer, rivals: Rivals) -> dict[str, Any] | None:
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
    if clause.meant("under_fire") or (clause.meant("fire", "weapon") and not _own(clause)):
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
