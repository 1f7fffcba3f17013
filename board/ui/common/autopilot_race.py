"""A race of autopilots that is only watched, and never saved."""

from collections.abc import Sequence
from itertools import cycle

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.rules.model.dice import SecretDice
from board.rules.model.edits import add_car, new_race
from board.rules.model.events import Event
from board.rules.model.orders import Order
from board.rules.public.filter import public_view
from board.rules.public.view import PublicView
from board.rules.turn.resolve import resolve
from board.track.track import Track

_CARS = 6


class AutopilotRace:
    """One car of each bundled design; every third is driven recklessly."""

    def __init__(self, track: Track, language: str, seed: str) -> None:
        self._dice = SecretDice(seed)
        state = new_race(track, bundled_house("league"))
        designs = list(bundled_designs("league").values())
        slots = [pose for pose in track.course.grid if pose.cell not in track.plan.obstacles]
        for number, design in zip(range(min(_CARS, len(slots))), cycle(designs), strict=False):
            again = f" {number // len(designs) + 1}" if number >= len(designs) else ""
            state = add_car(state, design.name_in(language) + again, design)
        self.state = state
        self.view = public_view(state, state)
        self.events: Sequence[Event] = ()
        """Those of the last turn."""

    def advance(self) -> PublicView:
        before = self.state
        orders = {
            car.name: Order(autopilot="careful" if car.number % 3 else "reckless")
            for car in before.racing
        }
        self.state, self.events = resolve(before, orders, (), self._dice)
        self.view = public_view(before, self.state, self.events)
        return self.view
