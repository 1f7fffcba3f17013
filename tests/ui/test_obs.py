"""The live page and the sound, as the GM's window runs them."""

import asyncio
import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import copykitten
import pygame
import pytest

from board.publish.film.process import StreamProcess
from board.publish.live.address import PageAddress, listen
from board.ui.race.screen import RaceScreen
from board.ui.stream import window
from tests.ui.race.gm import fight, race_of


@pytest.fixture
def copied(monkeypatch):
    with listen(0) as free:
        PageAddress.kept().but(port=free.getsockname()[1]).keep()
    texts = []
    monkeypatch.setattr(copykitten, "copy", texts.append)
    return texts


def opened(driver, race, *ids):
    stream = driver.show(RaceScreen(driver.app, race)).sharing.stream
    driver.wait(0.2, frames=2)
    for id in ids:
        driver.click(id)
    return stream


async def watch(url, frames):
    """Until the board hangs up."""
    async with aiohttp.ClientSession() as web, web.ws_connect(f"{url}feed") as feed:
        async for message in feed:
            if message.data.startswith(b"\xff\xd8"):
                frames.append(hash(message.data))


def test_the_page_starts_with_its_first_viewer_and_comes_back_with_the_next_race(drive, copied):
    driver, race, frames = drive(), race_of(), []
    others = set(multiprocessing.active_children())
    opened(driver, race, "stream", "stream.address", "dialog.close")
    driver.wait(1, frames=3)
    assert driver.sees("Stream: ready")
    assert set(multiprocessing.active_children()) <= others
    with ThreadPoolExecutor() as thread:
        try:
            watching = thread.submit(asyncio.run, watch(copied[0], frames))
            driver.until(lambda: frames and driver.sees("Stream: the grid"), patience=120)
            driver.send(pygame.WINDOWMINIMIZED)
            seen = set(frames)
            fight(race)
            driver.until(lambda: set(frames) - seen, patience=60)
        finally:
            stream = opened(driver, race_of())
        watching.result(60)
    driver.until(lambda: not stream.obs.page.trouble)
    assert stream.obs.page.address.url == copied[0]


def test_a_page_whose_process_dies_says_so_and_comes_back_by_itself(drive, copied):
    driver, others = drive(), set(multiprocessing.active_children())
    stream = opened(driver, race_of(), "stream", "stream.address", "dialog.close")
    driver.faults_expected = True
    with ThreadPoolExecutor() as thread:
        for faults_shown in (1, 0):
            frames = []
            watching = thread.submit(asyncio.run, watch(copied[0], frames))
            try:
                driver.until(lambda seen=frames: seen and stream.is_on, patience=120)
            finally:
                (set(multiprocessing.active_children()) - others).pop().kill()
            watching.result(60)
            driver.until(lambda: stream.obs.page.trouble)
            assert str(stream.status()) == "Stream: page down"
            assert len(driver.app.dialogs) == faults_shown
            driver.app.dialogs.clear()
            driver.until(lambda: driver.sees("Stream: ready"))


def test_a_taken_port_is_named_and_one_click_takes_another(drive, copied):
    driver = drive(language="ru")
    with listen(port := PageAddress.kept().port):
        stream = opened(driver, race_of(), "stream", "stream.page", "stream.window")
        assert driver.sees(f"Порт {port} занят")
        assert driver.sees("Эфир: сбой страницы")
        assert not driver.blemishes()
        driver.click("stream.port")
    assert copied == [PageAddress.kept().url]
    assert (stream.obs.page.trouble, PageAddress.kept().port == port) == (None, False)
    driver.click("stream.page")
    listen(PageAddress.kept().port).close()


def test_the_window_comes_back_with_each_race_until_the_gm_closes_it(drive):
    driver = drive()
    opened(driver, race_of(), "stream", "stream.window", "stream.size.1080")
    assert opened(driver, race_of()).window.state.size == (1920, 1080)
    driver.close()
    driver = drive()
    opened(driver, race_of())
    driver.send_to_stream(pygame.WINDOWCLOSE)
    assert not opened(driver, race_of()).window.is_open


def test_a_window_whose_process_fails_is_reported_once_and_not_opened_again(drive, monkeypatch):
    driver = drive()
    monkeypatch.setattr(window, "StreamProcess", StreamProcess)
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    stream = opened(driver, race_of(), "stream", "stream.window", "dialog.close")
    driver.faults_expected = True
    driver.until(lambda: driver.app.dialogs, patience=120)
    assert "no display to open a window on" in driver.app.dialogs[0].details
    driver.click("dialog.close")
    driver.wait(1, frames=5)
    assert not (driver.app.dialogs or stream.window.is_open)


def test_a_window_whose_process_dies_is_reported(drive, monkeypatch):
    driver, others = drive(), set(multiprocessing.active_children())
    monkeypatch.setattr(window, "StreamProcess", StreamProcess)
    opened(driver, race_of(), "stream", "stream.window", "dialog.close")
    driver.until(lambda: set(multiprocessing.active_children()) - others, patience=120)
    driver.faults_expected = True
    (set(multiprocessing.active_children()) - others).pop().kill()
    driver.until(lambda: driver.app.dialogs)
    assert "ended with status" in driver.app.dialogs[0].details


def test_a_process_that_cannot_be_started_is_reported(drive, monkeypatch):
    def refuse(_):
        raise OSError("no more processes")

    driver = drive()
    monkeypatch.setattr(window, "StreamProcess", StreamProcess)
    monkeypatch.setattr(multiprocessing.context.SpawnProcess, "start", refuse)
    driver.faults_expected = True
    stream = opened(driver, race_of(), "stream", "stream.window")
    driver.until(lambda: not stream.window.is_open)
    assert "no more processes" in driver.app.dialogs[-1].details


@pytest.mark.parametrize("stayed", [True, False])
def test_a_window_that_comes_back_gives_the_keyboard_only_to_a_gm_who_had_it(
    drive, monkeypatch, stayed
):
    driver, raised = drive(), []
    opened(driver, race_of(), "stream", "stream.window")
    monkeypatch.setattr(type(driver.app), "has_focus", stayed)
    monkeypatch.setattr(driver.app, "focus", lambda: raised.append(True))
    assert opened(driver, race_of()).window.state
    assert bool(raised) == stayed


def heard(driver, speaker=None):
    """The made-up clock stands still meanwhile."""
    driver.wait(0.04)
    speaker = speaker or driver.stream_window.display.speaker
    if speaker._mixing:
        speaker._mixing.result()
    driver.wait(0.04)
    return speaker.sound


def test_the_window_sounds_at_the_gms_volume_unless_it_is_muted(drive):
    driver = drive()
    stream = opened(driver, fight(), "stream", "stream.window", "stream.volume")
    stream.replay()
    assert heard(driver).get_volume() == 0.25
    assert pygame.mixer.get_busy()
    driver.click("stream.mute", pause=0)
    assert not heard(driver)


def test_the_main_window_sounds_only_while_it_shows_the_stream(drive):
    driver = drive()
    stream = opened(driver, fight())
    driver.key("f9")
    driver.key("space")
    assert heard(driver, stream.speaker)
    driver.key("f9")
    assert not heard(driver, stream.speaker)


def test_with_no_audio_device_the_board_is_silent_and_says_nothing(drive, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    driver = drive()
    opened(driver, fight(), "stream", "stream.window", "stream.replay", "dialog.close")
    assert not heard(driver)
    assert not (driver.app.dialogs or driver.app.toasts or any(capfd.readouterr()))


def test_a_stream_that_follows_the_gm_keeps_its_sound_and_its_frame_rate(drive):
    driver = drive()
    stream = opened(driver, fight(), "stream", "stream.window", "stream.camera.gm", "dialog.close")
    stream.replay()
    sound, frames = heard(driver), set()
    for _ in range(12):
        driver.app.screen.session.camera.pan(20, 0)
        driver.step(seconds=1 / 60)
        frames.add(driver.stream_window.frame())
    assert sound and driver.stream_window.display.speaker.sound is sound
    assert 5 <= len(frames) <= 7
