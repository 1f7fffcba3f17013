"""Setting a race up: its track, laps, house rules and drivers."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from typing import NamedTuple

from board.base.language import Translator
from board.base.message import Message, RefusedError, msg
from board.race.content.calendar import Leg
from board.race.content.designs import bundled_designs
from board.race.race import Race
from board.race.simulation.estimate import estimated_turns
from board.rules.model.design import Design
from board.rules.model.drivers import free_colour
from board.rules.model.edits import add_car, new_race, set_standing
from board.rules.model.house import HouseRules
from board.rules.model.kinds import MAX_CARS
from board.rules.model.orders import Skill, StandingOrders
from board.rules.model.state import State
from board.tiled.load import LoadedTrack
from board.workflow.designs import budget_warning, buildable, first_design
from board.workflow.rivals import rival_design, rival_name, rival_temper
from board.workflow.weather import WeatherChoice, spells_for


@dataclass(eq=False)
class Entrant:
    """A driver who is being entered. One without a name is an empty row, and no driver."""

    name: str
    colour: str
    design: Design
    portrait: bytes = b""
    rival: StandingOrders | None = None
    """Set for a rival that the board drives: its skill and temper."""
    allowed: Design | None = None
    """A design that the GM lets it race although it is not legal."""
    accounts: tuple[str, ...] = ()
    """The names that its player has signed up under."""

    def rename(self, name: str) -> None:
        self.name = name

    def change_quotes(self) -> None:
        """Puts « » for the straight quotes, which the forum's private tag cannot hold."""
        self.name = re.sub(r'(?<!\S)"', "«", self.name).replace('"', "»")


class LineUp(NamedTuple):
    state: State
    """The grid, as far as it can be filled."""
    refusals: dict[Entrant, Message]
    """Why each of the other drivers cannot start."""


@dataclass
class Setup:
    """A race that has not started yet."""

    track: LoadedTrack
    house: HouseRules
    laps: int | None = None
    """None takes the track's own number."""
    weather: WeatherChoice = "dry"
    entrants: list[Entrant] = field(default_factory=list)
    """In grid order."""
    title: str = ""
    track_ref: str = ""
    """The track's bundled name or its path, by which a saved roster finds it again."""
    later: list[Leg] = field(default_factory=list)
    """The races after this one, if it opens a season."""
    house_file: str = ""
    """The file that the house rules came from, if they are not a bundled set."""
    announced: bool = False
    """The recruiting post has been copied."""
    seen: set[str] = field(default_factory=set)
    """Digests of the sign-up posts that have been read, so that none is acted on twice."""

    @property
    def drivers(self) -> list[Entrant]:
        """The entrants who have a name."""
        return [entrant for entrant in self.entrants if entrant.name.strip()]

    @property
    def calendar(self) -> tuple[Leg, ...]:
        """This race, and those after it."""
        return Leg(track=self.track_ref, laps=self.laps, weather=self.weather), *self.later

    @property
    def grid_size(self) -> int:
        return min(MAX_CARS, len(self.track.track.course.grid))

    def add(
        self, name: str = "", design: Design | None = None, colour: str | None = None
    ) -> Entrant:
        """Adds an entrant at the back, by default in a free colour and the usual car."""
        colour = colour or free_colour(entrant.colour for entrant in self.entrants)
        self.entrants.append(Entrant(name, colour, design or first_design(self.house)))
        return self.entrants[-1]

    def add_rivals(self, skills: Iterable[Skill], tr: Translator) -> None:
        """Adds a racer of each skill, in place of the empty rows."""
        self.entrants = self.drivers
        for skill in skills:
            name = rival_name(tr, (entrant.name for entrant in self.entrants))
            design = rival_design(self.house, (entrant.design for entrant in self.entrants))
            temper = rival_temper(e.rival.temper for e in self.entrants if e.rival)
            rival = StandingOrders(absent="racer", rival=True, skill=skill, temper=temper)
            self.add(name, design).rival = rival

    def draw_lots(self) -> None:
        """Shuffles the grid. The empty rows go to the end."""
        random.shuffle(self.entrants)
        self.entrants.sort(key=lambda entrant: not entrant.name.strip())

    def set_house(self, house: HouseRules) -> None:
        """Changes the house rules, and swaps the bundled designs for those of the new set."""
        old, self.house = self.house, house
        if old.base != house.base:
            before, after = (bundled_designs(rules.base).values() for rules in (old, house))
            swaps = dict(zip(before, cycle(after))) | {first_design(old): first_design(house)}
            for entrant in self.entrants:
                entrant.design = swaps.get(entrant.design, entrant.design)

    def expected_turns(self) -> int | None:
        """How long the race will last, by an autopilot's trial run in the usual car."""
        track, design = self.track.track, first_design(self.house)
        if not (buildable(design, self.house) and track.course.grid):
            return None
        laps = new_race(track, self.house, self.laps).position.laps
        return estimated_turns(track, self.house, design, laps)

    def line_up(self) -> LineUp:
        state, refusals = new_race(self.track.track, self.house, self.laps), {}
        for entrant in self.drivers:
            try:
                state = _with_entrant(state, entrant)
            except RefusedError as error:
                refusals[entrant] = error.message
        return LineUp(state, refusals)

    def start(self, title: str) -> Race:
        """Makes the race, in the user's folder. Refuses if any driver cannot start."""
        state, refusals = self.line_up()
        for entrant, cause in refusals.items():
            raise RefusedError(msg("{name}: {cause}", name=entrant.name, cause=cause))
        race = Race.create(title, state.but(weather=spells_for(self.weather)), self.track.art)
        for car, entrant in zip(state.cars, self.drivers, strict=True):
            race.set_portrait(car.name, entrant.portrait)
        race.set_accounts(
            _accounts(dict(zip((c.name for c in state.cars), self.drivers, strict=True)))
        )
        return race


def _accounts(drivers: Mapping[str, Entrant]) -> dict[str, str]:
    """Ties to each driver the names that its player signed up under, but for ambiguous ones."""
    ties = [(account, name) for name, e in drivers.items() for account in e.accounts]
    uses = Counter(word.casefold() for word in (*drivers, *(account for account, _ in ties)))
    return {account: name for account, name in ties if uses[account.casefold()] == 1}


def _with_entrant(state: State, entrant: Entrant) -> State:
    state = add_car(state, entrant.name, entrant.design, entrant.colour)
    warning = budget_warning(entrant.design, state.house)
    if warning and entrant.allowed != entrant.design:
        raise RefusedError(warning)
    if entrant.rival:
        state = set_standing(state, state.cars[-1].name, entrant.rival)
    return state
