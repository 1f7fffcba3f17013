"""Asks about the driver's own deeds that look like a part of an order, and gave none."""

from collections.abc import Iterator, Sequence

from board.base.message import msg
from board.reading.claims.claim import Claim, Writer
from board.reading.claims.targets import lead_of
from board.reading.claims.weighing import Verdict
from board.reading.grammar.clauses import Clause, Voice
from board.reading.grammar.terms import Term

_AIMED = ("ram", "block", "tail", "match")
_STEERED = {"lanes", "edge", "crossing"}
_HOSTILE = ("ram", "fire", "weapon", "body", "throw", "hit", "from_side", "from_rear", "overtake")


def ask_about_unread(
    verdict: Verdict, clauses: Sequence[Clause], claims: Sequence[Claim], writer: Writer
) -> None:
    if verdict.questions or verdict.stated:
        return
    for clause in clauses:
        if clause.branch != "main" or not clause.voice or clause.first("figurative", "idle"):
            continue
        if any(term.denied and term.verb for term in clause.terms):
            continue
        for term in _unread(clause, verdict, claims, writer):
            doubt = msg("What does “{word}” ask for?", word=term.text)
            verdict.take(Claim("other", {}, clause, [term], doubt))
            return


def _unread(
    clause: Clause, verdict: Verdict, claims: Sequence[Claim], writer: Writer
) -> Iterator[Term]:
    keys, parts = verdict.keys, {claim.part for claim in claims if claim.voice >= Voice.SAID}
    aimed_at = {*keys.get("fire", ()), *(keys.get(key) for key in _AIMED), writer.name}
    aimed_at |= {claim.about for claim in claims if claim.denied}
    said = clause.voice >= Voice.SAID
    done = clause.sure and clause.verb and not clause.verb.has("impf")
    for term in clause.terms:
        if term.used or term.denied or term is clause.subject:
            continue
        if term.mention:
            if aimed_at.isdisjoint(term.mention.drivers) and _is_object(clause, term, said):
                yield from [term] if said or done or clause.verbless else []
        elif term.means("ram") and not term.has("PRTF", "PRTS", "ADJF"):
            feared = clause.first("dodge", "from", "behind", "asks") or (clause.verb and not said)
            if not ("ram" in keys or "ram" in parts or feared) and clause.foreign <= 1:
                yield term
        elif term.means("weapon") and not ("fire" in keys or "fire" in parts):
            means = term.has("ablt") or any(other.text == "из" for other in clause.terms)
            yield from [term] if means and (said or clause.verbless) else []
        elif term.means("oil", "mine") and not term.has("LATN"):
            avoided = clause.first("overtake", "dodge", "move", "at", "by", "from", "plain")
            yield from [term] if said and not avoided and term.text.endswith(("у", "ы")) else []
        elif term.means("left", "right") and not ("lane" in parts or keys.keys() & _STEERED):
            led = clause.beside(term, -1).text in ("в", "на") and not clause.beside(term, 1).spans
            yield from [term] if led and clause.verbless and clause.foreign <= 1 else []
        elif term.number and not {"speed", "follow"} & (parts | verdict.drives):
            near = term.number > 3 and 0 < abs(term.number - writer.speed) <= 4
            after = clause.beside(term, 1)
            counts = after.has("NOUN", "ADJF", "LATN") and not after.means("unit")
            counts |= bool(clause.first("weapon", "cell", "lane"))
            led = clause.beside(term, -1).means("to", "by") and not after.spans
            if (
                near
                and not counts
                and (led or ((said or clause.sure) and clause.foreign <= 1 + said))
            ):
                yield term


def _is_object(clause: Clause, name: Term, said: bool) -> bool:
    """The driver does something to that rival, and not merely near or because of them."""
    assert name.mention
    lead = lead_of(clause, name)
    if (
        clause.first("dodge")
        or name.mention.nominative
        or lead.text in ("у", "о", "об", "про", "как")
    ):
        return False
    if (lead.means("from") and lead.text != "перед") or lead.text == "for":
        return False
    if any(term.text.endswith("%") for term in clause.terms):
        return False
    if any(term.verb == "gerund" for term in clause.terms) or (
        clause.verbless and lead.text == "к"
    ):
        return bool(clause.first(*_HOSTILE))
    if clause.first("overtake"):
        return lead.means("from")
    ordered = clause.voice == Voice.SET_APART and all(
        term.means("drive", "straight") for term in clause.terms if term.used
    )
    return bool(ordered or clause.first(*_HOSTILE) or (said and lead.means("behind")))
