"""A race between two turns."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from board.base.message import RefusedError, msg
from board.base.record import Record
from board.rules.model.design import CarStats, Design, HitPoints, numbers
from board.rules.model.house import HouseRules
from board.rules.model.kinds import MAX_CARS, MAX_LAPS, Colour, Speed, Status
from board.rules.model.orders import StandingOrders
from board.track.course import Progress
from board.track.grid.compass import Cell, Heading, Pose, Side
from board.track.track import Track


class Car(Record):
    name: str
    """The driver's name, by which orders, rulings and dice know the car."""
    number: int
    colour: Colour
    design: Design
    hp: HitPoints
    cell: Cell
    heading: Heading
    speed: Speed = 0
    status: Status = "racing"
    progress: Progress = Progress()
    finished_at: tuple[int, float] | None = None
    """The turn and the moment in it."""
    standing: StandingOrders = StandingOrders()
    burns_used: int = 0
    corner: int | None = None
    """The corner that it is in, whose check is behind it."""
    crossing: Side | None = None
    """Its order to change road, until that is carried out."""
    turning_to: Heading | None = None
    """Set once it has made the check for that change of road."""

    @property
    def pose(self) -> Pose:
        return Pose(self.cell, self.heading)

    @property
    def total_hp(self) -> int:
        return sum(map(sum, self.hp))

    @property
    def on_road(self) -> bool:
        return self.status in ("racing", "wrecked")


class Position(Record):
    """The part of the state that turns change, and that a race stores for each of them."""

    turn: int = 0
    """How many turns have been played."""
    laps: Annotated[int, Field(ge=1, le=MAX_LAPS)]
    cars: Annotated[tuple[Car, ...], Field(max_length=MAX_CARS)] = ()
    obstacles: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class State:
    track: Track
    house: HouseRules
    position: Position

    @property
    def cars(self) -> tuple[Car, ...]:
        return self.position.cars

    @property
    def racing(self) -> list[Car]:
        return [car for car in self.cars if car.status == "racing"]

    @property
    def over(self) -> bool:
        return bool(self.cars) and not self.racing

    def car(self, name: str) -> Car:
        for car in self.cars:
            if car.name == name:
                return car
        raise RefusedError(msg("No driver is called “{name}”.", name=name))

    def numbers(self, car: Car) -> CarStats:
        return numbers(car.design, self.house, car.hp)

    def but(self, **changes: object) -> "State":
        """A copy with some fields of the position changed."""
        return replace(self, position=self.position.but(**changes))

    def with_car(self, car: Car) -> "State":
        return self.but(cars=tuple(car if old.name == car.name else old for old in self.cars))

    def with_only(self, names: set[str]) -> "State":
        """These cars alone, and the wrecks."""
        return self.but(
            cars=tuple(c for c in self.cars if c.name in names or c.status == "wrecked")
        )

    def gaps(self) -> dict[str, int]:
        """Each racing car's cells behind the leader, or from the finish once somebody has won."""
        to_go, laps = self.track.course.to_go, self.position.laps
        left = {car.name: to_go(car.pose, car.progress, laps) for car in self.racing}
        leader = 0 if any(car.finished_at for car in self.cars) else min(left.values(), default=0)
        return {name: cells - leader for name, cells in left.items()}

    def standings(self) -> list[Car]:
        """First place first: finishers by their moment, then the rest by distance to go."""

        def rank(car: Car) -> tuple[int, tuple[int, float], Cell, str]:
            if car.finished_at:
                return 0, car.finished_at, car.cell, car.name
            to_go = self.track.course.to_go(car.pose, car.progress, self.position.laps)
            return 2 if car.status == "retired" else 1, (to_go, -car.speed), car.cell, car.name

        return sorted(self.cars, key=rank)
