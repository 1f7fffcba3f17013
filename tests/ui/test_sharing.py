import json
from dataclasses import replace

import copykitten
import pygame
import pytest
from PIL import Image

from board.ui.race.screen import RaceScreen
from tests.ui.race.gm import fight, race_of


@pytest.fixture
def copied(monkeypatch):
    """The real clipboard needs a display: the real-window tests read that one."""
    texts = []
    monkeypatch.setattr(copykitten, "copy", texts.append)
    return texts


@pytest.fixture
def race_screen(drive):
    def show(race=None, language="en", size=(1280, 720), venue="elsewhere"):
        driver = drive(size, language, venue=venue)
        driver.show(RaceScreen(driver.app, race or fight()))
        return driver

    return show


def clicks(driver, *ids):
    for id in ids:
        driver.click(id)


def exports(user_folder):
    return sorted(path.name for path in (user_folder / "exports").iterdir())


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_dialog_cuts_or_overlaps_its_text(race_screen, copied, language):
    driver = race_screen(language=language)
    for ids in (
        ["stream", "stream.camera.gm"],
        ["stream.window"],
        ["dialog.close", "export"],
        ["share.cards_car"],
        ["dialog.close", "share.markup.markdown", "share.post_copy"],
        ["dialog.close", "share.dice"],
    ):
        clicks(driver, *ids)
        assert driver.blemishes() == []


def test_the_post_keeps_its_own_language_and_markup_from_run_to_run(race_screen, copied):
    clicks(race_screen(), "export", "share.language.ru", "share.markup.text", "dialog.close")
    driver = race_screen()
    driver.click("copy_post")
    assert copied[-1].startswith("Night cup — Ход 1")
    assert driver.sees("Send the post in parts")


def test_private_parts_are_copied_one_by_one_and_never_with_the_public_one(race_screen, copied):
    clicks(race_screen(), "export", "share.markup.markdown", "share.post_copy", "part.3")
    public, private = copied
    assert "fires at you" not in public
    assert private.startswith("**For Cleo only")
    assert "Ёж fires at you" in private


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_venue_is_asked_once_and_till_then_nothing_private_is_copied(
    race_screen, copied, language
):
    driver = race_screen(language=language, venue=None)
    driver.app.settings.set("post_markup", "bbcode")
    driver.click("copy_post")
    assert driver.blemishes() == []
    assert "[b]Night cup" in copied[0] and "private" not in copied[0]
    driver.click("venue.forum")
    assert '[private="Cleo"]' in copied[1]
    driver.click("copy_post")
    assert not driver.app.dialogs and copied[2] == copied[1]
    driver.click("export")
    assert driver.blemishes() == []


def test_the_picture_is_copied_as_the_venue_takes_it(race_screen, monkeypatch):
    driver, files, sizes = race_screen(venue=None), [], []
    monkeypatch.setattr(copykitten, "copy_paths", files.append)
    monkeypatch.setattr(copykitten, "copy_image", lambda _, *size: sizes.append(size))
    clicks(driver, "copy_picture", "venue.forum")
    with Image.open(files[0]) as picture:
        assert picture.format == "JPEG" and files[0].stat().st_size <= 500_000
    clicks(driver, "export", "share.venue", "share.venue.telegram", "share.picture_copy")
    assert [max(size) for size in sizes] == [1280]


def test_an_earlier_turn_and_the_house_rules_can_be_copied(race_screen, copied):
    driver = race_screen(venue="forum")
    clicks(driver, "export", "share.turn.less", "share.post_copy", "share.rules_copy")
    assert "Starting grid" in copied[0]
    assert "house rules" in copied[1]


def test_a_clipboard_that_fails_is_explained(race_screen, monkeypatch):
    def fail(_):
        raise copykitten.CopykittenError("busy")

    monkeypatch.setattr(copykitten, "copy", fail)
    driver = race_screen()
    driver.click("copy_post")
    assert driver.sees("The clipboard cannot be used")


def test_saving_a_picture_twice_keeps_both_and_fits_the_forum(race_screen, user_folder):
    driver = race_screen(fight(race_of(title="../x")), venue="forum")
    clicks(driver, "save_picture", "save_picture")
    assert exports(user_folder) == ["x-turn-001 2.jpg", "x-turn-001.jpg"]


def test_a_card_is_copied_with_a_click_and_all_are_saved(race_screen, user_folder, monkeypatch):
    images, race = [], fight()
    monkeypatch.setattr(copykitten, "copy_image", lambda pixels, *size: images.append(pixels))
    clicks(driver := race_screen(race), "export", "share.type.png", "share.cards_car")
    clicks(driver, "cards.Cleo", "dialog.save_all", "dialog.ok")
    folder = user_folder / "exports" / "Night-cup-turn-001-cards"
    assert len([*folder.iterdir()]) == 4
    with Image.open(folder / "03-Cleo.png") as saved:
        assert [*map(hash, images)] == [hash(saved.convert("RGBA").tobytes())]


def test_the_damage_sheet_is_saved_within_a_limit_or_the_dialog_says_why_not(
    race_screen, user_folder
):
    driver = race_screen()
    clicks(driver, "export", "share.kind.damage", "share.type.jpg")
    driver.fill("share.limit", "1")
    clicks(driver, "share.picture_save", "dialog.ok")
    assert driver.sees("cannot fit in 1000 bytes")
    clicks(driver, "dialog.cancel", "share.limit.more", "share.picture_save", "dialog.ok")
    assert (user_folder / "exports" / "Night-cup-turn-001-damage.jpg").stat().st_size <= 51_000


def test_the_gm_enters_orders_while_an_animation_is_written(race_screen, user_folder):
    race = fight()
    driver = race_screen(race)
    clicks(driver, "export", "share.turn_film", "dialog.ok")
    assert driver.sees("Night-cup-turn-001.gif")
    driver.key("escape")
    assert not driver.app.dialogs
    assert driver.sees("%")
    fight(race)
    driver.until(lambda: driver.sees("kB)."), patience=120)
    with Image.open(user_folder / "exports" / "Night-cup-turn-001.gif") as film:
        assert film.n_frames > 30


def test_a_cancelled_video_leaves_no_file(race_screen, user_folder):
    driver = race_screen()
    clicks(driver, "export", "share.height.1080", "share.race_video", "dialog.ok")
    driver.until(lambda: driver.app.screen.sharing.exporting.share, patience=120)
    driver.click("share.stop")
    assert driver.has("share.highlights_video")
    driver.until(lambda: exports(user_folder) == [])


def test_disclosing_the_dice_before_the_finish_takes_a_warning(race_screen, user_folder):
    race = fight()
    driver = race_screen(race)
    clicks(driver, "export", "share.dice")
    assert driver.sees("The race is not over")
    clicks(driver, "dialog.ok", "dialog.ok")
    disclosure = json.loads((user_folder / "exports" / "Night-cup-dice.json").read_bytes())
    assert disclosure["secret"] == race.secret


class Viewer:
    """Watches the stream window."""

    def __init__(self, driver, camera="action"):
        self.driver, self.screen = driver, driver.app.screen
        clicks(driver, "stream", f"stream.camera.{camera}", "stream.window", "dialog.close")
        self.window, stream = driver.stream_window, self.screen.sharing.stream
        stream.air = replace(stream.air, scene="board")

    def frame(self):
        return self.window.frame()

    def at_rest(self):
        self.driver.wait(30, frames=2)
        self.driver.until(lambda: not self.window.is_moving())
        return self.frame()


def test_the_stream_plays_a_published_turn_then_rests_and_an_undo_takes_it_back(race_screen):
    race = race_of()
    driver = race_screen(race)
    viewer = Viewer(driver)
    grid = viewer.at_rest()
    fight(race)
    driver.wait(1.5, frames=2)
    assert viewer.window.is_moving()
    assert len({grid, viewer.frame(), viewer.at_rest()}) == 3
    race.undo()
    assert viewer.at_rest() == grid


def test_the_stream_follows_the_gms_camera_but_not_over_a_draft(race_screen):
    race = fight()
    driver = race_screen(race)
    viewer = Viewer(driver, "gm")
    camera, before = viewer.screen.session.camera, viewer.at_rest()
    camera.look_at((50, 30), 40)
    followed = viewer.at_rest()
    assert followed != before
    race.resolve()
    camera.look_at((10, 10), 20)
    assert viewer.at_rest() == followed
    race.back_to_orders()
    assert viewer.at_rest() == followed
    race.resolve()
    race.publish()
    published = viewer.at_rest()
    camera.look_at((50, 30), 40)
    assert viewer.at_rest() != published


def test_the_top_bar_says_what_the_stream_shows_and_closing_it_leaves_the_race(race_screen):
    driver = race_screen()
    assert driver.sees("Stream: off")
    Viewer(driver)
    assert driver.sees("Stream: turn 1")
    driver.send_to_stream(pygame.WINDOWMINIMIZED)
    assert driver.sees("Stream: minimised")
    driver.send_to_stream(pygame.WINDOWCLOSE)
    assert driver.sees("Stream: off")
    assert driver.app.running


def test_one_key_turns_the_main_window_into_the_stream(race_screen):
    race = fight()
    race.resolve()
    driver = race_screen(race)
    viewer = Viewer(driver)
    on_air = viewer.at_rest()
    driver.key("f9")
    driver.until(lambda: driver.app.ui.next_in > 60)
    assert hash(pygame.image.tobytes(driver.app.ui.surface, "RGB")) == on_air
