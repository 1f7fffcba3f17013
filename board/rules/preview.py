"""What orders would lead to. It resolves the turn with dice of its own, never the race's."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from board.rules import formulas
from board.rules.aim import Aim, aims
from board.rules.autopilot import pilot
from board.rules.events import Check, Collision, Event, Throttle
from board.rules.kinds import OUTCOMES, CollisionKind, Outcome, Waypoint
from board.rules.orders import ANYONE, Order, Orders
from board.rules.rehearsal import Rehearsal
from board.rules.rulings import Overrule
from board.rules.shooting import distance
from board.rules.state import Car, State
from board.rules.throttle import speed_range
from board.track.compass import Cell

# Cells beyond the reach of two cars in which they may still get in each other's way.
_NEAR = 8
# A preview follows the pointer, so in a large field it counts only this many cars.
_MOST_IN_PREVIEW = 12


class Risk(NamedTuple):
    """A check that is to come. Its roll and outcome mean nothing."""

    check: Check
    odds: dict[Outcome, float]
    stakes: dict[Outcome, tuple[Collision, ...]]
    """What each outcome that can happen leads to at once."""


class Preview(NamedTuple):
    """One car's turn if every roll goes well."""

    path: tuple[Waypoint, ...]
    speed: int
    risks: tuple[Risk, ...]
    collisions: tuple[Collision, ...]
    """Those that no roll can prevent."""
    chance: float
    """Of a turn with no mishap."""


class Contact(NamedTuple):
    time: float
    cell: Cell
    cars: tuple[str, ...]
    kind: CollisionKind
    chance: float
    damage: dict[str, int]
    """That of the worst outcome."""
    risk: Risk | None


class Foresight(NamedTuple):
    paths: dict[str, tuple[Waypoint, ...]]
    contacts: tuple[Contact, ...]
    aims: tuple[Aim, ...]


def preview(state: State, orders: Orders, name: str) -> Preview:
    """With the cars near it driving as ordered, or as they would with no order."""
    rehearsal = _rehearse(state, orders, _nearest(state, state.car(name)))
    events = rehearsal.events
    checks = [e for e in events if isinstance(e, Check) and name in (e.car, e.opponent)]
    risks = tuple(_risk(state, rehearsal, check) for check in checks)
    at_stake = {c.key for risk in risks if risk.odds["pass"] < 1 for c in _avoidable(risk)}
    hits = (e for e in events if isinstance(e, Collision) and name in e.cars)
    certain = tuple(hit for hit in hits if hit.key not in at_stake)
    decisive = [risk for risk in risks if _decides(events, risk.check)]
    return Preview(
        path=rehearsal.paths.get(name, ()),
        speed=next((e.speed for e in events if isinstance(e, Throttle) and e.car == name), 0),
        risks=risks,
        collisions=certain,
        chance=0 if certain else math.prod(1 - _danger(state, events, r, name) for r in decisive),
    )


def _nearest(state: State, car: Car) -> set[str]:
    """The car, and those that are likeliest to meet it: near at hand, or closing fast."""

    def gap(other: Car) -> int:
        same_way = other.heading == car.heading
        closing = abs(car.speed - other.speed) if same_way else car.speed + other.speed
        return distance(car.cell, other.cell) - closing

    span = speed_range(state, car, afterburner=True)[1] + _NEAR
    near = [c for c in state.racing if distance(c.cell, car.cell) <= span + c.speed]
    return {c.name for c in sorted(near, key=gap)[:_MOST_IN_PREVIEW]} | {car.name}


def foresee(state: State, orders: Orders) -> Foresight:
    """Where the orders bring cars into contact, and what their guns will bear on."""
    rehearsal = _rehearse(state, orders, {car.name for car in state.racing})
    events = rehearsal.events
    contacts, explained = [], set()
    for event in events:
        if isinstance(event, Check) and event.opponent and _decides(events, event):
            risk = _risk(state, rehearsal, event)
            explained |= {c.key for stake in risk.stakes.values() for c in stake}
            contacts += _contact(risk, _danger(state, events, risk))
        elif isinstance(event, Collision) and event.key not in explained:
            cell, cars = event.cell, event.cars
            contacts.append(Contact(event.time, cell, cars, event.kind, 1, event.damage, None))
    return Foresight(rehearsal.paths, tuple(contacts), tuple(aims(state, rehearsal.after, orders)))


def sights(state: State, orders: Orders, name: str) -> dict[str, Aim]:
    """How all of a car's guns would do at each rival, from where the orders put them both."""
    after = _rehearse(state, orders, {car.name for car in state.racing}).after
    volleys = ({name: Order(fire=(car.name,))} for car in state.racing if car.name != name)
    return {aim.target: aim for volley in volleys for aim in aims(state, after, volley)}


def _fellow_evader(events: Sequence[Event], check: Check) -> Check | None:
    """The other car's check, if both evade a head-on."""
    if check.kind != "head_on_evade":
        return None
    checks = (e for e in events if isinstance(e, Check) and e.kind == check.kind)
    pair = (check.opponent, check.car, check.time)
    return next(
        (other for other in checks if (other.car, other.opponent, other.time) == pair), None
    )


def _decides(events: Sequence[Event], check: Check) -> bool:
    """Whether a check settles a contact. One of two evaders stands for both."""
    fellow = _fellow_evader(events, check)
    return check.kind != "control" and not (fellow and fellow.car < check.car)


def _danger(state: State, events: Sequence[Event], risk: Risk, name: str | None = None) -> float:
    """The chance that a check ends in a collision: any, or one of that car's."""
    danger = sum(
        risk.odds[outcome]
        for outcome, stake in risk.stakes.items()
        if any(name is None or name in collision.cars for collision in stake)
    )
    fellow = _fellow_evader(events, risk.check)
    if fellow and not fellow.boxed_in:
        danger *= 1 - formulas.odds(state.house, fellow.difficulty)["pass"]
    return danger


def _contact(risk: Risk, chance: float) -> list[Contact]:
    costly = {outcome: stake for outcome, stake in risk.stakes.items() if stake}
    if not (costly and chance):
        return []
    worst = max((stake[0] for stake in costly.values()), key=lambda c: sum(c.damage.values()))
    check = risk.check
    cars = (check.car, check.opponent or "")
    return [Contact(check.time, check.cell, cars, worst.kind, chance, worst.damage, risk)]


def _rehearse(state: State, orders: Orders, names: set[str]) -> Rehearsal:
    """With only these cars and those that their orders name. Autopilots see the whole field."""
    racing = {car.name: car for car in state.racing}
    wanted = [name for name in sorted(names) if name in racing]
    kept: dict[str, Order] = {}
    for name in wanted:
        car = racing[name]
        order = orders.get(name) or car.standing.absent_order
        if order.autopilot:
            piloted = pilot(state, car, state.numbers(car), order)
            order = order.but(**dict(piloted.driving()))
        kept[name] = order
        named = racing.keys() if _watches_anyone(order) else _named(order) & racing.keys()
        wanted += sorted(named - set(wanted))
    return Rehearsal(state.with_only(set(kept)), kept)


def _watches_anyone(order: Order) -> bool:
    condition = order.condition
    return bool(condition and condition.car == ANYONE and condition.when != "lane_taken")


def _named(order: Order) -> set[str]:
    posts = [order, *(extra.then for extra in (order.condition, order.reaction) if extra)]
    names = {name for p in posts for name in (p.match, p.tail, p.ram, p.block) if name}
    return names | ({order.condition.car} if order.condition else set())


def _avoidable(risk: Risk) -> tuple[Collision, ...]:
    best = next(iter(risk.stakes.values()))
    return best if not all(risk.stakes.values()) else ()


def _risk(state: State, rehearsal: Rehearsal, check: Check) -> Risk:
    events, odds = rehearsal.events, formulas.odds(state.house, check.difficulty)
    stakes = {check.outcome: _consequences(events, check)}
    fellow = _fellow_evader(events, check)
    for outcome in OUTCOMES:
        if odds[outcome] and outcome not in stakes:
            rulings = [Overrule(on=check.key, outcome=outcome)]
            # The better of two evaders' results stands, so one's stakes need the other to fail.
            rulings += [Overrule(on=fellow.key, outcome="total")] if fellow else []
            stakes[outcome] = _consequences(rehearsal.what_if(check.time, rulings), check)
    return Risk(check, odds, stakes)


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
