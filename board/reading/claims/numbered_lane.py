"""A lane that is named by the number that the picture and the card give it."""

import re
from itertools import pairwise

from board.base.message import msg
from board.reading.claims.claim import Claim, Writer
from board.reading.grammar.clauses import Clause, Voice
from board.reading.grammar.terms import Term

_ORDINALS = "перв|first", "втор|second", "трет|third", "четв|fourth", "пят|fifth", "шест|sixth"
_SIDES = "left", "right", "on_left", "on_right"


def numbered_lane(clause: Clause, writer: Writer) -> Claim | None:
    """«На третью полосу», «в 3-й ряд», «полоса 3»."""
    if clause.voice < Voice.SAID or clause.first("keep", "same") or not (named := _named(clause)):
        return None
    number, term, lane = named
    claim = Claim("lane", {}, clause, [term, lane])
    now, lanes = writer.lanes.get(writer.name, (0, 0))
    # «Стреляю в того, кто на третьей полосе» and «на вторую полосу справа» mean something else.
    others = any(term.mention for term in clause.terms if term is not clause.subject)
    if others or clause.first("ram", "hit", "fire", "block", *_SIDES) or not 0 < number <= lanes:
        claim.doubt = msg("A change of lane, but which way?")
    elif number != now:
        claim.keys["lanes"] = number - now
    claim.denied = term.denied or lane.denied or any(t.denied and t.verb for t in clause.terms)
    return claim


def _named(clause: Clause) -> tuple[int, Term, Term] | None:
    for first, second in pairwise(clause.terms):
        ordinal = first.means("ordinal") or first.kind == "other"
        onto = clause.first("by", "at", "to") and not clause.beside(first, -1).means("from")
        if ordinal and onto and second.means("lane"):
            return _ordinal(first.text), first, second
        # «На полосу 1 влево» counts lanes, and «полосу 10» is a speed that lost its comma.
        counted = second.signed or clause.first(*_SIDES) or second is not clause.terms[-1]
        if first.means("lane") and 0 < (second.number or 0) <= len(_ORDINALS) and not counted:
            return second.number or 0, second, first
    return None


def _ordinal(word: str) -> int:
    if digits := re.match("[0-9]", word):
        return int(digits[0])
    return next((n for n, stem in enumerate(_ORDINALS, 1) if re.match(stem, word)), 0)
