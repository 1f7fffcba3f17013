"""Times the GM's window at 1080p through the scenes of a turn.

Usage: uv run benchmarks/frames.py RACE [--flat-out] [--only WORD...]

It needs Linux, Xvfb and openbox. Frames come 60 to a second and are flipped, with the stream open;
or with `--flat-out` back to back, unflipped and alone. The bare blit is timed in the same way,
since work that is repeated at once finds its pixels in the processor's cache and is twice as fast.
"""

import argparse
import math
import os
import resource
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import pygame
from turns import posted_orders

from board.race.race import Race
from board.ui.router import Router
from board.ui.shell.app import App
from tests.window.desktop import Desktop

FRAME = 1 / 60


def pace():
    """Milliseconds for a fixed sum, which show when a shared machine is busy with other work."""
    start = time.perf_counter()
    sum(len(str(number)) for number in range(100_000))
    return 1000 * (time.perf_counter() - start)


class Stopwatch:
    """Stands between the application and its windows, and takes the flips out of its time."""

    def __init__(self, window, flips):
        self.window, self.flips, self.spent = window, flips, 0

    def __getattr__(self, name):
        return getattr(self.window, name)

    def flip(self):
        start = time.perf_counter()
        if self.flips:
            self.window.flip()
        self.spent += time.perf_counter() - start


class Bench:
    def __init__(self, race, flat_out):
        self.app = app = App(Router, (1920, 1080))
        self.flat_out, self.drawing = flat_out, 0
        app.routes.race(race)
        self.session, self.stream = app.screen.session, app.screen.sharing.stream
        if not flat_out:
            self.stream.open()
        self.stream.set_camera_mode("gm")
        self.windows = []
        for owner in filter(None, (app.main, app.side_window)):
            owner.window = Stopwatch(owner.window, not flat_out)
            self.windows.append(owner.window)
        draw = app._draw

        def timed_draw():
            start = time.perf_counter()
            draw()
            self.drawing += time.perf_counter() - start

        app._draw = timed_draw

    def event(self, kind, **values):
        return pygame.Event(kind, window=self.app.main.window, **values)

    def step(self, events=()):
        """Milliseconds for the GM's frame, and for the loop's whole pass without the flips."""
        pygame.event.clear()
        self.drawing = 0
        for window in self.windows:
            window.spent = 0
        start = time.perf_counter()
        self.app.step(self.app.now + FRAME, events)
        whole = time.perf_counter() - start
        assert not self.app.dialogs, self.app.dialogs[0].title
        self.rest(whole)
        return 1000 * self.drawing, 1000 * (whole - sum(w.spent for w in self.windows))

    def rest(self, spent):
        if not self.flat_out:
            time.sleep(max(0, FRAME - spent))

    def settle(self):
        self.app.redraw()
        for _ in range(90):
            self.step()

    def blit(self):
        surface, times = self.app.main.window.get_surface(), []
        copy = surface.copy()
        for _ in range(61):
            start = time.perf_counter()
            surface.blit(copy, (0, 0))
            times.append(1000 * (time.perf_counter() - start))
            self.app.main.window.flip()
            self.rest(time.perf_counter() - start)
        return statistics.median(times)

    def show_the_field(self):
        self.session.play()
        self.session.player.skip()
        self.settle()

    def animating(self):
        self.stream.set_camera_mode("action")
        for _ in range(3):
            self.stream.replay()
            self.session.play()
            self.app.redraw()
            while self.session.player.playing:
                yield []
        self.stream.set_camera_mode("gm")

    def panning(self):
        x, y = self.session.camera_controller.camera.viewport.center
        yield [self.event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_MIDDLE)]
        for frame in range(480):
            pos = round(x + 400 * math.sin(frame / 30)), round(y + 250 * math.sin(frame / 38))
            yield [self.event(pygame.MOUSEMOTION, pos=pos)]
        yield [self.event(pygame.MOUSEBUTTONUP, pos=pos, button=pygame.BUTTON_MIDDLE)]

    def zooming(self):
        cell = self.session.player.view.cars[0].cell
        yield [self.event(pygame.MOUSEMOTION, pos=self.app.screen.cell_centre(cell))]
        for frame in range(480):
            notch = 1 if frame % 120 < 60 else -1
            yield [] if frame % 10 else [self.event(pygame.MOUSEWHEEL, y=notch)]

    def hovering(self, pause=2):
        """Over every lit cell of eight cars, some seconds after each is selected."""
        for car in self.session.state.standings()[:8]:
            self.session.select(car.name)
            self.app.redraw()
            self.step()
            while self.session.camera_controller.camera.gliding:
                self.step()
            for _ in range(round(pause / FRAME)):
                self.step()
            for cell in self.session.forecast.reach(car.name):
                yield [self.event(pygame.MOUSEMOTION, pos=self.app.screen.cell_centre(cell))]

    def rushing(self):
        """Hovering with no pause, so that next to nothing has been worked out ahead."""
        self.session.race.undo()
        self.session.race.redo()
        return self.hovering(pause=0)

    def measure(self, label, script):
        self.show_the_field()
        paces = [pace() for _ in range(3)]
        times = [pair for events in script() if (pair := self.step(events))[0]]
        paces += [pace() for _ in range(3)]
        blit, median = self.blit(), statistics.median(frame for frame, _ in times)
        slow = statistics.quantiles((whole for _, whole in times), n=100)[98]
        print(
            f"{label:<22} median {median:4.1f} ms = {median / blit:4.1f} x a blit of {blit:.2f} "
            f"ms; p99 of a whole pass {slow:4.1f} ms; pace {statistics.mean(paces):.0f}",
            flush=True,
        )


def run(bench, words):
    session = bench.session
    stages = {
        "published": (lambda: None, "animating panning zooming"),
        "orders": (
            lambda: session.race.set_orders(posted_orders(session.state)),
            "panning zooming hovering rushing",
        ),
        "draft": (session.resolve, "animating panning zooming"),
    }
    for stage, (begin, scenes) in stages.items():
        begin()
        for scene in scenes.split():
            if {stage, scene} >= set(words):
                bench.measure(f"{stage}, {scene}", getattr(bench, scene))
    print(f"peak memory  {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("race", type=Path)
    parser.add_argument("--flat-out", action="store_true")
    parser.add_argument("--only", nargs="+", default=[], metavar="WORD", help="as: draft zooming")
    args = parser.parse_args()
    desktop = Desktop((2560, 1440))
    try:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(desktop.environment(RACEBOARD_HOME=home))
            bench = Bench(Race.open(Path(shutil.copy(args.race, home))), args.flat_out)
            run(bench, args.only)
            bench.app.close()
            pygame.quit()
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
