"""The board while one turn is being resolved: who is where, the clock, and the events so far."""

import copy
import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from board.rules.model import formulas
from board.rules.model.dice import Dice
from board.rules.model.events import Check, Event, Lap, Remark, RemarkKind
from board.rules.model.formulas import Term
from board.rules.model.kinds import MAX_SPEED, CheckKind, Motion, Outcome, Waypoint
from board.rules.model.rulings import Ruling
from board.rules.model.state import State
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.referee import Referee
from board.track.course import Progress
from board.track.terms import Cell, Pose, Side, Wall

TICKS = math.lcm(*range(1, MAX_SPEED + 1))
"""The length of a turn. Every speed divides it, so times are exact and yet plain integers."""
_EVASIONS = ("rear_evade", "head_on_evade")


def ticks(time: float) -> int:
    return int(Fraction(str(time)) * TICKS)


class TurnResolution:
    def __init__(self, state: State, rulings: Sequence[Ruling], dice: Dice) -> None:
        self.state = state
        self.track = state.track
        self.road = state.track.road
        self.house = state.house
        self.weather = state.weather
        self.number = state.position.turn + 1
        dice_names = {car.name: car.dice_name for car in state.cars}
        self.referee = Referee(self.number, rulings, dice, dice_names)
        # Sorted, so that the order of the car list can change nothing.
        by_name = sorted(state.cars, key=lambda car: car.name)
        self.cars = {car.name: MovingCar.of(car, state.numbers(car)) for car in by_name}
        self.at: dict[Cell | Wall, MovingCar] = {
            car.cell: car for car in self.cars.values() if car.start.on_road
        }
        self.obstacles = frozenset(state.position.obstacles)
        self.wind_up = ticks(state.house.side_ram.wind_up)
        self.behind = state.behind()
        self.hazards = {hazard.cell: hazard for hazard in state.position.hazards}
        self.events: list[Event] = []
        self.now = 0
        self.time = 0.0

    def fork(self, rulings: Sequence[Ruling]) -> "TurnResolution":
        """A copy that goes on from here under these rulings, with no events so far."""
        fork = copy.copy(self)
        fork.referee, fork.events = self.referee.fork(rulings), []
        fork.cars = {name: car.fork() for name, car in self.cars.items()}
        fork.at = {cell: fork.cars[car.name] for cell, car in self.at.items()}
        fork.hazards = dict(self.hazards)
        return fork

    def outcome(self) -> State:
        """The state with the cars as they stand now, and this turn played."""
        cars = tuple(self.cars[car.name].parked() for car in self.state.cars)
        return self.state.but(turn=self.number, cars=cars, hazards=tuple(self.hazards.values()))

    def set_clock(self, now: int) -> None:
        self.now, self.time = now, now / TICKS

    def racing(self) -> list[MovingCar]:
        return [car for car in self.cars.values() if car.racing]

    def live_car(self, cell: Cell | Wall) -> MovingCar | None:
        car = self.at.get(cell)
        return car if car and car.racing else None

    def is_free(self, cell: Cell) -> bool:
        return cell not in self.at and cell not in self.obstacles

    def free_swerve(self, car: MovingCar, side: Side) -> tuple[Pose, Pose] | None:
        step = self.road.swerve(car.pose, side)
        return step if step and self.is_free(step[0].cell) and self.is_free(step[1].cell) else None

    def next_pose(self, car: MovingCar) -> Pose | None:
        return self.road.onward(car.pose, car.turning_to)

    def set_speed(self, car: MovingCar, speed: int) -> None:
        if speed != car.speed and car.racing:
            car.speed = speed
            car.due = self.now + TICKS // speed if speed else None

    def move(self, car: MovingCar, motion: Motion, *way: Pose) -> None:
        """Takes a car through these poses to the last, which must be free, and counts its laps."""
        progress = car.progress
        for source, pose in pairwise((car.pose, *way)):
            progress = self.track.course.advance(progress, source, pose)
        self._put(car, motion, way[-1] if way else car.pose, progress)

    def leap(self, car: MovingCar, pose: Pose) -> None:
        """Puts a car on any free cell, as if it had driven there the nearest way."""
        course, laps = self.track.course, self.state.position.laps
        progress = course.progress_at(pose, car.pose, car.progress, laps, may_finish=True)
        self._put(car, "leap", pose, progress)

    def _put(self, car: MovingCar, motion: Motion, pose: Pose, progress: Progress) -> None:
        del self.at[car.cell]
        laps = car.progress.laps
        car.pose, car.progress = pose, progress
        if not self.road.wrong_way(car.pose) or motion == "turn_round":
            car.overtaking = False
        car.path.append(Waypoint(self.time, car.pose, motion))
        if car.progress.laps > laps:
            finished = car.progress.laps >= self.state.position.laps
            self.events.append(
                Lap(time=self.time, car=car.name, laps=car.progress.laps, finished=finished)
            )
            if finished:
                car.status, car.due = "finished", None
                car.finished_at = (self.number, self.time)
                return
        self.at[car.cell] = car

    def step(self, car: MovingCar, motion: Motion, *way: Pose) -> None:
        """A move that uses up the car's step."""
        self.spend_step(car)
        self.move(car, motion, *way)

    def precedence(self, car: MovingCar) -> tuple[int, int, int, int]:
        """Sorts cars that are level: the one that was ahead at the start, then the faster."""
        return self.behind[car.name], -car.speed, car.start.precedence, car.start.number

    def spend_step(self, car: MovingCar) -> None:
        car.steps += 1
        if car.due is not None:
            # A step that had to wait does not put off the later ones, nor is lost time made up.
            pace = TICKS // car.speed
            car.due += pace
            while car.due < self.now:
                car.due += pace

    def remark(self, car: MovingCar, kind: RemarkKind, other: str = "", number: int = 0) -> None:
        self.events.append(
            Remark(time=self.time, car=car.name, kind=kind, other=other, number=number)
        )

    def check(
        self, car: MovingCar, kind: CheckKind, against: str, terms: list[Term], **facts: Any
    ) -> Outcome | None:
        """Rolls a check and logs it. None if the GM has cancelled it."""
        rules = self.house.checks
        terms += formulas.weather(self.house, self.weather, kind)
        contested = car.contested or (car.will_contest and kind not in _EVASIONS)
        if contested and kind not in ("shot", "custom", "photo_finish"):
            terms.append(Term("contest", rules.contest_penalty))
        if car.drastic and kind not in ("custom", "photo_finish"):
            terms.append(Term("drastic", rules.drastic_penalty))
        die = self.referee.roll(car.name, kind, rules.die)
        key, ruling = self.referee.rule(car.name, kind, against)
        if ruling:
            terms += [Term("modifier", m.value, label=m.label) for m in ruling.modifiers]
        difficulty = formulas.difficulty(self.house, terms)
        roll = (ruling and ruling.roll) or die.value
        natural = formulas.outcome(roll, difficulty, rules.partial_margin)
        outcome = (ruling and ruling.outcome) or natural
        check = Check(
            time=self.time,
            car=car.name,
            key=key,
            kind=kind,
            cell=car.cell,
            terms=formulas.shown(terms),
            difficulty=difficulty,
            die=die,
            roll=roll,
            outcome=outcome,
            ruled=ruling is not None or kind == "custom",
            cancelled=bool(ruling and ruling.cancel),
            **facts,
        )
        self.events.append(check)
        return None if check.cancelled else outcome
