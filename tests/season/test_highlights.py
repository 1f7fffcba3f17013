"""A season's highlights, from its folder to the video."""

from dataclasses import replace

import av
import pytest

from board.base.message import RefusedError
from board.season.season import Season
from board.workflow.exports.films import season_film
from board.workflow.season.starting import start_next_race
from tests.season.seasons import EN, run_race, season_in


def film_of(season, path):
    return season_film(season.view, season.race_paths, "ru", path, height=72)


def test_the_video_has_the_races_that_are_over_and_can_be_read(tmp_path):
    season = run_race(run_race(season_in(tmp_path / "cup"), "Ada", "Bo"), "Bo", "Ada")
    start_next_race(season, EN).close()
    season.race_paths[0].unlink()
    film = replace(film_of(Season.open(season.folder), tmp_path / "cup.mp4"), seconds=10)
    assert [race.number for race in film._races()] == [2]
    assert list(film.write())[-1] == 1
    with av.open(film.path) as video:
        assert 15 < video.duration / av.time_base < 30 and video.streams.audio


def test_a_season_with_no_race_over_is_refused(tmp_path):
    with pytest.raises(RefusedError, match="until a race is over"):
        film_of(season_in(tmp_path / "cup"), tmp_path / "cup.mp4")
