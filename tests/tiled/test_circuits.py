"""The bundled curved circuits."""

import pytest

from board.base.language import translator
from board.tiled.load import bundled_tracks, load_track
from board.ui.common.track_names import BUNDLED

CIRCUITS = ("viaduct", "speedway", "lagoon", "pass", "crossfire", "midtown")


def test_they_are_offered_first():
    assert tuple(BUNDLED)[: len(CIRCUITS)] == CIRCUITS


@pytest.mark.parametrize("name", CIRCUITS)
def test_a_circuit_is_ready_for_a_race_in_either_language(name):
    track, art, problems, _ = load_track(bundled_tracks()[name])
    assert track.plan.curved and not problems
    assert track.plan.title == BUNDLED[name][0].text
    assert 190 <= track.course.lap_length * track.plan.laps <= 360
    assert len(track.course.grid) >= 16
    assert len(art.to_bytes()) < 20_000, "the picture for Tiled stays out of a race"
    for index, corner in enumerate(track.plan.corners):
        names = [translator(language)(track.corner_name(index)) for language in ("en", "ru")]
        assert all(names) and names == [corner.name, corner.name_ru]


def test_the_range_to_the_next_cell_reads_as_a_number():
    road = load_track(bundled_tracks()["crossfire"]).track.road
    pose = road.poses(next(iter(road.cells)))[0]
    assert [str(road.distance(pose.cell, p.cell)) for p in (pose, *road.follow(pose, 1))] == [
        "0",
        "1",
    ]
