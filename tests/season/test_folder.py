"""A season's folder: moved, zipped, damaged, killed, and as an earlier version stored it."""

import json
import multiprocessing
import os
import shutil
import sys
import zipfile
from itertools import count
from pathlib import Path

import pytest

from board.base.files import TRACKS
from board.base.message import RefusedError
from board.race.content.calendar import Leg
from board.race.race import Race
from board.season.archive import pack_season, unpack_season
from board.season.location import FILE, SPARE
from board.season.season import Season
from board.workflow.season import rulings
from board.workflow.season.calendar import set_calendar
from board.workflow.season.exports import table_json
from board.workflow.season.opening import open_race
from board.workflow.season.starting import season_from_race, start_next_race
from tests.season.seasons import EN, finish, points, run_race, season_in, single_race

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def season(tmp_path):
    return run_race(run_race(season_in(tmp_path / "cup"), "Bo", "Ada"), "Cy", "Ada")


def troubles(season):
    return " ".join(map(str, Season.open(season.folder).troubles))


def test_a_zipped_season_goes_on_elsewhere_with_its_own_track(season, tmp_path):
    shutil.copytree(TRACKS, tmp_path / "maps", ignore=shutil.ignore_patterns("*.paved.png"))
    season = set_calendar(season, [Leg(track=str(tmp_path / "maps" / "eight.tmx"))])
    pack_season(season, tmp_path / "cup.zip")
    shutil.rmtree(tmp_path / "maps")
    shutil.rmtree(season.folder)
    moved = Season.open(unpack_season(tmp_path / "cup.zip"))
    assert (points(moved), moved.troubles) == (points(season), [])
    with start_next_race(moved, EN) as race:
        assert race.track.plan.title == "Eight"


def test_a_zip_puts_nothing_outside_the_season(season, tmp_path, user_folder):
    with zipfile.ZipFile(tmp_path / "cup.zip", "w") as archive:
        archive.write(season.folder / FILE, FILE)
        archive.writestr("../outside.race", "")
        archive.writestr("tracks/../../outside.rbtrack", "")
    folder = unpack_season(tmp_path / "cup.zip")
    assert [path for path in user_folder.rglob("*") if path.is_file()] == [folder / FILE]


def test_a_race_is_found_under_any_name(season):
    season.race_paths[0].rename(season.folder / "Первый этап.race")
    assert (points(Season.open(season.folder)), troubles(season)) == (points(season), "")
    shutil.copy(season.race_paths[1], season.folder / "copy.race")
    assert "Race 2: it has several files" in troubles(season)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no such file"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: shutil.copy(path.with_name("race-2.race"), path), "another race"),
    ],
)
def test_a_lost_race_is_named_and_the_rest_goes_on(season, spoil, cause):
    spoil(season.race_paths[0])
    assert f"Race 1: {season.race_paths[0]}" in troubles(season)
    assert cause in troubles(season)
    season = run_race(season, "Cy", "Ada")
    assert table_json(season)["standings"][0]["places"] == [None, 1, 1]
    assert not season.view.over
    season = rulings.cancel_race(season, 1)
    assert (season.view.over, season.view.champion.driver.name) == (True, "Cy")


def test_a_damaged_season_file_gives_way_to_its_spare_and_never_shuts_a_race(season):
    (season.folder / FILE).write_text("{")
    assert points(Season.open(season.folder)) == points(season)
    assert "spare copy" in troubles(season)
    (season.folder / SPARE).write_text("[]")
    with pytest.raises(RefusedError, match=r"season\.json: the season's file is damaged"):
        Season.open(season.folder)
    warnings = []
    with open_race(season.race_paths[1], warnings.append) as race:
        assert (race.over, race.season, len(warnings)) == (True, None, 1)


def test_a_season_of_a_newer_version_is_refused_and_left_alone(season):
    newer = json.dumps(json.loads((season.folder / FILE).read_bytes()) | {"format": 2})
    (season.folder / FILE).write_text(newer)
    with pytest.raises(RefusedError, match="newer Raceboard"):
        rulings.set_title(season, "Other")
    assert (season.folder / FILE).read_text() == newer


def killed_at(moment, work):
    """Does the work in a process that dies at one of its writes. False if it has fewer."""

    def run():
        writes = count()

        def audit(event, arguments):
            writing = event == "open" and "x" in str(arguments[1])
            if (writing or event in ("os.rename", "os.remove")) and next(writes) == moment:
                os._exit(9)

        sys.addaudithook(audit)
        work()
        os._exit(0)

    (process := multiprocessing.get_context("fork").Process(target=run)).start()
    process.join()
    assert process.exitcode in (0, 9)
    return process.exitcode == 9


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_kill_at_any_write_of_the_next_race_loses_nothing(season, tmp_path):
    for moment in count():
        copy = Season.open(shutil.copytree(season.folder, tmp_path / str(moment)))
        if not killed_at(moment, lambda copy=copy: start_next_race(copy, EN)):
            break
        if not (after := Season.open(copy.folder)).running:
            start_next_race(after, EN).close()
        after = Season.open(copy.folder)
        assert (points(after), after.running, after.troubles) == (points(season), 3, [])
        assert len(list(copy.folder.glob("*.race"))) == 3
    assert moment >= 6


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_kill_while_a_race_becomes_a_season_leaves_one_or_the_other(tmp_path):
    for moment in count():
        with single_race() as race:
            finish(race, "Ada")
        folder, path = tmp_path / str(moment), race.path
        if not killed_at(
            moment, lambda f=folder, p=path: season_from_race(Race.open(p), [], "", f)
        ):
            break
        if path.exists():
            with Race.open(path) as race:
                assert race.over
        else:
            assert points(Season.open(folder))["Ada"] == 26
    assert moment >= 6


def test_a_stored_season_of_format_1_opens_whole():
    season = Season.open(unpack_season(STORED / "format-1.zip"))
    assert season.troubles == []
    assert table_json(season) == json.loads((STORED / "format-1.json").read_bytes())
    assert list(season.named("Ада").cars) == [1, 2]
    with start_next_race(season, EN) as race:
        assert race.portrait("Ада").startswith(b"RIFF")
        assert (race.nicknames, race.accounts) == ({"Ада": ("Адочка",)}, {"ada_77": "Ада"})
        assert race.state.car("Piston").standing.temper == "steady"
        assert [car.name for car in race.state.cars] == ["Piston", "Ада"]
