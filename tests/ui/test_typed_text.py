"""Typed text is on the disk within two seconds, and comes back after a kill."""

import shutil

import pytest

from board.race.race import Race
from board.ui.race.orders.driver_dialog import ask_note
from board.ui.router import launch
from tests.ui.race.gm import Gm
from tests.ui.race.test_preview import at_preview


@pytest.fixture
def after_a_kill(drive, user_folder, tmp_path, monkeypatch):
    """Launches on a copy of what is on the disk now, as if the process had died."""

    def relaunch(race=None):
        copy = shutil.copytree(user_folder, tmp_path / "after the kill")
        monkeypatch.setenv("RACEBOARD_HOME", str(copy))
        driver = drive()
        launch(driver.app, race and copy / race.path.relative_to(user_folder))
        driver.step()
        return driver

    return relaunch


def typing_a_note(driver, name="Ada"):
    ask_note(driver.app.screen.session, name)
    driver.step()


def with_a_typed_note(drive):
    gm = Gm(drive())
    typing_a_note(gm)
    gm.type("Спросить про таран")
    gm.wait(1.5)
    return gm


def test_a_story_is_in_the_race_while_it_is_typed_and_is_one_step_of_undo(drive):
    gm = at_preview(lambda race, language: Gm(drive(), race))
    gm.fill("preview.prose", "Dust")
    for words in (" hangs", " low."):
        gm.wait(1.5)
        gm.type(words)
    gm.wait(1.5)
    stored = Race.open(gm.race.path, read_only=True)
    assert stored.narrated.public.prose == "Dust hangs low."
    stored.undo()
    assert stored.draft and not stored.narrated.public.prose


def test_a_note_is_listed_after_a_kill_and_returns_to_its_own_field(drive, after_a_kill):
    again = after_a_kill(with_a_typed_note(drive).race)
    assert again.sees("Спросить про таран") and not again.blemishes()
    again.click("dialog.keep")
    typing_a_note(again, "Boris")
    again.click("dialog.ok")
    typing_a_note(again)
    again.type("!")
    again.click("dialog.ok")
    assert again.app.screen.race.notes == {"Ada": "Спросить про таран!"}


def test_quitting_keeps_a_typed_note(drive):
    gm = Gm(drive())
    typing_a_note(gm)
    gm.type("Unfinished")
    gm.app.quit()
    gm.app.typing.close()
    assert [typed.text for typed in drive().app.typing.left.values()] == ["Unfinished"]


@pytest.mark.parametrize("button", ["dialog.ok", "dialog.cancel"])
def test_text_that_was_entered_or_cancelled_is_forgotten(drive, after_a_kill, button):
    gm = with_a_typed_note(drive)
    gm.click(button)
    gm.wait(1.5)
    assert not after_a_kill().app.dialogs


def test_a_second_window_leaves_the_first_ones_text_alone(drive, user_folder):
    with_a_typed_note(drive)
    assert not drive().app.typing.left
    assert len(list(user_folder.glob("typed/*.json"))) == 1


def test_a_form_that_is_not_saved_yet_keeps_its_text(drive, after_a_kill):
    driver = drive()
    driver.app.routes.new_race()
    driver.step()
    driver.fill("title", "Spring Cup")
    driver.key("tab")
    driver.wait(1.5)
    again = after_a_kill()
    again.click("dialog.keep")
    again.click("new")
    assert again.sees("Spring Cup")
