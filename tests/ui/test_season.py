"""The season's screen, and the ways to it."""

import pygame
import pytest

from board.season.archive import pack_season
from board.season.location import seasons_folder
from board.season.season import Season
from board.ui.screens.season.screen import SeasonScreen
from board.workflow.season import drivers, rulings
from board.workflow.season.starting import start_next_race
from tests.season.seasons import finish, points, run_race, season_in, single_race

THREAD = "Ada:\n< A >\n< C >\n< A >\nBo:\n< E >\n< C >\n< E >\nZed:\nHello\n"


@pytest.fixture
def clipboard(monkeypatch):
    copied = []
    monkeypatch.setattr("copykitten.copy", copied.append)
    return copied


@pytest.fixture
def raced(tmp_path):
    return run_race(season_in(tmp_path / "cup"), "Bo", "Ada", "Cy")


def shown(gm, season):
    gm.app.routes.file(season.folder)
    gm.step()
    return gm


def test_three_clicks_lead_from_the_podium_to_the_next_opening_post(drive, clipboard):
    gm, race = drive(), single_race()
    finish(race, "Bo", "Ada", "Cy")
    gm.app.routes.race(race)
    gm.until(lambda: gm.has("dialog.next"))
    for target in ("dialog.next", "season.next", "copy_post"):
        gm.click(target)
    assert [car.name for car in gm.app.screen.race.state.cars] == ["Cy", "Ada", "Bo"]
    assert "The season: race 2 of 5" in clipboard[-1]
    gm.app.go_home()
    gm.until(lambda: gm.has("season.0"))
    gm.click("season.0")
    assert gm.sees("Continue race 2")


def test_the_garage_takes_legal_cars_and_others_only_by_the_gms_leave(drive, raced, clipboard):
    gm = shown(drive(), raced)
    pygame.scrap.put_text(THREAD)
    gm.click("season.garage")
    assert gm.sees("Over the budget by 17")
    gm.click("dialog.reply")
    assert "Bo\n“Wasp” costs 118" in clipboard[-1]
    gm.click("dialog.ok")
    assert [len(d.cars) for d in Season.open(raced.folder).record.drivers] == [2, 1, 1]
    for target in ("season.garage", "refit.0", "dialog.ok"):
        gm.click(target)
    assert [len(d.cars) for d in Season.open(raced.folder).record.drivers] == [2, 2, 1]


def test_points_drivers_the_grid_and_the_calendar_change_by_mouse(drive, raced):
    gm = shown(drive(), raced)
    for target in ("season.driver.3", "driver.points", "points.number.more"):
        gm.click(target)
    gm.fill("points.reason", "Style")
    for target in (
        *("dialog.ok", "season.driver.1", "driver.miss", "season.rival", "rival.ace"),
        *("season.grid", "grid.own", "grid.0.down", "dialog.ok"),
        *("season.calendar", "calendar.0.weather", "calendar.0.weather.fog", "calendar.1.remove"),
        *("dialog.ok", "season.driver.2.car", "design.0", "season.next"),
    ):
        gm.click(target)
    race = gm.app.screen.race
    assert [car.name for car in race.state.cars] == ["Cy", "Piston", "Ada"]
    assert (race.state.weather, race.state.car("Ada").design.name) == ("fog", "Badger")
    assert (len(race.season.rounds), points(Season.open(raced.folder))["Cy"]) == (2, 16)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_screen_and_its_dialogs_fit_and_a_lost_race_is_named(drive, raced, language):
    season = run_race(drivers.join(raced, "Константин Константинопольский"), "Ada")
    season = rulings.adjust_points(season, season.named("Bo").id, -5, "Правка поста")
    season.race_paths[0].unlink()
    gm = shown(drive(language=language), season)
    assert gm.sees("race-1.race")
    assert gm.blemishes() == []
    pygame.scrap.put_text(THREAD)
    for targets in (["season.calendar"], ["season.garage"], ["season.driver.1", "driver.history"]):
        for target in targets:
            gm.click(target)
        assert gm.blemishes() == []
        gm.key("escape")


def test_a_zipped_season_opens(drive, raced, tmp_path):
    pack_season(raced, tmp_path / "cup.zip")
    gm = drive()
    gm.app.routes.file(tmp_path / "cup.zip")
    assert isinstance(gm.app.screen, SeasonScreen)
    assert points(gm.app.screen.session.season) == points(raced)


def test_a_new_season_is_planned_on_the_rosters_screen(drive):
    gm = drive()
    gm.app.routes.start()
    gm.step()
    gm.click("new_season")
    gm.fill("driver.0.name", "Ada")
    for target in ("calendar", "calendar.3.remove", "calendar.2.remove", "dialog.ok", "start"):
        gm.click(target)
    race = gm.app.screen.race
    assert (race.title, len(race.season.rounds)) == ("Championship, race 1", 3)
    assert race.path == seasons_folder() / "Championship" / "race-1.race"


def test_saving_a_race_outside_its_season_says_so(drive, raced, tmp_path):
    gm = drive()
    gm.app.routes.race(start_next_race(raced, gm.app.tr))
    gm.step()
    gm.key("ctrl+shift+s")
    gm.fill("file.name", str(tmp_path / "elsewhere.race"))
    gm.key("enter")
    assert gm.sees("The race has left its season")
    assert gm.app.screen.race.public_view().season is None
