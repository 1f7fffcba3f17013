"""Refuses an order or a ruling that the rules cannot take, with the reason."""

from collections import Counter

from board.base.message import RefusedError, msg, nmsg, printable
from board.rules.model.equipment import mounts
from board.rules.model.kinds import CHECK_KINDS, COLLISION_KINDS
from board.rules.model.orders import (
    ANYONE,
    MAY_BE_ANYONE,
    NAMING_A_CAR,
    Condition,
    Driving,
    Fire,
    Order,
)
from board.rules.model.rulings import CustomCheck, Effects, Ruling
from board.rules.model.state import Car, State


def check_order(state: State, name: str, order: Order) -> None:
    """An order that merely cannot come off, such as a shot at a wreck, is left to the log."""
    state.car(name)
    _check_driving(state, name, order)
    for later in order.later_posts():
        _check_driving(state, name, later.then)
        _check_fire(state, name, later)
    if order.condition and order.condition.car != ANYONE:
        _check_other(state, name, order.condition.car)
    _check_fire(state, name, order)


def _check_driving(state: State, name: str, post: Driving) -> None:
    for key in NAMING_A_CAR:
        other = getattr(post, key)
        if other is not None and not (other == ANYONE and key in MAY_BE_ANYONE):
            _check_other(state, name, other)
    if post.match and (post.tail or post.speed is not None):
        raise RefusedError(msg("An order to match a car's speed can name no other speed."))
    if post.lanes and post.edge:
        raise RefusedError(msg("An order names lanes or an edge, not both."))


def _check_other(state: State, name: str, other: str) -> None:
    state.car(other)
    if other == name:
        raise RefusedError(msg("An order cannot be aimed at its own car."))


def names_a_car(when: str) -> bool:
    """Whether some car meets a condition of this kind, so that its fire can go to that car."""
    return when not in ("lane_taken", "lose_control")


def _check_fire(state: State, name: str, order: Fire) -> None:
    most = state.house.shooting.targets
    if len(set(order.fire)) > most:
        raise RefusedError(
            nmsg(
                "A car may fire at no more than {n} target in a turn.",
                "A car may fire at no more than {n} targets in a turn.",
                most,
            )
        )
    for target in order.fire:
        if not (target == ANYONE and isinstance(order, Condition) and names_a_car(order.when)):
            _check_other(state, name, target)
    if stray := sorted(set(order.guns) - set(order.fire)):
        raise RefusedError(msg("Guns are assigned to “{name}”, who is no target.", name=stray[0]))
    hidden = () if isinstance(order.secret, bool) else order.secret
    if stray := sorted(set(hidden) - set(order.fire)):
        raise RefusedError(msg("“{name}” is shot in secret, but is no target.", name=stray[0]))
    _check_guns(state, state.car(name), order)


def _check_guns(state: State, car: Car, order: Fire) -> None:
    fitted = Counter(mount.gun.kind for mount in mounts(state.house, car))
    shares = [share for share in order.guns.values() if isinstance(share, dict)]
    assigned = sum(share for share in order.guns.values() if isinstance(share, int))
    for kind in {kind for share in shares for kind in share}:
        counts = [share.get(kind, 0) for share in shares]
        asked = sum(1 if count == "all" else count for count in counts)
        if asked > fitted[kind]:
            raise RefusedError(
                msg(
                    "Guns of that kind assigned: {assigned}, but the car has {guns}.",
                    assigned=asked,
                    guns=fitted[kind],
                )
            )
        assigned += asked
    guns = fitted.total()
    if assigned > guns:
        raise RefusedError(
            msg("Guns assigned: {assigned}, but the car has {guns}.", assigned=assigned, guns=guns)
        )


def check_ruling(state: State, ruling: Ruling) -> None:
    if isinstance(ruling, CustomCheck):
        state.car(ruling.car)
        for effects in ruling.effects.values():
            _check_effects(state, effects)
        return
    for name in (ruling.on.car, *ruling.damage, *ruling.lands):
        state.car(name)
    if ruling.on.kind in CHECK_KINDS:
        if ruling.damage or ruling.lands or ruling.kind:
            raise RefusedError(msg("A check deals no damage: rule on its collision or its fire."))
    elif ruling.roll or ruling.modifiers or ruling.outcome:
        raise RefusedError(msg("Only a check has a roll, a difficulty and an outcome."))
    elif ruling.kind and not {ruling.kind, ruling.on.kind} <= set(COLLISION_KINDS):
        raise RefusedError(msg("Only a collision can be made another kind of collision."))
    if ruling.roll:
        check_within(ruling.roll, 1, state.house.checks.die)


def _check_effects(state: State, effects: Effects) -> None:
    for name in (*effects.damage, *effects.mend):
        state.car(name)
    for cell in (effects.cell, effects.hazard_cell):
        if cell is not None and cell not in state.track.road.cells:
            raise RefusedError(
                msg("The cell {cell} is not on the road.", cell=printable(cell[:40]))
            )
    if effects.hazard_cell and not effects.hazard:
        raise RefusedError(msg("A cell is given for a hazard, but not which hazard."))


def check_within(value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise RefusedError(
            msg("{value} is not between {low} and {high}.", value=value, low=low, high=high)
        )
