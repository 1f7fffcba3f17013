"""Recomputes the dice of a disclosure file."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from board.base.language import LANGUAGES, translator
from board.base.message import Message, RefusedError, msg, printable
from board.race.audit.disclosure import CheckDie, Die, DisclosedTurn, Disclosure, Overruling
from board.race.content.keys import in_file, validated
from board.race.content.toml_file import read_text, shortened
from board.race.edits import LINES
from board.rules.model import formulas
from board.rules.model.dice import Address, SecretDice, secret_hash
from board.text import words

_BOOK_DIE = 100
_MAX_BYTES = 64 * 1024 * 1024


def read_disclosure(path: Path) -> Disclosure:
    text = read_text(path, _MAX_BYTES)
    with in_file(path):
        try:
            table = json.loads(text)
            # Half of a surrogate pair can be written in JSON, but cannot be hashed.
            json.dumps(table, ensure_ascii=False).encode()
        except (ValueError, RecursionError):
            table = None
        if not isinstance(table, dict) or "secret" not in table:
            raise RefusedError(msg("this is not a disclosure file, or it is damaged"))
        return validated(Disclosure, table)


def faults(disclosed: Disclosure, posted_hash: str | None = None) -> Iterator[Message]:
    """Every way in which the file differs from what its secret gives."""
    true_hash = secret_hash(disclosed.secret)
    if disclosed.hash.lower() != true_hash:
        yield msg("The secret does not give the hash that the file states.")
    if posted_hash is not None and "".join(posted_hash.split()).lower() != true_hash:
        yield msg(
            "The secret does not give the hash that was posted; it gives {hash}.", hash=true_hash
        )
    numbers = [turn.turn for turn in disclosed.turns]
    if numbers != list(range(1, len(numbers) + 1)):
        yield msg("A turn is missing, repeated or out of order.")
    found = sum(len(turn.checks) + len(turn.lines) for turn in disclosed.turns)
    if found != disclosed.dice:
        yield msg("Dice stated: {stated}; dice found: {found}.", stated=disclosed.dice, found=found)
    dice = SecretDice(disclosed.secret)
    for turn in disclosed.turns:
        yield from _missing_dice(turn)
        for die in (*turn.checks, *turn.lines):
            true = dice.roll(Address(turn.turn, die.car, die.kind, die.occurrence), die.sides)
            if die.die != true:
                cause = msg(
                    "the file has {stated}, but the secret gives {true}", stated=die.die, true=true
                )
                yield _about(turn, die, cause)
        for check in turn.checks:
            yield from (_about(turn, check, cause) for cause in _check_faults(turn, check))


def _missing_dice(turn: DisclosedTurn) -> Iterator[Message]:
    series: dict[tuple[str, str], list[Die]] = defaultdict(list)
    for die in (*turn.checks, *turn.lines):
        series[die.car, die.kind].append(die)
    for dice in series.values():
        for expected, die in enumerate(sorted(dice, key=lambda die: die.occurrence), 1):
            if die.occurrence != expected:
                yield _about(turn, die, msg("the die before it is missing, or it is repeated"))
                break


def _check_faults(turn: DisclosedTurn, check: CheckDie) -> Iterator[Message]:
    ruling = check.overruled or Overruling()
    if check.roll != (check.die if ruling.roll is None else ruling.roll):
        yield msg("the roll {roll} is neither the die's nor a stated ruling", roll=check.roll)
    natural = formulas.outcome(check.roll, check.difficulty, turn.partial_margin)
    if check.outcome != (ruling.outcome or natural):
        yield msg("the outcome follows neither from the roll nor from a stated ruling")


def rulings(disclosed: Disclosure) -> Iterator[Message]:
    """All that the GM did in place of the dice and the rules."""
    # Standing orders are a player's choice. The file has edits as words, in either language.
    standing = tuple(translator(code)(LINES["standing"].text, name="") for code in LANGUAGES)
    for turn in disclosed.turns:
        edits = (edit for edit in turn.edits if not edit.endswith(standing))
        lines = [msg("{name}", name=printable(edit)) for edit in edits]
        if turn.correction:
            lines.append(msg("the turn was undone and published again"))
        for sides in sorted({check.sides for check in turn.checks} - {_BOOK_DIE}):
            lines.append(msg("checks are rolled on a d{sides}, not a d100", sides=sides))
        for ruled in turn.ruled_damage:
            kind = words.CHECKS["shot"] if ruled.kind == "fire" else words.COLLISIONS[ruled.kind]
            damage = ", ".join(f"{shortened(car)} {hp}" for car, hp in ruled.damage.items())
            what = msg("changed; the damage is {damage}", damage=damage or 0)
            what = msg("cancelled by the GM") if ruled.cancelled else what
            lines.append(
                msg("{car}, {kind}: {what}", car=shortened(ruled.car), kind=kind, what=what)
            )
        yield from (msg("Turn {turn}: {what}", turn=turn.turn, what=line) for line in lines)
        for check in turn.checks:
            yield from (_about(turn, check, what) for what in _check_rulings(check))


def _check_rulings(check: CheckDie) -> Iterator[Message]:
    ruling = check.overruled or Overruling()
    if check.kind == "custom":
        yield msg("added by the GM")
    if ruling.roll is not None:
        yield msg("the die's {die} is overruled to {roll}", die=check.die, roll=ruling.roll)
    for modifier in ruling.modifiers:
        label, value = shortened(modifier.label), f"{modifier.value:+g}"
        yield msg("the difficulty has the modifier {value} {label}", value=value, label=label)
    if ruling.outcome:
        yield msg("the outcome is overruled to {outcome}", outcome=words.OUTCOMES[ruling.outcome])
    if ruling.cancelled:
        yield msg("cancelled by the GM")


def _about(turn: DisclosedTurn, die: Die, what: Message) -> Message:
    kind = msg("Line of damage") if die.kind == "line" else words.CHECKS[die.kind]
    which = msg("{kind} ({nth})", kind=kind, nth=die.occurrence)
    line = msg("{car}, {kind}: {what}", car=shortened(die.car), kind=which, what=what)
    return msg("Turn {turn}: {what}", turn=turn.turn, what=line)
