"""Where a whole set of orders leads. It rolls dice of its own, never the race's."""

from typing import NamedTuple

from board.rules.forecast.aim import Aim, aims
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.forecast.risk import Risk, danger, decides, risk_of
from board.rules.model.events import Check, Collision, Drop, Service
from board.rules.model.kinds import CollisionKind, Waypoint
from board.rules.model.orders import Order
from board.track.terms import Cell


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
    road_work: tuple[Drop | Service, ...] = ()


def foresee(rehearsal: Rehearsal) -> Foresight:
    """Where the orders bring cars into contact, and what their guns will bear on."""
    events = rehearsal.events
    contacts, explained = [], set()
    for event in events:
        if isinstance(event, Check) and event.opponent and decides(events, event):
            risk = risk_of(rehearsal, event)
            explained |= {c.key for stake in risk.stakes.values() for c in stake}
            contacts += _contact(risk, danger(rehearsal, risk))
        elif isinstance(event, Collision) and event.key not in explained:
            cell, cars = event.cell, event.cars
            contacts.append(Contact(event.time, cell, cars, event.kind, 1, event.damage, None))
    fire = aims(rehearsal.state, rehearsal.after, rehearsal.orders)
    work = tuple(event for event in events if isinstance(event, Drop | Service))
    return Foresight(rehearsal.paths, tuple(contacts), tuple(fire), work)


def sights(rehearsal: Rehearsal, name: str) -> dict[str, Aim]:
    """How all of a car's guns would do at each rival, from where the orders put them both."""
    state, after = rehearsal.state, rehearsal.after
    order = rehearsal.orders.get(name, Order()).but(guns={})
    volleys = ({name: order.but(fire=(car.name,))} for car in state.cars if car.name != name)
    return {aim.target: aim for volley in volleys for aim in aims(state, after, volley)}


def _contact(risk: Risk, chance: float) -> list[Contact]:
    costly = {outcome: stake for outcome, stake in risk.stakes.items() if stake}
    if not (costly and chance):
        return []
    worst = max((stake[0] for stake in costly.values()), key=lambda c: sum(c.damage.values()))
    check = risk.check
    cars = (check.car, check.opponent or "")
    return [Contact(check.time, check.cell, cars, worst.kind, chance, worst.damage, risk)]
