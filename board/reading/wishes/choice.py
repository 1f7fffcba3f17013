"""Chooses among the wishes of a post, and makes the keys of an order of the chosen ones."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from board.reading.fire import with_fire
from board.reading.grammar.clauses import Weight
from board.reading.result import Part
from board.reading.wishes.wish import Wish

_AS_IT_IS: dict[Part, dict[str, Any]] = {
    "speed": {"speed": None},
    "lane": {"lanes": 0},
    "ram": {"ram": None},
    "block": {"block": None},
    "fire": {"fire": []},
}
_SWITCHED_OFF: dict[str, dict[str, Any]] = {
    "afterburner": {"afterburner": False},
    "pit": {"pit": False},
    "mine": {"drop": None},
    "oil": {"drop": None},
}


def choose(wishes: Sequence[Wish]) -> list[Wish]:
    """Returns the wishes that make the order. The words of all others will be left over."""
    by_part: dict[str, list[Wish]] = defaultdict(list)
    for wish in _without_story(wishes):
        slot = "drop" if wish.about in ("mine", "oil") else wish.about
        by_part[slot if wish.part == "other" else wish.part].append(wish)
    chosen = [wish for alike in by_part.values() for wish in _best(alike)]
    return _without_clashes(chosen)


def _without_story(wishes: Sequence[Wish]) -> list[Wish]:
    """Drops the wishes that come from the story of a post which states its order plainly."""
    stated = [wish for wish in wishes if wish.clause.weight >= Weight.STATED]
    if any(wish.keys for wish in stated):
        wishes = [w for w in wishes if not (w.loose and w.clause.weight == Weight.STORY)]
    driving = (w for w in stated if w.part not in ("fire", "other") and _is_plain(w))
    first = next((wish.clause.paragraph for wish in driving), 0)
    return [wish for wish in wishes if wish.clause.paragraph >= first or _stands_out(wish)]


def _is_plain(wish: Wish) -> bool:
    """Whether a wish is firm, and its clause is in the first person or has no story in it."""
    return not wish.loose and (wish.clause.verb.verb == "first" or wish.clause.is_bare)


def _stands_out(wish: Wish) -> bool:
    """Whether a wish counts even in a paragraph above the order. A lone «Мина!» does not."""
    apart = wish.clause.weight == Weight.SET_APART
    return apart or (_is_plain(wish) and len(wish.clause.words) > 1)


def _rank(wish: Wish) -> tuple[int, ...]:
    """Ranks a correction highest, then a stated wish over a story's, then the firmer or later."""
    stated = wish.clause.weight >= Weight.STATED
    says = isinstance(wish.keys.get("speed"), int) + (wish.about == "safe") + bool(wish.keys) * 2
    revision = wish.clause.revision if stated else 0
    return revision, stated, not wish.loose, wish.clause.weight, says, wish.words[0].start


def _best(wishes: list[Wish]) -> list[Wish]:
    """Returns the best of the wishes for one part, and those that do not contradict it."""
    denials = [wish for wish in wishes if wish.denial]
    positive = [w for w in wishes if not w.denial and not any(_denies(d, w) for d in denials)]
    if not positive:
        return denials
    best = max(positive, key=_rank)
    agreeing = [wish for wish in positive if wish is not best and _agrees(wish, best)]
    chosen = [*agreeing, best]
    overruled = {about for wish in chosen if wish.keys for about in ("", wish.about)}
    return [denial for denial in denials if denial.about not in overruled] + chosen


def _denies(denial: Wish, wish: Wish) -> bool:
    """Whether a denial takes back a wish above it. «До 12, но не торможу» takes back nothing."""
    later = _rank(denial)[:2] >= _rank(wish)[:2] and denial.words[0].start > wish.words[0].start
    return later and bool(wish.keys) and denial.about in ("", wish.about) and wish.part != "speed"


def _agrees(wish: Wish, best: Wish) -> bool:
    """Whether a wish can stand beside the best one: as a second target, or as a repetition."""
    if wish.part == "fire":
        return _rank(wish)[:2] == _rank(best)[:2] and (best.loose or not wish.loose)
    if wish.part == "speed":
        # «Газ в пол, до 12» and «на 3, итого 12» agree, but «+2 и ещё +2» is more than either.
        numbers = [{w.number for w in one.words} - {None} for one in (wish, best)]
        if isinstance(wish.keys.get("speed"), int):
            return wish.keys == best.keys and numbers[0] != numbers[1]
        return wish.about == best.about or (wish.loose and not wish.keys) or _is_safe(wish, best)
    return wish.keys == best.keys and "lanes" not in wish.keys


def _is_safe(wish: Wish, best: Wish) -> bool:
    """Says whether one of two speeds only asks for safety.

    «До 7, чтобы вписаться» and «как можно быстрее, но без риска» are one speed each.
    """
    return "safe" in (wish.about, best.about) and "speed" in wish.keys and "speed" in best.keys


def _without_clashes(chosen: list[Wish]) -> list[Wish]:
    """Drops the wishes that another part rules out. Their words are left over."""
    if any("speed" in wish.keys for wish in chosen):
        chosen = [wish for wish in chosen if "match" not in wish.keys]
    # «Цель: Оса. Таран» fires at nobody.
    chased = [wish.about for wish in chosen if wish.part in ("ram", "block", "follow")]
    return [w for w in chosen if not (w.about in chased and w.words[0].means("target"))]


def order_keys(chosen: Sequence[Wish]) -> dict[str, Any]:
    """Returns the keys that the wishes state, as a scenario would write them."""
    keys: dict[str, Any] = {}
    for wish in chosen:
        keys |= wish.keys if wish.part != "fire" else {}
    return keys | _fire_keys([wish for wish in chosen if wish.part == "fire"])


def _fire_keys(wishes: Sequence[Wish]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for wish in sorted(wishes, key=lambda wish: wish.words[0].start):
        keys = with_fire(keys, wish.keys)
    # A count of rockets is exact already, and the others are kept without a word.
    by_kind = [guns for guns in keys.get("guns", {}).values() if isinstance(guns, dict)]
    if any("rockets" in guns for guns in by_kind):
        keys.pop("save_rockets", None)
    return keys


def changes(chosen: Sequence[Wish]) -> dict[str, Any]:
    """Returns the keys as a second post or an "if" needs them, with what is kept or withdrawn."""
    kept: dict[str, Any] = {}
    for wish in chosen:
        if not (wish.keys or (wish.part == "speed" and wish.loose)):
            other = _SWITCHED_OFF.get(wish.about, {})
            kept |= other if wish.part == "other" else _AS_IT_IS.get(wish.part, {})
    return kept | order_keys(chosen)
