import pytest

from board.base.files import TRACKS
from board.race.library import race_files
from board.race.race import Race
from board.rules.model.edits import add_car
from board.tiled.load import bundled_tracks, load_cached
from board.ui.common.drivers import DriverDialog
from board.ui.screens.new_race.screen import NewRaceScreen
from board.ui.screens.start.screen import StartScreen
from tests.ui.sampler import Sampler


@pytest.fixture
def d(drive):
    driver = drive()
    driver.show(NewRaceScreen(driver.app))
    return driver


def started(d):
    """The race as its file has it."""
    d.click("start")
    (path,) = race_files()
    return Race.open(path, read_only=True)


def choose_file(d, path):
    d.fill("file.name", str(path))
    d.key("enter")


@pytest.mark.parametrize(("size", "language"), [((1280, 720), "ru"), ((1920, 1080), "en")])
def test_no_screen_or_dialog_has_cut_or_overlapping_text(drive, size, language):
    d = drive(size, language)
    d.app.go_home()
    tour = (
        "open dialog.cancel new driver.0.design dialog.cancel driver.0.colour dialog.close house "
        "house.copy dialog.cancel track.canyon garage guns.more back dialog.discard back drive "
        "drive.canyon pause"
    )
    for id in tour.split():
        d.click(id)
        assert d.blemishes() == [], id


def test_a_race_starts_as_it_was_set_up(d):
    d.click("track.lagoon")
    d.fill("title", "Кубок <b>{0}</b>")
    d.fill("laps", "5")
    d.fill("driver.0.name", "Ёж")
    d.fill("driver.2.name", "Bo")
    d.click("driver.2.design")
    d.click("design.1")
    d.click("driver.2.colour")
    d.fill("colour", "123ABC")
    d.key("enter")
    with started(d) as race:
        hedgehog, bo = race.state.cars
        assert (race.title, race.track.plan.title) == ("Кубок <b>{0}</b>", "Lagoon Sprint")
        assert (race.state.position.laps, hedgehog.name) == (5, "Ёж")
        assert (bo.name, bo.number, bo.colour, bo.design.name) == ("Bo", 2, "#123abc", "Kite")


@pytest.mark.parametrize(
    ("name", "reason"), [("ADA", "only by case"), ("[/private]", "private tag")]
)
def test_a_name_is_refused_as_it_is_typed_with_the_reason(d, name, reason):
    assert not d.region("start").enabled
    d.fill("driver.0.name", "Ada")
    d.fill("driver.1.name", name)
    assert d.sees(reason)
    assert not d.region("start").enabled
    d.click("driver.1.remove")
    assert d.region("start").enabled


def test_each_added_row_is_in_view_and_ready_for_its_name(d):
    for number in range(12):
        d.click("add")
        d.type(f"Driver {number}")
    with started(d) as race:
        assert [car.name for car in race.state.cars] == [f"Driver {n}" for n in range(12)]


def test_house_rules_come_from_a_file_and_a_misspelt_key_is_refused(d, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text("[car]\nmax_sped = 20\n", encoding="utf-8")
    d.click("house")
    d.click("house.file")
    choose_file(d, path)
    assert d.sees("max_speed")
    path.write_text("[car]\nmax_speed = 20\n", encoding="utf-8")
    d.click("dialog.ok")
    assert d.sees("car.max_speed: 25 → 20")
    d.click("dialog.ok")
    d.fill("driver.0.name", "Ada")
    with started(d) as race:
        assert (race.state.house.base, race.state.house.car.max_speed) == ("league", 20)


def test_a_broken_track_is_refused_and_another_can_be_chosen(d, tmp_path):
    (tmp_path / "bad.tmx").write_text("<map", encoding="utf-8")
    d.click("track.file")
    choose_file(d, tmp_path / "bad.tmx")
    assert d.sees("cannot be raced")
    choose_file(d, TRACKS / "city.tmx")
    d.fill("driver.0.name", "Ada")
    with started(d) as race:
        assert race.title == "City"


def test_typed_drivers_survive_the_garage_and_leaving_the_screen(d):
    d.fill("driver.0.name", "Ada")
    for id in ("garage", "back"):
        d.click(id)
    assert d.sees("Ada")
    d.click("back")
    assert isinstance(d.app.screen, StartScreen)
    d.click("roster.0")
    assert isinstance(d.app.screen, NewRaceScreen) and d.sees("Ada")


def test_no_bundled_track_is_read_twice():
    first, again = ([*map(load_cached, bundled_tracks().values())] for _ in range(2))
    assert len(first) > 8 and all(a is b for a, b in zip(first, again, strict=True))


def test_a_driver_is_added_to_a_race_under_way_or_refused_in_the_dialog(d):
    d.fill("driver.0.name", "Ada")
    with started(d) as race:
        states = [race.state]

    def add(entrant):
        states.append(add_car(states[-1], entrant.name, entrant.design, entrant.colour))

    d.show(Sampler(d.app))
    d.app.open(DriverDialog(d.app, states[0], add))
    d.step()
    d.type("Ada")
    d.key("enter")
    assert (d.sees("already"), d.blemishes()) == (True, [])
    d.fill("driver.name", "Bo")
    d.key("enter")
    ada, bo = states[-1].cars
    assert (bo.name, d.app.dialogs) == ("Bo", [])
    assert bo.colour != ada.colour
