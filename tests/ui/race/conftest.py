import pytest

from tests.ui.race.gm import Gm


@pytest.fixture
def gm(drive):
    """Seats a GM at a race, as `gm(language="ru")` or `gm(race)`."""

    def seat(race=None, size=(1280, 720), language="en"):
        return Gm(drive(size, language), race)

    return seat
