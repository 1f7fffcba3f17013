import threading
from types import SimpleNamespace

import pygame
import pytest

from board.base.message import RefusedError, msg
from board.ui.shell.dialogs import Notice
from board.ui.shell.faults import FaultDialog
from board.workflow.settings import Settings
from tests.ui.sampler import Sampler


@pytest.fixture
def d(drive):
    driver = drive()
    driver.show(Sampler(driver.app))
    return driver


def fail(*_):
    raise ZeroDivisionError("on purpose")


def refuse(*_):
    raise RefusedError(msg("No room."))


def test_nothing_is_drawn_while_nothing_changes(d):
    d.click("text")
    d.hover((600, 400))
    frames = d.app.screen.frames
    d.hover((640, 420))
    d.wait(60, frames=100)
    assert d.app.screen.frames == frames


def test_a_tooltip_comes_after_a_pause_and_a_toast_goes_after_one(d):
    d.hover("go")
    before = pygame.image.tobytes(d.app.ui.surface, "RGB")
    d.wait(1)
    assert pygame.image.tobytes(d.app.ui.surface, "RGB") != before
    d.app.toast("Done")
    d.wait(1)
    assert d.sees("Done")
    d.wait(10)
    assert not d.sees("Done")


def test_no_tooltip_comes_where_the_mouse_has_just_clicked(d):
    d.click("go")
    before = pygame.image.tobytes(d.app.ui.surface, "RGB")
    d.wait(1)
    assert pygame.image.tobytes(d.app.ui.surface, "RGB") == before


def test_on_a_retina_screen_the_mouse_is_measured_in_points(d):
    real = d.app.main.window
    d.app.main.window = SimpleNamespace(size=(640, 360), get_surface=real.get_surface)
    assert d.app.main.pixels((100, 50)) == (200, 100)
    d.app.main.window = real


def test_a_background_job_hands_over_its_result_or_its_refusal(d):
    for action in (d.app.screen.action, refuse):
        threading.Thread(target=d.app.call_soon, args=[action]).start()
    d.until(lambda: d.app.screen.heard == ["button"] and d.sees("No room."))


def test_a_screens_timer_stops_with_it(d):
    first = d.app.screen
    d.app.every(1, first.action, first)
    d.wait(3, frames=2)
    d.show(Sampler(d.app))
    d.wait(3, frames=2)
    assert (first.heard, first.closed) == (["button", "button"], True)


def test_an_unexpected_exception_is_logged_and_shown_and_the_screen_goes_on(d, user_folder):
    d.faults_expected, screen = True, d.app.screen
    screen.action = fail
    d.click("go")
    assert d.sees("ZeroDivisionError: on purpose")
    assert "in fail" in (user_folder / "errors.log").read_text(encoding="utf-8")
    d.click("dialog.close")
    d.click("number.more")
    assert screen.number == 4


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("Traceback …\nMemoryError\n")])
def test_running_out_of_memory_here_or_in_an_export_gives_one_line(d, error):
    d.faults_expected = True
    d.app.report(error)
    d.step()
    assert d.sees("There is not enough memory") and not d.sees("MemoryError")


@pytest.mark.parametrize("draw", [fail, refuse])
def test_an_exception_in_every_frame_is_logged_once_and_leaves_a_way_to_save(d, user_folder, draw):
    d.faults_expected, screen = True, d.app.screen
    screen.draw, screen.dirty = draw, True
    for _ in range(20):
        d.app.redraw()
        d.step()
    assert (user_folder / "errors.log").read_text(encoding="utf-8").count("Traceback") == 1
    d.click("dialog.home")
    d.click("dialog.save")
    assert (screen.heard, screen.closed) == (["saved"], True)


@pytest.mark.parametrize("culprit", ["dialog", "timer"])
def test_whatever_keeps_failing_is_stopped(d, culprit):
    d.faults_expected = True
    if culprit == "timer":
        d.app.every(0.1, fail)
    else:
        d.app.open(Notice(d.app, "Title", "Words"))
        d.app.dialogs[0].body = fail
    d.wait(1)
    assert [type(dialog) for dialog in d.app.dialogs] == [FaultDialog]
    d.click("dialog.close")
    d.wait(1, frames=3)
    assert d.app.dialogs == []


@pytest.mark.parametrize(
    ("answer", "running", "heard"),
    [("cancel", True, []), ("discard", False, []), ("save", False, ["saved"])],
)
def test_quitting_with_something_unsaved_asks_once(d, answer, running, heard):
    d.app.screen.dirty = True
    d.send(pygame.WINDOWCLOSE)
    d.send(pygame.QUIT)
    d.click(f"dialog.{answer}")
    assert (d.app.running, d.app.screen.heard, d.app.dialogs) == (running, heard, [])


def test_the_language_and_the_window_size_are_remembered(drive):
    first = drive((1000, 600))
    first.show(Sampler(first.app))
    first.click("language.ru")
    first.app.main.remember_size()
    second = drive(None)
    assert (second.app.tr.language, second.app.main.window.size) == ("ru", (1000, 600))


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\xfe\x00",
        b"[1, 2]",
        b"[" * 100_000,
        b'{"language": "xx", "window_size": [-1, "x"], "recent_races": [7, "a\\u0000b"]}',
        b'{"language": [], "window_size": 3, "recent_races": {}}',
    ],
    ids=range(6),
)
def test_damaged_settings_never_stop_the_program(drive, user_folder, content):
    user_folder.mkdir()
    (user_folder / "settings.json").write_bytes(content)
    d = drive(None)
    d.app.go_home()
    d.click("language.ru")
    assert Settings().get("language", "") == "ru"


def test_choices_that_cannot_be_stored_hold_until_the_program_is_closed(monkeypatch):
    def full_disk(*_):
        raise OSError

    settings = Settings()
    settings.set("post_markup", "bbcode")
    monkeypatch.setattr("board.workflow.settings.write_whole", full_disk)
    settings.set("post_markup", "markdown")
    settings.set("language", "ru")
    assert settings.get("post_markup", "") == "markdown"
