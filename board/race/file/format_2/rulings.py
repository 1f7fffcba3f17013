"""The GM's rulings, and the keys by which they name events."""

from typing import Annotated, Literal

from pydantic import Field

from board.race.file.format_2.values import (
    Amount,
    CheckKind,
    CollisionKind,
    Face,
    Factor,
    Outcome,
    Share,
    Side,
    Stored,
)

Ordinal = Annotated[int, Field(ge=1, le=1000)]
Label = Annotated[str, Field(max_length=200)]


class StoredEventKey(Stored):
    car: str
    kind: CheckKind | CollisionKind | Literal["fire", "drop", "pit", "removal"]
    against: str | None
    nth: Ordinal | None


class StoredModifier(Stored):
    label: Label
    value: Factor


class StoredLanding(Stored):
    face: Face | None
    line: Ordinal | None


class StoredOverrule(Stored):
    type: Literal["overrule"]
    on: StoredEventKey
    cancel: bool
    roll: Ordinal | None
    modifiers: tuple[StoredModifier, ...]
    outcome: Outcome | None
    kind: CollisionKind | None
    damage: dict[str, Amount]
    lands: dict[str, StoredLanding]


class StoredCustomCheck(Stored):
    type: Literal["custom"]
    car: str
    label: Label
    difficulty: Factor
    time: Share
    slide: Side | None


StoredRuling = Annotated[StoredOverrule | StoredCustomCheck, Field(discriminator="type")]
