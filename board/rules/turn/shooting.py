"""Fire: all at once, after movement."""

from board.rules.model import formulas
from board.rules.model.design import guns
from board.rules.model.events import Term, Volley
from board.rules.model.house import Gun, HouseRules
from board.rules.model.kinds import Face
from board.rules.model.orders import Order, Orders
from board.rules.model.state import Car
from board.rules.turn.damage import strike, wreck_if_lost
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution
from board.track.grid.compass import OFFSET, TURNED, Cell, Pose


def distance(a: Cell, b: Cell) -> int:
    """In cells, with a diagonal step counting as one."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def struck_face(target: Pose, shooter: Cell) -> Face:
    """The face turned toward the shooter; the nose or the tail on an exact diagonal."""
    dx, dy = shooter[0] - target.cell[0], shooter[1] - target.cell[1]
    (fx, fy), (rx, ry) = OFFSET[target.heading], OFFSET[TURNED["right"][target.heading]]
    forward, rightward = dx * fx + dy * fy, dx * rx + dy * ry
    if abs(forward) >= abs(rightward):
        return "nose" if forward > 0 else "tail"
    return "right" if rightward > 0 else "left"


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
            for name, share in guns_by_target(turn.house, car.car, order).items():
                _volley(turn, car, name, share, order.secret)
    for car in cars:
        if car.car.hp != car.hp:
            wreck_if_lost(turn, car)


def _volley(
    turn: TurnResolution, car: MovingCar, name: str, share: list[Gun], secret: bool
) -> None:
    target = turn.runners.get(name)
    if not target or not target.racing or target is car:
        return turn.remark(car, "target_gone", name)
    cells = distance(car.cell, target.cell)
    firing = [gun for gun in share if cells <= gun.range]
    if not firing:
        return turn.remark(car, "out_of_range" if share else "no_guns", name, cells)
    hits = [
        gun.damage
        for gun in firing
        if turn.check(car, "shot", name, formulas.shot(gun, cells), opponent=name, secret=secret)
        == "pass"
    ]
    terms = [Term("hits", hits.count(damage), damage) for damage in sorted(set(hits))]
    key, ruling = turn.referee.rule(car.name, "fire", name)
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
            blow=strike(turn, target, struck_face(target.pose, car.cell), terms, ruling),
            secret=secret,
            ruled=ruling is not None,
            cancelled=bool(ruling and ruling.cancel),
        )
    )
