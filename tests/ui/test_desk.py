"""Pausing, skipping, replaying and holding the show, by mouse."""

import pytest

from board.ui.race.screen import RaceScreen
from tests.ui.race.gm import fight


@pytest.fixture
def driver(drive):
    driver = drive((1280, 720), "ru")
    driver.show(RaceScreen(driver.app, fight()))
    assert not driver.has("desk.pause")
    for id in ("stream", "stream.window"):
        driver.click(id)
    return driver


def frame_after(driver, seconds):
    driver.wait(seconds, frames=2)
    for _ in range(5):
        driver.step(seconds=0.05)
    return driver.stream_window.frame()


def on_air(driver):
    stream = driver.app.screen.sharing.stream
    clip, seconds = driver.app.screen._desk._director().on_air(
        stream.air, stream.air.seconds(driver.app.now)
    )
    return clip.take_at(seconds).kind


def test_the_strip_replays_pauses_and_skips(driver):
    driver.click("dialog.close")
    assert driver.blemishes() == []
    driver.click("desk.replay")
    driver.click("desk.skip")  # the start lights
    assert on_air(driver) == "wide"
    driver.click("desk.pause")
    driver.until(lambda: not driver.stream_window.is_moving())
    paused = frame_after(driver, 1)
    assert frame_after(driver, 40) == paused
    driver.click("desk.pause")
    assert frame_after(driver, 1) != paused
    driver.click("desk.skip")
    assert on_air(driver) == "result"
    driver.click("desk.skip")
    assert on_air(driver) == "backdrop"


def test_a_held_scene_stays_until_it_is_let_go(driver):
    driver.click("stream.scene.standings")
    driver.wait(5)
    driver.until(lambda: not driver.stream_window.is_moving())
    held = frame_after(driver, 5)
    assert frame_after(driver, 47) == held
    driver.click("stream.scene.all")
    assert frame_after(driver, 1) != held
