"""The file that lets players check a race's dice. It gives away the dice secret."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from board.base.language import Translator, translator
from board.base.record import Record
from board.race.file.history import PublishedTurn
from board.race.stored_race import StoredRace
from board.rules.model import formulas
from board.rules.model.dice import Roll
from board.rules.model.events import Check, Collision, Volley, blows_of
from board.rules.model.house import Checks
from board.rules.model.kinds import CheckKind, CollisionKind, Outcome
from board.rules.model.rulings import Modifier

Natural = Annotated[int, Field(ge=0, le=10**15)]


class Overruling(Record):
    """What the GM did to a check."""

    roll: Natural | None = None
    outcome: Outcome | None = None
    modifiers: tuple[Modifier, ...] = ()
    cancelled: bool = False


class Die(Record):
    car: str
    kind: Literal[CheckKind, "line"]
    occurrence: Natural
    sides: Annotated[int, Field(ge=1, le=10**9)]
    die: Natural
    """As it fell."""


class CheckDie(Die):
    roll: Natural
    """The number that counted."""
    difficulty: float
    outcome: Outcome
    overruled: Overruling | None = None


class RuledDamage(Record):
    """A collision or a volley that the GM changed, as it came out."""

    kind: Literal[CollisionKind, "fire"]
    car: str
    damage: dict[str, Natural]
    cancelled: bool = False


class DisclosedTurn(Record):
    turn: Natural
    correction: bool = False
    edits: tuple[str, ...] = ()
    partial_margin: Natural
    checks: tuple[CheckDie, ...]
    lines: tuple[Die, ...]
    ruled_damage: tuple[RuledDamage, ...] = ()


class Disclosure(Record):
    format: Literal[1]
    title: str
    secret: str
    hash: str
    over: bool
    dice: Natural
    """How many the file holds, which shows a loss from the end of a list."""
    turns: tuple[DisclosedTurn, ...]


def disclosure(race: StoredRace, tr: Translator | None = None) -> bytes:
    """Of the published turns. Unless `race.over`, it tells the dice of those to come."""
    tr = tr or translator("en")
    turns = tuple(_disclosed(race.turn(number), tr) for number in range(1, race.published + 1))
    record = Disclosure(
        format=1,
        title=race.title,
        secret=race.secret,
        hash=race.dice_hash,
        over=race.over,
        dice=sum(len(turn.checks) + len(turn.lines) for turn in turns),
        turns=turns,
    )
    return f"{record.model_dump_json(indent=1, exclude_defaults=True)}\n".encode()


def _disclosed(turn: PublishedTurn, tr: Translator) -> DisclosedTurn:
    rules = turn.before.house.checks
    return DisclosedTurn(
        turn=turn.number,
        correction=turn.correction,
        edits=tuple(tr(line) for line in turn.edits),
        partial_margin=rules.partial_margin,
        checks=tuple(_check_die(e, rules) for e in turn.events if isinstance(e, Check)),
        lines=tuple(_die(roll) for blow in blows_of(turn.events) for roll in blow.dice),
        ruled_damage=tuple(_ruled_damage(turn)),
    )


def _die(roll: Roll) -> Die:
    _, car, kind, occurrence = roll.address
    fields = {"car": car, "kind": kind, "occurrence": occurrence}
    return Die.model_validate({**fields, "sides": roll.sides, "die": roll.value})


def _check_die(check: Check, rules: Checks) -> CheckDie:
    natural = formulas.outcome(check.roll, check.difficulty, rules.partial_margin)
    modifiers = (term for term in check.terms if term.kind == "modifier")
    overruled = Overruling(
        roll=check.roll if check.roll != check.die.value else None,
        outcome=check.outcome if check.outcome != natural else None,
        modifiers=tuple(Modifier(label=term.label, value=term.value) for term in modifiers),
        cancelled=check.cancelled,
    )
    return CheckDie(
        **dict(_die(check.die)),
        roll=check.roll,
        difficulty=check.difficulty,
        outcome=check.outcome,
        overruled=overruled if check.ruled else None,
    )


def _ruled_damage(turn: PublishedTurn) -> Iterator[RuledDamage]:
    for event in turn.events:
        if isinstance(event, Collision) and event.ruled:
            yield RuledDamage(
                kind=event.kind, car=event.cars[0], damage=event.damage, cancelled=event.cancelled
            )
        elif isinstance(event, Volley) and event.ruled:
            damage = {event.target: event.blow.damage}
            yield RuledDamage(kind="fire", car=event.car, damage=damage, cancelled=event.cancelled)
