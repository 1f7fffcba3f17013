import pytest

from tests.ui.driver import Driver


@pytest.fixture
def drive(user_folder):
    """Makes drivers, as `drive(size=(1280, 720), language="ru")`, and closes them afterwards."""
    drivers = []

    def make(*args, **kwargs):
        drivers.append(Driver(*args, **kwargs))
        return drivers[-1]

    yield make
    for driver in drivers:
        driver.close()
