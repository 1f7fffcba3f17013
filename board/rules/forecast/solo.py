"""One car's move on a road with no other moving car, played by the resolver for every outcome.

Nothing here knows a rule. Whatever the resolver checks or deals on the way counts in the odds.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from board.rules.model import formulas
from board.rules.model.design import lines
from board.rules.model.dice import Address
from board.rules.model.events import Check, Collision, Event, Remark, blows_of
from board.rules.model.orders import Order
from board.rules.model.state import State
from board.rules.public.odds import Odds
from board.rules.turn.movement import Movement
from board.rules.turn.resolution import TICKS, TurnResolution
from board.rules.turn.turn_start import open_turn

# A run of partial failures that is less likely than this is not followed further.
_NEGLIGIBLE = 1e-5


class _SetDice:
    """Dice that roll their highest, but for the rolls that are set."""

    def __init__(self) -> None:
        self.rolls: Mapping[Address, int] = {}
        self.worst = False
        """Every check whose roll is not set fails as badly as it can."""

    def roll(self, address: Address, sides: int) -> int:
        return self.rolls.get(address) or (1 if self.worst and address.kind != "line" else sides)


class _Failure(NamedTuple):
    """One way for a move to go wrong."""

    crash: float
    """Its chance if it has a total failure, and otherwise 0."""
    events: Sequence[Event]


class EmptyRoad:
    """The board at the start of a turn, with one car, the wrecks, obstacles and hazards."""

    def __init__(self, state: State, name: str) -> None:
        self.state, self.name, self._dice = state, name, _SetDice()
        # The others leave the road but stay in the state, where a rule may look for them.
        turn = self._start = TurnResolution(state, (), self._dice)
        turn.cars = {n: c for n, c in turn.cars.items() if n == name or c.status == "wrecked"}
        turn.at = {cell: car for cell, car in turn.at.items() if car.name in turn.cars}

    def drive(self, order: Order) -> "CleanRun":
        """Plays an order with every check passed."""
        turn = self._begin(order)
        self._play(turn, {})
        Movement(turn).end()
        return CleanRun(self, order, turn)

    def has_risk(self, order: Order) -> bool:
        """Whether an order meets a check that it can fail. It plays no further than that."""
        turn = self._begin(order)
        movement, seen = Movement(turn), 0
        self._dice.rolls, self._dice.worst = {}, False
        while turn.now <= TICKS:
            movement.play_moment()
            if len(turn.events) > seen and any(self.risky(turn.events[seen:])):
                return True
            seen = len(turn.events)
        return False

    def risky(self, events: Sequence[Event]) -> Iterator[Check]:
        """The checks among these events that can fail."""
        checks = (event for event in events if isinstance(event, Check))
        return (check for check in checks if check.difficulty > 1)

    def failures(self, order: Order, checks: Sequence[Check]) -> Iterator[_Failure]:
        """Every way to fail an order whose clean run makes these checks."""
        return self._failures(self._begin(order), {}, checks, 1)

    def _failures(
        self,
        turn: TurnResolution,
        rolls: Mapping[Address, int],
        checks: Sequence[Check],
        chance: float,
    ) -> Iterator[_Failure]:
        """Plays `turn` on with these rolls set, and branches off at each of the checks to come."""
        for check in checks:
            self._play(turn, rolls, until=check.time)
            odds, address = formulas.odds(self.state.house, check.difficulty), check.die.address
            if odds["total"]:
                # It is a crash now, so of what follows only the most damage matters.
                crashed = self._branch(turn, rolls, worst=True)
                yield _Failure(chance * odds["total"], crashed)
            if odds["partial"]:
                slipped = {**rolls, address: min(check.die.sides, math.ceil(check.difficulty) - 1)}
                events = self._branch(turn, slipped)
                yield _Failure(0, events)
                to_come = _after(address, [*self.risky(events)])
                if to_come and chance * odds["partial"] > _NEGLIGIBLE:
                    yield from self._failures(
                        _copy(turn), slipped, to_come, chance * odds["partial"]
                    )
            chance *= odds["pass"]
            if not chance:
                return
            rolls = {**rolls, address: check.die.sides}

    def _begin(self, order: Order) -> TurnResolution:
        turn = self._start.fork(())
        open_turn(turn, {self.name: order})
        Movement.begin(turn)
        return turn

    def _branch(
        self, turn: TurnResolution, rolls: Mapping[Address, int], worst: bool = False
    ) -> list[Event]:
        """The events of the whole move, if it goes on from `turn` with these rolls."""
        branch = _copy(turn)
        self._play(branch, rolls, worst=worst)
        return branch.events

    def _play(
        self,
        turn: TurnResolution,
        rolls: Mapping[Address, int],
        until: float = math.inf,
        worst: bool = False,
    ) -> None:
        """Plays the moments that come before a time."""
        self._dice.rolls, self._dice.worst = rolls, worst
        movement = Movement(turn)
        while turn.now <= TICKS and turn.time < until:
            movement.play_moment()


class CleanRun:
    """A move in which every check has passed."""

    def __init__(self, road: EmptyRoad, order: Order, turn: TurnResolution) -> None:
        self._road, self.order, self.events = road, order, turn.events
        self.car = turn.cars[road.name]
        self.checks = tuple(road.risky(turn.events))
        self.remarks = {event.kind for event in turn.events if isinstance(event, Remark)}
        self.collides = any(isinstance(e, Collision) and e.kind != "shove" for e in turn.events)
        chances = (formulas.odds(turn.house, check.difficulty)["pass"] for check in self.checks)
        self.clean = 0 if self.collides else math.prod(chances)
        self.known_odds: Odds | None = None if self.checks or self.collides else self._odds()
        """None until `odds` has been asked for, unless there was nothing to work out."""

    @property
    def odds(self) -> Odds:
        """Works out the move's odds.

        It plays every way to fail, and so costs several times as much as the run itself.
        """
        self.known_odds = self.known_odds or self._odds()
        return self.known_odds

    def _odds(self) -> Odds:
        failures = [*self._road.failures(self.order, self.checks)] if self.checks else []
        endings = [self.events, *(failure.events for failure in failures)]
        return Odds(
            clean=self.clean,
            crash=sum(failure.crash for failure in failures),
            damage=max(sum(blow.damage for blow in blows_of(events)) for events in endings),
            can_wreck=any(map(self._can_wreck, endings)),
        )

    def _can_wreck(self, events: Sequence[Event]) -> bool:
        """Whether these blows destroy the cockpit if each one enters by the cockpit's line."""
        blows = [*blows_of(events)]
        if not blows:
            return False
        design, modules = self.car.start.design, self._road.state.house.modules
        hp = [list(row) for row in self.car.start.hp]
        row, column = cockpit = next(
            (r, c)
            for r, points in enumerate(hp)
            for c, left in enumerate(points)
            if left and modules[design.layout[r][c]].cockpit
        )
        for blow in blows:
            left = blow.damage
            for r, c in next(line for line in lines(design, blow.face) if cockpit in line):
                taken = min(left, hp[r][c])
                hp[r][c], left = hp[r][c] - taken, left - taken
        return not hp[row][column]


def _copy(turn: TurnResolution) -> TurnResolution:
    """A fork that keeps the events so far."""
    fork = turn.fork(())
    fork.events = list(turn.events)
    return fork


def _after(address: Address, checks: Sequence[Check]) -> Sequence[Check]:
    """The checks that follow the one whose die has this address."""
    return checks[[check.die.address for check in checks].index(address) + 1 :]
