"""Times whole commands, in processor time, beside an older checkout and Tiled's own rasterizer.

Usage: uv run benchmarks/commands.py [--against DIR [--python FILE]] [--runs N]

The commands take turns, so that other work on the machine tells on all of them alike.
This process imports none of the board, since a child's peak memory begins at its parent's.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from tests.window.desktop import Desktop

PROJECT = Path(__file__).resolve().parents[1]
CURVED, GRID, CARS = "lagoon", "oval", 12
PROGRAM = "import sys; from board.cli import main; sys.exit(main(sys.argv[1:]))"
# The window ends in place of showing its first frame.
UNTIL_DRAWN = """
import os, sys
from board.commands import window
from board.cli import main

def run(args, tr, run=window.run):
    import pygame
    class Window(pygame.Window):
        def flip(self):
            super().flip()
            os._exit(0)
    pygame.Window = Window
    run(args, tr)

window.run = run
main(sys.argv[1:])
"""
NEW_RACE = (
    "import sys, pathlib; from benchmarks.speed import new_race; "
    "new_race(sys.argv[1], int(sys.argv[2]), pathlib.Path(sys.argv[3])).close()"
)
MIGRATE = (
    "import sys, pathlib; from board.race.race import Race; "
    "Race.open(pathlib.Path(sys.argv[1])).close()"
)


def measure(command, folder):
    """Runs a command, and returns its processor seconds and its peak memory in megabytes."""
    process = subprocess.Popen([*map(str, command)], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def commands(curved, grid):
    """What Python is given for each, by label."""
    post, picture = curved.with_suffix(".txt"), curved.with_suffix(".png")
    return {
        "launch to a drawn board": (UNTIL_DRAWN, curved),
        "launch to the start screen": (UNTIL_DRAWN,),
        "export --json": (PROGRAM, "export", curved, "--json"),
        "export --post": (PROGRAM, "export", curved, "--post", post),
        "export --image": (PROGRAM, "export", curved, "--image", picture),
        "export --image, grid map": (PROGRAM, "export", grid, "--image", picture),
        "check": (PROGRAM, "check", CURVED),
        "simulate": (PROGRAM, "simulate", "eight", "--races", 3, "--style", "careful"),
    }


def make_races(folder, checkouts):
    """The oldest checkout makes them and the other gets copies, so both have the same races."""
    oldest, (project, python) = [*checkouts.items()][-1]
    for track in (CURVED, GRID):
        made = folder / f"{oldest}-{track}.race"
        measure([python, "-c", NEW_RACE, track, CARS, made], project)
        if oldest != "now":
            copy = shutil.copy(made, folder / f"now-{track}.race")
            measure([sys.executable, "-c", MIGRATE, copy], PROJECT)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--against", type=Path, help="an older checkout")
    parser.add_argument("--python", type=Path, help="its Python; by default that of its .venv")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", default="", help="a part of the labels to run")
    args = parser.parse_args()
    checkouts = {"now": (PROJECT, sys.executable)}
    if args.against:
        checkouts["older"] = args.against, args.python or args.against / ".venv/bin/python"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # A user's Python keeps its bytecode.
    with closing(Desktop()) as desktop, tempfile.TemporaryDirectory() as home:
        os.environ |= desktop.environment(RACEBOARD_HOME=home, XDG_RUNTIME_DIR=home)
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "TQDM_DISABLE": "1"}
        make_races(Path(home), checkouts)
        jobs = {}
        for name, (project, python) in checkouts.items():
            races = (Path(home, f"{name}-{track}.race") for track in (CURVED, GRID))
            for label, words in commands(*races).items():
                jobs[label, name] = [python, "-c", *words], project
        bare_map = ["tmxrasterizer", f"tracks/{GRID}.tmx", Path(home, "bare.png")]
        jobs["export --image, grid map", "tmxrasterizer"] = bare_map, PROJECT
        results = defaultdict(list)
        for _ in range(1 + args.runs):
            for key in sorted(key for key in jobs if args.only in key[0]):
                results[key].append(measure(*jobs[key]))
    report(results)


def report(results):
    # The first run of each compiles the code and fills the disk's cache.
    medians = {k: [*map(statistics.median, zip(*r[1:], strict=True))] for k, r in results.items()}
    print(f"{'':42}{'seconds':>8}{'MB':>6}{'now against it':>16}")
    for (label, name), (seconds, megabytes) in medians.items():
        ratio = "" if name == "now" else f"{medians[label, 'now'][0] / seconds:.2f}"
        print(f"{label:28}{name:14}{seconds:8.2f}{megabytes:6.0f}{ratio:>16}")


if __name__ == "__main__":
    main()
