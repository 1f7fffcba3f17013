"""A race between two turns."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple

from pydantic import Field

from board.base.message import RefusedError, msg
from board.base.record import Record
from board.rules.model.design import CarStats, Design, HitPoints, Slot, numbers
from board.rules.model.house import HouseRules
from board.rules.model.kinds import MAX_CARS, MAX_LAPS, Colour, Speed, Status, Weather
from board.rules.model.orders import StandingOrders
from board.rules.model.renaming import renamed
from board.rules.model.weather import Spells, weather_in
from board.track.course import Progress
from board.track.terms import Cell, Facing, HazardKind, Pose, Side
from board.track.track import Track

Ranking = tuple[tuple[str, int | None], ...]
"""Each driver, first place first, with the gap as `CarView.gap` gives it."""


class Hazard(NamedTuple):
    cell: Cell
    kind: HazardKind
    until: int | None = None
    """The last turn in which it acts."""


class Wreckage(NamedTuple):
    """What has become of a car since it was wrecked."""

    turns: int = 0
    damage: int = 0
    cleared: bool = False


class Car(Record):
    name: str
    """The driver's name, by which orders and rulings know the car."""
    dice_name: str = ""
    """The name that it had on joining, if that has changed: renaming rerolls nothing."""
    number: int
    colour: Colour
    design: Design
    hp: HitPoints
    pose: Pose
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
    turning_to: Facing | None = None
    """Set once it has made the check for that change of road."""
    spent: tuple[Slot, ...] = ()
    """A module's place for each of its few shots or drops that is gone. It is a secret."""
    spares: int = 0
    """How many spare cars the driver has been given."""
    wreckage: Wreckage = Wreckage()
    overtaking: bool = False
    """It has gone into an oncoming lane to get round something, and is to come back."""
    slot: int | None = None
    """Its place on the grid, from 0, until a turn is played."""
    precedence: int = 0
    """Of two cars that are level, the lower goes first."""
    shot_by: tuple[str, ...] = ()
    """In the last turn. It is the driver's secret."""
    slipstream: int = 0
    """What a slipstream adds to its maximum speed and acceleration in the next turn."""
    served_in_lap: int | None = None
    """How many laps it had done at its last pit stop."""

    @property
    def original_name(self) -> str:
        """The name that the driver joined with. Unlike the name or the number, it never changes."""
        return self.dice_name or self.name

    @property
    def cell(self) -> Cell:
        return self.pose.cell

    @property
    def total_hp(self) -> int:
        return sum(map(sum, self.hp))

    @property
    def on_road(self) -> bool:
        return self.status == "racing" or (self.status == "wrecked" and not self.wreckage.cleared)


class Position(Record):
    """The part of the state that turns change, and that a race stores for each of them."""

    turn: int = 0
    """How many turns have been played."""
    laps: Annotated[int, Field(ge=1, le=MAX_LAPS)]
    cars: Annotated[tuple[Car, ...], Field(max_length=MAX_CARS)] = ()
    obstacles: tuple[Cell, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    weather: Spells = ()


@dataclass(frozen=True)
class State:
    track: Track
    house: HouseRules
    position: Position
    shown: Ranking | None = field(default=None, compare=False)
    """The ranking that a race has stored with this position. It outlasts changes to the rules."""

    @property
    def cars(self) -> tuple[Car, ...]:
        return self.position.cars

    @property
    def racing(self) -> list[Car]:
        return [car for car in self.cars if car.status == "racing"]

    @property
    def over(self) -> bool:
        return bool(self.cars) and not self.racing

    @property
    def weather(self) -> Weather:
        """The weather of the next turn."""
        return weather_in(self.position.weather, self.position.turn + 1)

    @property
    def in_truce(self) -> bool:
        """Whether the next turn is one of the truce."""
        return self.position.turn < self.house.truce.turns

    def percent_driven(self, car: Car) -> float:
        """How much of the race's distance is behind a car."""
        course, laps = self.track.course, self.position.laps
        return 100 - 100 * course.to_go(car.pose, car.progress, laps) / (laps * course.lap_length)

    def car(self, name: str) -> Car:
        for car in self.cars:
            if car.name == name:
                return car
        raise RefusedError(msg("No driver is called “{name}”.", name=name))

    def can_be_shot(self, car: Car) -> bool:
        return car.status == "racing" or (car.on_road and self.house.wrecks.hp > 0)

    def must_crawl(self, pose: Pose) -> bool:
        """Whether a car faces against every lane of its road, under rules that then slow it."""
        road = self.track.road
        against = road.wrong_way(pose) and road.against_all_lanes(pose)
        return against and self.house.traffic.crawl > 0

    def numbers(self, car: Car) -> CarStats:
        """The numbers that a car has in the next turn, with its slipstream or its crawl."""
        own = numbers(car.design, self.house, car.hp)
        if self.must_crawl(car.pose):
            return own._replace(max_speed=min(own.max_speed, self.house.traffic.crawl), boost=0)
        if not (gain := car.slipstream):
            return own
        return own._replace(max_speed=own.max_speed + gain, acceleration=own.acceleration + gain)

    def but(self, **changes: object) -> "State":
        """A copy with some fields of the position changed."""
        return State(self.track, self.house, self.position.but(**changes))

    def with_car(self, car: Car) -> "State":
        return self.but(cars=tuple(car if old.name == car.name else old for old in self.cars))

    def with_names(self, names: Mapping[str, str]) -> "State":
        """Returns the state with drivers renamed. `names` maps old names to new ones."""
        cars = (renamed(car, names).but(name=names.get(car.name, car.name)) for car in self.cars)
        shown = self.shown and tuple((names.get(name, name), gap) for name, gap in self.shown)
        return replace(self.but(cars=tuple(cars)), shown=shown)

    def with_only(self, names: set[str]) -> "State":
        """Returns the state with only these cars and the wrecks."""
        return self.but(
            cars=tuple(c for c in self.cars if c.name in names or c.status == "wrecked")
        )

    def behind(self) -> dict[str, int]:
        """Gives each car a number that is less if it is ahead. A whole grid goes by its slots."""
        to_go, laps = self.track.course.to_go, self.position.laps
        if all(car.slot is not None for car in self.cars if car.on_road):
            return {car.name: car.slot or 0 for car in self.cars}
        return {car.name: to_go(car.pose, car.progress, laps) for car in self.cars}

    def standings(self) -> list[Car]:
        """Returns the cars by place, the leader first."""
        return [self.car(name) for name, _ in self.ranking()]

    def ranking(self) -> Ranking:
        """Finishers by their moment, then the rest by distance to go."""
        if self.shown is not None:
            return self.shown
        to_go, laps = self.track.course.to_go, self.position.laps
        left = {car.name: to_go(car.pose, car.progress, laps) for car in self.cars}
        behind = self.behind()
        won = any(car.finished_at for car in self.cars)
        leader = 0 if won else min((left[car.name] for car in self.racing), default=0)

        def rank(car: Car) -> tuple[object, ...]:
            group = 0 if car.finished_at else 2 if car.status == "retired" else 1
            return (
                group,
                car.finished_at or behind[car.name],
                car.precedence,
                -car.speed,
                car.number,
            )

        return tuple(
            (car.name, left[car.name] - leader if car.status == "racing" else None)
            for car in sorted(self.cars, key=rank)
        )
