"""Chooses among the wishes of a post, and makes the keys of an order of the chosen ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from board.reading.fire import with_fire
from board.reading.grammar.clauses import Clause, Weight
from board.reading.grammar.words import Word
from board.reading.result import Part
from board.reading.wishes.wish import Wish

# Beside a wish for a part, or one that is about a direction, these senses say nothing more.
_COMPANIONS: dict[str, tuple[str, ...]] = {
    "speed": ("speed", "pedal", "press", "keep", "unit", "cell", "slightly"),
    "faster": ("faster", "raise", "add", "flat_out", "utmost"),
    "slower": ("slower", "lower", "shed", "full_brake"),
    "safe": (
        "safe",
        "faster",
        "slower",
        "shed",
        "lower",
        "utmost",
        "flat_out",
        "only_just",
        "move",
    ),
    "lane": ("lane", "move", "change_lane", "wheel", "path", "cell", "keep", "slightly", "settle"),
    "ram": ("ram", "hit", "body", "move", "utmost", "edge"),
    "block": ("block", "hinder", "overtake", "anyone"),
    "follow": ("tail", "match", "behind", "settle", "speed", "keep", "same", "out_of", "body"),
    "fire": (
        "fire",
        "shower",
        "hit",
        "target",
        "utmost",
        "press",
        "leave",
        "send",
        "out_of",
        "another",
        "body",
        "from_rear",
    ),
    "afterburner": ("press", "faster"),
    "pit": ("move", "turn", "pit"),
    "dodge": ("ram", "hit", "from"),
    "mine": ("leave", "behind", "astern"),
    "oil": ("leave", "behind", "astern"),
}
_BESIDE_DENIAL = ("anyone", "nothing", "weapon", "turn")
# Of the companions, these and the actions may also stand in another clause of the sentence.
_ECHOES = ("speed", "pedal", "raise", "lower", "lane", "move", "only_just", "slightly", "astern")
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
    stated = any(w.clause.weight >= Weight.STATED and w.keys for w in wishes)
    by_part: dict[str, list[Wish]] = defaultdict(list)
    for wish in wishes:
        if not (wish.loose and stated and wish.clause.weight == Weight.STORY):
            slot = "drop" if wish.about in ("mine", "oil") else wish.about
            by_part[slot if wish.part == "other" else wish.part].append(wish)
    chosen = [wish for rivals in by_part.values() for wish in _best(rivals)]
    return _without_clashes(chosen)


def _rank(wish: Wish) -> tuple[int, ...]:
    """A correction comes first, then what is stated before a story, then the firmer wish."""
    stated = wish.clause.weight >= Weight.STATED
    says = isinstance(wish.keys.get("speed"), int) + (wish.about == "safe") + bool(wish.keys) * 2
    revision = wish.clause.revision if stated else 0
    return revision, stated, not wish.loose, wish.clause.weight, says, wish.words[0].start


def _best(wishes: list[Wish]) -> list[Wish]:
    """Of the wishes for one part, returns the best, and those that do not contradict it."""
    denials = [wish for wish in wishes if wish.denial]
    positive = [w for w in wishes if not w.denial and not any(_denies(d, w) for d in denials)]
    if not positive:
        return denials
    best = max(positive, key=_rank)
    agreeing = [wish for wish in positive if wish is not best and _agrees(wish, best)]
    chosen = [*agreeing, best]
    return [
        d for d in denials if all(d.about not in ("", w.about) or not w.keys for w in chosen)
    ] + chosen


def _denies(denial: Wish, wish: Wish) -> bool:
    later = _rank(denial)[:2] >= _rank(wish)[:2] and denial.words[0].start > wish.words[0].start
    return later and bool(wish.keys) and denial.about in ("", wish.about) and wish.part != "speed"


def _agrees(wish: Wish, best: Wish) -> bool:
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
    """«До 7, чтобы вписаться» and «как можно быстрее, но без риска» are one speed each."""
    return "safe" in (wish.about, best.about) and "speed" in wish.keys and "speed" in best.keys


def _without_clashes(chosen: list[Wish]) -> list[Wish]:
    """Drops the wishes that another part rules out. Their words are left over."""
    if any("speed" in wish.keys for wish in chosen):
        chosen = [wish for wish in chosen if "match" not in wish.keys]
    # «Цель: Оса. Таран» fires at nobody.
    rammed = [wish.about for wish in chosen if "ram" in wish.keys]
    return [w for w in chosen if not (w.about in rammed and w.words[0].means("target"))]


def order_keys(chosen: Sequence[Wish]) -> dict[str, Any]:
    """Returns the keys that the wishes state, as a scenario would write them."""
    keys: dict[str, Any] = {}
    for wish in chosen:
        keys |= wish.keys if wish.part != "fire" else {}
    return keys | _fire_keys([wish for wish in chosen if wish.part == "fire"])


def _fire_keys(wishes: Sequence[Wish]) -> dict[str, Any]:
    shots = sorted((wish for wish in wishes if not wish.denial), key=lambda w: w.words[0].start)
    keys: dict[str, Any] = {}
    for wish in [*shots, *(wish for wish in wishes if wish.denial and shots)]:
        keys = with_fire(keys, wish.keys)
    # A count of rockets is exact already, and the others are kept without a word.
    if any(
        "rockets" in kinds for kinds in keys.get("guns", {}).values() if isinstance(kinds, dict)
    ):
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


def used_words(wish: Wish, sentence: Sequence[Clause]) -> Iterator[Word]:
    """Yields a wish's own words, and those beside them that only say the same again."""
    yield from wish.words
    senses = [*_COMPANIONS.get(wish.part, ()), *_COMPANIONS.get(wish.about, ())]
    if wish.denial:
        yield from (w for w in wish.clause.words if w.means_only(*senses, *_BESIDE_DENIAL))
        return
    places = ("sideways", "edge", "out_of") if wish.part == "lane" and wish.keys else ()
    yield from (word for word in wish.clause.free if word.means_only(*senses, *places))
    for clause in sentence:
        # «Разгон, +3» is one thought, but two verbs are two.
        if clause.branch == wish.clause.branch and not (clause.verb and wish.clause.verb):
            echoes = (w for w in clause.free if w.is_of_orders or w.means(*_ECHOES))
            yield from (word for word in echoes if word.means_only(*senses))
