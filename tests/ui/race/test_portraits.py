"""A portrait is chosen by file, by paste or by drop, before a race or during one."""

import copykitten
import pygame
import pytest
from PIL import Image

GREEN = (20, 200, 60)


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (90, 120), GREEN).save(tmp_path / "face.png")
    return tmp_path / "face.png"


def shows_green(driver, id):
    colour = driver.app.ui.surface.get_at(driver.region(id).rect.center)
    return colour[:3] == pytest.approx(GREEN, abs=8)


def test_a_portrait_is_dropped_taken_off_and_chosen_from_a_file(gm, picture):
    g = gm()
    g.click("car.portrait")
    g.send(pygame.DROPFILE, file=str(picture))
    g.click("dialog.close")
    assert shows_green(g, "car.portrait")
    g.press("car.portrait", "portrait.remove")
    assert not g.race.portrait("Ada")
    g.click("portrait.file")
    g.type(str(picture))
    g.key("enter")
    g.click("dialog.close")
    assert shows_green(g, "car.portrait")


def test_a_bad_file_or_an_empty_clipboard_is_refused_and_the_portrait_stays(
    gm, picture, monkeypatch
):
    def nothing():
        raise copykitten.CopykittenError

    g = gm()
    g.click("car.portrait")
    monkeypatch.setattr(copykitten, "paste_image", lambda: (bytes((*GREEN, 255)) * 6, 2, 3))
    g.key("ctrl+v")
    worn = g.race.portrait("Ada")
    picture.write_text("words")
    g.send(pygame.DROPFILE, file=str(picture))
    assert g.sees("save it as PNG")
    monkeypatch.setattr(copykitten, "paste_image", nothing)
    monkeypatch.setattr(copykitten, "paste_paths", nothing)
    g.click("portrait.paste")
    assert g.sees("no picture on the clipboard")
    assert g.race.portrait("Ada") == worn != b""


def test_a_driver_joins_with_a_portrait(gm, picture):
    g = gm()
    g.press("edit", "edit.add")
    g.type("Zed")
    g.send(pygame.DROPFILE, file=str(picture))
    g.click("dialog.ok")
    assert g.race.portrait("Zed") and not g.race.portrait("Ada")


def test_a_new_race_begins_with_its_drivers_portraits(drive, picture):
    d = drive()
    d.app.routes.new_race()
    d.step()
    d.fill("driver.0.name", "Ada")
    d.fill("driver.2.name", "Bo")
    d.send(pygame.DROPFILE, file=str(picture))
    assert d.sees("click the driver's helmet first")
    d.click("driver.2.colour")
    d.send(pygame.DROPFILE, file=str(picture))
    d.click("dialog.close")
    assert shows_green(d, "driver.2.colour")
    d.click("start")
    race = d.app.screen.session.race
    assert race.portrait("Bo") and not race.portrait("Ada")
