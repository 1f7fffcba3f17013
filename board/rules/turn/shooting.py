"""Fire: all at once, after movement."""

from board.rules.autopilot.tactics import with_fire
from board.rules.model import formulas
from board.rules.model.equipment import Mount, is_loaded, mounts
from board.rules.model.events import Volley
from board.rules.model.formulas import Term
from board.rules.model.house import HouseRules
from board.rules.model.orders import Order, Orders
from board.rules.model.state import Car
from board.rules.turn.damage import strike, wreck_if_lost
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution


def guns_by_target(house: HouseRules, car: Car, order: Order) -> dict[str, list[Mount]]:
    """Assigned guns first; the rest evenly, an odd one to the earlier target."""
    spare = [
        mount
        for mount in mounts(house, car)
        if is_loaded(car, mount) and not (order.save_rockets and mount.gun.shots)
    ]
    targets = list(dict.fromkeys(order.fire))[: house.shooting.targets]
    shares: dict[str, list[Mount]] = {}
    for target in targets:
        count = order.guns.get(target, 0)
        shares[target], spare = spare[:count], spare[count:]
    unassigned = [target for target in targets if target not in order.guns]
    for index, target in enumerate(unassigned):
        shares[target] = spare[index :: len(unassigned)]
    return shares


def fire_all(turn: TurnResolution, orders: Orders) -> None:
    cars = turn.racing()
    shooters = [(car, with_fire(turn.state, car.start, orders.get(car.name))) for car in cars]
    # Open shots land first, so that where they land can never hint at a secret one.
    for car, order in sorted(shooters, key=lambda shooter: shooter[1].secret):
        if not order.fire:
            continue
        if car.spent and not order.save_rockets:
            few = [mount for mount in mounts(turn.house, car.start) if mount.gun.shots]
            if few and not any(is_loaded(car.start, mount) for mount in few):
                turn.remark(car, "no_shots")
        for name, share in guns_by_target(turn.house, car.start, order).items():
            _fire_at(turn, car, name, share, order.secret)
    for car in cars:
        if car.start.hp != car.hp:
            wreck_if_lost(turn, car)


def _fire_at(
    turn: TurnResolution, car: MovingCar, name: str, share: list[Mount], secret: bool
) -> None:
    target = turn.cars.get(name)
    if not target or target is car or not (target.racing or _is_old_wreck(turn, target)):
        return turn.remark(car, "target_gone", name)
    cells = turn.road.distance(car.cell, target.cell)
    firing = [mount for mount in share if cells <= mount.gun.range]
    if not firing:
        return turn.remark(car, "out_of_range" if share else "no_guns", name, cells)
    if not turn.road.line_of_fire(car.pose, target.pose):
        return turn.remark(car, "no_line_of_fire", name)
    car.spent += tuple(mount.slot for mount in firing if mount.gun.shots)
    for sort in dict.fromkeys((mount.gun.kind, mount.gun.spread) for mount in firing):
        alike = [mount for mount in firing if (mount.gun.kind, mount.gun.spread) == sort]
        _volley(turn, car, target, alike, secret)
    return None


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
