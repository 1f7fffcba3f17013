"""Collisions and the loss of control: each can lead to the other."""

from itertools import takewhile
from typing import Literal, NamedTuple

from board.rules.model import formulas
from board.rules.model.events import Collision, Slide
from board.rules.model.kinds import CollisionKind, Outcome, Struck
from board.rules.turn.damage import strike, wreck_if_lost
from board.rules.turn.hazards import touch_hazard
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution
from board.track.terms import OTHER_SIDE, SIDES, Cell, Face, Side, Wall

Stance = Literal["ramming", "dodging", "neither"]


class Party(NamedTuple):
    """A car in a collision."""

    car: MovingCar
    face: Face
    stance: Stance = "neither"

    @property
    def flank(self) -> Side:
        return "right" if self.face == "right" else "left"

    @property
    def thrust(self) -> int:
        """Counts the thrusters that push into the collision.

        Those that push away count less than 0.
        """
        if self.stance == "dodging":
            return -self.car.numbers.thrust(OTHER_SIDE[self.flank])
        return self.car.numbers.thrust(self.flank) if self.stance == "ramming" else 0


def collide(
    turn: TurnResolution, kind: CollisionKind, first: Party, second: Party, stop: bool = False
) -> None:
    """Two live cars collide, unless they have done so this turn. `stop` halts both anyway."""
    a, b = first.car, second.car
    if b.name in a.touched or not (a.racing and b.racing):
        return
    a.touched |= {b.name}
    b.touched |= {a.name}
    event, parties = _impact(turn, kind, [first, second], b.name, b.cell, "car")
    if event.cancelled:
        return
    _settle(turn, event.kind, [a, b])
    if stop:
        _settle(turn, "head_on", [a, b])
    if event.kind == "side":
        _keep_control(turn, parties)


def crash(
    turn: TurnResolution, kind: CollisionKind, car: Party, toward: Cell | Wall, cause: str
) -> None:
    """A car hits a wall, a wreck or an obstacle, or spins to a stop."""
    struck: Struck = "spin" if car.car.spinning else "wall"
    if toward in turn.obstacles:
        struck = "obstacle"
    elif toward in turn.at and not turn.live_car(toward):
        struck = "wreck"
    event, _ = _impact(turn, kind, [car], cause, toward, struck)
    if not event.cancelled:
        _settle(turn, event.kind, [car.car])


def _impact(
    turn: TurnResolution,
    kind: CollisionKind,
    parties: list[Party],
    against: str,
    toward: Cell | Wall,
    struck: Struck,
) -> tuple[Collision, list[Party]]:
    first = parties[0].car
    key, ruling = turn.referee.rule(first.name, kind, against, mutual=len(parties) > 1)
    if ruling and ruling.kind and ruling.kind != kind:
        kind = ruling.kind
        parties = _refaced(kind, parties)
    thrusts = [party.thrust for party in parties]
    blows = []
    for party in parties:
        other = next((p for p in parties if p is not party), None)
        speeds = (party.car.speed, other.car.speed if other else 0)
        rams = other.car.numbers.rams(other.face) if other else 0
        terms = formulas.collision(turn.house, kind, speeds, rams, thrusts)
        blows.append(strike(turn, party.car, party.face, terms, ruling))
    event = Collision(
        time=turn.time,
        key=key,
        kind=kind,
        cars=tuple(party.car.name for party in parties),
        cell=first.cell,
        toward=toward,
        struck=struck,
        blows=tuple(blows),
        ruled=ruling is not None,
        cancelled=bool(ruling and ruling.cancel),
    )
    turn.events.append(event)
    return event, parties


def _refaced(kind: CollisionKind, parties: list[Party]) -> list[Party]:
    """The faces that touch in the kind of collision that the GM has chosen instead."""
    mine = parties[0].flank
    theirs = parties[-1].flank if parties[-1].face in SIDES else OTHER_SIDE[mine]
    faces: dict[CollisionKind, tuple[Face, Face]] = {
        "side": (mine, theirs),
        "wall": (mine, theirs),
        "rear": ("nose", "tail"),
        "head_on": ("nose", "nose"),
        "crossing": ("nose", theirs),
    }
    return [party._replace(face=face) for party, face in zip(parties, faces[kind], strict=False)]


def _settle(turn: TurnResolution, kind: CollisionKind, cars: list[MovingCar]) -> None:
    """The speeds and the wrecks that a collision leaves."""
    mean = sum(car.speed for car in cars) // 2
    for car in cars:
        scraped = max(0, car.speed - turn.house.damage.wall.speed_loss)
        speeds = {"side": car.speed, "wall": scraped, "rear": mean, "shove": (car.speed + 1) // 2}
        turn.set_speed(car, speeds.get(kind, 0))
    for car in cars:
        wreck_if_lost(turn, car)


def _keep_control(turn: TurnResolution, parties: list[Party]) -> None:
    for party, other in zip(parties, reversed(parties), strict=True):
        car, name = party.car, other.car.name
        if car.racing and not car.spinning:
            terms = formulas.control(turn.house, car.numbers, car.speed)
            outcome = turn.check(car, "control", name, terms, opponent=name)
            lose_control(turn, car, outcome, OTHER_SIDE[party.flank], "control")


def touching_flank(turn: TurnResolution, car: MovingCar, side: Side, other: MovingCar) -> Side:
    """The flank of `other`, which is on this side of `car`, that is turned toward it."""
    return turn.road.alongside(other.pose, car.pose) or (
        side if turn.road.traffic(car.pose, other.pose) == "oncoming" else OTHER_SIDE[side]
    )


def scrape(
    turn: TurnResolution, car: MovingCar, side: Side, toward: Cell | Wall, cause: str
) -> None:
    """A car's flank hits whatever is in that cell."""
    other = turn.at.get(toward)
    if other and (other.racing or other.name in car.touched):
        flank = touching_flank(turn, car, side, other)
        collide(turn, "side", Party(car, side), Party(other, flank))
    else:
        crash(turn, "wall", Party(car, side), toward, cause)


def lose_control(
    turn: TurnResolution, car: MovingCar, outcome: Outcome | None, side: Side, cause: str
) -> None:
    """Slides a car that has failed a check to that side, and into whatever stops it."""
    if outcome in (None, "pass"):
        return
    car.lost_control = True
    row = turn.road.across(car.pose, side)
    way = list(takewhile(lambda pose: turn.is_free(pose.cell), row))
    stopper = row[len(way)].cell if len(way) < len(row) else None
    while way and car.racing:
        # The slide is told in parts, each as far as the next hazard.
        cells = next((n for n, p in enumerate(way, 1) if p.cell in turn.hazards), len(way))
        part, way = way[:cells], way[cells:]
        turn.events.append(Slide(time=turn.time, car=car.name, cell=car.cell, to=part[-1].cell))
        left = part[-2].cell if cells > 1 else car.cell
        turn.move(car, "slide", *part)
        if touch_hazard(turn, car, car.cell, left, side):
            outcome = "total"
    if not car.racing:
        return
    toward = stopper or Wall(car.pose, side)
    if outcome == "total" and stopper and turn.live_car(stopper):
        _spin_off(turn, car, side, stopper, cause)
    elif outcome == "total":
        crash(turn, "head_on", Party(car, "nose"), toward, cause)
    elif stopper:
        scrape(turn, car, side, stopper, cause)
    else:
        crash(turn, "wall", Party(car, side), toward, cause)


def _spin_off(turn: TurnResolution, car: MovingCar, side: Side, taken: Cell, cause: str) -> None:
    """A car with no control left hits its neighbour's flank, and spins to a stop."""
    car.spinning = True
    scrape(turn, car, side, taken, cause)
    if car.racing:
        crash(turn, "head_on", Party(car, "nose"), Wall(car.pose, "nose"), cause)
    car.spinning = False
