"""Puts an order into the words of the table of parts: in short, or part by part."""

from collections.abc import Callable, Mapping
from typing import Any

from board.base.message import Message, joined, pmsg
from board.orders import parts
from board.orders.keys import differences
from board.orders.parts import CAR, PARTS, Group, filled
from board.orders.parts import STYLE_NAMES as STYLE_NAMES
from board.rules.model.orders import ANYONE, HOLD, Condition, Driving, Fire, Order, Reaction

Speller = Callable[[str], object]
"""Gives a driver's name as it is to be written."""
_MOST_TELLING = ("ram", "block", "follow")


def describe_order(order: Driving) -> Message:
    """A few words for the list of cars, the most telling first."""
    if isinstance(order, Order) and order.reaction:
        said = [joined(" ", [parts.REACTIONS[None], describe_order(order.reaction.then)])]
    else:
        driving = sorted(driving_words(order), key=lambda part: part[0] not in _MOST_TELLING)
        said = [words for _, words in driving]
        said += [pmsg("order", "if…")] if isinstance(order, Order) and order.condition else []
    if isinstance(order, Order) and order.fire:
        said.append(filled(parts.FIRE, car=", ".join(order.fire)))
    return joined(", ", said or [parts.HOLD_WORDS])


def part_words(order: Order, spell: Speller = str) -> list[tuple[Group, Message]]:
    """Each part with its group, as the exact line says them, but for the radio."""
    said = driving_words(order, spell) or [("other", parts.HOLD_WORDS)] if order.drives else []
    said += [("fire", words) for words in fire_words(order, spell)]
    for later in order.later_posts():
        then = _changes(order, later.then, spell) + fire_words(later, spell)
        words = joined(" ", [opening_words(later, spell), joined(", ", then or [parts.HOLD_WORDS])])
        said.append(("if" if later is order.condition else "other", words))
    return said


def driving_words(driving: Driving, spell: Speller = str) -> list[tuple[Group, Message]]:
    """The parts of the driving that are not at their defaults."""
    return _named_words(differences(HOLD, driving), spell)


def _named_words(named: Mapping[str, Any], spell: Speller) -> list[tuple[Group, Message]]:
    said: list[tuple[Group, Message]] = []
    for part in (part for key, part in PARTS.items() if key in named):
        value = named[part.key]
        words = part.say(spell(value) if CAR in part.words and value != ANYONE else value)
        if part.attached and said and said[-1][0] == part.group:
            words = joined(" ", [said.pop()[1], words])
        said.append((part.group, words))
    return said


def _changes(first: Driving, then: Driving, spell: Speller) -> list[Message]:
    """What is new in the later driving; or all of it, if it gives something up."""
    named = differences(first, then)
    if all(value != getattr(HOLD, key) for key, value in named.items()):
        return [words for _, words in _named_words(named, spell)]
    whole = [words for _, words in driving_words(then, spell)] or [parts.HOLD_WORDS]
    return [joined(" ", [parts.INSTEAD, whole[0]]), *whole[1:]]


def fire_words(fire: Fire, spell: Speller = str) -> list[Message]:
    """Each target with its guns. An "if" or a reaction that names no target has no fire."""
    if not (fire.fire or isinstance(fire, Order)):
        return []
    said = [parts.SAVE_ROCKETS] if fire.save_rockets else []
    if fire.secret is True and not fire.fire and isinstance(fire, Order) and fire.autopilot:
        said.append(parts.SECRET_AUTOPILOT)
    for target in dict.fromkeys(fire.fire):
        words = parts.SECRET_FIRE if fire.is_secret(target) else parts.FIRE
        words = filled(words, car=parts.THAT_CAR if target == ANYONE else spell(target))
        guns = _gun_words(fire.guns.get(target, {}))
        said.append(joined("", [words, " (", joined(", ", guns), ")"]) if guns else words)
    return said


def _gun_words(guns: int | Mapping[Any, int | str]) -> list[Message]:
    if isinstance(guns, int):
        return [filled(parts.GUN_COUNT, n=guns)]
    return [
        parts.GUN_KINDS[kind] if count == "all" else joined(" ", [parts.GUN_KINDS[kind], count])
        for kind, count in guns.items()
    ]


def opening_words(later: Condition | Reaction, spell: Speller = str) -> Message:
    """Words the start of a later part, such as "if Bo rams me:" or "reaction:"."""
    if isinstance(later, Reaction):
        return parts.REACTIONS[later.drastic]
    car = parts.SOMEONE if later.car == ANYONE else spell(later.car)
    words = filled(parts.CONDITIONS[condition_key(later)], car=car, n=later.speed)
    return filled(parts.IF, condition=words)


def condition_key(condition: Condition) -> str:
    """Returns a condition's key in the table of conditions."""
    sided = f"{condition.when}.{condition.side}"
    return sided if sided in parts.CONDITIONS else condition.when
