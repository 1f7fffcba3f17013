"""Tracks and positions drawn in ASCII, and a short way to play a turn on them."""

import tomllib
from dataclasses import dataclass
from functools import cache

from board.base.files import ASSETS
from board.race.content.house_rules import bundled_house, changed_house
from board.rules.model import edits
from board.rules.model.design import Design, Overrides
from board.rules.model.dice import SecretDice
from board.rules.model.events import Check, Collision, Remark
from board.rules.model.house import HouseRules
from board.rules.model.orders import Order
from board.rules.model.rulings import EventKey, Overrule
from board.rules.model.state import State
from board.rules.turn.resolve import resolve
from board.track.grid.build import FACINGS, cell_at, cells_at, grid_cells
from board.track.grid.compass import HEADINGS, patches
from board.track.plan import Corner, TrackPlan
from board.track.terms import Pose
from board.track.track import Track

WAYS = {">": "E", "<": "W", "^": "N", "v": "S", "+": "SW", "T": "SE"}


def league(**sections):
    """The league's rules once its truce is over, with changes such as pits={"speed": 6}."""
    return changed_house(bundled_house("league"), {"truce": {"turns": 0}} | sections)


def house(**sections):
    """The bundled rules, with changes such as corner={"outside_lane": 1}."""
    rules = tomllib.loads((ASSETS / "house-rules.toml").read_text(encoding="utf-8"))
    for section, values in sections.items():
        rules[section] |= values
    return HouseRules.model_validate(rules)


HOUSE = house()


def cells_of(picture):
    rows = picture.split()
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}


@cache
def track(arrows, paint="", outer=None):
    """`paint` has c for a corner of 20 (5), f for the finish, # for obstacles, 1-9 checkpoints."""
    road, marks = cells_of(arrows), cells_of(paint)

    def marked(letter):
        return [square for square, mark in marks.items() if mark == letter]

    ways = tuple((x, y, WAYS[mark]) for (x, y), mark in road.items())
    return Track(
        TrackPlan(
            title="Test",
            size=(len(arrows.split()[0]), len(arrows.split())),
            cells=grid_cells(ways),
            arrows=ways,
            corners=tuple(
                Corner(base=20, extra=5, cells=cells_at(patch), outer=outer)
                for patch in patches(set(marked("c")))
            ),
            finish=cells_at(marked("f")),
            obstacles=cells_at(marked("#")),
            checkpoints=tuple(filter(None, (cells_at(marked(n)) for n in "123456789"))),
        )
    )


def at(x, y):
    return cell_at((x, y))


def square(thing):
    """Where a car, a waypoint or a pose is."""
    return tuple(map(int, thing.cell.split(",")))


def compass(car):
    return HEADINGS[car.pose.facing]


def pose(x, y, heading):
    return Pose(at(x, y), FACINGS[heading])


BEND = track(
    """
    >>>>>>>>>>v
    >>>>>>>>>vv
    >>>>>>>>vvv
    """
    + " ........vvv" * 30,
    """
    ........ccc
    ........ccc
    ........ccc
    """,
)

RING = track(
    """
    >>>>>>>>>>>>>>>v
    ^>>>>>>>>>>>>>vv
    ^^............vv
    ^^............vv
    ^^<<<<<<<<<<<<<v
    ^<<<<<<<<<<<<<<<
    """,
    """
    cc......f.....cc
    cc......f.....cc
    ................
    ................
    cc............cc
    cc............cc
    """,
)

EIGHT = track(
    """
    >>>>>>>>>>>>>>v...........
    ^>>>>>>>>>>>>vv...........
    ^^>>>>>>>>>>vvv...........
    ^^^.........vvv...........
    ^^^.........vvv...........
    ^^^.........vvv...........
    ^^^<<<<<<<<<+++<<<<<<<<<<<
    ^^<<<<<<<<<<+++<<<<<<<<<<^
    ^<<<<<<<<<<<+++<<<<<<<<<^^
    ............vvv........^^^
    ............vvv........^^^
    ............vvv........^^^
    ............vv>>>>>>>>>^^^
    ............v>>>>>>>>>>>^^
    ............>>>>>>>>>>>>>^
    """,
    """
    ccc......f..ccc...........
    ccc......f..ccc...........
    ccc......f..ccc...........
    ..........................
    ..........................
    ..........................
    ccc....................ccc
    ccc....................ccc
    ccc....................ccc
    ..........................
    ..........................
    ..........................
    ............ccc....1...ccc
    ............ccc....1...ccc
    ............ccc....1...ccc
    """,
)

CROSSROADS = track(
    " ..........vvv.........." * 6
    + " <<<<<<<<<<+++<<<<<<<<<<" * 3
    + " ..........vvv.........." * 20
)


def car(speed=0, left=0, right=0, layout=None, cell=None, heading=None, **numbers):
    """A car with those thrusters, so heavily armoured that no test wrecks it by accident."""
    middle = ["A" + "<" * left + ">" * right + "A" * (8 - left - right), "AAAACAAAA"]
    layout = layout or ["A" * 9] * 3 + middle + ["A" * 9] * 3
    typed = Overrides(**{"max_speed": 30, "acceleration": 4, "braking": 5} | numbers)
    return Design(layout=tuple(layout), overrides=typed), speed, cell, heading


def place(road, rules=HOUSE, laps=3, **cars):
    state = edits.new_race(road, rules, laps)
    for name, (design, speed, cell, heading) in cars.items():
        state = edits.add_car(state, name, design, None, cell and at(*cell), FACINGS.get(heading))
        state = edits.set_speed(state, name, speed)
    return state


def straight(picture, rules=HOUSE, **cars):
    """A long road eastward, one lane to a row: letters are cars and # is an obstacle."""
    marks = cells_of(picture)
    cells = {mark: cell for cell, mark in marks.items()}
    road = track(" ".join([">" * 90] * len(picture.split())))
    state = place(road, rules, **{n: (*c[:2], cells[n], c[3]) for n, c in cars.items()})
    return state.but(obstacles=cells_at(cell for cell, mark in marks.items() if mark == "#"))


def rule(car, event, against=None, nth=1, /, **changes):
    return Overrule(on=EventKey(car=car, kind=event, against=against, nth=nth), **changes)


class Loaded:
    """Every check rolls 100 unless told otherwise, by kind or as in "A.corner"."""

    def __init__(self, rolls):
        self.rolls = rolls

    def roll(self, address, sides):
        if address.kind == "line":
            return SecretDice("lines").roll(address, sides)
        general = self.rolls.get(address.kind, sides)
        return self.rolls.get(f"{address.car}.{address.kind}", general)


@dataclass
class Played:
    state: State
    events: tuple

    def __getitem__(self, name):
        return self.state.car(name)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def checks(self):
        return [(e.car, e.kind, e.difficulty, e.outcome) for e in self.of(Check)]

    @property
    def collisions(self):
        return [(e.kind, e.damage) for e in self.of(Collision)]

    @property
    def remarks(self):
        return [e.kind for e in self.of(Remark)]


def play(state, rolls=None, rulings=(), **orders):
    state = state.state if isinstance(state, Played) else state
    orders = {name: Order.model_validate(order) for name, order in orders.items()}
    return Played(*resolve(state, orders, rulings, Loaded(rolls or {})))


def brawl(state, name, style):
    """An autopilot order that fires at the nearest car, and rams it if it has the rams."""
    car = state.car(name)
    numbers = state.numbers(car)
    distance = state.track.road.distance
    near = sorted((distance(car.cell, c.cell), c.name) for c in state.racing if c is not car)
    target = near[0][1] if near and near[0][0] <= numbers.max_speed // 2 else None
    rams = numbers.rams_nose + numbers.rams_left + numbers.rams_right > 2
    return Order(
        autopilot=style,
        fire=(target,) if target and numbers.guns else (),
        ram=target if rams else None,
    )
