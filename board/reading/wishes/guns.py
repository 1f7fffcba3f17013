"""Which guns a clause names for a target, and how many: «одну ракету», «два лазера»."""

from typing import Any

from board.reading.grammar.clauses import Clause
from board.reading.grammar.words import NO_WORD, Word
from board.reading.result import Writer
from board.reading.wishes.wish import Wish

# A word with several of these senses is of the first.
_KINDS = {"rocket": "rockets", "laser": "laser", "gun": "autocannon"}


def gun_keys(
    clause: Clause, target: str, action: Word, writer: Writer
) -> tuple[dict[str, Any], list[Word]]:
    """Returns the keys that say which guns fire at a target, and the words that gave them."""
    counts = {weapon: _count(weapon, clause) for weapon in _weapons(clause, action)}
    kinds = {_kind(weapon): _amount(weapon, count) for weapon, count in counts.items()}
    fitted = {kind: amount for kind, amount in kinds.items() if kind in writer.guns}
    # «Два ствола» counts guns of any kind. Rockets that the car lacks count nothing.
    number = next((n.number for gun, n in counts.items() if n and not gun.means("rocket")), None)
    keys: dict[str, Any] = {"guns": {target: fitted or number}} if fitted or number else {}
    # A post that chooses another gun saves the rockets.
    if kinds and "rockets" in writer.guns and kinds.keys().isdisjoint(("rockets", "")):
        keys["save_rockets"] = True
    return keys, [*counts, *counts.values()]


def same_guns(shot: Wish, target: str) -> dict[str, Any]:
    """Returns the keys that give a second target such guns as the first one has."""
    guns = shot.keys.get("guns", {}).get(shot.about)
    return {"guns": {target: guns}} if guns else {}


def _weapons(clause: Clause, action: Word) -> list[Word]:
    """Returns the weapons that an action names.

    In «ракету Осе лазер Коту», each target has only the weapon that is nearest to it.
    """
    weapons = [word for word in clause.free if word.means("weapon")]
    several = sum(bool(word.mention) for word in clause.words) > 1
    return [action] if several and action in weapons else weapons


def _kind(weapon: Word) -> str:
    return next((kind for sense, kind in _KINDS.items() if weapon.means(sense)), "")


def _count(weapon: Word, clause: Clause) -> Word:
    before = clause.beside(weapon, -1)
    counts = before.number and not before.signed and before.number <= 4
    of_speed = clause.beside(before, -1).means("to", "speed", "by")
    return before if counts and not of_speed and before in clause.free else NO_WORD


def _amount(weapon: Word, count: Word) -> int | str:
    """Reads how many guns are meant. «Ракету» is one rocket, but «лазером» is all the lasers."""
    one = weapon.means("rocket") and weapon.text.endswith(("ета", "ету", "етой", "етку", "ket"))
    return count.number or (1 if one else "all")
