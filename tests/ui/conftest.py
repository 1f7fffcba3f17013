from functools import lru_cache

import pytest

from board.render import board
from board.render.ground.chunks import Ground
from board.ui.shell import app
from board.ui.stream import window
from board.workflow.preferences import Preferences
from tests.ui.driver import Driver
from tests.ui.stream_in_process import InProcess

_kept_ground = lru_cache(5)(Ground)


@pytest.fixture(autouse=True, scope="module")
def one_collection():
    """After each file, since one for each screen would take a third of these tests' time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(app, "collect_garbage", lambda: None)
        yield
    app.collect_garbage()


@pytest.fixture(autouse=True)
def shared_ground(monkeypatch):
    """Lets the tests share the baked ground of the bundled tracks, which is slow to draw."""
    monkeypatch.setattr(board, "Ground", _kept_ground)


@pytest.fixture
def drive(user_folder, monkeypatch):
    """Makes drivers, as `drive(size=(1280, 720), language="ru")`, and closes them afterwards."""
    drivers = []
    monkeypatch.setattr("copykitten.copy_paths", lambda path: None)
    monkeypatch.setattr(window, "StreamProcess", lambda play: InProcess(drivers[-1].app, play))

    def make(*args, venue="forum", **kwargs):
        drivers.append(Driver(*args, **kwargs))
        if venue:
            Preferences(drivers[-1].app.settings).choose_venue(venue)
            # As if it had been chosen for every race.
            monkeypatch.setattr(Preferences, "venue_name", Preferences.last_venue)
        return drivers[-1]

    yield make
    for driver in drivers:
        driver.close()
