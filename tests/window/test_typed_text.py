"""Typed text outlasts a real kill of the real window."""

import time

from board.race.race import Race
from tests.reading.posts import DRIVERS
from tests.ui.race.gm import on_the_grid


def test_a_note_that_was_being_typed_is_back_after_a_kill(launch, tmp_path):
    with on_the_grid(DRIVERS) as race:
        race.save_as(path := tmp_path / "forum.race")
    program = launch(path, language="ru")
    program.click("order.note")
    program.fill("dialog.text", "ask about the ram")
    time.sleep(2)  # The time within which it is promised to be on the disk.
    program.kill()

    program = launch(path, language="ru")
    program.until("bool(app.dialogs)")
    assert program.sees("ask about the ram")
    for button in ("dialog.keep", "order.note", "dialog.ok"):
        program.click(button)
    assert program.quit() == 0
    assert list(Race.open(path, read_only=True).notes.values()) == ["ask about the ram"]
