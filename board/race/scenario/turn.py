"""Turns the tables of a scenario's car into edits, an order and rulings."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from board.base.message import RefusedError, msg
from board.race import edits
from board.race.content.keys import folded, nearest, under
from board.race.content.toml_file import shortened
from board.race.edits import Edit
from board.race.scenario.format import (
    CarEdit,
    CarState,
    CarTurn,
    CheckEntry,
    EffectsEntry,
    RulingEntry,
)
from board.rules.model.kinds import Outcome
from board.rules.model.orders import (
    ANYONE,
    MAY_BE_ANYONE,
    NAMING_A_CAR,
    Condition,
    Driving,
    Fire,
    Order,
)
from board.rules.model.rulings import CustomCheck, Effects, EventKey, Overrule, Ruling, corner_names
from board.rules.model.state import State
from board.rules.model.validation import check_ruling

_D = TypeVar("_D", bound=Driving)
_F = TypeVar("_F", bound=Fire)
_V = TypeVar("_V")


def driver(state: State, typed: str, anyone: bool = False) -> str:
    """A driver's name, however its letters were cased."""
    names = {folded(car.name): car.name for car in state.cars}
    if folded(typed) in names:
        return names[folded(typed)]
    if anyone and folded(typed) in (ANYONE, "anyone"):
        return ANYONE
    hint = nearest(typed, names.values())
    raise RefusedError(
        msg("no driver is called “{name}”. {hint}", name=shortened(typed), hint=hint)
    )


def by_driver(state: State, table: Mapping[str, _V]) -> dict[str, _V]:
    found: dict[str, _V] = {}
    for typed, value in table.items():
        with under(typed):
            if (name := driver(state, typed)) in found:
                raise RefusedError(msg("this key is given twice"))
        found[name] = value
    return found


def state_edits(state: State, name: str, given: CarState) -> Iterator[tuple[str, Edit]]:
    """Each with its key. The car's place is not among them."""
    for module in given.modules:
        yield "modules", edits.set_module_hp(name, (module.row - 1, module.column - 1), module.hp)
    if given.speed is not None:
        yield "speed", edits.set_speed(name, given.speed)
    laps = state.car(name).progress.laps if given.laps is None else given.laps
    if given.laps is not None:
        yield "laps", edits.set_laps(name, laps)
    if given.checkpoints is not None:
        yield "checkpoints", edits.set_laps(name, laps, given.checkpoints)
    if given.standing:
        typed = given.standing.model_dump(exclude_unset=True)
        yield "standing", edits.set_standing(name, state.car(name).standing.but(**typed))


def turn_edits(state: State, name: str, given: CarEdit) -> Iterator[tuple[str, Edit]]:
    if given.retired is False and state.car(name).status == "retired":
        yield "retired", edits.bring_back(name)
    if given.repair:
        yield "repair", edits.repair(name)
    if given.spare:
        yield "spare", edits.give_spare(name)
    if given.cell:
        yield "cell", edits.move_car(state.track, name, given.cell, given.heading)
    elif given.heading:
        yield "heading", edits.set_heading(name, given.heading)
    yield from state_edits(state, name, given)
    if given.retired:
        yield "retired", edits.retire(name)


def named_order(state: State, order: Order) -> Order:
    """The order with each name as the race spells it."""
    order = _named_driving(state, order)
    if condition := order.condition:
        with under("if", "car"):
            car = driver(state, condition.car, anyone=True)
        with under("if", "then"):
            then = _named_driving(state, condition.then)
            order = order.but(condition=_named_fire(state, condition).but(car=car, then=then))
    if reaction := order.reaction:
        with under("reaction", "then"):
            then = _named_driving(state, reaction.then)
            order = order.but(reaction=_named_fire(state, reaction).but(then=then))
    return _named_fire(state, order)


def _named_fire(state: State, order: _F) -> _F:
    with under("guns"):
        guns = by_driver(state, order.guns)
    with under("fire"):
        fire = [driver(state, target, isinstance(order, Condition)) for target in order.fire]
    secret = order.secret
    if not isinstance(secret, bool):
        with under("secret"):
            secret = tuple(driver(state, name, isinstance(order, Condition)) for name in secret)
        fire += secret
    return order.but(fire=tuple(dict.fromkeys([*fire, *guns])), guns=guns, secret=secret)


def _named_driving(state: State, driving: _D) -> _D:
    for key in NAMING_A_CAR:
        if (typed := getattr(driving, key)) is not None:
            with under(key):
                driving = driving.but(**{key: driver(state, typed, key in MAY_BE_ANYONE)})
    return driving


def car_rulings(state: State, name: str, given: CarTurn) -> list[Ruling]:
    found: list[Ruling] = []

    def add(ruling: Ruling) -> None:
        check_ruling(state, ruling)
        found.append(ruling)

    for kind, roll in given.rolls.items():
        with under("rolls", kind):
            add(Overrule(on=EventKey(car=name, kind=kind, nth=None), roll=roll))
    for index, check in enumerate(given.checks):
        with under("checks", index):
            add(_custom_check(state, name, check))
    for index, entry in enumerate(given.rulings):
        with under("rulings", index):
            add(_overrule(state, name, entry, {check.label for check in given.checks}))
    return found


def _custom_check(state: State, name: str, entry: CheckEntry) -> CustomCheck:
    tables: list[tuple[str, EffectsEntry | None, tuple[Outcome, ...]]] = [
        ("pass", entry.success, ("pass",)),
        ("fail", entry.fail, ("partial", "total")),
        ("partial", entry.partial, ("partial",)),
        ("total", entry.total, ("total",)),
    ]
    effects: dict[Outcome, Effects] = {}
    for key, table, outcomes in tables:
        if table and table.model_fields_set:
            with under(key):
                effects |= dict.fromkeys(outcomes, _effects(state, table))
        elif table:
            effects = {outcome: one for outcome, one in effects.items() if outcome not in outcomes}
    own = entry.model_dump(include={"label", "difficulty", "time", "slide"})
    return CustomCheck(car=name, effects=effects, **own)


def _effects(state: State, entry: EffectsEntry) -> Effects:
    given = dict(entry)
    for key in ("cell", "hazard_cell"):
        with under(key):
            given[key] = None if given[key] is None else edits.cell_at(state.track, given[key])
    for key in ("damage", "mend"):
        with under(key):
            given[key] = by_driver(state, given[key])
    return Effects(**given)


def _overrule(state: State, name: str, entry: RulingEntry, labels: set[str]) -> Overrule:
    # `against` may also be a corner, a cause or a label.
    names = {} if entry.on == "custom" else {folded(car.name): car.name for car in state.cars}
    if entry.on == "corner" or (entry.on in ("wall", "head_on") and entry.against not in labels):
        corners = {folded(words): key for key, words in corner_names(state.track).items()}
        names = corners if entry.on == "corner" else corners | names
    against = entry.against and names.get(folded(entry.against), entry.against)
    nth = None if entry.nth == "all" else entry.nth
    with under("damage"):
        damage = by_driver(state, entry.damage)
    with under("lands"):
        lands = by_driver(state, entry.lands)
    return Overrule(
        on=EventKey(car=name, kind=entry.on, against=against, nth=nth),
        cancel=entry.cancel,
        roll=entry.roll,
        modifiers=entry.modifiers,
        outcome=entry.outcome,
        kind=entry.kind,
        damage=damage,
        lands=lands,
    )
