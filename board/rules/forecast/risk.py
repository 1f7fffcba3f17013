"""What a rehearsed check puts at stake."""

from collections.abc import Sequence
from typing import NamedTuple

from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model import formulas
from board.rules.model.events import Check, Collision, Event
from board.rules.model.kinds import OUTCOMES, Outcome
from board.rules.model.rulings import Overrule


class Risk(NamedTuple):
    """A check that is to come. Its roll and outcome mean nothing."""

    check: Check
    odds: dict[Outcome, float]
    stakes: dict[Outcome, tuple[Collision, ...]]
    """What each outcome that can happen leads to at once."""


def risk_of(rehearsal: Rehearsal, check: Check) -> Risk:
    events, odds = rehearsal.events, formulas.odds(rehearsal.state.house, check.difficulty)
    stakes = {check.outcome: _consequences(events, check)}
    fellow = _fellow_evader(events, check)
    for outcome in OUTCOMES:
        if odds[outcome] and outcome not in stakes:
            rulings = [Overrule(on=check.key, outcome=outcome)]
            # The better of two evaders' results stands, so one's stakes need the other to fail.
            rulings += [Overrule(on=fellow.key, outcome="total")] if fellow else []
            stakes[outcome] = _consequences(rehearsal.what_if(check.time, rulings), check)
    return Risk(check, odds, stakes)


def decides(events: Sequence[Event], check: Check) -> bool:
    """Whether a check settles a contact. One of two evaders stands for both."""
    fellow = _fellow_evader(events, check)
    return check.kind != "control" and not (fellow and fellow.car < check.car)


def danger(rehearsal: Rehearsal, risk: Risk, name: str | None = None) -> float:
    """The chance that a check ends in a collision: any, or one of that car's."""
    chance = sum(
        risk.odds[outcome]
        for outcome, stake in risk.stakes.items()
        if any(name is None or name in collision.cars for collision in stake)
    )
    fellow = _fellow_evader(rehearsal.events, risk.check)
    if fellow and not fellow.boxed_in:
        chance *= 1 - formulas.odds(rehearsal.state.house, fellow.difficulty)["pass"]
    return chance


def _fellow_evader(events: Sequence[Event], check: Check) -> Check | None:
    """The other car's check, if both evade a head-on."""
    if check.kind != "head_on_evade":
        return None
    checks = (e for e in events if isinstance(e, Check) and e.kind == check.kind)
    pair = (check.opponent, check.car, check.time)
    return next(
        (other for other in checks if (other.car, other.opponent, other.time) == pair), None
    )


def _consequences(events: Sequence[Event], check: Check) -> tuple[Collision, ...]:
    """The collisions that follow a check at the same moment, before the car's next one."""
    found, past = [], False
    for event in events:
        if isinstance(event, Check) and event.car == check.car:
            if past:
                break
            past = event.key == check.key
        elif past and isinstance(event, Collision) and check.car in event.cars:
            found.append(event)
    return tuple(collision for collision in found if collision.time == check.time)
