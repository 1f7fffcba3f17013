"""From the clipboard to a copied report, in the real window."""

import subprocess

import pytest

from board.race.race import Race
from tests.reading.posts import DRIVERS, copied
from tests.ui.race.gm import on_the_grid
from tests.window.desktop import QUIET, stop, wait_for

STORY = "Асфальт плавился, трибуны ревели, и вся жизнь проносилась перед глазами."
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

    def start(text, kind="UTF8_STRING"):
        (thread := tmp_path / "thread").write_text(text, encoding="utf-8")
        command = ["xclip", "-quiet", "-selection", "clipboard", "-t", kind, thread]
        browsers.append(subprocess.Popen(command, env=desktop.environment(), **QUIET))
        wait_for(lambda: desktop.clipboard(kind) == thread.read_bytes())

    yield start
    for browser in browsers:
        stop(browser)


@pytest.fixture
def path(tmp_path):
    with on_the_grid(DRIVERS) as race:
        race.save_as(tmp_path / "forum.race")
    return tmp_path / "forum.race"


def press(program, *steps):
    for key, done in steps:
        program.key(key)
        program.until(done)


def report(desktop):
    return wait_for(lambda: b"[b]" in (text := desktop.clipboard()) and text.decode())


def test_eight_exact_posts_become_a_copied_report_in_five_keys(launch, desktop, copy, path):
    copy(copied(*((name, f"{STORY}\nЗАЯВКА: скорость 7") for name in DRIVERS)))
    program = launch(path, language="ru")
    press(program, PASTE, ACCEPT, *REPORT)
    assert "Асфальт" not in report(desktop) and program.quit() == 0
    with Race.open(path) as race:
        assert [order.speed for order in race.turn(1).orders.values()] == [7] * 8


def test_eight_prose_posts_become_a_copied_report_in_twelve_keys(launch, desktop, copy, path):
    # Each has a story of its own, or it would be taken for a quotation.
    posts = {name: f"{STORY}{'.' * n} Разгоняюсь до 7." for n, name in enumerate(DRIVERS)}
    posts["Гроза"] += " Огонь по Шефу.\nРация: Брысь!"
    posts["Барсук"] += " Огонь по Шефу.\nРация: Тсс."
    copy(copied(*posts.items()))
    program = launch(path, language="ru")
    keys = ["o", *["Return"] * 7]
    checks = [(key, f"len(app.screen.race.orders) == {n}") for n, key in enumerate(keys, 1)]
    press(program, PASTE, *checks, *REPORT)
    text = report(desktop)
    assert program.quit() == 0
    assert "Брысь" in text and "Тсс" not in text
    with Race.open(path) as race:
        orders = race.turn(1).orders
        assert (orders["Гроза"].secret, orders["Барсук"].secret) == (False, True)


def test_the_clipboard_s_html_is_read_even_if_it_comes_in_parts(launch, copy, path):
    padding = f"<!--{'.' * 2_000_000}-->"
    copy(f"{padding}<p>Оса: <s>тараню Шефа,</s> скорость 7</p>", "text/html")
    program = launch(path)
    press(program, PASTE, ("Return", "bool(app.screen.race.orders)"))
    assert program.ask("[(o.speed, o.ram) for o in app.screen.race.orders.values()]") == [[7, None]]
