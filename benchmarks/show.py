"""Times the show: writing a video, and the live page beside the GM's window.

Usage: uv run benchmarks/show.py [TRACK] [--cars N] [--watch SECONDS]

It needs what `speed.py` needs.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av
import speed

from board.publish.live.address import Address, listen
from tests.window.desktop import Desktop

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
        f"of processor time; peak memory {used.ru_maxrss / 1000:.0f} MB"
    )


def time_page(race, seconds):

    with listen(0) as free:
        Address.kept().but(port=free.getsockname()[1]).keep()
    scenes = speed.Scenes(race)
    scenes.stream.close_window()
    url = scenes.stream.obs.address().url
    viewer = subprocess.Popen([sys.executable, "-c", VIEWER, url], stdout=subprocess.PIPE)
    os.set_blocking(viewer.stdout.fileno(), False)

    def run(seconds, each_pass=lambda: None):
        """By the real clock, which the page's process shares. Returns the frames that came."""
        ends = time.monotonic() + seconds
        while (now := time.monotonic()) < ends:
            each_pass()
            playing = scenes.session.player.playing
            with speed.timed("pass: playing, with the page" if playing else None):
                moving = scenes.app.step(now, [])
            time.sleep(max(0, now + (speed.FRAME if moving else 0.04) - time.monotonic()))
        return len(viewer.stdout.read() or b"")

    def keep_playing():
        if not scenes.session.player.playing:
            scenes.session.play()
            scenes.app.redraw()

    while not run(1):
        pass
    (page,) = multiprocessing.active_children()
    for number in range(seconds // 10):
        scenes.stream.replay()
        before, _ = usage(page.pid)
        frames = run(10, keep_playing if number < 2 else lambda: None)
        after, memory = usage(page.pid)
        print(
            f"page at 1080p: {frames / 10:.0f} frames a second, {(after - before) / frames:.3f} s "
            f"of processor time each; {memory:.0f} MB, and the window {usage('self')[1]:.0f} MB"
        )
    viewer.terminate()
    run(5)
    before = usage("self")[0], usage(page.pid)[0]
    run(10)
    window, own = usage("self")[0] - before[0], usage(page.pid)[0] - before[1]
    print(f"nobody watches: the window takes {window / 10:.1%} of a core, the page {own / 10:.1%}")
    scenes.app.close()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("track", nargs="?", default="lagoon", help="a bundled name, or a file")
    parser.add_argument("--cars", type=int, default=12)
    parser.add_argument("--watch", type=int, default=20, help="for how long the page is watched")
    args = parser.parse_args()
    desktop = Desktop((2560, 1440))
    try:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(desktop.environment(RACEBOARD_HOME=home))
            path = Path(home) / "benchmark.race"
            time_page(speed.new_race(args.track, args.cars, path), args.watch)
            time_video(path, "--height", "720")
            time_video(path, "--height", "1080")
    finally:
        desktop.close()
    speed.report()


if __name__ == "__main__":
    main()
