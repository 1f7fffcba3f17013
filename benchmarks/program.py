"""Times the whole program on a race file: launch, frames, idling, memory and exports.

Usage: uv run benchmarks/program.py RACE [--map TMX] [--only PART...]

It needs Linux, with the tools of the real-window tests and Tiled. `--map` is the race's map,
which tmxrasterizer draws for comparison. The parts are launch, frames, idle and exports.
A blit is timed in a tight loop, which keeps it in the processor's cache, and one to a frame.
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
RUNS = 7
PARTS = ("launch", "frames", "idle", "exports")
FIRST_FRAME = """
import os, pygame, sys
from board.cli import main
from board.ui.app import App
App._do_chores = lambda *_: os._exit(0)  # which comes after the flip
main(sys.argv[1:])
"""
# Inside the program: times each frame of the GM's window and of the stream, without the flip,
# and the baking of the ground that is done after the flip.
STOPWATCH = """
import time
app.times, app.stream_times, app.chore_times = [], [], []
def timed(work, times):
    def run(*arguments):
        start = time.perf_counter()
        drawn = work(*arguments)
        if drawn is not False:
            times.append((app.now, 1000 * (time.perf_counter() - start)))
        return drawn
    return run
app._draw = timed(app._draw, app.times)
app._do_chores = timed(app._do_chores, app.chore_times)
app.side_window._paint = timed(app.side_window._paint, app.stream_times)
def blit(pause):
    surface = app.main.window.get_surface()
    copy, times = surface.copy(), []
    for _ in range(101):
        timed(surface.blit, times)(copy, (0, 0))
        if pause:
            app.main.window.flip()
            time.sleep(pause)
    return sorted(ms for _, ms in times)[50]
app.blit = blit
"""


def seconds(command, env=None):
    """The median wall time of a command, after one run that fills the caches."""
    times = []
    for _ in range(RUNS + 1):
        start = time.perf_counter()
        subprocess.run(command, env=env, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid, key):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key)) * 1024 / 1e6


def report_frames(program, label, action):
    program.ask("app.times.clear(), app.stream_times.clear(), app.chore_times.clear()")
    action()
    main, stream, chores = program.ask("app.times, dict(app.stream_times), dict(app.chore_times)")
    median = statistics.median(ms for _, ms in main)
    blit, paced = program.ask("app.blit(0), app.blit(1 / 60)")
    both = [ms + stream.get(repr(now), 0) for now, ms in main]
    busy = [ms + chores.get(repr(now), 0) for (now, _), ms in zip(main, both, strict=True)]
    print(
        f"{label:<10} median {median:.1f} ms = {median / blit:.1f} x a blit of {blit:.2f} ms "
        f"({median / paced:.1f} x {paced:.2f} ms, one to a frame); "
        f"99th percentile with the stream {statistics.quantiles(both, n=100)[98]:.1f} ms, "
        f"and with the baking between frames {statistics.quantiles(busy, n=100)[98]:.1f} ms"
    )


def in_the_window(desktop, race, parts):
    program = Program(desktop, race)
    program.resize(1920, 1080)
    program.ask("app.screen.sharing.stream.open()")
    program.until("app.side_window is not None")
    program.focus()
    program.ask(f"exec({STOPWATCH!r}, {{'app': app}})")
    time.sleep(3)

    def animate():
        for _ in range(3):
            program.ask("app.screen.sharing.stream.replay(), app.screen.desk.play(), app.redraw()")
            time.sleep(program.ask("app.screen.desk.projector.playback.duration") + 0.2)

    def pan():
        moves = [("mousemove_relative", "--", 9 if n // 40 % 2 else -9, 0) for n in range(240)]
        program.hover((700, 950))
        steps = [word for move in moves for word in (*move, "sleep", 0.016)]
        desktop.run("xdotool", "mousedown", 1, *steps, "mouseup", 1)

    def zoom():
        program.hover((700, 500))
        for button in (4, 5) * 3:
            desktop.run("xdotool", "click", "--repeat", 6, "--delay", 150, button)

    for label, action in {"animating": animate, "panning": pan, "zooming": zoom}.items():
        if "frames" in parts:
            report_frames(program, label, action)
    pid = program.process.pid
    if "idle" in parts:
        time.sleep(10)
        before = cpu_seconds(pid)
        time.sleep(20)
        print(f"idle       {(cpu_seconds(pid) - before) / 20:.1%} of a core, both windows open")
    print(f"memory     {megabytes(pid, 'VmHWM'):.0f} MB at its peak")
    program.kill()


def exports(race, folder, tmx):
    export = [sys.executable, MAIN, "export", race]
    image = seconds([*export, "--image", folder / "turn.png"])
    print(f"--image    {image:.2f} s")
    if tmx:
        env = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
        bare = seconds(["tmxrasterizer", tmx, folder / "bare.png"], env)
        print(f"           = {image / bare:.1f} x tmxrasterizer's {bare:.2f} s")
    gif = seconds([*export, "--animation", folder / "turn.gif"])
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
                print(f"launch     {seconds(launch, desktop.environment()):.2f} s")
            if {"frames", "idle"} & set(args.only):
                in_the_window(desktop, race, args.only)
            if "exports" in args.only:
                exports(race, Path(name), args.map)
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
