"""The moves that a driver can make in the next turn, with their odds.

All of it is public: it is worked out with no order, no dice and no secret.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from board.rules.model.kinds import CheckKind, GunKind
from board.track.terms import HazardKind, Pose, Side

SAFE, RISKY = 90, 60
"""The percentages of a clean run from which a move is shown as safe, and as merely risky."""
POST_SPEEDS = 3
"""How many speeds a post's table has, from the top one down to that of the safest move."""


class Odds(NamedTuple):
    """How a whole move may go, on a road with no other moving car."""

    clean: float = 1
    """The chance that every check passes."""
    crash: float = 0
    """The chance that a check fails totally."""
    damage: int = 0
    """The most that the car can lose."""
    can_wreck: bool = False


class CheckAhead(NamedTuple):
    """A check that a move can fail."""

    kind: CheckKind
    corner: int | None
    """For a corner: its index in the track's plan, or None for an unpainted crossing."""


class GunOdds(NamedTuple):
    """A car's guns of one kind at one distance. The chance and the damage are those of one gun."""

    kind: GunKind
    guns: int
    chance: float
    damage: int


class ShotOdds(NamedTuple):
    """What the guns can do to a rival in range. Rockets count as loaded: their number is secret."""

    distance: int
    guns: tuple[GunOdds, ...]


@dataclass(frozen=True)
class Move:
    """An order that only drives. Its fields are named as an order's are."""

    speed: int
    lanes: int
    crossing: Side | Literal["straight"] | None
    """None if the move comes to no crossing or fork."""
    afterburner: bool
    odds: Odds
    path: tuple[Pose, ...]
    """From where the car stands to where it ends, if every check passes."""
    checks: tuple[CheckAhead, ...]
    shots: dict[str, ShotOdds]
    """From the end of the path, at each rival in range that has kept its speed and lane."""
    collides: bool = False
    """It ends in a collision whatever the dice. It is offered only if every move does."""

    @property
    def turns_off(self) -> bool:
        return self.crossing in ("left", "right")


@dataclass(frozen=True)
class Choices:
    """What one driver can do in the next turn."""

    moves: tuple[Move, ...]
    """Fastest first; of one speed, the plainest first."""
    safest: Move
    """The fastest move with no risk, or with the least. It saves the afterburner if it can."""
    shots: dict[str, ShotOdds]
    """At each rival in range, if both cars keep their speed and lane."""
    targets: dict[str, Pose]
    """Where each car that can be shot will stand, if it keeps its speed and lane."""
    pits_ahead: int | None
    """Cells to the nearest pit box, if the track has one."""
    to_pits: Move | None
    """What an order for the pits does in this turn."""
    turn_round: Move | None
    """For a car that faces the wrong way or is walled in, and is slow enough to turn."""
    drops: tuple[HazardKind, ...]
    in_truce: bool
    """No shot, ram or block may be ordered."""

    def table(self, lanes: range) -> dict[int, dict[int, Move]]:
        """The moves that keep to the road and light no afterburner, by speed and then lanes."""
        rows: dict[int, dict[int, Move]] = {}
        for move in self.moves:
            if move.lanes in lanes and not (move.afterburner or move.turns_off):
                rows.setdefault(move.speed, {})[move.lanes] = move
        return rows


def percent(share: float) -> int:
    """A chance as a whole percentage. It never rounds a risk away, nor a hope."""
    rounded = round(100 * share)
    return min(99, max(1, rounded)) if 1e-9 < share < 1 - 1e-9 else rounded


def spread(slowest: int, fastest: int, count: int) -> list[int]:
    """Picks at most `count` speeds at even steps, fastest first. Both ends are among them."""
    steps = (round((fastest - slowest) * n / (count - 1)) for n in range(count))
    return list(dict.fromkeys(fastest - step for step in steps))
