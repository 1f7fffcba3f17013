"""Times what a GM feels: each pass of the window's loop, and a turn's steps.

Usage: uv run benchmarks/speed.py [TRACK] [--cars N] [--no-stream]

It needs Linux, Xvfb and openbox. Processor time holds up better than wall time on a busy machine.
"""

import argparse
import math
import multiprocessing
import os
import resource
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import pygame

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.race import Race
from board.rules.autopilot.pilot import pilot
from board.rules.autopilot.tactics import with_fire
from board.rules.model import edits
from board.rules.model.orders import Order
from board.tiled.load import find_track, load_track
from board.ui.router import Router
from board.ui.shell.app import App
from tests.window.desktop import Desktop

FRAME = 1 / 60
TURNS = 4  # played beforehand: the cars are then up to speed, and still together
PLAYED_FOR = 10  # seconds, so that the stream gets to its close-ups
PROGRAM = "import sys; from board.cli import main; main(sys.argv[1:])"

TIMES = defaultdict(list)


def processor_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


@contextmanager
def timed(label):
    wall, processor = time.perf_counter(), processor_time()
    yield
    TIMES[label].append((time.perf_counter() - wall, processor_time() - processor))


def new_race(track, cars, path, laps=9, turns=TURNS):
    loaded, designs = load_track(find_track(track)), list(bundled_designs().values())
    state = edits.new_race(loaded.track, bundled_house(), laps=laps)
    for index in range(cars):
        state = edits.add_car(state, f"Driver {index + 1}", designs[index % len(designs)])
    race = Race.create(track, state, loaded.art, secret="benchmark", in_memory=True)
    race.save_as(path)
    for _ in range(turns):
        enter_orders(race)
        with timed("resolve and save a turn"):
            race.resolve()
        race.publish()
    return race


def enter_orders(race):
    """Every car drives, and shoots or rams whoever is near."""
    state = race.state
    for car in state.racing:
        order = with_fire(state, car, Order(autopilot="fighter"))
        order = pilot(state, car, state.numbers(car), order)
        with timed("save an order"):
            race.set_order(car.name, order)


class Scenes:
    """The GM's window at 1080p, with the stream open. A scene yields the events of each pass."""

    def __init__(self, race, stream=True):
        self.app = App(Router, (1920, 1080))
        self.app.routes.race(race)
        self.session, self.stream = self.app.screen.session, self.app.screen.sharing.stream
        self.camera = self.session.camera
        if stream:
            self.stream.window.switch(True)
            while not self.stream.window.state:
                self.step()

    def measure(self, stage, *scenes):
        for scene in scenes:
            self.stream.camera_mode.set("action" if scene == self.playing else "gm")
            self.session.play()
            self.session.player.skip()
            self.stream.air = self.stream.air.restarted(self.app.now, plays_turn=False)
            self.settle()
            for events in scene():
                self.step(events, f"pass: {stage}, {scene.__name__}")

    def close(self):
        """Waits for the stream's processes, whose time would count for whatever is timed next."""
        self.app.close()
        while multiprocessing.active_children():
            time.sleep(0.05)

    def step(self, events=(), label=None):
        pygame.event.clear()
        due = time.perf_counter() + FRAME
        with timed(label):
            self.app.step(self.app.now + FRAME, events)
        assert not self.app.dialogs, self.app.dialogs[0].title
        time.sleep(max(0, due - time.perf_counter()))

    def settle(self):
        self.app.redraw()
        self.step()
        while self.app.ui.in_motion or self.app.ui.tasks:
            self.step()

    def event(self, kind, **values):
        return [pygame.Event(kind, window=self.app.main.window, **values)]

    def point_at(self, cell):
        return self.event(pygame.MOUSEMOTION, pos=self.app.screen.cell_centre(cell))

    def playing(self):
        # The stream window goes by the real clock, which this one falls behind.
        self.stream.air = self.stream.air.restarted(time.monotonic(), plays_turn=True)
        for _ in range(round(PLAYED_FOR / FRAME)):
            self.keep_playing()
            yield []

    def keep_playing(self):
        if not self.session.player.playing:
            self.session.play()
            self.app.redraw()

    def panning(self):
        x, y = self.camera.viewport.center
        yield self.event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_MIDDLE)
        for frame in range(240):
            pos = round(x + 400 * math.sin(frame / 30)), round(y + 250 * math.sin(frame / 38))
            yield self.event(pygame.MOUSEMOTION, pos=pos)
        yield self.event(pygame.MOUSEBUTTONUP, pos=pos, button=pygame.BUTTON_MIDDLE)

    def zooming(self):
        yield self.point_at(self.session.player.view.cars[0].cell)
        for frame in range(240):
            notch = 1 if frame % 120 < 60 else -1
            yield [] if frame % 10 else self.event(pygame.MOUSEWHEEL, y=notch)

    def hovering(self):
        """The pointer goes to each lit cell, and moves on as soon as its odds are drawn."""
        self.stream.camera_mode.set("action")
        racing = [car.name for car in self.session.state.standings() if car.status == "racing"]
        for name in racing[:: math.ceil(len(racing) / 4)]:
            self.session.select(name)
            self.settle()
            for cell in self.session.forecast.reach(name):
                with timed("from the pointer to its odds"):
                    yield self.point_at(cell)
                    while self.app.screen.board.awaits_odds:
                        yield []


def time_window(race, stream):
    scenes = Scenes(race, stream)
    scenes.measure("published", scenes.playing, scenes.panning, scenes.zooming)
    enter_orders(race)
    scenes.measure("orders", scenes.panning, scenes.hovering)
    scenes.session.resolve()
    scenes.measure("draft", scenes.playing)
    scenes.close()


def report(only=""):
    print(f"{'milliseconds':28}{'wall':>8}{'p99':>8}{'processor':>12}{'p99':>8}")
    for label in (label for label in TIMES if label and label.startswith(only)):
        cells = []
        for times, width in zip(zip(*TIMES[label], strict=True), (8, 12), strict=True):
            median, slow = (1000 * sorted(times)[int(len(times) * n)] for n in (0.5, 0.99))
            cells.append(f"{median:{width}.1f}{slow:8.1f}")
        print(f"{label:28}{''.join(cells)}")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB")


def race_parser():
    parser = argparse.ArgumentParser()
    parser.add_argument("track", nargs="?", default="lagoon", help="a bundled name, or a file")
    parser.add_argument("--cars", type=int, default=12)
    return parser


@contextmanager
def on_a_desktop():
    """Yields a path for the race."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # A user's Python keeps its bytecode.
    desktop = Desktop((2560, 1440))
    try:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(desktop.environment(RACEBOARD_HOME=home))
            yield Path(home) / "benchmark.race"
    finally:
        pygame.quit()
        desktop.close()


def main():
    parser = race_parser()
    parser.add_argument("--no-stream", action="store_true", help="with no stream window")
    args = parser.parse_args()
    with on_a_desktop() as path:
        time_window(new_race(args.track, args.cars, path), not args.no_stream)
    report()


if __name__ == "__main__":
    main()
