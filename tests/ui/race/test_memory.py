import gc
import weakref

from board.ui.race.screen import RaceScreen
from board.ui.shell.app import collect_garbage
from tests.ui.race.gm import race_of


def test_old_frames_and_closed_races_are_let_go(drive, monkeypatch):
    monkeypatch.setattr("board.ui.shell.app.collect_garbage", collect_garbage)
    driver = drive()
    first = weakref.ref(driver.show(RaceScreen(driver.app, race_of())))
    driver.key("tab")
    frame = weakref.ref(driver.app.ui)
    for _ in range(3):
        driver.key("tab")
    gc.collect()
    assert frame() is None
    driver.show(RaceScreen(driver.app, race_of()))
    gc.collect()
    assert first() is None
