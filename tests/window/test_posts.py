"""From the clipboard to a copied report, in the real window."""

import subprocess

import pytest

from board.race.race import Race
from tests.reading.posts import EIGHT_CLEAR, copied, field
from tests.window.desktop import QUIET, stop, wait_for

PASTE = "ctrl+v", "len(app.dialogs) == 1"
ACCEPT = "Return", "len(app.screen.race.orders) == 8 and not app.dialogs"
RESOLVED = "bool(app.screen.race.draft) and app.now > app.screen.session.resolved_at + 1"
REPORT = (
    ("Return", RESOLVED),
    ("ctrl+Return", "app.screen.race.published == 1"),
    ("ctrl+shift+c", "True"),
)


@pytest.fixture
def copy(desktop, tmp_path):
    """Copies a thread, as a browser would."""
    browsers = []

    def start(posts):
        (thread := tmp_path / "thread.txt").write_text(copied(*posts.items()), encoding="utf-8")
        command = ["xclip", "-quiet", "-selection", "clipboard", thread]
        browsers.append(subprocess.Popen(command, env=desktop.environment(), **QUIET))
        wait_for(lambda: desktop.clipboard() == thread.read_bytes())

    yield start
    for browser in browsers:
        stop(browser)


@pytest.fixture
def path(tmp_path):
    with field(tmp_path) as race:
        race.save_as(tmp_path / "forum.race")
    return tmp_path / "forum.race"


def press(program, *steps):
    for key, done in steps:
        program.key(key)
        program.until(done)


def report(desktop):
    return wait_for(lambda: b"[b]" in (text := desktop.clipboard()) and text.decode())


def test_eight_clear_posts_become_a_copied_report_in_five_keys(launch, desktop, copy, path):
    copy(EIGHT_CLEAR)
    program = launch(path, language="ru")
    press(program, PASTE, ACCEPT, *REPORT)
    text = report(desktop)
    assert program.quit() == 0
    assert "Брысь" in text and "почесал" not in text
    with Race.open(path) as race:
        assert race.turn(1).orders["Дикий Кот"].ram == "Оса" and len(race.turn(1).posts) == 8


def test_a_thread_that_is_pasted_again_shows_its_edit_and_keeps_its_secret(
    launch, desktop, copy, path
):
    posts = EIGHT_CLEAR | {"Оса": "До 7.\nРация: тсс\nОгонь по Шефу.\nПолучатели: Оса."}
    copy(posts)
    program = launch(path, language="ru")
    press(program, PASTE, ACCEPT)
    copy(posts | {"Nova": "Speed 4."})
    press(program, PASTE)
    wait_for(lambda: program.sees("Ясных: 0. С вопросом: 1.") and program.sees("Было: Full"))
    press(program, ACCEPT, *REPORT)
    text = report(desktop)
    assert program.quit() == 0
    assert "тсс" not in text
    with Race.open(path) as race:
        orders, kept = race.turn(1).orders, race.turn(1).posts
        assert orders["Оса"].secret and orders["Nova"].speed == "max" and len(kept) == 8
