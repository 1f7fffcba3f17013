"""Times the whole program on a race file: launch, idling and exports.

Usage: uv run benchmarks/program.py RACE [--map TMX] [--only PART...]

It needs Linux, with the tools of the real-window tests and Tiled. `--map` is the race's map,
which tmxrasterizer draws for comparison. The parts are launch, idle and exports.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.window.desktop import Desktop, Program

MAIN = Path(__file__).resolve().parent.parent / "main.py"
RUNS = 11
PARTS = ("launch", "idle", "exports")
FIRST_FRAME = """
import os, pygame, sys
from board.cli import main
from board.ui.shell.app import App
App._collect_garbage = lambda *_: os._exit(0)  # which comes after the first flip
main(sys.argv[1:])
"""


def seconds(*commands, env=None):
    """Their median wall times. They take turns, after one round that fills the caches."""
    times = [[] for _ in commands]
    for _ in range(RUNS + 1):
        for command, own in zip(commands, times, strict=True):
            start = time.perf_counter()
            subprocess.run(command, env=env, check=True, capture_output=True)
            own.append(time.perf_counter() - start)
    return [statistics.median(own[1:]) for own in times]


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle(desktop, race):
    program = Program(desktop, race)
    program.resize(1920, 1080)
    program.ask("app.screen.sharing.stream.open()")
    program.until("app.side_window is not None")
    time.sleep(10)
    before = cpu_seconds(program.process.pid)
    time.sleep(20)
    share = (cpu_seconds(program.process.pid) - before) / 20
    print(f"idle       {share:.1%} of a core, both windows open")
    program.kill()


def exports(race, folder, tmx):
    export = [sys.executable, MAIN, "export", race]
    rival = [["tmxrasterizer", tmx, folder / "bare.png"]] if tmx else []
    env = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    image, *bare = seconds([*export, "--image", folder / "turn.png"], *rival, env=env)
    print(f"--image    {image:.2f} s")
    if bare:
        print(f"           = {image / bare[0]:.1f} x tmxrasterizer's {bare[0]:.2f} s")
    (gif,) = seconds([*export, "--animation", folder / "turn.gif"])
    print(f"GIF        {gif:.2f} s, {(folder / 'turn.gif').stat().st_size / 1e6:.2f} MB")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("race", type=Path)
    parser.add_argument("--map", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART")
    args = parser.parse_args()
    # A user's Python keeps its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    desktop = Desktop((2560, 1440))
    try:
        with tempfile.TemporaryDirectory() as name:
            os.environ["RACEBOARD_HOME"] = name
            race = shutil.copy(args.race, name)
            launch = [sys.executable, "-c", FIRST_FRAME, race]
            if "launch" in args.only:
                print(f"launch     {seconds(launch, env=desktop.environment())[0]:.2f} s")
            if "idle" in args.only:
                idle(desktop, race)
            if "exports" in args.only:
                exports(race, Path(name), args.map)
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
