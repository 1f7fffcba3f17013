"""Fire: all at once, after movement."""

from collections.abc import Iterator

from board.rules.autopilot.tactics import with_fire
from board.rules.model import formulas
from board.rules.model.equipment import Mount, is_loaded, mounts
from board.rules.model.events import RemarkKind, Volley
from board.rules.model.formulas import Term
from board.rules.model.gun_sharing import ready_guns, share_guns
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
    if car.spent and not order.save_rockets:
        few = [mount for mount in mounts(turn.house, car.start) if mount.gun.shots]
        if few and not any(is_loaded(car.start, mount) for mount in few):
            turn.remark(car, "no_shots")
    there = [turn.cars[name] for name in order.fire if name in turn.cars and name != car.name]
    there = [other for other in there if other.racing or _is_old_wreck(turn, other)]
    cells = {other.name: turn.road.distance(car.cell, other.cell) for other in there}
    seen = {o.name: cells[o.name] for o in there if turn.road.line_of_fire(car.pose, o.pose)}
    longest = max((gun.range for gun, _ in ready_guns(turn.house, car.start, order)), default=None)
    for name, share in share_guns(turn.house, car.start, order, seen).items():
        firing = [mount for mount in share if name in seen and cells[name] <= mount.gun.range]
        if name not in cells:
            turn.remark(car, "target_gone", name)
        elif not firing:
            turn.remark(car, _why_not(share, longest, cells[name], name in seen), name, cells[name])
        else:
            if len(firing) < len(share):
                turn.remark(car, "some_out_of_range", name, len(share) - len(firing))
            yield turn.cars[name], firing, order.is_secret(name)


def _why_not(share: list[Mount], longest: int | None, cells: int, seen: bool) -> RemarkKind:
    """Why no gun fires at a target. `longest` is the range of the car's best gun."""
    if longest is not None and cells > longest:
        return "out_of_range"
    if not seen and longest is not None:
        return "no_line_of_fire"
    return "out_of_range" if share else "no_guns"


def _is_old_wreck(turn: TurnResolution, car: MovingCar) -> bool:
    """Nobody wastes a shot on a rival that was wrecked after the order was given."""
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
    blow = strike(turn, target, face, terms, ruling, parts)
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
