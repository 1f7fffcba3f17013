"""Finds what a reading has left over, and grades it.

It is told only which words were used. It does not know what the reader thought of the others,
so a clause that was misjudged as a memory or as speech is left over like any other.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from board.base.message import Message, msg
from board.reading.grammar.words import Word
from board.reading.meanings import leftover
from board.reading.result import Leftover, Writer

_LONGEST_SURE = 40
_MOST_REMARKED = 5
_OF_REMARKS = {"out_of", "from", "he", "she", "let"}
# In a post with more story than this, a piece with no word of an order is not listed.
_LITTLE_STORY = 8
_SHORT_PIECE = 4
_MOST_PIECES = 60


def left_over(words: Sequence[Word], used: Collection[Word], writer: str) -> list[Word]:
    """Returns the words that are neither used, nor fillers, nor the writer's own name."""
    return [
        word
        for word in words
        if not (word.is_punctuation or _is_own_name(word, writer))
        and (word.guessed or not (word in used or word.is_filler))
    ]


def remarks(words: Sequence[Word], used: Collection[Word]) -> list[Word]:
    """Returns the words of a post's few harmless remarks, such as «Ну, с богом».

    A remark stands between marks of punctuation. It has no place to drive to, no deed in the
    first person, and no word that the vocabulary ties to driving.
    """
    found: list[Word] = []
    for _, group in groupby(words, lambda word: word.is_punctuation):
        run = [word for word in group if not word.is_punctuation]
        leads_somewhere = any(word.means("at", "by", "to") for word in run)
        idle = not leads_somewhere and all(w not in used and _is_idle(w) for w in run)
        if idle or [word.senses for word in run] == [{"to_master"}]:
            found += run
    return found if sum(not word.is_filler for word in found) <= _MOST_REMARKED else []


def labels(words: Sequence[Word], used: Collection[Word], turn: int) -> Iterator[Word]:
    """Yields the words that only label others: «господина» before a name, «7» in «Ход 7»."""
    for word, following in pairwise(words):
        if following.mention and following in used and word.is_foreign and word.has("anim"):
            yield word
        elif word.means("turn_number") and following.number == turn and not following.signed:
            yield following


def _is_idle(word: Word) -> bool:
    if word.is_foreign:
        return not (word.verb in ("first", "gerund") or word.is_strange or word.has("LATN"))
    return word.is_filler or (word.means(*_OF_REMARKS) and word.senses <= _OF_REMARKS)


def _is_own_name(word: Word, writer: str) -> bool:
    return word.mention is not None and word.mention.drivers == (writer,) and not word.senses


def reason_to_check(words: Sequence[Word], left: Sequence[Word], ordered: bool) -> Message | None:
    """Says why a post with no order line is not sure. None means that it is."""
    if not ordered:
        return msg("No order was found in the post.")
    story = sum(not word.is_telling for word in left)
    if story > _LITTLE_STORY or sum(not word.is_punctuation for word in words) > _LONGEST_SURE:
        return msg("The post has much story, and an order may hide in it.")
    return msg("Some words were not understood.") if left else None


def pieces(
    words: Sequence[Word], used: Collection[Word], left: Sequence[Word], writer: Writer
) -> tuple[Leftover, ...]:
    """Joins the words that are left over into the pieces that the GM is shown."""
    much_story = sum(not word.is_telling for word in left) > _LITTLE_STORY
    found = [
        piece
        for run in _runs(words, used, set(left))
        if (piece := _telling_part(run) if much_story else run)
    ]
    return tuple(leftover(piece, writer) for piece in found[-_MOST_PIECES:])


def _runs(words: Sequence[Word], used: Collection[Word], left: set[Word]) -> Iterator[list[Word]]:
    """Yields the words between punctuation and used words, less the fillers at each end."""

    def parts(word: Word) -> bool:
        return word not in left and (word.is_punctuation or word in used or word.means("and"))

    for _, group in groupby(words, parts):
        run = list(group)
        if places := [place for place, word in enumerate(run) if word in left]:
            yield run[places[0] : places[-1] + 1]


def _telling_part(run: list[Word]) -> list[Word]:
    places = [place for place, word in enumerate(run) if word.is_telling]
    if not places:
        return []
    return run if len(run) <= _SHORT_PIECE else run[places[0] : places[-1] + 1]
