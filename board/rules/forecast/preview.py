"""What one car's order leads to. It rolls dice of its own, never the race's."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.base.message import Message
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.forecast.risk import Risk, danger, decides, risk_of
from board.rules.model.events import Check, Collision, Event, Throttle
from board.rules.model.kinds import Waypoint
from board.rules.model.state import State
from board.rules.model.throttle import speed_range
from board.rules.public.setbacks import setbacks

# Cells beyond the reach of two cars in which they may still get in each other's way.
_NEAR = 8


class Preview(NamedTuple):
    """One car's turn if every roll goes well."""

    path: tuple[Waypoint, ...]
    speed: int
    risks: tuple[Risk, ...]
    collisions: tuple[Collision, ...]
    """Those that no roll can prevent."""
    chance: float
    """Of a turn with no mishap."""
    setbacks: tuple[Message, ...]


def risks_of(rehearsal: Rehearsal, name: str) -> Iterator[Risk]:
    """Works out, one by one, what a car's checks put at stake."""
    checks = (e for e in rehearsal.events if isinstance(e, Check) and name in (e.car, e.opponent))
    return (risk_of(rehearsal, check) for check in checks)


def preview(rehearsal: Rehearsal, name: str, risks: Sequence[Risk] = ()) -> Preview:
    """Gives one car's part in a rehearsal: its way and its risks, which may be known already."""
    events, risks = rehearsal.events, risks or [*risks_of(rehearsal, name)]
    certain = _certain(events, risks, name)
    decisive = [risk for risk in risks if decides(events, risk.check)]
    return Preview(
        path=rehearsal.paths.get(name, ()),
        speed=next((e.speed for e in events if isinstance(e, Throttle) and e.car == name), 0),
        risks=tuple(risks),
        collisions=certain,
        chance=0 if certain else math.prod(1 - danger(rehearsal, r, name) for r in decisive),
        setbacks=setbacks(events, name),
    )


def company(state: State, name: str) -> list[str]:
    """The car, and all that may meet it."""
    car, distance = state.car(name), state.track.road.distance
    span = speed_range(state, car, afterburner=True)[1] + _NEAR
    return [c.name for c in state.racing if distance(c.cell, car.cell) <= span + c.speed]


def _certain(events: Sequence[Event], risks: Sequence[Risk], name: str) -> tuple[Collision, ...]:
    """The car's collisions that no roll can prevent."""
    at_stake = {c.key for risk in risks if risk.odds["pass"] < 1 for c in _avoidable(risk)}
    hits = (e for e in events if isinstance(e, Collision) and name in e.cars)
    return tuple(hit for hit in hits if hit.key not in at_stake)


def _avoidable(risk: Risk) -> tuple[Collision, ...]:
    best = next(iter(risk.stakes.values()))
    return best if not all(risk.stakes.values()) else ()
