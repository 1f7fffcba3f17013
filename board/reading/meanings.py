"""What a leftover may mean, what such a meaning does to the order, and what it teaches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from board.base.message import Message, msg, pmsg
from board.orders.order_words import describe_order
from board.reading.fire import with_fire
from board.reading.grammar.words import Word
from board.reading.result import Leftover, Mark, Meaning, MeaningKind, Part, Reading, Writer
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.orders import Order

_AIMED: tuple[MeaningKind, ...] = ("fire", "ram", "block", "tail")
_PARTS: dict[MeaningKind, Part] = {
    "fire": "fire",
    "ram": "ram",
    "block": "block",
    "tail": "follow",
    "speed": "speed",
    "lanes": "lane",
}
# A leftover with one of these senses is likeliest to be of that kind.
_HINTS: dict[MeaningKind, tuple[str, ...]] = {
    "fire": ("fire", "weapon", "shower", "target"),
    "ram": ("ram", "hit"),
    "block": ("block", "hinder"),
    "tail": ("tail", "behind", "match"),
    "speed": ("faster", "slower", "speed", "add", "shed", "pedal", "flat_out", "full_brake"),
    "lanes": ("left", "right", "lane", "change_lane", "sideways", "overtake"),
    "drop": ("mine", "oil"),
}
_REPLACES = {
    "speed": ("match", "tail"),
    "lanes": ("edge", "tail"),
    "tail": ("speed", "match", "lanes", "edge"),
}
_SPEED_SENSES = {"max": "flat_out", "min": "full_brake", "safe": "safe"}
_LANE_SENSES = {-1: "left", 1: "right"}
_LONGEST_LESSON = 3


class WordsToLearn(NamedTuple):
    """Words that can be kept: as a driver's nickname, or else under a sense of the vocabulary."""

    entry: str
    words: Message
    """The offer to keep them."""
    driver: str = ""
    sense: str = ""


def leftover(words: Sequence[Word], writer: Writer) -> Leftover:
    """Makes a leftover of some words, with all that they may mean."""
    start, end = words[0].start, max(word.end for word in words)
    hinted = [kind for kind, senses in _HINTS.items() if any(w.means(*senses) for w in words)]
    hinted += ["speed"] if any(word.number is not None for word in words) else []
    options = sorted(
        dict.fromkeys(_options(words, writer)),
        key=lambda option: hinted.index(option[0]) if option[0] in hinted else len(hinted),
    )
    options += [("stunt", ""), ("nothing", "")]
    return Leftover(start, end, tuple(Meaning(start, end, *option) for option in options))


def _options(words: Sequence[Word], writer: Writer) -> Iterator[tuple[MeaningKind, int | str]]:
    named = [name for word in words for name in word.rivals(writer.name)]
    rivals = named or [name for name in writer.lanes if name != writer.name]
    yield from product(_AIMED, rivals)
    numbers = [abs(word.number) for word in words if word.number is not None]
    yield from (("speed", speed) for speed in _speeds(numbers, writer))
    yield from (("speed", speed) for speed in _SPEED_SENSES)
    yield from (("lanes", lanes) for lanes in (-1, 1, -2, 2))
    yield from (("drop", hazard) for hazard in ("mine", "oil"))


def _speeds(numbers: Sequence[int], writer: Writer) -> list[int]:
    """Returns each number as a speed and as a change of it, or else the speeds near the car's."""
    changes = [
        way * n for n in numbers or range(5) for way in (1, -1) if n <= writer.largest_change
    ]
    speeds = [*numbers, *sorted(writer.speed + change for change in changes)]
    return [speed for speed in speeds if 0 <= speed <= MAX_SPEED]


def meaning_words(meaning: Meaning) -> Message:
    """Words a meaning for a menu."""
    if meaning.kind == "stunt":
        return pmsg("meaning", "a stunt")
    if meaning.kind == "nothing":
        return pmsg("meaning", "nothing")
    return describe_order(Order.model_validate(_with({}, meaning)))


def with_meaning(reading: Reading, meaning: Meaning) -> Reading:
    """Returns the reading as it is when a leftover has that meaning. It still wants a check."""
    unread = tuple(piece for piece in reading.unread if piece[:2] != meaning[:2])
    if meaning.kind == "nothing":
        return replace(reading, unread=unread)
    part = _PARTS.get(meaning.kind, "other")
    apart = [m for m in reading.marks if m.end <= meaning.start or m.start >= meaning.end]
    marks = tuple(sorted([*apart, Mark(meaning.start, meaning.end, part)]))
    if meaning.kind == "stunt":
        return replace(reading, unread=unread, marks=marks)
    private = any(start <= meaning.start < end for start, end in reading.private)
    return replace(
        reading,
        keys=_with(reading.keys, meaning, private),
        changes=_with(reading.changes, meaning, private),
        drives=reading.drives | ({part} - {"fire"}),
        unread=unread,
        marks=marks,
    )


def _with(keys: dict[str, Any], meaning: Meaning, private: bool = False) -> dict[str, Any]:
    if meaning.kind == "fire":
        return keys | with_fire(keys, {"fire": [meaning.value], "secret": private})
    replaced = _REPLACES.get(meaning.kind, ())
    kept = {key: value for key, value in keys.items() if key not in replaced}
    return kept | {meaning.kind: meaning.value}


def lesson_of(words: Sequence[Word], meaning: Meaning) -> WordsToLearn | None:
    """Returns what can be kept of a meaning, if the leftover's words have new ones in a row."""
    new = [word for word in words if word.is_foreign or word.senses == {"suspect"}]
    if not 0 < len(new) <= _LONGEST_LESSON:
        return None
    if words.index(new[-1]) - words.index(new[0]) >= len(new):
        return None
    entry = " ".join(word.text if word.is_strange else word.parse.lemma for word in new)
    if meaning.kind in _AIMED and not any(word.mention for word in words):
        if any(word.verb for word in new):
            return None
        offer = msg("Keep “{word}” as a nickname of {name}", word=entry, name=meaning.value)
        return WordsToLearn(entry, offer, driver=str(meaning.value))
    sense = _sense(meaning)
    offer = msg("Keep “{word}” in the vocabulary", word=entry)
    return WordsToLearn(entry, offer, sense=sense) if sense else None


def _sense(meaning: Meaning) -> str | None:
    match meaning.kind, meaning.value:
        case "speed", str(speed):
            return _SPEED_SENSES[speed]
        case "lanes", int(lanes):
            return _LANE_SENSES.get(lanes)
        case "drop", str(hazard):
            return hazard
        case "nothing", _:
            return "plain"
    return meaning.kind if meaning.kind in _AIMED else None
