"""Lets the demo play itself, race after race, with the stream open, and reports memory.

Usage: uv run benchmarks/demo.py [MINUTES]   (60 by default; Linux only)

The clock is made up and the windows are off screen, so an hour takes a few minutes.
"""

import os
import sys
import tempfile
from pathlib import Path

import pygame

from board.race.demo import demo_race
from board.ui.router import Router
from board.ui.shell.app import App

FRAMES_A_SECOND = 8


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main():
    minutes = int(sys.argv[1]) if len(sys.argv) > 1 else 60
    app, races = App(Router, (1920, 1080)), 0
    for minute in range(1, minutes + 1):
        for _ in range(60 * FRAMES_A_SECOND):
            if not races or app.screen.race.over:
                app.routes.race(demo_race(app.tr))
                app.screen.sharing.stream.open()
                app.screen.autoplay.toggle()
                races += 1
            pygame.event.clear()
            app.step(app.now + 1 / FRAMES_A_SECOND, [])
        if minute % 5 == 0:
            turn = app.screen.race.published
            print(f"{minute:3} min  race {races}, turn {turn:3}  {megabytes():.0f} MB", flush=True)
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", RACEBOARD_HOME=folder)
        main()
