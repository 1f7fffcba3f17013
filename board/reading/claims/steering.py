"""Claims about lanes, edges and roads."""

from collections.abc import Iterator

from board.base.message import msg
from board.reading.claims.claim import Claim, Writer
from board.reading.claims.numbered_lane import numbered_lane
from board.reading.grammar.clauses import Clause, Voice
from board.reading.grammar.terms import Term

_MOVES = ("change_lane", "move", "wheel", "overtake", "dodge", "turn")
_SPEED_WORDS = ("faster", "slower", "raise", "lower", "add", "shed", "speed")
_ATTACKS = ("ram", "hit", "fire", "weapon")
_MOST_LANES = 6


def steering_claims(clause: Clause, writer: Writer) -> Iterator[Claim]:
    if clause.first("figurative") and not clause.first("lane", "change_lane"):
        return
    if claim := _crossing(clause) or numbered_lane(clause, writer):
        yield claim
    elif claim := _edge(clause) or _side(clause) or _no_side(clause):
        if claim.keys and (cells := _cells_first(clause)):
            claim.keys["after"] = cells.number
            claim.terms, cells.used = [*claim.terms, cells], True
        yield claim


def _mover(clause: Clause) -> Term | None:
    car = clause.first("car")
    driven = car and car is not clause.subject and car.has("accs", "LATN", "nomn")
    carried = next((term for term in clause.terms if term.verb), None) if driven else None
    return clause.first("change_lane") or clause.first(*_MOVES) or carried or clause.first("drive")


def _attacks(clause: Clause) -> bool:
    aimed = (t for t in clause.terms if t.mention or t.means("he", "she", "you", "someone"))
    return bool(clause.first(*_ATTACKS)) and any(term is not clause.subject for term in aimed)


def _onto(clause: Clause, lane: Term) -> bool:
    """«На полосу», «в левый ряд», but not «на полосе»."""
    before = clause.beside(lane, -1)
    led = before.means("by", "at", "left", "right") or before.number is not None
    return led and lane.parse.lemma != "линия" and not lane.text.endswith("е")


def _crossing(clause: Clause) -> Claim | None:
    way = clause.meant("left", "right", "straight")
    before = clause.neighbour(-1)
    where = clause.first("crossing")
    where = where or (before.first("crossing") if before and before.verbless else None)
    if not way or clause.first("lane", "change_lane", "wheel", "edge"):
        return None
    turn = clause.first("turn") if way.text in ("налево", "направо", "left", "right") else None
    if where and clause.beside(where, -1).text in ("перед", "после", "до", "before", "after"):
        return None
    if not where and not (turn and clause.voice >= Voice.SAID and not clause.first("corner")):
        return None
    road = next(sense for sense in ("left", "right", "straight") if way.means(sense))
    claim = Claim("other", {"crossing": road}, clause, [where, turn, way], about="crossing")
    if not where:
        claim.doubt = msg("Is that a turn at the crossing, or a change of lane?")
    return claim


def _edge(clause: Clause) -> Claim | None:
    mover = _mover(clause) or clause.first("keep")
    place = clause.first("edge", "lane", "corner", "path")
    if not mover and clause.verb and clause.foreign == 1 and clause.first("by", "at"):
        mover = clause.verb if clause.verb.foreign and clause.verb.has("intr") else None
    plain = clause.bare and clause.voice >= Voice.SAID
    senses = ("inner", "outer", "opposite", "left_edge", "right_edge")
    edges = sorted(clause.all(*senses), key=lambda term: clause.beside(term, -1).means("from"))
    named = next((term for term in edges if not term.denied), None)
    if _attacks(clause):
        return None
    if named and (plain or (mover and (place or clause.foreign <= 1))):
        if clause.meant("left", "right") and (_count(clause) or named.means("opposite")):
            return None
        edge = next(sense for sense in senses if named.means(sense)).removesuffix("_edge")
        claim = Claim("lane", {"edge": edge}, clause, [mover, named, place])
        claim.loose = not (place or (mover and named.has("ADJF") and named.has("femn")))
        if count := _count(clause):
            claim.terms, count.used = [*claim.terms, count], True
            claim.doubt = msg("A number of lanes, but to the left or to the right?")
        return claim
    side = clause.meant("left", "right")
    edge_word, following = clause.meant("edge"), clause.neighbour(1)
    if not edge_word and following and following.verbless and following.bare:
        edge_word = following.meant("edge") if following.terms[0].means("at", "to") else None
    if not edge_word and not clause.first(*_SPEED_WORDS, "pedal", "wheel"):
        edge_word = clause.meant("utmost")
    onto = (lane := clause.first("lane")) and _onto(clause, lane)
    if not (side and edge_word and (mover or plain or onto)) or _count(clause):
        return None
    if clause.beside(side if side.has("ADJF") else edge_word, -1).means("from"):
        return None
    edge = "left" if side.means("left") else "right"
    return Claim("lane", {"edge": edge}, clause, [mover, side, edge_word], about=edge)


def _count(clause: Clause) -> Term | None:
    """The number of lanes."""
    for term in clause.terms:
        if term.number is None or term.denied or not 0 < abs(term.number) <= _MOST_LANES:
            continue
        before, after = clause.beside(term, -1), clause.beside(term, 1)
        if (
            after.means("lane")
            and not before.means("to", "speed")
            and (not term.signed or not clause.first(*_SPEED_WORDS))
        ):
            return term
        lead = clause.beside(before, -1) if before.means("by") else before
        one_way = abs(term.number) == 1 and after.means("left", "right") and len(clause.terms) == 2
        if one_way and any(other.first("speed") for other in clause.sentence.clauses):
            return term  # «+2 скорость, +1 вправо»
        if term.signed and not lead.means("lane", "change_lane"):
            continue
        if lead.means("to", "after", *_SPEED_WORDS) or after.means("speed", "unit", "weapon"):
            continue
        if after.means("left", "right") or (after.means("cell") and before.means("by")):
            return term
        if lead.means("left", "right", "change_lane", "move", "lane") and not after.foreign:
            return term
    return None


def _direction(clause: Clause, mover: Term | None, lane: Term | None) -> Term | None:
    """The word for left or right, if it tells where the car goes and not where something is."""
    sides = clause.all("left", "right")
    for side in sorted(sides, key=lambda term: term.denied):
        if side.has("ADJF") and not side.has("COMP", "Abbr"):
            noun = clause.beside(side, 1)
            fits = noun.means("lane") or (not (noun.spans and noun.has("NOUN")) and (lane or mover))
            fits = fits or noun.text == "сторону" or (noun.means("edge") and _count(clause))
            if clause.beside(side, -1).means("from") or not fits:
                continue
        elif clause.beside(side, -1).means("corner"):
            continue
        return side
    place = clause.first("on_left", "on_right")
    passing = clause.first("overtake") or (lane and mover and not clause.first("from"))
    return place if passing and not clause.first(*_ATTACKS, "block") else None


def _next_lane(clause: Clause) -> Term | None:
    """«Соседняя полоса» is one term."""
    return next((term for term in clause.all("sideways") if " " in term.text), None)


def _side(clause: Clause) -> Claim | None:
    mover, lane = _mover(clause), clause.first("lane") or _next_lane(clause)
    side = _direction(clause, mover, lane)
    if side is None:
        return None
    count = _count(clause)
    said = clause.voice >= Voice.SAID
    steered = mover and (mover.means("change_lane") or clause.foreign <= (3 if said else 2))
    own = said or (
        clause.sure and clause.verb and clause.verb.has("intr") and not clause.first("idle")
    )
    slang = own and clause.verb and clause.foreign == 1 and not side.has("ADJF")
    if not (
        steered
        or slang
        or (lane and (mover or said or _onto(clause, lane)))
        or (clause.bare and said)
    ):
        return None
    attacks = _attacks(clause) or clause.first("ram", "fire", "weapon")
    if attacks and not (lane or count or clause.first("move", "change_lane")):
        return None
    about = "left" if side.means("left", "on_left") else "right"
    if (
        not count
        and (following := clause.following)
        and following.sentence.paragraph == clause.sentence.paragraph
        and following.revision == clause.revision
        and following.verbless
        and following.bare
        and not following.first("left", "right", *_SPEED_WORDS)
    ):
        count = _bare_count(following) or (_count(following) if clause.neighbour(1) else None)
    if not count and (later := clause.neighbour(1)) and later.voice and later.first("lane"):
        # «Крутанул руль влево и перелетел через два ряда»
        count = None if later.first("left", "right") else _count(later)
    lanes = abs(count.number or 1) if count else 1
    keys = {"lanes": -lanes if about == "left" else lanes}
    claim = Claim("lane", keys, clause, [mover, count, lane, side], about=about)
    claim.denied = side.denied or bool(mover and mover.denied and mover.verb)
    claim.loose = not (lane or count or clause.first("change_lane"))
    other = clause.meant("right" if about == "left" else "left")
    if other and not other.has("ADJF") and not claim.denied:
        claim.doubt = msg("To the left or to the right?")
    elif not count and lane and (lane.has("plur") or lane.text in ("полос", "lanes")):
        claim.doubt = msg("By how many lanes?")
    return claim


def _bare_count(clause: Clause) -> Term | None:
    if len(clause.terms) == 2 and clause.terms[0].means("by"):
        return clause.terms[1] if 0 < (clause.terms[1].number or 0) <= _MOST_LANES else None
    return None


def _no_side(clause: Clause) -> Claim | None:
    """A lane kept, or a change of lane that does not say which way."""
    mover, lane = clause.first("change_lane") or clause.first("move"), clause.first("lane")
    topic = clause.first("change_lane") or lane
    goes = mover and mover.parse.lemma in ("возвращаться", "вернуться")
    kept = clause.first("keep", "same", "own") if lane and not goes else None
    if (topic and topic.denied) or (kept and not clause.meant("change_lane", "sideways")):
        return Claim("lane", {}, clause, [topic, kept])
    if (
        (straight := clause.meant("straight"))
        and clause.bare
        and clause.voice >= Voice.SAID
        and not any(term.mention for term in clause.terms)
    ):
        return Claim("lane", {}, clause, [straight], loose=True)
    count = _count(clause)
    if count and count.used:
        return None
    if len(clause.terms) == 1 and (turn := clause.meant("turn")) and turn.verb == "first":
        return Claim("lane", {}, clause, [turn], msg("A change of lane, but which way?"))
    where = clause.meant("sideways", "edge") or lane
    if where and clause.beside(where, -1).means("from"):
        where = None
    going = mover or (
        clause.first("drive") if lane and clause.beside(lane, -1).has("Anum") else None
    )
    if (
        going
        and not going.denied
        and (where or going.means("change_lane"))
        and (not clause.first(*_ATTACKS, "tail", "block", "dodge") or going.means("change_lane"))
    ):
        doubt = msg("A change of lane, but which way?")
        return Claim("lane", {}, clause, [going, count, where], doubt)
    aside = where and where.means("sideways") and clause.voice == Voice.SET_APART
    if clause.bare and ((lane and count) or (aside and clause.verbless and clause.first("at"))):
        return Claim(
            "lane", {}, clause, [count, where, lane], msg("A change of lane, but which way?")
        )
    return None


def _cells_first(clause: Clause) -> Term | None:
    """«Через три клетки», in this clause or in the one before."""
    for near in filter(None, (clause, clause.neighbour(-1))):
        for term in () if near.first(*_SPEED_WORDS) else near.terms:
            if (
                term.number
                and term.number > 0
                and near.beside(term, 1).means("cell")
                and not term.used
                and (near is not clause or near.beside(term, -1).means("after"))
            ):
                return term
    return None
