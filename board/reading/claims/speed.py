"""Claims about speed."""

from collections.abc import Iterator
from typing import Any

from board.base.message import Message, msg
from board.reading.claims.claim import Claim, Writer
from board.reading.grammar.clauses import Clause, Voice
from board.reading.grammar.terms import NOTHING, Term
from board.rules.model.kinds import MAX_SPEED

_UP, _DOWN = ("faster", "raise", "add"), ("slower", "lower", "shed")
_ABOUT_SPEED = (*_UP, *_DOWN, "speed", "pedal", "afterburner")
_OTHER_TOPICS = ("fire", "weapon", "ram", "block", "lane", "target")
# Up to this, the number in «торможу 6» is likely to be the change and not the new speed.
_USUAL_CHANGE = 7
_FASTEST_LIKELY = 40


def speed_claims(clause: Clause, writer: Writer) -> Iterator[Claim]:
    numbers = [t for t in clause.terms if _may_be_speed(clause, t)]
    found = [claim for term in numbers if (claim := _by_number(clause, term, writer))]
    if found:
        yield from found
    elif claim := _by_words(clause, writer):
        yield claim


def _may_be_speed(clause: Clause, term: Term) -> bool:
    if term.number is None or term.used or term.denied or abs(term.number) > _FASTEST_LIKELY:
        return False
    before, after = clause.beside(term, -1), clause.beside(term, 1)
    if term.mention and not before.means("to"):
        return False
    # The speed that it starts from: «с 9 до 6», «8 -> 11».
    if before.means("from") and not term.signed and (after.means("to", "by") or clause.first("to")):
        return False
    if after.kind == "arrow" or (after.signed and not before.means("to") and not term.signed):
        return term.signed
    counted = after.has("NOUN", "ADJF") and after.has("gent", "gen2", "loct", "plur")
    counted |= after.text in ("км", "раз", "km", "mph") or (after.has("LATN") and after.foreign)
    counted &= not (after.text in ("км", "km") and before.means("to"))
    counted |= after.means("heading") and before.means("by", "at")  # «на 3 ходу»
    if _only_cells(clause):
        return True
    if after.means("cell"):
        return bool(clause.first("drive", *_ABOUT_SPEED)) and not (
            before.means("after") or (clause.neighbour(1) and not clause.first(*_ABOUT_SPEED))
        )
    return not (counted or after.means("weapon")) or after.means("unit", "speed", "pedal")


def _only_cells(clause: Clause) -> bool:
    """«Трогаюсь, 6 клеток, прямо»."""
    count, *rest = clause.terms
    return count.number is not None and len(rest) == 1 and rest[0].means("cell")


def _direction(clause: Clause) -> Term | None:
    """The word that says faster or slower, here or just before a bare «на 2»."""
    if found := clause.meant("slower") or clause.meant(*_UP, *_DOWN):
        return found
    before = clause.previous if clause.first("by") else clause.neighbour(-1)
    if before and before.verbless and before.first("slightly") and len(before.terms) == 1:
        before = before.previous
    if (
        before
        and clause.verbless
        and (clause.bare or clause.terms[0].means("by"))
        and before.voice
        and not (clause.first("speed") and not clause.terms[0].means("by"))
        and not before.first("oil", "mine", "tail")
        and before.sentence.paragraph == clause.sentence.paragraph
        and all(term.number is None for term in before.terms)
    ):
        return before.meant(*_UP, *_DOWN)
    return None


def _by_number(clause: Clause, term: Term, writer: Writer) -> Claim | None:
    assert term.number is not None
    number, before, way = term.number, clause.beside(term, -1), _direction(clause)
    topic = clause.first("speed", "pedal", "afterburner")
    sign = 0 if way is None else -1 if way.means(*_DOWN) else 1
    verb = clause.meant("drive", "keep", "press", "overtake")
    if clause.first("figurative") and not clause.first("speed", "faster", "slower"):
        return None
    if not (way or topic):
        return _unexplained(clause, term, verb, writer)
    weak = way and not topic and not way.means("faster", "slower") and clause.foreign > 2
    if weak or clause.beside(term, 1).means("oil", "mine") or not _goes_with(clause, term):
        return None
    if clause.verbless and before.text == "меня" and (way or clause.first("utmost")):
        term.used = True  # «Ускорение у меня 3» tells of the car.
        return None
    doubt = None
    added = not sign and topic and clause.beside(topic, -1).text == "к"  # «две к скорости»
    if (term.signed or added) and -writer.speed <= number <= writer.largest_change:
        speed = writer.speed + number
    elif _says_from(clause, writer.speed) or (
        before.means("to", "speed")
        and not (way and way.means("add", "shed") and not before.means("to"))
    ):
        speed = abs(number)
    elif sign:
        speed, doubt = _changed(writer, abs(number), sign, way or NOTHING, before)
    else:
        speed = abs(number)
        if abs(speed - writer.speed) > writer.largest_change:
            doubt = msg("Is {number} the change of speed, or the new speed?", number=speed)
    if (speed - writer.speed) * sign < 0 and not (way and way.text in ("up", "down")):
        doubt = msg("The speed is {now} already. Is {speed} meant?", now=writer.speed, speed=speed)
    if clause.voice == Voice.TOLD and abs(speed - writer.speed) > writer.largest_change:
        return None
    claim = _claim(clause, [way, topic, before if before.means("to", "by") else None, term], speed)
    claim.doubt = _against_rival(clause, way) or doubt or _choice(clause, term)
    claim.about = "up" if speed > writer.speed else "down" if speed < writer.speed else None
    # «Скорость 13 — это много» only says how things stand.
    claim.loose = speed == writer.speed and not clause.meant("keep")
    claim.loose |= bool(clause.foreign and not topic and not clause.first("faster", "slower"))
    if clause.voice == Voice.TOLD and not way:
        stated = clause.verbless and clause.first("speed")
        claim.loose |= not (verb or stated or before.means("to"))
    return claim


def _says_from(clause: Clause, now: int) -> bool:
    """In «с 12 на 9» the second number is the new speed."""
    return any(t.number == now and clause.beside(t, -1).means("from") for t in clause.terms)


def _against_rival(clause: Clause, way: Term | None) -> Message | None:
    """«На два быстрее Кота» hangs on a speed that is not known yet."""
    if not (way and way.has("COMP") and clause.beside(way, 1).mention):
        return None
    return msg("Slower, but by how much?") if way.means(*_DOWN) else msg("Faster, but by how much?")


def _goes_with(clause: Clause, term: Term) -> bool:
    before, after = clause.beside(term, -1), clause.beside(term, 1)
    led = before.means("to", "by", "drive", "keep", "attempt", "press", *_ABOUT_SPEED)
    return bool(term.signed or led or after.means("unit", *_ABOUT_SPEED) or clause.foreign <= 1)


def _changed(
    writer: Writer, number: int, sign: int, way: Term, before: Term
) -> tuple[int, Message | None]:
    """A number with no «до» is the change, unless it is too large for one."""
    now = writer.speed
    by = now + sign * number
    fits_by = number <= _USUAL_CHANGE and by >= 0
    fits_to = 0 < (number - now) * sign <= _USUAL_CHANGE
    if before.means("by") or way.means("add", "shed"):
        fits_by |= number <= writer.largest_change and by >= 0
        return (by if fits_by or not (fits_to or by < -2) else number), None
    if fits_by and fits_to and by != number and number <= 4:
        return by, msg("Is {number} the change of speed, or the new speed?", number=number)
    return (number if fits_to or not fits_by else by), None


def _unexplained(clause: Clause, term: Term, verb: Term | None, writer: Writer) -> Claim | None:
    """A number with no word for speed: «+3», «до 12», «держу девятку», or «14» alone."""
    number, before = term.number or 0, clause.beside(term, -1)
    if term.signed and -writer.speed <= number <= writer.largest_change:
        plain = clause.foreign <= 1 and not clause.first("lane")
        way = "up" if number > 0 else "down" if number else None
        return _claim(clause, [term], writer.speed + number, about=way) if plain else None
    if clause.bare and clause.terms[0].text == "еще" and clause.terms[-1] is term and number < 5:
        return _claim(clause, [term], writer.speed + number, about="up", loose=True)
    near = abs(number - writer.speed) <= writer.largest_change and not term.signed
    said = clause.voice >= Voice.SAID
    if before.means("to") and near and clause.foreign <= (1 if clause.verb and not said else 3):
        claim = _claim(clause, [verb, before, term], number)
        claim.loose = not (said and clause.verb) and bool(clause.foreign)
    elif not near or (
        clause.first(*_OTHER_TOPICS) and not before.means("by") and term.kind == "word"
    ):
        return None
    elif verb and clause.foreign <= 1 and not before.means("after", "from"):
        if clause.first("left", "right") and before.means("by") and number < 4:
            return None
        claim = _claim(clause, [verb, term], number)
    elif _is_terse(clause) and not before.means("after", "from", "at") and _alone(clause, term):
        if term.kind == "word" and abs(number - writer.speed) > 4:
            return None
        claim = _claim(clause, [term], number)
        claim.loose = True
    else:
        return None
    claim.about = "up" if number > writer.speed else "down" if number < writer.speed else None
    claim.doubt = _choice(clause, term)
    return claim


def _is_terse(clause: Clause) -> bool:
    """«14», «и уже тринадцать», «Требуемая: 14»."""
    qualities = all(term.has("ADJF", "PRTF") for term in clause.terms if term.foreign)
    if clause.first("weapon", "target", "cell"):
        return _only_cells(clause)
    if clause.voice >= Voice.SAID and clause.bare:
        return True
    return clause.verbless and len(clause.terms) <= 2 and qualities and not clause.terms[-1].foreign


def _alone(clause: Clause, term: Term) -> bool:
    """Not one of a countdown, and not a word that merely is a number too."""

    def counts(other: Clause | None) -> bool:
        return bool(other and len(other.terms) == 1 and other.terms[0].number is not None)

    def goes_on(first: Clause | None, second: Clause | None, step: int) -> bool:
        both = first and second and counts(first) and counts(second)
        return bool(
            first
            and second
            and both
            and second.terms[0].number == (first.terms[0].number or 0) + step
        )

    counting = goes_on(clause.previous, clause, -1) or any(
        goes_on(clause, clause.following, step) for step in (-1, 1)
    )
    return not counting and (term.number or 0) > 3


def _choice(clause: Clause, term: Term) -> Message | None:
    following = clause.neighbour(1)
    ranged = (
        following and following.opener.text in ("-", "–") and following.terms[0].number is not None
    )
    if clause.beside(term, 1).means("or") or clause.beside(term, -1).means("or") or ranged:
        return msg("The post gives a choice of speeds. Which is it?")
    return None


def _claim(clause: Clause, terms: list[Term | None], speed: int | str, **more: Any) -> Claim:
    speed = max(0, min(MAX_SPEED, speed)) if isinstance(speed, int) else speed
    return Claim("speed", {"speed": speed}, clause, terms, **more)


def _by_words(clause: Clause, writer: Writer) -> Claim | None:
    if clause.first("figurative") and not clause.first("pedal", "speed"):
        return None
    topic = clause.first(*_ABOUT_SPEED, "flat_out")
    if topic and topic.denied and not clause.meant("flat_out", "utmost", *_UP, *_DOWN):
        about = "up" if topic.means(*_UP) else "down" if topic.means(*_DOWN) else None
        held = about is None and not clause.first(*_UP, *_DOWN, "afterburner")
        about = about or ("down" if clause.first(*_DOWN) else "up")
        return Claim("speed", {}, clause, [topic], denied=not held, about=about, loose=not held)
    way = clause.meant("slower") or clause.meant(*_UP, *_DOWN)
    claim = _named_speed(clause, way, topic, writer) or _held(clause) or _vague(clause, way, writer)
    if claim and claim.keys:
        slower = claim.keys["speed"] in ("min", "safe", 0) or (way and way.means(*_DOWN))
        claim.about = "down" if slower else "up"
    return claim


def _named_speed(
    clause: Clause, way: Term | None, topic: Term | None, writer: Writer
) -> Claim | None:
    down = bool(way and way.means(*_DOWN))
    going = clause.meant("drive", "press")
    following = clause.neighbour(1) if down else None
    following = following or next((c for c in clause.sentence.clauses if c.first("relative")), None)
    safe = clause.meant("safe") or (following.meant("safe") if following else None)
    if safe and (topic or going or (len(clause.terms), len(clause.sentence.clauses)) == (1, 1)):
        return _claim(clause, [topic, safe], "safe")
    if (stop := clause.meant("stop")) and (down or clause.foreign <= 1):
        return _claim(clause, [way, stop], 0)
    if (half := clause.meant("half")) and down:
        return _claim(clause, [way, half], writer.speed // 2)
    if (
        (brake := clause.meant("full_brake"))
        and (topic or brake.text.count(" "))
        and not clause.first("slightly")
        and (down or not way)
    ):
        claim = _claim(clause, [topic, brake], "min")
        claim.loose = True
        return claim
    most = clause.meant("flat_out", "utmost")
    if not most or most.used:
        return None
    before = clause.neighbour(-1)
    if not (topic or going) and before and before.voice and clause.bare:
        topic, going = before.meant(*_ABOUT_SPEED), before.meant("drive", "press")
        down = bool(before.meant(*_DOWN))
    elsewhere = clause.first(*_OTHER_TOPICS, "hit", "wheel") and not (way or clause.first("speed"))
    alone = clause.bare and clause.voice >= Voice.SAID and len(clause.terms) <= 3
    if (elsewhere and not clause.first("pedal")) or not (topic or going or alone):
        return None
    if topic and topic.means("raise", "lower", "add", "shed") and clause.foreign:
        topic = clause.meant("speed", "pedal")
        if not topic:
            return None
    if most.has("ADJF") and not most.means("flat_out"):
        noun = clause.beside(most, 1)
        if noun.foreign and noun.text not in ("ход", "ходу", "ходом", "мощность"):
            return None
    claim = _claim(clause, [topic or going, most], "min" if down else "max")
    claim.loose = not (topic and (way or topic.means("pedal", "speed", "flat_out")))
    return _within_safety(claim)


def _within_safety(claim: Claim) -> Claim:
    """«Как можно быстрее, но без риска»."""
    clause = claim.clause
    later = clause.sentence.clauses[clause.sentence.clauses.index(clause) + 1 :]
    if safe := next(filter(None, (c.meant("safe") for c in later)), None):
        limited = any(c.opener.text in ("но", "but") for c in later)
        doubt = None if limited else msg("Flat out, or as fast as is safe?")
        return _claim(clause, [*claim.terms, safe], "safe", doubt=doubt)
    return claim


def _held(clause: Clause) -> Claim | None:
    kept = clause.meant("keep", "same")
    plain = clause.bare and clause.voice >= Voice.SAID and not clause.first(*_OTHER_TOPICS)
    topic = clause.first("speed") or (clause.meant("same") if plain else None)
    if (
        plain
        and not topic
        and not clause.first("pit")
        and (going := clause.meant("drive"))
        and going.verb == "first"
    ):
        unnumbered = all(term.number is None for term in clause.terms)
        kept = topic = (
            going if unnumbered and going.text not in ("ставлю", "беру", "делаю") else None
        )
    if kept and topic and not clause.meant(*_UP, *_DOWN):
        return Claim("speed", {}, clause, [topic, kept], loose=not topic.means("speed"))
    return None


def _vague(clause: Clause, way: Term | None, writer: Writer) -> Claim | None:
    topic = clause.meant("speed", "pedal")
    pressed = (
        topic and topic.text.startswith(("газ", "gas")) and (clause.meant("press") or clause.bare)
    )
    if way and not way.means("faster", "slower") and not topic:
        told = clause.voice == Voice.TOLD and not clause.subject.mention
        if told or clause.foreign or clause.first("oil", "mine") or not way.means("add", "shed"):
            return None
    elif not way and not pressed:
        return None
    if way and way.has("NOUN", "COMP") and (clause.foreign or not clause.voice >= Voice.SAID):
        return None
    slight = clause.first("slightly")
    if way and way.means(*_DOWN):
        claim = _claim(clause, [slight, way, topic], writer.speed - 1 if slight else "safe")
        claim.doubt = msg("Slower, but by how much?")
    else:
        claim = _claim(clause, [slight, way, topic], writer.speed + 1 if slight else "max")
        claim.doubt = msg("Faster, but by how much?")
    return claim
