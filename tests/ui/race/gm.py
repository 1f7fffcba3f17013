"""Races to try the interface on, and a GM who works it by the mouse alone.

They are league races on Crossfire. A place on its home straight is (lane, distance): the lane is
from 1 on the driver's left to 4, and the distance is in cells to corner 1, which turns left.
The line is 8 cells before that corner.
"""

from functools import cache

from board.race import edits as race_edits
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.race import Race
from board.rules.model import edits
from board.tiled.load import find_track, load_cached
from board.ui.race.screen import RaceScreen
from tests.publish import races
from tests.rules.roads import league

# Each driver's place and speed.
PACK = {"Ada": ((2, 11), 10), "Boris": ((3, 11), 10), "Cleo": ((1, 15), 9), "Ёж": ((4, 17), 8)}
EIGHT = PACK | {"Eva": ((2, 18), 8), "Fox": ((3, 18), 8), "Gus": ((1, 20), 7), "Hal": ((4, 20), 7)}


@cache
def crossfire():
    return load_cached(find_track("crossfire"))


@cache
def at(lane, distance):
    """Returns the cell at a place. A negative distance is in the corner, or past it."""
    assert 1 <= lane <= 4, "a place is (lane, cells to the corner)"
    track = crossfire().track
    road, entry = track.road, next(filter(track.corner_entry, track.course.racing_line))
    pose = road.row(entry)[sorted(road.row(entry))[lane - 1]]
    start = road.turned_round(pose) if distance > 0 else pose
    return [start, *road.follow(start, abs(distance))][-1].cell


def race_of(cars=PACK, laps=2, design="wasp", title="Night cup", truce=False, track=None):
    """Starts a race in the user's folder. Most tests fight at once, so the truce is lifted.

    A car with no place stands on the grid. `track` is a changed Crossfire.
    """
    house = bundled_house("league") if truce else league()
    state = edits.new_race(track or crossfire().track, house, laps)
    for name, (place, speed) in cars.items():
        built = bundled_designs("league")[design[name] if isinstance(design, dict) else design]
        state = edits.add_car(state, name, built, cell=place and at(*place))
        state = edits.set_speed(state, name, speed)
    return Race.create(title, state, crossfire().art, secret="table")


def on_the_grid(names, speed=6):
    return race_of(dict.fromkeys(names, (None, speed)))


def fight(race=None):
    """Publishes a turn with a side ram, an open hit, a secret hit and a radio line."""
    return races.fight(race or race_of({name: (place, 6) for name, (place, _) in PACK.items()}))


def played(race, turns):
    for _ in range(turns):
        race.resolve()
        race.publish()
    return race


def finished_race():
    """Three cars have finished, and one has retired."""
    race = played(race_of(), turns=1)
    for name in ("Boris", "Ada", "Cleo"):
        race.edit(*race_edits.set_laps(name, 2))
    race.edit(*race_edits.retire("Ёж"))
    return race


class Gm:
    """Has all the methods of the driver that it is given."""

    def __init__(self, driver, race=None):
        self.driver, self.race = driver, race or race_of()
        self.screen = driver.show(RaceScreen(driver.app, self.race))
        self.session = self.screen.session

    def __getattr__(self, name):
        return getattr(self.driver, name)

    def settle(self):
        """Waits for the camera and the cars to stop."""
        while self.session.camera.gliding or self.session.player.playing:
            self.wait(10)

    def at(self, cell):
        """Returns the pixel of a cell, or of a (lane, distance)."""
        self.settle()
        cell = at(*cell) if isinstance(cell, tuple) else cell
        assert self.session.camera.sees(cell), f"{cell} is out of sight"
        return self.screen.cell_centre(cell)

    def press(self, *ids):
        """Scrolls to each widget if need be, and clicks it."""
        for id in ids:
            for scroll in ("menu.items", "log", "order"):
                for notches in (99, *[-2] * 12) if self.has(scroll) else ():
                    if not self.has(id):
                        self.wheel(scroll, notches)
            self.click(id)

    def choose(self, dropdown, option):
        self.press(dropdown, f"{dropdown}.{option}")

    def enter(self, id, words):
        self.fill(id, words)
        self.key("tab" if self.app.dialogs else "enter")

    def set_speed(self, speed):
        self.enter("order.speed", str(speed))

    def click_car(self, name):
        self.click(self.at(self.race.state.car(name).cell))

    def cell_for(self, speed, lanes=0):
        reach = self.session.forecast.reach(self.session.selected)
        return next(c for c, r in reach.items() if (r.order.speed, r.order.lanes) == (speed, lanes))

    def resolve(self):
        self.click("resolve")
        if self.app.dialogs:
            self.click("dialog.ok")
        self.settle()

    def event(self, kind, /, **fields):
        """The first such event of the turn on the board."""
        events = (event for event in self.session.events if isinstance(event, kind))
        return next(e for e in events if all(getattr(e, k) == v for k, v in fields.items()))

    def pick(self, event):
        self.press(f"log.{[line.event for line in self.screen.log.lines].index(event)}")
