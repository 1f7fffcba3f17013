"""Repairs in the pits, the clearing of wrecks, and spare cars."""

from contextlib import suppress

from board.base.message import RefusedError
from board.rules.model.design import HitPoints, full_hp
from board.rules.model.edits import give_spare
from board.rules.model.equipment import can_be_served
from board.rules.model.events import Removal, Service
from board.rules.model.kinds import Clearance
from board.rules.model.state import State
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution


def service_cars(turn: TurnResolution) -> None:
    pits = turn.track.course.pits
    for car in turn.racing():
        if car.cell in pits and not car.speed:
            if can_be_served(turn.house, car.start, car.progress.laps):
                _service(turn, car)
            else:
                turn.remark(car, "served_already")
        elif car.order.pit:
            cells = turn.track.course.to_pits(car.pose)
            turn.remark(car, "no_pits" if cells is None else "pit_not_reached", number=cells or 0)


def _service(turn: TurnResolution, car: MovingCar) -> None:
    # Told even if there is nothing to do, or a stop for rockets would give a secret shot away.
    key, ruling = turn.referee.rule(car.name, "pit", "")
    cancelled = bool(ruling and ruling.cancel)
    before = sum(map(sum, car.hp))
    if not cancelled:
        amount, car.served = turn.house.pits.repair, True
        car.hp = mended(turn, car, ruling.damage.get(car.name, amount) if ruling else amount)
        if turn.house.pits.reload:
            car.spent, car.reloaded = (), True
    turn.events.append(
        Service(
            time=turn.time,
            car=car.name,
            key=key,
            cell=car.cell,
            repaired=sum(map(sum, car.hp)) - before,
            ruled=ruling is not None,
            cancelled=cancelled,
        )
    )


def mended(turn: TurnResolution, car: MovingCar, amount: int) -> HitPoints:
    """The car's HP after a repair, which takes the cockpit first and then the lightest modules."""
    layout, modules = car.start.design.layout, turn.house.modules
    full, hp = full_hp(car.start.design, turn.house), [list(row) for row in car.hp]
    slots = [(r, c) for r, row in enumerate(full) for c, whole in enumerate(row) if whole]
    slots.sort(key=lambda at: (not modules[layout[at[0]][at[1]]].cockpit, full[at[0]][at[1]]))
    for row, column in slots:
        given = min(amount, full[row][column] - hp[row][column])
        hp[row][column] += given
        amount -= given
    return tuple(map(tuple, hp))


def clear_wrecks(turn: TurnResolution) -> None:
    """Removes the wrecks that are shot to pieces, or have lain long enough."""
    rules = turn.house.wrecks
    for car in turn.cars.values():
        if car.start.status == "wrecked" and turn.at.get(car.cell) is car:
            car.wreckage = car.wreckage._replace(turns=car.wreckage.turns + 1)
            if 0 < rules.hp <= car.wreckage.damage:
                remove_wreck(turn, car, "shot")
            elif 0 < rules.towed_after <= car.wreckage.turns:
                remove_wreck(turn, car, "towed")


def remove_wreck(turn: TurnResolution, wreck: MovingCar, how: Clearance) -> None:
    key, ruling = turn.referee.rule(wreck.name, "removal", how)
    event = Removal(
        time=turn.time,
        car=wreck.name,
        key=key,
        cell=wreck.cell,
        how=how,
        ruled=ruling is not None,
        cancelled=bool(ruling and ruling.cancel),
    )
    turn.events.append(event)
    if not event.cancelled:
        wreck.wreckage = wreck.wreckage._replace(cleared=True)
        del turn.at[wreck.cell]


def give_spare_cars(turn: TurnResolution, after: State) -> State:
    """Puts the drivers who were wrecked in this turn in spare cars, if it is early in the race."""
    before = turn.state
    wrecked = [car for car in before.racing if turn.cars[car.name].status == "wrecked"]
    if not wrecked or any(car.finished_at for car in before.cars):
        return after
    if max(0, *map(before.percent_driven, before.racing)) >= turn.house.spare.by_right_before:
        return after
    for car in sorted(wrecked, key=lambda car: turn.precedence(turn.cars[car.name])):
        with suppress(RefusedError):  # No cell is free. The GM can give it later.
            after = give_spare(after, car.name)
            turn.remark(turn.cars[car.name], "spare_car")
    return after
