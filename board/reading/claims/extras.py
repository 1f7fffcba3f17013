"""Claims that need no number and no name, and the words that no claim accounts for."""

from collections.abc import Iterator
from typing import Any

from board.base.message import msg
from board.reading.claims.claim import Claim, Writer
from board.reading.grammar.clauses import Clause, Voice
from board.reading.grammar.markup import Zone
from board.reading.grammar.morphology import is_known
from board.reading.grammar.terms import Term

_SWITCHES: dict[str, dict[str, Any]] = {
    "afterburner": {"afterburner": True},
    "turn_round": {"turn_round": True},
    "dodge": {"dodge": True},
    "follow_on_catch": {"on_catch": "follow"},
    "autopilot": {"autopilot": True},
    "pit": {"pit": True},
    "shove": {"shove": True},
    "save_rockets": {"save_rockets": True},
}


def switch_claims(clause: Clause) -> Iterator[Claim]:
    said = clause.voice >= Voice.SAID
    for sense, keys in _SWITCHES.items():
        term = clause.first(sense)
        if term is None or term is clause.subject or clause.first("figurative"):
            continue
        if not (
            term.verb or clause.bare or clause.first("press", "attempt", "drive", "move", "turn")
        ):
            continue
        if sense == "turn_round" and (clause.foreign or clause.first("weapon", "at")):
            continue
        if sense == "dodge" and term.denied and said:
            yield Claim("other", {"dodge": False}, clause, [term], about=sense)
        elif said or sense in ("afterburner", "pit"):
            yield Claim("other", dict(keys), clause, [term], denied=term.denied, about=sense)
    yield from _dropped(clause)


def _dropped(clause: Clause) -> Iterator[Claim]:
    """«Сбрасываю мину», but not «объезжаю мину»."""
    for hazard in ("oil", "mine"):
        term, verb = clause.first(hazard), clause.first("leave")
        if term is None or term is clause.subject or clause.first("figurative"):
            continue
        lead = clause.beside(term, -1)
        terse = clause.verbless and clause.voice == Voice.SET_APART and term is clause.terms[0]
        alone = terse and (clause.first("body") or (len(clause.terms) == 1 and clause.previous))
        if (verb and not lead.means("by", "at", "from")) or alone:
            keys = {"drop": hazard}
            yield Claim("other", keys, clause, [verb, term], denied=term.denied, about=hazard)


def stray_claims(clause: Clause, writer: Writer) -> Iterator[Claim]:
    """What looks like an order and was not understood is asked about."""
    if (left := clause.meant("up_to_master")) is not None:
        yield Claim(
            "other", {}, clause, [left], msg("The writer has not decided. What is the order?")
        )
    if not clause.voice or clause.first("figurative", "idle"):
        return
    if term := _unread_deed(clause, writer):
        yield Claim("other", {}, clause, [term], msg("What does “{word}” ask for?", word=term.text))
    if clause.voice < Voice.SAID:
        return
    if (passing := clause.meant("overtake")) and passing.verb == "first" and not passing.used:
        doubt = msg("Overtaking, but at what speed and on which side?")
        yield Claim("other", {}, clause, [passing], doubt, about="overtake")
    if repeat := clause.meant("repeat"):
        doubt = msg("The same as before, but what was that?")
        yield Claim("other", {}, clause, [repeat], doubt, about="repeat")
    for term in clause.terms:
        if not term.used and not term.denied and _is_telling(clause, term, writer):
            doubt = msg("What does “{word}” ask for?", word=term.text)
            yield Claim("other", {}, clause, [term], doubt, loose=True)
            return


def _unread_deed(clause: Clause, writer: Writer) -> Term | None:
    """The driver does something with a weapon to a rival, or takes the car somewhere."""
    if not clause.verb or any(term.used or term.denied for term in clause.terms):
        return None
    rival = any(t.mention and writer.name not in t.mention.drivers for t in clause.terms)
    if rival and (weapon := clause.first("weapon")) and weapon is not clause.subject:
        return weapon
    side = next((t for t in clause.all("left", "right") if t.has("ADVB", "COMP")), None)
    return (
        side
        if clause.verb.has("perf")
        and clause.foreign <= 2
        and (clause.sure or clause.voice > Voice.TOLD)
        else None
    )


def _is_telling(clause: Clause, term: Term, writer: Writer) -> bool:
    verb = clause.verb
    spelt = term.number and not term.mention and not term.signed and clause.voice == Voice.SET_APART
    if term.kind == "number" or (spelt and len(clause.terms) <= 3 and term.number != 1):
        after = clause.beside(term, 1)
        likely = term.signed or abs((term.number or 0) - writer.speed) <= 5 or after.means("unit")
        counted = (
            after.foreign
            or after.number
            or after.means("cell", "weapon", "heading", "to")
            or after.signed
        )
        lone = len(clause.terms) == 1 or clause.beside(term, -1).means("from", "weapon")
        return likely and not counted and not lone and clause.foreign <= 1
    if term.means("left", "right") and not term.has("ADJF", "LATN"):
        return bool(verb) and clause.foreign <= 2 and not clause.first("corner", "ram", "hit")
    rival = term.mention and writer.name not in term.mention.drivers
    if (rival or term.text == "всех") and not clause.beside(term, -1).means("from"):
        unheard = verb and verb.foreign and verb.verb == "first" and not verb.denied
        slang = verb and unheard and (clause.foreign == 1 or not is_known(verb.text))
        hidden = Zone.PRIVATE in clause.zone and not clause.sentence.has("asks")
        return bool(
            slang or (hidden and not any(t.used for c in clause.sentence.clauses for t in c.terms))
        )
    return False
