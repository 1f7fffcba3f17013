"""The board while one turn is being resolved: who is where, the clock, and the events so far."""

import copy
import math
from collections.abc import Sequence
from typing import Any

from board.rules.model import formulas
from board.rules.model.dice import Dice
from board.rules.model.events import Check, Event, Lap, Remark, RemarkKind, Term
from board.rules.model.kinds import MAX_SPEED, CheckKind, Motion, Outcome, Waypoint
from board.rules.model.rulings import Ruling
from board.rules.model.state import State
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.referee import Referee
from board.track.grid.compass import Cell, Pose, Side

TICKS = math.lcm(*range(1, MAX_SPEED + 1))
"""The length of a turn. Every speed divides it, so times are exact and yet plain integers."""


class TurnResolution:
    def __init__(self, state: State, rulings: Sequence[Ruling], dice: Dice) -> None:
        self.state = state
        self.track = state.track
        self.lanes = state.track.lanes
        self.house = state.house
        self.number = state.position.turn + 1
        self.referee = Referee(self.number, rulings, dice)
        # Sorted, so that the order of the car list can change nothing.
        cars = sorted(state.cars, key=lambda car: car.name)
        self.runners = {car.name: MovingCar.of(car, state.numbers(car)) for car in cars}
        self.at = {runner.cell: runner for runner in self.runners.values() if runner.car.on_road}
        self.obstacles = frozenset(state.position.obstacles)
        self.events: list[Event] = []
        self.now = 0
        self.time = 0.0

    def fork(self, rulings: Sequence[Ruling]) -> "TurnResolution":
        """A copy that goes on from here under these rulings, with no events so far."""
        fork = copy.copy(self)
        fork.referee, fork.events = self.referee.fork(rulings), []
        fork.runners = {name: runner.fork() for name, runner in self.runners.items()}
        fork.at = {cell: fork.runners[runner.name] for cell, runner in self.at.items()}
        return fork

    def outcome(self) -> State:
        """The state with the cars as they stand now, and this turn played."""
        cars = tuple(self.runners[car.name].parked() for car in self.state.cars)
        return self.state.but(turn=self.number, cars=cars)

    def set_clock(self, now: int) -> None:
        self.now, self.time = now, now / TICKS

    def racing(self) -> list[MovingCar]:
        return [runner for runner in self.runners.values() if runner.racing]

    def live_car(self, cell: Cell) -> MovingCar | None:
        runner = self.at.get(cell)
        return runner if runner and runner.racing else None

    def is_free(self, cell: Cell) -> bool:
        return cell not in self.at and cell not in self.obstacles

    def free_swerve(self, runner: MovingCar, side: Side) -> tuple[Pose, Pose] | None:
        step = self.lanes.swerve(runner.pose, side)
        return step if step and self.is_free(step[0].cell) and self.is_free(step[1].cell) else None

    def next_pose(self, runner: MovingCar) -> Pose | None:
        return self.track.crossings.onward(runner.pose, runner.turning_to)

    def set_speed(self, runner: MovingCar, speed: int) -> None:
        if speed != runner.speed and runner.racing:
            runner.speed = speed
            runner.due = self.now + TICKS // speed if speed else None

    def move(self, runner: MovingCar, motion: Motion, *way: Pose) -> None:
        """Takes a car through these poses to the last, which must be free, and counts its laps."""
        del self.at[runner.cell]
        laps = runner.progress.laps
        for pose in way:
            runner.progress = self.track.course.advance(runner.progress, runner.pose, pose)
            runner.pose = pose
        runner.path.append(Waypoint(self.time, *runner.pose, motion))
        if runner.progress.laps > laps:
            finished = runner.progress.laps >= self.state.position.laps
            self.events.append(
                Lap(time=self.time, car=runner.name, laps=runner.progress.laps, finished=finished)
            )
            if finished:
                runner.status, runner.due = "finished", None
                runner.finished_at = (self.number, self.time)
                return
        self.at[runner.cell] = runner

    def step(self, runner: MovingCar, motion: Motion, *way: Pose) -> None:
        """A move that uses up the car's step."""
        self.spend_step(runner)
        self.move(runner, motion, *way)

    def spend_step(self, runner: MovingCar) -> None:
        runner.steps += 1
        if runner.due is not None:
            # A step that had to wait does not put off the later ones, nor is lost time made up.
            pace = TICKS // runner.speed
            runner.due += pace
            while runner.due < self.now:
                runner.due += pace

    def remark(self, runner: MovingCar, kind: RemarkKind, other: str = "", number: int = 0) -> None:
        self.events.append(
            Remark(time=self.time, car=runner.name, kind=kind, other=other, number=number)
        )

    def check(
        self, runner: MovingCar, kind: CheckKind, against: str, terms: list[Term], **facts: Any
    ) -> Outcome | None:
        """Rolls a check and logs it. None if the GM has cancelled it."""
        rules = self.house.checks
        if runner.contested and kind not in ("shot", "custom"):
            terms.append(Term("contest", rules.contest_penalty))
        if runner.drastic and kind != "custom":
            terms.append(Term("drastic", rules.drastic_penalty))
        die = self.referee.roll(runner.name, kind, rules.die)
        key, ruling = self.referee.rule(runner.name, kind, against)
        if ruling:
            terms += [Term("modifier", m.value, label=m.label) for m in ruling.modifiers]
        difficulty = formulas.difficulty(self.house, terms)
        roll = (ruling and ruling.roll) or die.value
        natural = formulas.outcome(roll, difficulty, rules.partial_margin)
        outcome = (ruling and ruling.outcome) or natural
        check = Check(
            time=self.time,
            car=runner.name,
            key=key,
            kind=kind,
            cell=runner.cell,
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
