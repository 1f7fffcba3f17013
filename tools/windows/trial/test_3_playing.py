import asyncio
import io
import os
import subprocess
import sys
import time

import aiohttp
import av
from PIL import Image, ImageGrab

from tests.reading.posts import copied
from tests.window.desktop import wait_for
from tests.window.test_program import AS_IT_STANDS, RACE, order
from tools.windows.machine import PROJECT
from tools.windows.trial.hands import PATIENCE, close, colours_in, screenshot, window_titled

SLOWEST = 1.5


def test_a_turn_is_played_from_a_post_copied_streamed_and_found_again(launch):
    program = launch()
    program.click("new")
    program.click("track.crossfire")
    program.fill("title", "Ночной кубок")
    program.fill("driver.0.name", "Крот")
    program.fill("driver.1.name", "Лиса")
    program.click("start")
    program.point("resolve")
    program.paste(copied(("Крот", "Скорость 4, прямо."), ("Лиса", "Разгоняюсь до трёх.")))
    program.until("len(app.dialogs)")
    program.screenshot("posts")
    program.key("Return")
    program.until(f"'Лиса' in {RACE}.orders and not app.dialogs")
    assert program.ask(f"[{RACE}.orders[name].speed for name in ('Крот', 'Лиса')]") == [4, 3]
    order(program, "Крот", 2)
    if program.ask("app.screen.session.selected"):
        program.key("Escape")
    program.click("resolve")
    program.until("app.now > app.screen.session.resolved_at + 1")  # Or it is a double click.
    program.click("publish")
    program.until(f"{RACE}.published == 1")

    program.click("copy_picture")
    program.click("venue.discord")
    wait_for(lambda: isinstance(ImageGrab.grabclipboard(), Image.Image), "the picture", PATIENCE)
    program.click("stream")
    program.click("stream.window")
    stream = window_titled("Raceboard Stream")
    program.until("app.screen.sharing.stream.window.state")
    wait_for(lambda: colours_in(stream) > 1000, "the stream's picture", PATIENCE)
    program.screenshot("stream")
    close(stream)
    program.until("not app.screen.sharing.stream.is_on")
    played = program.ask(AS_IT_STANDS)
    assert program.quit() == 0

    program = launch()
    program.click("race.0")
    assert program.ask(AS_IT_STANDS) == played


def test_the_live_page_is_served_and_shows_the_race(launch, race):
    async def watch(address):
        async with aiohttp.ClientSession() as session:
            assert "<script" in await (await session.get(address)).text()
            async with session.ws_connect(address.rstrip("/") + "/feed") as feed:
                while not (frame := await feed.receive_bytes()).startswith(b"\xff\xd8"):
                    pass
                return Image.open(io.BytesIO(frame))

    program = launch(race)
    program.click("stream")
    program.point("stream.address")
    # The usual port may be another board's.
    program.ask("app.dialogs[-1]._stream.obs.take_free_port()")
    program.point("stream.file")
    program.click("stream.address")
    address = program.until("pygame.scrap.get_text()")
    assert asyncio.run(asyncio.wait_for(watch(address), PATIENCE)).height >= 720
    assert program.quit() == 0


def test_a_video_is_written(installed, launch, race):
    video = installed.documents / "Первый ход.mp4"
    program = launch(race)
    program.click("export")
    program.click("share.turn_video")
    program.fill("file.name", str(video))
    program.key("Return")
    wait_for(video.exists, "the video", 2 * PATIENCE)
    with av.open(video) as film:
        assert {stream.codec_context.name for stream in film.streams} == {"h264", "aac"}
        assert film.duration > av.time_base


def test_a_race_opens_by_double_click(installed, race):
    process = installed.double_click(race)
    window = window_titled("— Raceboard")
    screenshot("double click")
    close(window)
    assert process.wait(PATIENCE) == 0


def test_the_window_ends_without_a_crash_box_and_opens_nearly_as_fast_as_unfrozen(installed, race):
    def seconds(*program, **variables):
        began = time.monotonic()
        # As from Explorer: with no console, and no handles for its output.
        process = subprocess.Popen(
            [*program, race], creationflags=subprocess.DETACHED_PROCESS, env=os.environ | variables
        )
        window = window_titled("— Raceboard")
        taken = time.monotonic() - began
        close(window)
        assert process.wait(PATIENCE) == 0
        return taken

    python = sys.executable.replace("python.exe", "pythonw.exe")
    libraries = rf"{sys.base_prefix};{sys.base_prefix}\Library\bin"
    # In turns, and the best of each, so that other work on the machine tells on both alike.
    rounds = [
        (seconds(installed.window), seconds(python, PROJECT / "main.py", PATH=libraries))
        for _ in range(4)
    ]
    frozen, unfrozen = map(min, zip(*rounds, strict=True))
    print(f"A race opens in {frozen:.2f} s frozen and in {unfrozen:.2f} s unfrozen.")
    assert frozen <= SLOWEST * unfrozen
