"""Wishes for a speed: «до 12», «+3», «сбрасываю двойку», «газ в пол»."""

from collections.abc import Iterator

from board.base.message import Message, msg
from board.reading.grammar.clauses import Clause, Weight
from board.reading.grammar.words import NO_WORD, Word
from board.reading.result import Writer
from board.reading.wishes.wish import Wish
from board.rules.model.kinds import MAX_SPEED

_UP = ("faster", "raise", "add")
_DOWN = ("slower", "lower", "shed")
# A change of speed is seldom larger than this.
_SMALL = 4
_OF_SPEED = ("speed", "pedal", "drive", "keep", "press", *_UP, *_DOWN)


def speed_wishes(clause: Clause, writer: Writer) -> Iterator[Wish]:
    """Yields a wish for each number that is a speed, and one for a speed that is put in words."""
    speed = clause.find("speed")
    if clause.beside(speed, 1).rivals(writer.name) and not clause.verb:
        return  # «Скорость Осы: 13»
    for word in clause.free:
        if word.number is not None and (wish := _numbered(word, clause, writer)):
            yield wish
    if wish := _in_words(clause):
        yield wish


def _numbered(word: Word, clause: Clause, writer: Writer) -> Wish | None:
    before, after = clause.preposition(word), clause.beside(word, 1)
    verb = clause.find(*_UP, *_DOWN)
    if before.means("from") or (after.means("to") and clause.beside(after, 1).number):
        # «С 9 до 12»: the first number says nothing, if it is right.
        old = word.number == writer.speed
        return Wish("speed", {}, clause, [before, word], loose=True) if old else None
    # After «с 12», any number is the new speed.
    from_old = any(w.number == writer.speed and w in clause.taken for w in clause.words)
    speeds = _speeds(word, before, NO_WORD if from_old else verb, writer)
    if not (speeds and (word.signed or _is_speed(word, clause, writer))):
        return None
    way = "faster" if speeds[0] > writer.speed else "slower" if speeds[0] < writer.speed else ""
    loose = not (word.signed or verb or clause.has("speed") or before.means("to"))
    return Wish(
        "speed",
        {"speed": speeds[0]},
        clause,
        [before, word],
        way,
        loose,
        _doubt(word, after, speeds),
    )


def _doubt(word: Word, after: Word, speeds: list[int]) -> Message | None:
    if speeds[1:]:
        return msg("Is the speed {one} or {other}?", one=speeds[0], other=speeds[1])
    if word.signed and after.means("left", "right") and abs(word.number or 0) < 3:
        return msg("Is the number a change of speed, or a count of lanes?")
    return None


def _is_speed(word: Word, clause: Clause, writer: Writer) -> bool:
    """Whether a number with no sign is about the speed at all."""
    number, before, after = word.number or 0, clause.preposition(word), clause.beside(word, 1)
    if _counts_things(word, after) or before.means("after", "behind"):
        return False
    if clause.words[0].means("turn_number") and clause.beside(word, -1) is clause.words[0]:
        return False
    if clause.has(*_UP, *_DOWN):
        return True
    # «На две» may change a fast car's speed, but does not say which way.
    likely = number > _SMALL or 2 * number >= max(writer.speed, 4)
    if clause.has(*_OF_SPEED):
        return likely or (clause.has("speed") and not (before.means("by") or after.means("unit")))
    in_reach = abs(number - writer.speed) <= writer.largest_change
    return likely and in_reach and (clause.is_bare or clause.words[0].means("to"))


def _counts_things(word: Word, after: Word) -> bool:
    """Says whether a number counts things: «три тонны» and «две ракеты» are no speeds."""
    counted = after.has("NOUN", "ADJF") and after.has("gent", "plur")
    counted = counted or (word.number == 1 and after.has("NOUN", "ADJF"))
    return counted and not after.means("unit", "cell", "speed")


def _speeds(word: Word, before: Word, verb: Word, writer: Writer) -> list[int]:
    """Returns the speeds that a number may mean, the likeliest first."""
    number, way = word.number or 0, 1 if verb.means(*_UP) else -1
    if word.signed:
        found = [writer.speed + number] if abs(number) <= writer.largest_change else []
    elif not verb or before.means("to") or number > writer.largest_change:
        found = [number]
    else:
        # «Разгон 4» may be a change of speed or the new speed, unless the verb rules that out.
        changed, as_new = writer.speed + way * number, (number - writer.speed) * way
        if before.means("by") or verb.means("add", "shed"):
            found = [changed, number] if number > _SMALL and 0 < as_new <= _SMALL else [changed]
        elif number > _SMALL and 0 < as_new <= _SMALL:
            found = [number]
        else:
            found = [changed, number] if 0 < as_new <= _SMALL + 2 else [changed]
    return [speed for speed in dict.fromkeys(found) if 0 <= speed <= MAX_SPEED]


def _in_words(clause: Clause) -> Wish | None:
    """Reads a speed that has no number: «газ в пол», «по тормозам», «без риска»."""
    if word := clause.find("safe"):
        return Wish("speed", {"speed": "safe"}, clause, [word], "safe")
    if clause.weight >= Weight.STATED and (word := clause.find("stop")):
        return Wish("speed", {"speed": 0}, clause, [word], "slower")
    utmost = clause.find("utmost")
    if word := clause.find("full_brake") or (utmost if clause.find(*_DOWN) else NO_WORD):
        return Wish("speed", {"speed": "min"}, clause, [word], "slower")
    alone = all(word.means("utmost") or word.is_filler for word in clause.words)
    of_speed = clause.find("speed", "pedal", *_UP) or (clause.is_bare and clause.find(*_OF_SPEED))
    if word := clause.find("flat_out") or (utmost if alone or of_speed else NO_WORD):
        return Wish("speed", {"speed": "max"}, clause, [word], "faster")
    return _unchanged(clause)


def _unchanged(clause: Clause) -> Wish | None:
    """Reads a wish to hold the speed: «скорость прежняя», «держу темп», «еду как ехал»."""
    if any(word.number is not None for word in clause.words):
        return None
    same, speed = clause.find("same", "keep"), clause.find("speed")
    if same and speed:
        return Wish("speed", {}, clause, [same, speed])
    word = clause.find("same")
    if word and all(w.means("same", "keep") or w.is_filler for w in clause.words):
        return Wish("speed", {}, clause, [word], loose=True)
    return None
