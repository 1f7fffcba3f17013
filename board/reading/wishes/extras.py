"""Wishes that are a switch, such as the afterburner or a mine, and wishes not to do something."""

from collections.abc import Iterator, Sequence
from typing import Any

from board.base.message import msg
from board.reading.grammar.clauses import Clause, Weight
from board.reading.grammar.words import Word
from board.reading.result import Part, Writer
from board.reading.wishes.wish import Wish

_SWITCHES: dict[str, dict[str, Any]] = {
    "afterburner": {"afterburner": True},
    "pit": {"pit": True},
    "shove": {"shove": True},
    "autopilot": {"autopilot": True},
    "turn_round": {"turn_round": True},
    "dodge": {"dodge": True},
    "follow_on_catch": {"on_catch": "follow"},
}
# What a denial of each sense is about: a part, and what of it.
_DENIALS: dict[str, tuple[Part, str]] = {
    **{sense: ("other", sense) for sense in ("afterburner", "pit", "dodge", "mine", "oil")},
    **dict.fromkeys(("faster", "add", "raise", "pedal", "flat_out"), ("speed", "faster")),
    **dict.fromkeys(("slower", "shed", "lower"), ("speed", "slower")),
    "speed": ("speed", ""),
    "left": ("lane", "left"),
    "right": ("lane", "right"),
    **dict.fromkeys(("lane", "change_lane", "wheel", "move", "turn"), ("lane", "")),
    **dict.fromkeys(("ram", "hit"), ("ram", "")),
    **dict.fromkeys(("block", "hinder"), ("block", "")),
    "rocket": ("fire", "rockets"),
    **dict.fromkeys(("fire", "weapon"), ("fire", "")),
}
_DENIED_KEYS = {"dodge": {"dodge": False}, "rockets": {"save_rockets": True}}


def switch_wishes(clause: Clause, writer: Writer) -> Iterator[Wish]:
    """Yields a wish for each switch that the clause names."""
    if word := clause.find("save_rockets"):
        yield Wish("fire", {"save_rockets": True}, clause, [word], "rockets", denial=True)
    for sense, keys in _SWITCHES.items():
        if (word := clause.find(sense)) and not clause.preposition(word).means("from", "after"):
            dodged = [w for w in clause.free if sense == "dodge" and w.rivals(writer.name)]
            yield Wish("other", dict(keys), clause, [word, *dodged], sense)
    for hazard in ("mine", "oil"):
        if (word := clause.find(hazard)) and _is_dropped(word, clause):
            plain = clause.has("leave", "astern") or word.verb or word.text.endswith("у")
            doubt = None if plain else msg("Does the writer drop it, or does it lie on the road?")
            yield Wish(
                "other", {"drop": hazard}, clause, [clause.find("leave"), word], hazard, doubt=doubt
            )


def _is_dropped(hazard: Word, clause: Clause) -> bool:
    """A mine that is only named may lie on the road, and «мин 2» counts those that are left."""
    leaves, before = clause.find("leave"), clause.preposition(hazard)
    if leaves or hazard.verb:
        return not before or clause.beside(before, -1) is leaves
    if clause.verb or before or clause.beside(hazard, 1).number is not None:
        return False
    named = clause.is_bare or clause.has("astern") or hazard.has("accs")
    return named and (clause.weight >= Weight.STATED or hazard.has("accs"))


def denials(clause: Clause, writer: Writer) -> Iterator[Wish]:
    """Yields a denial for each part that the clause rules out: «не стреляю», «без тарана»."""
    words = [word for word in clause.words if word in clause.denied and word not in clause.taken]
    deniers = [word for word in words if word.means("not", "without", "cancel", "change")]
    if not deniers:
        return
    rivals = [word for word in words if word.rivals(writer.name)]
    named = _denied_parts(words, deniers)
    for word, part, about in named:
        aimed = rivals[:1] if part in ("ram", "block", "fire") and not about else []
        about = aimed[0].rivals(writer.name)[0] if aimed else about
        yield Wish(
            part,
            dict(_DENIED_KEYS.get(about, {})),
            clause,
            [word, *deniers, *aimed],
            about,
            denial=True,
        )
    nothing = [word for word in words if word.means("nothing", "anyone")]
    if nothing and not named and clause.has("change"):
        yield Wish("speed", {}, clause, [*deniers, *nothing], loose=True)  # «Ничего не меняю»


def _denied_parts(words: Sequence[Word], deniers: Sequence[Word]) -> list[tuple[Word, Part, str]]:
    """Each «не» denies one part, the nearest. In «влево не стреляю», the lane is left over."""
    found: dict[str, tuple[Word, Part, str]] = {}
    if any(word.means("mine", "oil") for word in words):
        words = [word for word in words if not word.means("leave")]  # «Мину не сбрасываю»
    for sense, (part, about) in _DENIALS.items():
        for word in (word for word in words if word.means(sense)):
            found.setdefault(about if part == "other" else part, (word, part, about))
    count = sum(
        w.means("not", "without", "cancel", "and")
        for w in words
        if w is not words[0] or w in deniers
    )
    nearest = sorted(found.values(), key=lambda entry: abs(entry[0].start - deniers[0].end))
    return nearest[:count]
