"""The words that a wish explains besides its own: «перестраиваюсь» beside «влево»."""

from collections.abc import Iterator, Sequence

from board.reading.grammar.clauses import Clause
from board.reading.grammar.words import Word
from board.reading.wishes.wish import Wish

# The senses that say nothing more beside a wish, by its part or by what it is about.
_COMPANIONS = {
    "speed": "speed pedal press keep unit cell slightly",
    "faster": "faster raise add flat_out utmost",
    "slower": "slower lower shed full_brake utmost",
    "safe": "safe faster slower shed lower utmost flat_out only_just move",
    "lane": "lane move change_lane wheel path cell keep slightly settle",
    "left": "overtake",
    "right": "overtake",
    "ram": "ram hit body move utmost edge out_of",
    "block": "block hinder overtake anyone from",
    "follow": "tail match behind settle speed keep same out_of body",
    "fire": "fire shower hit target utmost press leave send out_of another body from_rear",
    "afterburner": "press faster",
    "pit": "move turn pit",
    "dodge": "ram hit from",
    "mine": "leave behind astern lane",
    "oil": "leave behind astern lane",
}
_BESIDE_DENIAL = ("anyone", "nothing", "weapon", "turn")
_BESIDE_MOVE = ("sideways", "edge", "out_of")
# Of the companions, these and the actions may also stand in another clause of the sentence.
_ECHOES = (
    "speed",
    "pedal",
    "press",
    "raise",
    "lower",
    "lane",
    "move",
    "only_just",
    "slightly",
    "astern",
)


def used_words(wish: Wish, sentence: Sequence[Clause]) -> Iterator[Word]:
    """Yields a wish's own words, and those beside them that only say the same again."""
    yield from wish.words
    senses = [
        sense for key in (wish.part, wish.about) for sense in _COMPANIONS.get(key, "").split()
    ]
    if wish.denial:
        yield from (w for w in wish.clause.words if w.means_only(*senses, *_BESIDE_DENIAL))
        return
    places = _BESIDE_MOVE if wish.part == "lane" and wish.keys else ()
    yield from (word for word in wish.clause.free if word.means_only(*senses, *places))
    yield from (word for word in _echoes(wish.clause, sentence) if word.means_only(*senses))


def _echoes(own: Clause, sentence: Sequence[Clause]) -> Iterator[Word]:
    """Yields the words that only repeat a wish.

    «Разгон, +3» is one thought in two clauses, but two verbs are two thoughts.
    """
    for clause in sentence:
        if clause.branch == own.branch and not (clause.verb and own.verb):
            yield from (w for w in clause.free if w.is_of_orders or w.means(*_ECHOES))
