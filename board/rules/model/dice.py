"""Dice that are addressed, not drawn in sequence, so that nothing ever rerolls them."""

import hashlib
import hmac
import json
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Protocol

_RANGE = 2**64
_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Address(NamedTuple):
    turn: int
    car: str
    kind: str
    """A check's kind, or "line" for the row or column by which damage enters the car."""
    occurrence: int
    """From 1, among this car's dice of this kind in this turn."""


class Roll(NamedTuple):
    """A die as it fell, before any ruling."""

    address: Address
    sides: int
    value: int


class Dice(Protocol):
    def roll(self, address: Address, sides: int) -> int:
        """A number from 1 to `sides`."""


@dataclass(frozen=True, repr=False)
class SecretDice:
    secret: str

    def roll(self, address: Address, sides: int) -> int:
        # Numbers past the last whole multiple of `sides` are thrown away: no modulo bias.
        fair = _RANGE - _RANGE % sides
        draws = (self._draw(address, attempt) for attempt in count())
        return next(draw for draw in draws if draw < fair) % sides + 1

    def _draw(self, address: Address, attempt: int) -> int:
        text = _compact([*address, attempt])
        digest = hmac.digest(self.secret.encode(), text.encode(), "sha256")
        return int.from_bytes(digest[:8], "big")


class BestDice:
    """Always the highest number: what previews roll, so that they never touch the real dice."""

    def roll(self, address: Address, sides: int) -> int:
        return sides


def secret_hash(secret: str) -> str:
    """What a race's first post carries, so that the secret cannot be swapped later."""
    return hashlib.sha256(secret.encode()).hexdigest()
