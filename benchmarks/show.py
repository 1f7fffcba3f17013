"""Times the show: writing a video, the live page, the stream window, and memory.

Usage: uv run benchmarks/show.py [TRACK] video|page|window|ground|hour [--cars N]

It needs what `speed.py` needs.
"""

import multiprocessing
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import av
import pygame
import speed

from board.base.language import translator
from board.publish.film.clip import FRAME_RATE, OnAir
from board.publish.film.director import Director
from board.publish.film.on_air import Programme
from board.publish.live.address import PageAddress, listen
from board.render.board import BoardRenderer
from board.render.ground.cache import SteppedGround
from board.ui.shell.main_window import start_video
from board.ui.stream.display import Placement, StreamDisplay
from board.workflow.broadcast import updated_views

NAP = 0.04  # seconds, as the window's own loop at rest
MOST_TURNS = 40
VIEWER = """
import asyncio, sys, aiohttp
async def watch():
    async with aiohttp.ClientSession() as web:
        async with web.ws_connect(sys.argv[1] + "feed?height=1080", max_msg_size=0) as feed:
            async for message in feed:
                sys.stdout.buffer.write(b"." * (message.data[0] == 0xFF))
                sys.stdout.flush()
asyncio.run(watch())
"""


def usage(pid):
    """Processor seconds so far, and megabytes in use."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGESIZE") / 1e6


def time_video(path, *flags):
    video, began = path.with_suffix(".mp4"), time.perf_counter()
    command = [sys.executable, "-c", speed.PROGRAM, "export", path, "--video", video, *flags]
    _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert not status
    with av.open(video) as container:
        length = container.duration / av.time_base
    print(
        f"video {' '.join(flags)}: {length:.0f} s long, {video.stat().st_size / 1e6:.1f} MB, in "
        f"{time.perf_counter() - began:.0f} s of wall and {used.ru_utime + used.ru_stime:.0f} s "
        f"of processor time; peak memory {used.ru_maxrss * 1024 / 1e6:.0f} MB"
    )


def time_videos(race):
    for height in ("720", "1080"):
        time_video(race.path, "--height", height)
    time_video(race.path, "--highlights")


def time_page(race):
    with listen(0) as free:
        PageAddress.kept().but(port=free.getsockname()[1]).keep()
    scenes = speed.Scenes(race, stream=False)
    url = scenes.stream.obs.address().url
    viewer = subprocess.Popen([sys.executable, "-c", VIEWER, url], stdout=subprocess.PIPE)
    os.set_blocking(viewer.stdout.fileno(), False)

    def run(seconds, label=None):
        """By the real clock, which the page's process shares. Returns the frames that came."""
        ends = time.monotonic() + seconds
        while (now := time.monotonic()) < ends:
            if label:
                scenes.keep_playing()
            with speed.timed(label):
                moving = scenes.app.step(now, pygame.event.get())
            time.sleep(max(0, now + (speed.FRAME if moving else NAP) - time.monotonic()))
        return len(viewer.stdout.read() or b"")

    try:
        while not run(1):
            assert not scenes.app.dialogs, scenes.app.dialogs[0].title
        (page,) = multiprocessing.active_children()
        for _ in range(2):
            scenes.stream.replay()
            before, _ = usage(page.pid)
            frames = run(10, "pass: playing, with the page")
            after, memory = usage(page.pid)
            print(
                f"page at 1080p: {frames / 10:.0f} frames a second, "
                f"{1000 * (after - before) / frames:.0f} ms of processor time each; {memory:.0f} MB"
            )
    finally:
        viewer.terminate()
    scenes.session.player.skip()
    scenes.app.redraw()
    run(5)
    before = usage("self")[0], usage(page.pid)[0]
    run(10)
    window, own = usage("self")[0] - before[0], usage(page.pid)[0] - before[1]
    print(f"nobody watches: the window takes {window / 10:.1%} of a core, the page {own / 10:.1%}")
    speed.report("pass")
    scenes.close()


def time_window(race):
    """The loop of the stream window's process, through a turn at 720p."""
    start_video()
    programme = Programme(race.art, updated_views((), race), OnAir("en", 0, plays_turn=True))
    display = StreamDisplay(Placement(720, None), programme)
    display.refresh(0)
    for frame in range(1, 20 * FRAME_RATE):
        now, ends = frame / FRAME_RATE, time.perf_counter() + 1 / FRAME_RATE
        with speed.timed("frame of the stream window"):
            due = display.refresh(now)
        while due <= now and time.perf_counter() < ends:
            due = display.refresh(now)
    speed.report("frame")
    display.close()


def count_mosaics(race):
    """The stream window at 720p by the real clock, through a race of one lap.

    It counts the frames whose ground was not all baked, and those that had to wait for it.
    """
    start_video()
    views, frames, waits = updated_views((), race), Counter(), []
    display = StreamDisplay(Placement(720, None), Programme(race.art, views, OnAir("en", 0)))
    settle = SteppedGround._settle

    def counted(ground, sight):
        began, missing = time.perf_counter(), len(ground._blurred)
        sharp = settle(ground, sight)
        frames["all"] += 1
        frames["mosaic"] += any(rect.colliderect(sight) for _, rect in ground._blurred)
        if len(ground._blurred) < missing:
            waits.append(1000 * (time.perf_counter() - began))
        return sharp

    SteppedGround._settle = counted
    played = 0
    while race.state.racing and race.published < MOST_TURNS:
        speed.enter_orders(race)
        race.resolve()
        race.publish()
        views = updated_views(views, race)
        director = Director(BoardRenderer(race.track), views, translator("en"))
        length = sum(clip.duration for clip in director.film(range(race.published, len(views))))
        air, played = OnAir("en", time.monotonic(), plays_turn=True), played + length
        display.take(Programme(race.art, views, air))
        while air.seconds(now := time.monotonic()) < length:
            pygame.event.pump()
            time.sleep(max(0, min(NAP, display.refresh(now) - time.monotonic())))
    display.close()
    late = sorted(wait for wait in waits if wait > 1000 / FRAME_RATE)
    print(
        f"{race.published} turns, {played:.0f} s, load {os.getloadavg()[0]:.1f}: "
        f"{frames['mosaic']} of {frames['all']} frames were a mosaic; {len(late)} waited for the "
        f"ground for longer than a frame, the worst for {max(late, default=0):.0f} ms"
    )


def shared_out(pid):
    """Megabytes in use, with the libraries that processes share counted once between them."""
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 / 1e6 for line in lines if line.startswith("Pss:"))


def watch_memory(race):
    """An hour with a turn in every two minutes, by a clock that jumps between passes."""
    scenes, used = speed.Scenes(race), []
    (window,) = multiprocessing.active_children()
    for _ in range(30):
        if not race.over:
            speed.enter_orders(race)
            scenes.session.resolve()
            scenes.session.publish()
        for second in (*range(20), *range(20, 120, 10)):
            scenes.stream.air = scenes.stream.air.wound_to(second, time.monotonic())
            scenes.app.step(scenes.app.now + (1 if second < 20 else 10), [])
            time.sleep(0.1)
        used.append(f"{shared_out('self'):.0f}+{shared_out(window.pid):.0f}")
    print("MB of the GM's window and the stream's, at every ten minutes:", *used[4::5])
    scenes.close()


def main():
    parts = {"video": time_videos, "page": time_page, "window": time_window, "hour": watch_memory}
    parts["ground"] = count_mosaics
    parser = speed.race_parser()
    parser.add_argument("part", choices=parts)
    args = parser.parse_args()
    with speed.on_a_desktop() as path:
        whole = {"laps": 1, "turns": 0} if args.part == "ground" else {}
        parts[args.part](speed.new_race(args.track, args.cars, path, **whole))


if __name__ == "__main__":
    main()
