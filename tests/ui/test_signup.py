import pygame
import pytest

from board.ui.share import clipboard
from board.workflow.rosters import saved_rosters
from tests.workflow.test_posted_cars import forum


@pytest.fixture
def new_race(drive):
    d = drive(language="ru")
    d.app.routes.new_race()
    d.step()
    return d


def test_a_roster_waits_on_the_start_screen_until_its_race_begins(new_race, drive):
    new_race.fill("title", "Кубок")
    new_race.fill("driver.0.name", "Вега")
    # The first window is left as a kill would leave it: never closed, with the caret in a name.
    d = drive(language="ru")
    d.app.routes.start()
    d.until(lambda: d.has("roster.0"))
    assert d.sees("Кубок")
    assert not d.blemishes()
    d.click("roster.0")
    d.click("start")
    race = d.app.screen.race
    assert (race.title, race.state.cars[0].name, saved_rosters()) == ("Кубок", "Вега", {})


def test_a_list_pasted_into_a_name_is_read_as_a_list_and_a_name_as_a_name(new_race):
    d = new_race
    d.click("driver.0.name")
    pygame.scrap.put_text("Док")
    d.key("ctrl+v")
    pygame.scrap.put_text('Ivy Lane\tBadger\nИван "Гвоздь"\tKite\n')
    d.key("ctrl+v")
    d.click("dialog.ok")
    assert not d.region("start").enabled
    d.click("driver.2.quotes")
    d.click("start")
    cars = [(car.name, car.design.name) for car in d.app.screen.race.state.cars]
    assert cars[1:] == [("Ivy Lane", "Badger"), ("Иван «Гвоздь»", "Kite")]
    assert cars[0][0] == "Док"


def test_a_forms_export_can_be_dropped_on_the_dialog(new_race, tmp_path):
    (path := tmp_path / "form.csv").write_text("Timestamp,Name\n1/2/2026,Ada Quill", "utf-8-sig")
    new_race.click("roster")
    new_race.send(pygame.DROPFILE, file=str(path))
    new_race.click("dialog.ok")
    assert new_race.sees("Ada Quill")


def test_a_thread_is_shown_before_it_is_entered_with_a_reply_to_copy(new_race, monkeypatch):
    d, copied = new_race, []
    monkeypatch.setattr(clipboard, "copy_text", copied.append)
    d.click("recruit")
    posts = [("vasya", copied[0]), ("ada", "Гонщик: Ада\nНазвание: Жук\nEEEE\nECEE\nEEEE")]
    pygame.scrap.put_text(forum(*posts, ("bob", "Гонщик: Бо"), ("Шторм", "Я в деле")))
    d.key("ctrl+v")
    assert not d.blemishes()
    d.click("change.0.reply")
    assert "Жук" in copied[1]
    d.click("change.1")
    d.click("unread.0.join")
    d.click("dialog.ok")
    assert d.sees("Шторм")
    assert next(iter(saved_rosters().values())).drivers == 2


def test_the_first_recruiting_post_asks_for_the_venue_and_has_its_markup(drive, monkeypatch):
    copied = []
    monkeypatch.setattr(clipboard, "copy_text", copied.append)
    d = drive(venue=None)
    d.app.routes.new_race()
    d.step()
    d.click("recruit")
    d.click("venue.discord")
    assert len(copied) == 1 and copied[0].startswith("**") and "[b]" not in copied[0]
