"""Wishes for a lane: «на две влево», «к правому краю», «по внутренней», «на третью полосу»."""

import re
from collections.abc import Iterator
from dataclasses import replace

from board.base.message import msg
from board.reading.grammar.clauses import Clause, Weight
from board.reading.grammar.words import NO_WORD, Word
from board.reading.result import Writer
from board.reading.wishes.wish import Wish
from board.rules.model.kinds import MAX_SPEED

_SIDES = ("left", "right", "on_left", "on_right")
_EDGES = {
    "left_edge": "left",
    "right_edge": "right",
    "inner": "inner",
    "outer": "outer",
    "opposite": "opposite",
}
_STEERS = ("move", "change_lane", "lane", "wheel", "overtake", "drive")
_ORDINALS = "перв|first", "втор|second", "трет|third", "четв|fourth", "пят|fifth", "шест|sixth"
_NOT_OF_LANES = ("after", "to", "speed", "faster", "slower", "add", "shed", "raise", "lower")
_MOST_LANES = 4


def steering_wishes(clause: Clause, writer: Writer) -> Iterator[Wish]:
    """Yields the clause's wish for a lane or a road, and how many cells it is to wait."""
    wish = (
        _crossing(clause)
        or _edge(clause)
        or _sideways(clause)
        or _numbered_lane(clause, writer)
        or _same_lane(clause)
    )
    if wish is None:
        return
    after = clause.find("after")
    cells, cell = clause.beside(after, 1), clause.beside(after, 2)
    waits = 0 < (cells.number or 0) <= MAX_SPEED and cell.means("cell")
    if wish.part == "lane" and wish.keys and waits:
        keys, words = wish.keys | {"after": cells.number}, [*wish.words, after, cells, cell]
        wish = replace(wish, keys=keys, words=words)
    yield wish


def side_of(word: Word) -> str:
    return "left" if word.means("left", "on_left") else "right"


def _crossing(clause: Clause) -> Wish | None:
    crossing, way = clause.find("crossing"), clause.find("left", "right", "straight")
    if not (crossing and way):
        return None
    keys = {"crossing": "straight" if way.means("straight") else side_of(way)}
    return Wish("other", keys, clause, [crossing, clause.find("turn"), way])


def _edge(clause: Clause) -> Wish | None:
    if _count(_side(clause), clause) and _side(clause):
        return None
    for word in clause.free:
        edge = next((edge for sense, edge in _EDGES.items() if word.means(sense)), None)
        if edge and _is_of_road(word, clause):
            return Wish("lane", {"edge": edge}, clause, [word], edge, loose=not clause.is_bare)
    side, edge_word = _side(clause), clause.find("edge", "utmost")
    if edge_word.means("utmost") and clause.has("speed", "pedal", "faster", "slower"):
        return None
    if not (side and edge_word) or _is_left_behind(edge_word, clause):
        return None
    return Wish("lane", {"edge": side_of(side)}, clause, [side, edge_word], side_of(side))


def _is_left_behind(word: Word, clause: Clause) -> bool:
    """Says whether a word names the lane that is being left.

    «С внутренней на внешнюю», but not «с внутренней стороны».
    """
    return clause.preposition(word).means("from") and not clause.beside(word, 1).means("path")


def _is_of_road(word: Word, clause: Clause) -> bool:
    """Says whether a word names a place on the road, as «левый борт» does not."""
    noun = clause.beside(word, 1)
    other = word.has("ADJF") and noun.has("NOUN") and not noun.means("lane", "edge", "path")
    return not (other or _is_left_behind(word, clause))


def _side(clause: Clause) -> Word:
    for word in clause.free:
        # «Слева» says where something is, unless the clause steers.
        steers = word.means("left", "right") or clause.has(
            "lane", "sideways", "overtake", "change_lane"
        )
        if word.means(*_SIDES) and steers and _is_of_road(word, clause):
            return word
    return NO_WORD


def _sideways(clause: Clause) -> Wish | None:
    side = _side(clause)
    if not (side and _steers(side, clause)):
        return None
    count = _count(side, clause)
    across = clause.beside(count, -1)  # «через две полосы»
    lanes = abs(count.number or 1) * (-1 if side_of(side) == "left" else 1)
    words = [side, count, across if across.means("after") else NO_WORD]
    wish = Wish("lane", {"lanes": lanes}, clause, words, side_of(side))
    wish.loose = not (count or clause.has(*_STEERS))
    # «В левый ряд» may be the next lane or the last one.
    if side.has("ADJF") and not (count or clause.has("sideways")):
        wish.doubt = msg("One lane, or as far as the edge?")
    elif wish.loose and clause.has("ram", "hit"):
        wish.doubt = msg("Is it a change of lane, or the side of the ram?")
    return wish


def _steers(side: Word, clause: Clause) -> bool:
    """Whether a side is where the car goes, and not where a corner or a glance does."""
    if clause.has("turn") or clause.beside(side, -1).means("corner"):
        return False
    alone = clause.is_bare or (clause.weight >= Weight.STATED and not clause.verb)
    return clause.has(*_STEERS) or (alone and not side.has("ADJF"))


def _count(side: Word, clause: Clause) -> Word:
    """Returns the number of lanes. One that follows a word for speed is a speed."""
    for word in clause.free:
        if not 0 < (word.number or 0) <= _MOST_LANES:
            continue
        before, after = clause.beside(word, -1), clause.beside(word, 1)
        leader = clause.beside(before, -1) if before.means("by") else before
        if after.means("lane") or (before.means("lane") if word.signed else leader is side):
            return word
        counts = after is side or after.means("cell") or leader.means("lane")
        if counts and not (leader.means(*_NOT_OF_LANES) or word.signed):
            return word
    return NO_WORD


def _numbered_lane(clause: Clause, writer: Writer) -> Wish | None:
    """Reads a lane by its number.

    «На третью полосу», «в 3-й ряд» and «полоса 3» count from the driver's left.
    """
    now, lanes = writer.lanes.get(writer.name, (0, 0))
    for lane in (word for word in clause.free if word.means("lane")):
        before, after = clause.beside(lane, -1), clause.beside(lane, 1)
        word = before if _ordinal(before) and clause.preposition(before) else after
        number = _ordinal(word) if word is before else 0 if word.signed else word.number or 0
        if 0 < number <= lanes and not clause.preposition(word).means("from"):
            keys = {"lanes": number - now} if number != now else {}
            return Wish("lane", keys, clause, [lane, word], loose=not clause.is_bare)
    return None


def _ordinal(word: Word) -> int:
    if word.kind == "other":
        return int(word.text[0]) if re.fullmatch(r"\d-?[^\W\d]+", word.text) else 0
    stems = enumerate(_ORDINALS, 1) if word.means("ordinal") else ()
    return next((number for number, stem in stems if re.match(stem, word.text)), 0)


def _same_lane(clause: Clause) -> Wish | None:
    """Reads a wish to keep the lane: «прямо», «полоса прежняя», «остаюсь в своём ряду»."""
    if word := clause.find("straight"):
        return Wish("lane", {}, clause, [word], loose=True)
    lane, same = clause.find("lane"), clause.find("same", "keep", "own")
    numbered = clause.beside(lane, 1).number or _ordinal(clause.beside(lane, -1))
    if not (lane and same) or numbered:
        return None
    # «Скорость и полоса прежние» has one word for two wishes, and the speed's takes it.
    return Wish("lane", {}, clause, [lane] if clause.has("speed") else [lane, same])
