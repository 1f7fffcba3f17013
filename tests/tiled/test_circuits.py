"""The bundled curved circuits."""

import hashlib

import pytest

from board.base.language import translator
from board.text.track_names import BUNDLED
from board.tiled.load import bundled_tracks, load_track
from board.track.terms import DECK, TUNNEL

# Digests of what the released versions play on.
RELEASED = {
    "viaduct": "b66cfafefbaafa96",
    "speedway": "530695b8f18f6153",
    "lagoon": "5a54943a26926b7a",
    "pass": "67bf697eaad5f961",
    "crossfire": "1c56b595f4c908dc",
    "midtown": "cdbcca33e2072e59",
}
ARENAS = "foundry", "ruins"
CIRCUITS = (*RELEASED, *ARENAS)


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


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_circuit_keeps_its_cells_ids_and_numbers(name):
    track = load_track(bundled_tracks()[name]).track
    plan, numbers = track.plan, track.corner_numbers
    cells = [
        (cell, at.centre, at.ways, at.links, at.junction, at.level, at.outline)
        for cell, at in plan.cells.items()
    ]
    corners = [
        (numbers[i], c.name, c.base, c.extra, c.outer, c.cells) for i, c in enumerate(plan.corners)
    ]
    rest = plan.finish, plan.checkpoints, plan.starts, plan.pits, plan.hazards, plan.cover
    digest = hashlib.sha256(repr((cells, corners, plan.laps, *rest)).encode()).hexdigest()
    assert digest[:16] == RELEASED[name]


@pytest.mark.parametrize("name", ARENAS)
def test_an_arena_turns_right_and_has_things_to_fight_round(name):
    track = load_track(bundled_tracks()[name]).track
    plan = track.plan
    assert sum(corner.outer == "left" for corner in plan.corners) >= 0.75 * len(plan.corners)
    assert {"oil", "rough"} <= {kind for _, kind in plan.hazards}
    assert {span.level for span in track.road.spans} == {TUNNEL, DECK}
    assert plan.cover and plan.pits


def test_the_mines_of_the_dead_city_lie_on_its_short_cut_alone():
    track = load_track(bundled_tracks()["ruins"]).track
    shortest = {p.cell for pose in track.course.racing_line for p in track.road.row(pose).values()}
    mines = {cell for cell, kind in track.plan.hazards if kind == "mine"}
    (tunnel,) = (span for span in track.road.spans if span.level == TUNNEL)
    assert mines and mines <= shortest and tunnel.cells.isdisjoint(shortest)


def test_the_range_to_the_next_cell_reads_as_a_number():
    road = load_track(bundled_tracks()["crossfire"]).track.road
    pose = road.poses(next(iter(road.cells)))[0]
    assert [str(road.distance(pose.cell, p.cell)) for p in (pose, *road.follow(pose, 1))] == [
        "0",
        "1",
    ]
