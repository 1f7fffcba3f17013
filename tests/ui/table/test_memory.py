import gc
import weakref

from board.ui.table.screen import TableScreen
from tests.ui.table.gm import race_of


def test_old_frames_and_closed_races_are_let_go(drive):
    driver = drive()
    first = weakref.ref(driver.show(TableScreen(driver.app, race_of())))
    frame = weakref.ref(driver.app.ui)
    for _ in range(3):
        driver.key("tab")
    gc.collect()
    assert frame() is None
    driver.show(TableScreen(driver.app, race_of()))
    gc.collect()
    assert first() is None
