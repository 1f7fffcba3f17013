"""Fire: all at once, after movement."""

from board.rules.model import formulas
from board.rules.model.design import guns
from board.rules.model.events import Term, Volley
from board.rules.model.house import Gun, HouseRules
from board.rules.model.orders import Order, Orders
from board.rules.model.state import Car
from board.rules.turn.damage import strike, wreck_if_lost
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution


def guns_by_target(house: HouseRules, car: Car, order: Order) -> dict[str, list[Gun]]:
    """Assigned guns first; the rest evenly, an odd one to the earlier target."""
    spare = guns(car.design, house, car.hp)
    targets = list(dict.fromkeys(order.fire))[: house.shooting.targets]
    shares: dict[str, list[Gun]] = {}
    for target in targets:
        count = order.guns.get(target, 0)
        shares[target], spare = spare[:count], spare[count:]
    unassigned = [target for target in targets if target not in order.guns]
    for index, target in enumerate(unassigned):
        shares[target] = spare[index :: len(unassigned)]
    return shares


def fire_all(turn: TurnResolution, orders: Orders) -> None:
    cars = turn.racing()
    shooters = [(car, orders[car.name]) for car in cars if car.name in orders]
    # Open shots land first, so that where they land can never hint at a secret one.
    for car, order in sorted(shooters, key=lambda shooter: shooter[1].secret):
        if order.fire:
            for name, share in guns_by_target(turn.house, car.start, order).items():
                _volley(turn, car, name, share, order.secret)
    for car in cars:
        if car.start.hp != car.hp:
            wreck_if_lost(turn, car)


def _volley(
    turn: TurnResolution, car: MovingCar, name: str, share: list[Gun], secret: bool
) -> None:
    target = turn.cars.get(name)
    if not target or not target.racing or target is car:
        return turn.remark(car, "target_gone", name)
    cells = turn.road.distance(car.cell, target.cell)
    firing = [gun for gun in share if cells <= gun.range]
    if not firing:
        return turn.remark(car, "out_of_range" if share else "no_guns", name, cells)
    if not turn.road.line_of_fire(car.pose, target.pose):
        return turn.remark(car, "no_line_of_fire", name)
    hits = [
        gun.damage
        for gun in firing
        if turn.check(car, "shot", name, formulas.shot(gun, cells), opponent=name, secret=secret)
        == "pass"
    ]
    terms = [Term("hits", hits.count(damage), damage) for damage in sorted(set(hits))]
    key, ruling = turn.referee.rule(car.name, "fire", name)
    if not (ruling and ruling.cancel):
        target.shot_by += (car.name,)
    face = turn.road.face_toward(target.pose, car.cell)
    return turn.events.append(
        Volley(
            time=turn.time,
            car=car.name,
            key=key,
            target=name,
            cell=car.cell,
            toward=target.cell,
            distance=cells,
            guns=len(firing),
            blow=strike(turn, target, face, terms, ruling),
            secret=secret,
            ruled=ruling is not None,
            cancelled=bool(ruling and ruling.cancel),
        )
    )
