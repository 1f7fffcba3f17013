"""Races to try the race screen on, and a GM who works it by the mouse alone."""

from functools import cache

from board.race import edits as race_edits
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.race import Race
from board.render.camera import middle
from board.rules.model import edits
from board.tiled.load import find_track, load_track
from board.ui.race.screen import RaceScreen
from tests.rules.roads import at

# On the figure-of-eight's top straight, which runs east along rows 4 to 7 to a corner at x = 31.
PACK = {"Ada": ((20, 5), 10), "Boris": ((20, 6), 10), "Cleo": ((16, 4), 9), "Ёж": ((14, 7), 8)}
EIGHT = PACK | {"Eva": ((13, 5), 8), "Fox": ((13, 6), 8), "Gus": ((11, 4), 7), "Hal": ((11, 7), 7)}


@cache
def eight():
    return load_track(find_track("eight"))


def race_of(cars=PACK, laps=2, design="allrounder"):
    state = edits.new_race(eight().track, bundled_house(), laps)
    for name, (cell, speed) in cars.items():
        state = edits.add_car(state, name, bundled_designs()[design], cell=at(*cell))
        state = edits.set_speed(state, name, speed)
    return Race.create("Eight", state, eight().art, secret="table")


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
        self.settle()
        if isinstance(cell, tuple):
            return self.session.camera.rect_round(middle(cell)).center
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
