"""Fire: all at once, after movement."""

from collections.abc import Iterator

from board.rules.autopilot.tactics import with_fire
from board.rules.model import formulas
from board.rules.model.equipment import Mount, is_loaded, mounts, why_no_fire
from board.rules.model.events import RemarkKind, Volley
from board.rules.model.formulas import Term
from board.rules.model.gun_sharing import Share, share_guns
from board.rules.model.orders import Order, Orders
from board.rules.turn.damage import strike, wreck_if_lost
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution


def fire_all(turn: TurnResolution, orders: Orders) -> None:
    """Every car fires as its order, or its autopilot, says."""
    cars = turn.racing()
    shots = [
        (car, *shot)
        for car in cars
        for shot in _aim(turn, car, with_fire(turn.state, car.start, orders.get(car.name)))
    ]
    # Open shots land first, so that where they land can never hint at a secret one.
    for car, target, firing, secret in sorted(shots, key=lambda shot: shot[3]):
        car.spent += tuple(mount.slot for mount in firing if mount.gun.shots)
        for sort in dict.fromkeys((mount.gun.kind, mount.gun.spread) for mount in firing):
            alike = [mount for mount in firing if (mount.gun.kind, mount.gun.spread) == sort]
            _volley(turn, car, target, alike, secret)
    for car in cars:
        if car.start.hp != car.hp:
            wreck_if_lost(turn, car)


def _aim(
    turn: TurnResolution, car: MovingCar, order: Order
) -> Iterator[tuple[MovingCar, list[Mount], bool]]:
    """Each target with the guns that fire at it, and its secrecy. Remarks on those that do not."""
    if not order.fire:
        return
    if reason := why_no_fire(turn.state, car.cell):
        turn.remark(car, reason, number=turn.house.truce.turns)
        return
    few = [mount for mount in mounts(turn.house, car.start) if mount.gun.shots]
    if few and not (order.save_rockets or any(is_loaded(car.start, mount) for mount in few)):
        turn.remark(car, "no_shots")
    there = {
        name: other.pose
        for name, other in turn.cars.items()
        if other is not car and (other.racing or _is_old_wreck(turn, other))
    }
    for name in dict.fromkeys(name for name in order.fire if name not in there):
        turn.remark(car, "target_gone", name)
    for name, share in share_guns(turn.state, car.start, order, car.pose, there).items():
        if not share.firing:
            turn.remark(car, _why_not(share), name, share.distance)
            continue
        if share.short:
            turn.remark(car, "some_out_of_range", name, share.short)
        yield turn.cars[name], share.firing, order.is_secret(name)


def _why_not(share: Share) -> RemarkKind:
    if share.too_far:
        return "out_of_range"
    return "no_guns" if share.in_sight else "no_line_of_fire"


def _is_old_wreck(turn: TurnResolution, car: MovingCar) -> bool:
    """Says whether a car began the turn as a wreck that can be shot to pieces.

    Nobody wastes a shot on a rival that was wrecked after the order was given.
    """
    wreck = car.start.status == "wrecked" and not car.wreckage.cleared
    return wreck and turn.house.wrecks.hp > 0


def _volley(
    turn: TurnResolution, car: MovingCar, target: MovingCar, alike: list[Mount], secret: bool
) -> None:
    name, cells = target.name, turn.road.distance(car.cell, target.cell)
    hits = [
        gun.damage
        for gun, _ in alike
        if turn.check(car, "shot", name, formulas.shot(gun, cells), opponent=name, secret=secret)
        == "pass"
    ]
    terms = [Term("hits", hits.count(damage), damage) for damage in sorted(set(hits))]
    key, ruling = turn.referee.rule(car.name, "fire", name)
    if not (ruling and ruling.cancel):
        target.shot_by += (car.name,)
    face, gun = turn.road.face_toward(target.pose, car.cell), alike[0].gun
    parts = 1 if gun.spread == 1 else gun.spread * max(1, len(hits))
    # Damaged modules are public, so the face that is struck would point at a secret shooter.
    any_face = secret and turn.house.shooting.secret_any_face
    blow = strike(turn, target, face, terms, ruling, parts, any_face)
    if not target.racing:
        target.wreckage = target.wreckage._replace(damage=target.wreckage.damage + blow.damage)
    turn.events.append(
        Volley(
            time=turn.time,
            car=car.name,
            key=key,
            target=name,
            cell=car.cell,
            toward=target.cell,
            distance=cells,
            guns=len(alike),
            gun=gun.kind,
            blow=blow,
            secret=secret,
            ruled=ruling is not None,
            cancelled=bool(ruling and ruling.cancel),
        )
    )
