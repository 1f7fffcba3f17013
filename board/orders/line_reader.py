"""Reads an exact line back into an order. A line that is not wholly understood is not exact."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from board.base.message import Message, msg
from board.orders.keys import order_keys
from board.orders.parts import CAR, Count, Group, Part
from board.orders.scanning import Found, Resolver, Scanner
from board.rules.model.amending import amended
from board.rules.model.orders import (
    ANYONE,
    HOLD,
    MAY_BE_ANYONE,
    Condition,
    Driving,
    Fire,
    Order,
    Reaction,
)
from board.rules.model.validation import names_a_car

MAX_LINE = 2000
_HEADINGS = ("heading", "heading.plain")


class PostLine(NamedTuple):
    """A line of a post, with its markup blanked out."""

    text: str
    offset: int = 0
    """Where it starts in the post."""
    private: bool = False


class Used(NamedTuple):
    start: int
    end: int
    group: Group | Literal["heading"]


@dataclass(frozen=True)
class LineReading:
    order: Order
    """As far as it was understood. `check_order` has not seen it."""
    changes: dict[str, Any]
    """Its keys, with the defaults that the line states, as "same speed" does."""
    turn: int | None
    used: tuple[Used, ...]
    unread: tuple[tuple[int, int], ...]
    questions: tuple[Message, ...]

    @property
    def keys(self) -> dict[str, Any]:
        """The order as a scenario would write it."""
        return order_keys(self.order)

    @property
    def groups(self) -> frozenset[Group]:
        return frozenset(used.group for used in self.used if used.group != "heading")

    @property
    def exact(self) -> bool:
        return bool(self.groups) and not (self.unread or self.questions)


def has_heading(text: str) -> bool:
    """Whether the text starts as an exact line does."""
    return Scanner(text, {}, _nobody).phrase_at(0, _HEADINGS) is not None


def _nobody(words: str) -> None:
    return None


def read_order(
    pieces: Sequence[PostLine],
    drivers: Mapping[str, int],
    resolve: Resolver = _nobody,
    by_gm: bool = False,
) -> LineReading:
    """The one order that these lines give, such as a public line and a private one.

    `drivers` has each name with its car's number. Only the GM may call a reaction drastic or calm.
    """
    builder = _Builder(by_gm)
    for piece in pieces:
        if len(piece.text) > MAX_LINE:
            builder.unread.append((piece.offset, piece.offset + len(piece.text)))
        else:
            builder.read(piece, list(Scanner(piece.text, drivers, resolve)))
    return builder.reading()


class _NotUnderstoodError(Exception):
    """A known phrase that makes no sense where it stands."""


def _put(table: dict[Any, Any], key: str, value: object) -> None:
    """Stores a part of the order. Saying a thing twice is allowed; saying it in two ways is not."""
    if table.setdefault(key, value) != value:
        raise _NotUnderstoodError


@dataclass
class _Clause:
    """What the line says for the post itself, for its "if" or for its reaction."""

    head: dict[str, Any] = field(default_factory=dict)
    driving: dict[str, Any] = field(default_factory=dict)
    drives: bool = False
    instead: bool = False
    secrets: dict[str, bool] = field(default_factory=dict)
    """Each target, and whether it is shot in secret."""
    guns: dict[str, dict[str, Any]] = field(default_factory=dict)
    switches: dict[str, bool] = field(default_factory=dict)

    @property
    def empty(self) -> bool:
        return not (self.drives or self.secrets or self.switches)

    def fire(self) -> dict[str, Any]:
        guns = {name: kinds.get("any", kinds) for name, kinds in self.guns.items()}
        return Fire(guns=guns).with_targets(self.secrets).fire_keys() | self.switches

    def later(self, first: Driving) -> dict[str, Any]:
        """The fields of a condition or a reaction."""
        then = Driving(**self.driving) if self.instead else amended(first, **self.stated())
        return self.head | self.fire() | {"then": then}

    def stated(self) -> dict[str, Any]:
        holds_speed = self.driving.get("speed", 0) is None
        return ({"match": None} if holds_speed else {}) | self.driving


class _Builder:
    def __init__(self, by_gm: bool) -> None:
        self._by_gm = by_gm
        self._main, self._if, self._reaction = _Clause(), _Clause(), _Clause()
        self._whole: dict[str, Any] = {}
        self._used: list[Used] = []
        self.unread: list[tuple[int, int]] = []
        self._questions: list[Message] = []
        self._clause, self._private, self._if_ended = self._main, False, False
        self._targets: list[str] = []

    def read(self, piece: PostLine, phrases: Sequence[Found]) -> None:
        self._clause, self._private, self._if_ended = self._main, piece.private, False
        self._targets = []
        for index, found in enumerate(phrases):
            if self._clause is self._if and set(found.before) & set(";."):
                self._clause, self._if_ended, self._targets = self._main, True, []
            span = piece.offset + found.start, piece.offset + found.end
            try:
                if found.id.startswith("if."):
                    _check_if_leads(phrases, index)
                if group := self._take(found):
                    self._used.append(Used(*span, "if" if self._clause is self._if else group))
            except (_NotUnderstoodError, ValidationError):
                self.unread.append(span)

    def _take(self, found: Found) -> Group | Literal["heading"] | None:
        """Adds the phrase to the order, and returns its group."""
        kind = found.id.partition(".")[0]
        if kind in ("and", "then"):
            return None
        if kind == "heading":
            if "n" in found.blanks:
                _put(self._whole, "turn", found.blanks["n"])
            return "heading"
        if kind == "radio":
            return self._radio(found.blanks["text"])
        if kind in ("if", "reaction"):
            return self._open(found)
        if not found.phrase:
            raise _NotUnderstoodError
        if self._if_ended and self._clause is self._main:
            self._questions.append(msg("Is what follows the “if” a part of it?"))
        if found.phrase.part:
            return self._drive(found.phrase.part, found.phrase.value, found.blanks)
        if kind in ("hold", "instead"):
            self._clause.drives = True
            self._clause.instead |= kind == "instead"
            return "other"
        self._fire(found)
        return "fire"

    def _radio(self, text: str) -> Group:
        if self._private:
            raise _NotUnderstoodError
        _put(self._whole, "say", Order(say=text.strip()).say)
        self._if_ended |= self._clause is self._if
        self._clause = self._main if self._clause is self._if else self._clause
        return "radio"

    def _open(self, found: Found) -> Group:
        assert found.phrase
        kind, *about = found.id.split(".")
        if kind == "reaction":
            clause, head = self._reaction, {"drastic": found.phrase.value}
            allowed = self._by_gm or found.phrase.value is None
        else:
            clause, head = self._if, dict(zip(("when", "side"), about, strict=False))
            head |= {"car": found.blanks.get("car", ANYONE), "speed": found.blanks.get("n", 0)}
            Condition(**head, then=HOLD)
            allowed = self._clause is not self._reaction
        if not allowed or clause.head not in ({}, head):
            raise _NotUnderstoodError
        clause.head, self._clause, self._targets = head, clause, []
        return "other"

    def _drive(self, part: Part, value: Any, blanks: dict[str, Any]) -> Group:
        if isinstance(value, Count):
            value = value.sign * blanks["n"]
        elif value == CAR:
            value = blanks["car"]
        elif value is None:
            value = getattr(HOLD, part.key)
        if value == ANYONE and part.key not in MAY_BE_ANYONE:
            raise _NotUnderstoodError
        Driving.model_validate({part.key: value})
        _put(self._clause.driving, part.key, value)
        self._clause.drives, self._targets = True, []
        return part.group

    def _fire(self, found: Found) -> None:
        clause = self._clause
        if found.id in ("save_rockets", "secret_autopilot"):
            clause.switches["secret" if found.id == "secret_autopilot" else found.id] = True
        elif "car" in found.blanks:
            self._aim(found)
        elif not self._targets:
            raise _NotUnderstoodError
        elif found.id == "in_secret":
            clause.secrets |= dict.fromkeys(self._targets, True)
        else:
            self._assign(found)

    def _aim(self, found: Found) -> None:
        """Adds a target to the fire. A second target in one breath is as secret as the first."""
        clause, name = self._clause, found.blanks["car"]
        if name == ANYONE and not (clause is self._if and names_a_car(clause.head["when"])):
            raise _NotUnderstoodError
        earlier = self._targets if found.id == "next_target" else []
        secret = found.id == "secret_fire" or any(clause.secrets[other] for other in earlier)
        self._targets = [*earlier, name]
        said, secret = clause.secrets.get(name), secret or self._private
        clause.secrets[name] = secret or bool(said)
        if said not in (None, secret):
            raise _NotUnderstoodError
        if "gun" in found.blanks:
            self._assign(found.blanks["gun"])

    def _assign(self, found: Found) -> None:
        assert found.phrase
        kinds, kind = self._clause.guns.setdefault(self._targets[-1], {}), found.id.split(".")[1]
        if kinds and ("any" in kinds) != (kind == "any"):
            raise _NotUnderstoodError
        _put(kinds, kind, found.blanks.get("n", found.phrase.value))

    def reading(self) -> LineReading:
        main, condition, reaction = self._main, self._if, self._reaction
        if reaction.head and main.empty and not condition.head:
            # A second post may call itself a reaction.
            main, reaction = reaction, _Clause()
        if any(clause.head and clause.empty for clause in (condition, reaction)):
            self._questions.append(msg("The line does not say what to do then."))
        first = Driving(**main.driving)
        order = Order(
            **main.driving,
            **main.fire(),
            condition=Condition(**condition.later(first)) if condition.head else None,
            reaction=Reaction(**reaction.later(first)) if reaction.head else None,
            say=self._whole.get("say", ""),
            drives=main.drives or bool(condition.head or reaction.head),
        )
        changes = (dict(HOLD) if main.instead else main.stated()) | order_keys(order)
        turn, questions = self._whole.get("turn"), {str(q): q for q in self._questions}
        return LineReading(
            order, changes, turn, tuple(self._used), tuple(self.unread), tuple(questions.values())
        )


def _check_if_leads(phrases: Sequence[Found], index: int) -> None:
    """Refuses an "if" that may govern the words before it, as in "fire Bo, if Bo is in range"."""
    first = index == 0 or phrases[index - 1].id in _HEADINGS
    following = phrases[index + 1 : index + 2]
    pointed = any(found.id == "then" or set(found.before) & set(":—–-") for found in following)
    if not (first or pointed or set(phrases[index].before) & set(";.")):
        raise _NotUnderstoodError
