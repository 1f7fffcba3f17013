"""Putting the planner on a host, and saving it for all drivers, by mouse."""

import webbrowser

import copykitten
import pytest

from board.ui.race.screen import RaceScreen
from board.workflow import planner_host
from tests.ui.race.gm import on_the_grid

ADDRESS = "https://example.org/planner.html"


@pytest.fixture
def outside(monkeypatch):
    """What goes to the clipboard, and what goes to the browser."""
    copied, opened = [], []
    monkeypatch.setattr(copykitten, "copy", copied.append)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    return copied, opened


def export_dialog(drive, language="en"):
    driver = drive((1280, 720), language)
    driver.show(RaceScreen(driver.app, on_the_grid(["Ada"])))
    driver.click("export")
    return driver


def test_an_address_is_taken_once_its_sample_link_has_been_opened(
    drive, outside, user_folder, monkeypatch
):
    driver, (copied, opened) = export_dialog(drive), outside
    for id in ("share.planner_globe", "planner.save"):
        driver.click(id)
    driver.key("enter")
    assert '"drivers": []' in (user_folder / "exports" / "planner.html").read_text("utf-8")
    driver.fill("planner.address", "my page")
    driver.click("planner.sample")
    assert driver.sees("no address") and not driver.region("dialog.use").enabled
    driver.fill("planner.address", "example.org/planner.html")
    for id in ("planner.sample", "dialog.use", "share.post_copy"):
        driver.click(id)
    assert len(opened) == 1 and opened[0].startswith(f"{ADDRESS}#1x")
    assert copied[-1].endswith(f"{opened[0]}[/link][/private]\n")

    monkeypatch.setattr(planner_host, "FORMAT", planner_host.FORMAT + 1)
    driver.click("share.post_copy")
    assert ADDRESS not in copied[-1] and driver.sees("too old")


def test_the_file_for_all_drivers_is_saved_and_no_russian_text_is_cut(drive, outside, user_folder):
    driver = export_dialog(drive, "ru")
    driver.click("share.planner_globe")
    driver.fill("planner.address", ADDRESS)
    driver.click("planner.sample")
    assert not driver.blemishes()
    for id in ("dialog.cancel", "share.planner_file"):
        driver.click(id)
    driver.key("enter")
    (saved,) = (user_folder / "exports").iterdir()
    assert saved.name.endswith("turn-000-planner.html")
    assert '"drivers": ["1x' in saved.read_text("utf-8")
