"""Car against car: the side ram, and the three contests of the rulebook."""

from typing import NamedTuple

from board.rules.autopilot.route import best_side
from board.rules.model import formulas
from board.rules.model.formulas import Term
from board.rules.model.kinds import OUTCOMES, CheckKind, Outcome
from board.rules.turn.collisions import Party, Stance, collide, touching_flank
from board.rules.turn.cornering import arrive, meet_hazard
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution
from board.track.terms import OTHER_SIDE, SIDES, Pose, Side


class Attempt(NamedTuple):
    """A roller's result, and the side on which it has a free lane."""

    roller: MovingCar
    outcome: Outcome
    side: Side | None


def try_side_ram(turn: TurnResolution, rammer: MovingCar) -> None:
    if rammer.racing and (targets := side_targets(turn, rammer)):
        _side_ram(turn, rammer, *targets[0])


def side_targets(turn: TurnResolution, car: MovingCar) -> list[tuple[Side, MovingCar]]:
    """The cars that it may ram from the side now, the left one first."""
    road, found = turn.road, []
    named = turn.cars.get(car.order.ram or "")
    for other in [named] if named else turn.cars.values():
        if other is car or not (other.racing and (side := road.alongside(car.pose, other.pose))):
            continue
        too_soon = turn.now < turn.wind_up and road.alongside(car.start.pose, other.start.pose)
        if car.rams(other, "side") and other.name not in car.touched and not too_soon:
            found.append((side, other))
    return sorted(found, key=lambda target: (target[0], turn.precedence(target[1])))


def _side_ram(turn: TurnResolution, rammer: MovingCar, side: Side, target: MovingCar) -> None:
    rammer.has_rammed = True
    flank = touching_flank(turn, rammer, side, target)
    stance: Stance = "neither"
    if target.rams(rammer, "side"):
        target.has_rammed, stance = True, "ramming"
    elif target.dodges:
        stance = "dodging"
        terms = formulas.side_ram(turn.house, rammer.numbers, side, target.numbers, flank)
        dodging = turn.house.side_ram.dodger_rolls
        roller, other = (target, rammer) if dodging else (rammer, target)
        outcome = turn.check(
            roller, "side_ram", other.name, terms, opponent=other.name, dodging=dodging
        )
        if outcome is None or (outcome == "pass") == dodging:
            return
    collide(turn, "side", Party(rammer, side, "ramming"), Party(target, flank, stance))


def rear_ram(turn: TurnResolution, rammer: MovingCar, target: MovingCar) -> None:
    rammer.has_rammed = True
    if target.dodges:
        terms = formulas.rear_evade(
            turn.house, target.numbers, target.speed, rammer.numbers, rammer.speed
        )
        attempt = _attempt(turn, target, rammer, "rear_evade", terms, moving=False)
        target.contested = True
        if attempt.outcome != "total":
            _slip(turn, attempt, rammer, target, "ramming", oncoming=False)
            return
    collide(turn, "rear", Party(rammer, "nose"), Party(target, "tail"))


def overtake(turn: TurnResolution, car: MovingCar, blocker: MovingCar) -> None:
    blocker.has_blocked = blocker.contested = True
    terms = formulas.overtake(
        turn.house, car.numbers, car.speed, blocker.numbers, blocker.speed, blocker.shed
    )
    attempt = _attempt(turn, car, blocker, "overtake", terms, moving=True)
    if attempt.outcome == "total":
        collide(turn, "rear", Party(car, "nose"), Party(blocker, "tail"))
    else:
        _slip(turn, attempt, car, blocker, "ramming", oncoming=False)


def meet_head_on(turn: TurnResolution, mover: MovingCar, other: MovingCar) -> None:
    attempts: list[Attempt] = []
    stances: dict[MovingCar, Stance] = {}
    for car, opponent in ((mover, other), (other, mover)):
        if car.rams(opponent, "head_on"):
            car.has_rammed, stances[car] = True, "ramming"
        elif car.dodges:
            terms = formulas.head_on_evade(turn.house, car.numbers, opponent.numbers)
            attempts.append(_attempt(turn, car, opponent, "head_on_evade", terms, car is mover))
            car.contested, stances[car] = True, "dodging"
    best = min(attempts, key=lambda a: (OUTCOMES.index(a.outcome), not a.side), default=None)
    if best is None or best.outcome == "total":
        collide(turn, "head_on", Party(mover, "nose"), Party(other, "nose"))
    else:
        stance = stances.get(other if best.roller is mover else mover, "neither")
        _slip(turn, best, mover, other, stance, oncoming=True)


def _attempt(
    turn: TurnResolution,
    roller: MovingCar,
    opponent: MovingCar,
    kind: CheckKind,
    terms: list[Term],
    moving: bool,
) -> Attempt:
    free: dict[Side, Pose] = {}
    for side in SIDES:
        near = turn.road.neighbour(roller.pose, side)
        if near and (turn.free_swerve(roller, side) if moving else turn.is_free(near.cell)):
            free[side] = near
    name = opponent.name
    outcome = turn.check(roller, kind, name, terms, opponent=name, boxed_in=not free) or "pass"
    if not free:
        return Attempt(roller, "partial" if outcome == "pass" else outcome, None)
    return Attempt(roller, outcome, best_side(turn.road, roller.numbers, free))


def _slip(
    turn: TurnResolution,
    attempt: Attempt,
    mover: MovingCar,
    ahead: MovingCar,
    stance: Stance,
    oncoming: bool,
) -> None:
    """The roller gets out of the way and the mover steps on; flanks touch on a partial failure."""
    roller, outcome, side = attempt
    opponent = ahead if roller is mover else mover
    was_with_traffic = not turn.road.wrong_way(roller.pose)
    swerve = turn.road.swerve(mover.pose, side) if side and roller is mover else None
    if swerve:
        turn.step(mover, "swerve", *swerve)
    elif side:
        onward = turn.next_pose(mover)
        turn.move(roller, "slide", *turn.road.across(roller.pose, side)[:1])
        turn.step(mover, "drive", *([onward] if onward else []))
    roller.overtaking |= was_with_traffic and turn.road.wrong_way(roller.pose)
    if outcome == "partial":
        flank = OTHER_SIDE[side] if side else "left"
        theirs = Party(opponent, flank if oncoming else OTHER_SIDE[flank], stance)
        parties = [theirs, Party(roller, flank, "dodging")]
        parties.sort(key=lambda party: (party.stance != "ramming", party.car is not mover))
        collide(turn, "side", parties[0], parties[1], stop=oncoming and not side)
    if side and roller is not mover:
        meet_hazard(turn, roller)
    if side:
        arrive(turn, mover, swerve[0] if swerve else None)
