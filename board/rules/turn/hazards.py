"""Oil, rough ground and mines: dropping them, and what they do to a car that comes onto one."""

from board.rules.model import formulas
from board.rules.model.equipment import droppers
from board.rules.model.events import Collision, Drop
from board.rules.model.kinds import Outcome
from board.rules.model.state import Hazard
from board.rules.turn.damage import strike, wreck_if_lost
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution
from board.track.terms import OTHER_SIDE, SIDES, Cell, Face, HazardKind, Pose, Side


def touch_hazard(
    turn: TurnResolution, car: MovingCar, cell: Cell, source: Cell, face: Face = "nose"
) -> Outcome | None:
    """Checks a car that has just come onto `cell` from `source`.

    A failure is returned if it costs control.
    """
    hazard = turn.hazards.get(cell)
    if not hazard or not car.racing:
        return None
    if cell == car.cell:
        car.hazard_met = len(car.path)
    kind, rule = hazard.kind, turn.house.hazards.of(hazard.kind)
    left = turn.hazards.get(source)
    if car.speed <= rule.free_speed or (left and left.kind == kind and not rule.once):
        return None
    outcome = turn.check(car, kind, kind, formulas.hazard(rule, car.numbers, car.speed))
    if outcome in (None, "pass"):
        return None
    harmful = rule.damage or rule.damage_per_speed or rule.speed_loss
    if (not harmful or _harm(turn, car, hazard, face)) and rule.once:
        del turn.hazards[hazard.cell]
    return outcome if rule.slide and car.racing else None


def _harm(turn: TurnResolution, car: MovingCar, hazard: Hazard, face: Face) -> bool:
    kind, rule = hazard.kind, turn.house.hazards.of(hazard.kind)
    key, ruling = turn.referee.rule(car.name, "hazard", kind)
    event = Collision(
        time=turn.time,
        key=key,
        kind="hazard",
        cars=(car.name,),
        cell=hazard.cell,
        toward=hazard.cell,
        struck=kind,
        blows=(strike(turn, car, face, formulas.hazard_damage(rule, car.speed), ruling),),
        ruled=ruling is not None,
        cancelled=bool(ruling and ruling.cancel),
    )
    turn.events.append(event)
    if not event.cancelled:
        turn.set_speed(car, max(0, car.speed - rule.speed_loss))
        wreck_if_lost(turn, car)
    return not event.cancelled


def skid_side(turn: TurnResolution, car: MovingCar) -> Side:
    """Returns the side to which a car skids.

    That is out of a corner; on a straight, toward the nearer edge, and to the right on a tie.
    """
    if entry := turn.track.corner_entry(car.pose):
        return OTHER_SIDE[entry.inside]
    return min(reversed(SIDES), key=lambda side: len(turn.road.across(car.pose, side)))


def drop_hazards(turn: TurnResolution) -> None:
    """Clears the hazards that have expired, and drops those that were ordered.

    It follows all movement, so that everybody sees a hazard before anybody meets it.
    """
    turn.hazards = {cell: h for cell, h in turn.hazards.items() if h.until != turn.number}
    for car in turn.racing():
        if car.order.drop:
            _drop(turn, car, car.order.drop)


def put_hazard(turn: TurnResolution, cell: Cell, kind: HazardKind) -> None:
    """Puts down a hazard that lasts as long as a dropped one does."""
    lasts = turn.house.hazards.of(kind).lasts
    turn.hazards[cell] = Hazard(cell, kind, turn.number + lasts if lasts else None)


def pose_behind(turn: TurnResolution, car: MovingCar) -> Pose | None:
    """Where the car has just driven from; or else the cell behind it in its lane."""
    if car.path[-1].motion in ("drive", "swerve", "slide"):
        return car.path[-2].pose
    back = turn.road.ahead(turn.road.turned_round(car.pose))
    return turn.road.turned_round(back) if back else None


def _drop(turn: TurnResolution, car: MovingCar, kind: HazardKind) -> None:
    fitted = droppers(turn.house, car.start.but(hp=car.hp))
    if kind not in fitted:
        return turn.remark(car, "nothing_to_drop")
    dropper, slot = fitted[kind]
    behind = pose_behind(turn, car)
    row = turn.road.row(behind).items() if behind else ()
    spread = (pose.cell for lanes, pose in row if abs(lanes) <= dropper.reach)
    cells = tuple(cell for cell in spread if turn.is_free(cell) and cell not in turn.hazards)
    if not cells:
        return turn.remark(car, "no_room_to_drop")
    key, ruling = turn.referee.rule(car.name, "drop", kind)
    event = Drop(
        time=turn.time,
        car=car.name,
        key=key,
        kind=kind,
        cells=cells,
        ruled=ruling is not None,
        cancelled=bool(ruling and ruling.cancel),
    )
    if not event.cancelled:
        for cell in cells:
            put_hazard(turn, cell, kind)
        car.spent += (slot,)
    return turn.events.append(event)
