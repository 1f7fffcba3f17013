"""From the clipboard to a copied report, in the real window."""

import subprocess

from board.race.race import Race
from tests.reading.posts import EIGHT_CLEAR, copied, field
from tests.window.desktop import QUIET, stop, wait_for


def test_eight_clear_posts_become_a_copied_report_in_five_keys(launch, desktop, tmp_path):
    with field(tmp_path) as race:
        race.save_as(path := tmp_path / "forum.race")
    (thread := tmp_path / "thread.txt").write_text(copied(*EIGHT_CLEAR.items()), encoding="utf-8")
    copy = ["xclip", "-quiet", "-selection", "clipboard", thread]
    browser = subprocess.Popen(copy, env=desktop.environment(), **QUIET)
    wait_for(lambda: desktop.clipboard() == thread.read_bytes())
    program = launch(path, language="ru")
    for key, done in (
        ("ctrl+v", "len(app.dialogs) == 1"),
        ("Return", "len(app.screen.race.orders) == 8 and not app.dialogs"),
        ("Return", "bool(app.screen.race.draft) and app.now > app.screen.session.resolved_at + 1"),
        ("ctrl+Return", "app.screen.race.published == 1"),
        ("ctrl+shift+c", "True"),
    ):
        program.key(key)
        program.until(done)
    report = wait_for(lambda: b"[b]" in (text := desktop.clipboard()) and text.decode())
    stop(browser)
    assert program.quit() == 0
    assert "Брысь" in report and "почесал" not in report
    with Race.open(path) as race:
        assert race.turn(1).orders["Дикий Кот"].ram == "Оса" and len(race.turn(1).posts) == 8
