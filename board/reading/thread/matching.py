"""Tells which pasted posts have been pasted before, though their stamps or texts have changed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import time
from typing import NamedTuple

from board.reading.record import PlayerPost
from board.reading.thread.stamps import TimeStamp, stamp_of

# A post with no time is taken for an edit of an earlier one that it is this much like.
_ALIKE_PERCENT = 75
SHORTEST_ALIKE = 60
"""Shorter posts are alike, or the same, by chance."""
_TAG = re.compile(r"\[/?(?:s|quote|private|spoiler)\]")


class _Known(NamedTuple):
    place: int
    """In its list, or the turn that it belongs to."""
    post: PlayerPost
    stamp: TimeStamp
    words: str


def _known(place: int, post: PlayerPost) -> _Known:
    return _Known(place, post, stamp_of(post), bare(post.text))


def bare(text: str) -> str:
    """What is the same in a post's plain copy and in its HTML."""
    return "".join(_TAG.sub("", text).split())


def adds_markup(old: PlayerPost, new: PlayerPost) -> bool:
    return len(_TAG.findall(new.text)) > len(_TAG.findall(old.text))


def match_posts(old: Sequence[PlayerPost], new: Sequence[PlayerPost]) -> dict[int, int]:
    """Gives the place in `old` of each post of `new` that is there, as it is or edited."""
    free = defaultdict(list)
    for known in map(_known, range(len(old)), old):
        free[known.post.author, known.stamp.clock].append(known)
    pasted = list(map(_known, range(len(new)), new))
    found: dict[int, int] = {}

    def pair(fits: Callable[[_Known, _Known], bool]) -> None:
        for later in (known for known in pasted if known.place not in found):
            others = free[later.post.author, later.stamp.clock]
            for earlier in others:
                if _may_be_one_day(earlier.stamp, later.stamp) and fits(earlier, later):
                    found[later.place] = earlier.place
                    others.remove(earlier)
                    break

    pair(lambda earlier, later: later.words in (earlier.words, bare(earlier.post.was or "\0")))
    pasted_again = bool(found)
    pair(lambda earlier, later: _is_edit(earlier, later, pasted_again))
    return found


def _may_be_one_day(one: TimeStamp, other: TimeStamp) -> bool:
    """Says whether two stamps may be of the same day.

    Only two written dates differ for sure: "21:58" becomes "Вчера, в 21:58" overnight.
    """
    return one.day == other.day or one.relative or other.relative


def _is_edit(old: _Known, new: _Known, pasted_again: bool) -> bool:
    from rapidfuzz import fuzz

    if new.stamp.clock is not None:
        return True
    # Two short posts are alike by nature, unless they stand in one log that is pasted again.
    telling = len(old.post.text) >= SHORTEST_ALIKE or pasted_again
    return telling and fuzz.ratio(old.post.text, new.post.text) >= _ALIKE_PERCENT


class Earlier(NamedTuple):
    turn: int
    certain: bool
    """If not, the player may have written the same again."""


class PastPosts:
    """The posts of published turns."""

    def __init__(self, posts: Iterable[tuple[int, PlayerPost]]) -> None:
        """Takes the known posts, each with its turn, the latest first."""
        self._posts: dict[tuple[str, time | None], list[_Known]] = defaultdict(list)
        for known in (_known(turn, post) for turn, post in posts):
            self._posts[known.post.author, known.stamp.clock].append(known)

    def find(self, post: PlayerPost) -> Earlier | None:
        new = _known(0, post)
        found = (_as_earlier(old, new) for old in self._posts[post.author, new.stamp.clock])
        return max(filter(None, found), key=lambda earlier: earlier.certain, default=None)


def _as_earlier(old: _Known, new: _Known) -> Earlier | None:
    if new.stamp.clock is None:
        return Earlier(old.place, certain=False) if old.words == new.words else None
    if not (old.stamp.relative or new.stamp.relative):
        return Earlier(old.place, certain=True) if old.stamp.day == new.stamp.day else None
    if old.words == new.words:
        later = bool(old.stamp.day and new.stamp.day and new.stamp.day > old.stamp.day)
        return Earlier(old.place, certain=not later)
    edited = new.stamp.day and old.stamp.day == new.stamp.day
    return Earlier(old.place, certain=False) if edited else None
