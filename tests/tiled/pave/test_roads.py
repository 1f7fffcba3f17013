import pytest

from board.base.message import RefusedError
from board.tiled.pave.paving import pave
from board.track.grid.build import cells_at
from board.track.track import Track
from tests.rules.roads import at
from tests.tiled.pave.roads import (
    EIGHT,
    LOOP,
    draw,
    finishers,
    paved,
    random_circuit,
    road,
    shaken,
    thing,
)

GLYPHS = {"N": "^", "E": ">", "S": "v", "W": "<"}


def picture(track, left, top, width, height):
    arrows = {(x, y): GLYPHS.get(ways, "+") for x, y, ways in track.plan.arrows}
    rows = range(top, top + height)
    return ["".join(arrows.get((x, y), ".") for x in range(left, left + width)) for y in rows]


def test_lanes_go_round_a_bend_side_by_side(tmp_path):
    track = paved(tmp_path, road(LOOP)).track
    assert picture(track, 30, 3, 7, 7) == [
        ".......",
        ">>>>>v.",
        ">>>>vv.",
        ">>>vvv.",
        ">>vvvv.",
        "..vvvv.",
        "..vvvv.",
    ]
    assert [len(corner.cells) for corner in track.plan.corners] == [16] * 4


def test_a_plain_loop_gets_a_finish_and_needs_no_checkpoint(tmp_path):
    track, _, problems, _ = paved(tmp_path, road(LOOP))
    assert (len(track.plan.finish), track.plan.checkpoints, problems) == (4, (), [])


def test_a_checkpoint_closes_the_short_cut_through_a_crossing(tmp_path):
    track, _, problems, _ = paved(tmp_path, road(EIGHT))
    assert (len(track.road.junctions), len(track.plan.checkpoints), problems) == (1, 1, [])
    assert track.course.lap_length > 1.5 * Track(track.plan.but(checkpoints=())).course.lap_length


@pytest.mark.parametrize("seed", range(3))
def test_a_shaky_line_gives_the_road_that_it_meant(tmp_path, seed):
    exact = paved(tmp_path, road(EIGHT)).track
    assert paved(tmp_path, road(shaken(EIGHT, seed))).track.plan.arrows == exact.plan.arrows


@pytest.mark.parametrize(
    "drawing",
    [
        [road([*LOOP, (6.5, 7)], shape="polyline")],
        [road([(20, 6), *LOOP[1:], LOOP[0], (21.5, 6.2)], shape="polyline")],
        [road(LOOP[:3], shape="polyline"), road([*LOOP[2:], LOOP[0]], shape="polyline")],
        [road(LOOP[::-1], reverse="true")],
        [road([(20, 6), *LOOP[1:], LOOP[0]])],
        [thing("Road", 6, 6, "", 'width="1792" height="1024"')],
    ],
    ids=["polyline", "overshot", "two polylines", "reversed", "begun mid-straight", "rectangle"],
)
def test_a_loop_may_be_drawn_in_many_ways(tmp_path, drawing):
    exact = paved(tmp_path, road(LOOP)).track
    assert paved(tmp_path, *drawing).track.plan.arrows == exact.plan.arrows


def test_a_diagonal_becomes_a_bend(tmp_path):
    track = paved(tmp_path, road([(6, 6), (34, 6), (34, 22)])).track
    assert len(track.plan.corners) == 4
    assert finishers(track) == 1


def test_a_hairpin_drawn_too_tight_is_opened_and_is_one_hard_corner(tmp_path):
    track = paved(tmp_path, road([(6, 10), (34, 10), (34, 12), (6, 12)], lanes=3)).track
    assert [(corner.base, len(corner.cells)) for corner in track.plan.corners] == [(35, 18)] * 2


def test_the_two_halves_of_a_tight_chicane_are_two_corners(tmp_path):
    points = [(6, 6), (16, 6), (16, 9), (34, 9), (34, 22), (6, 22)]
    assert len(paved(tmp_path, road(points)).track.plan.corners) == 6


def test_a_side_road_forks_across_its_host_and_bends_into_it_again(tmp_path):
    side_road = road([(20, 7), (20, 19)], lanes=2, shape="polyline")
    track = paved(tmp_path, road(LOOP, lanes=2), side_road).track
    assert picture(track, 17, 5, 6, 3) == [">>++>>", ">>++>>", "..vv.."]
    assert picture(track, 17, 20, 6, 3) == ["..vv..", "<<<+<<", "<<<<<<"]
    assert all(x < 19 for x, _ in map(track.geometry.square, track.plan.finish))
    assert finishers(track) == 1


def test_cars_that_drive_straight_past_a_join_meet_no_corner(tmp_path):
    track = paved(tmp_path, road(LOOP), road([(20, 6), (20, 22)], shape="polyline")).track
    host = [p for y in range(20, 24) for x in range(16, 24) for p in track.road.poses(at(x, y))]
    assert not any(track.corner_entry(pose) for pose in host if track.geometry.heading(pose) == "W")
    assert track.next_corner(track.road.poses(at(19, 12))[0])[1].inside == "right"


def test_a_side_road_may_begin_and_end_along_its_host(tmp_path):
    across = paved(tmp_path, road(LOOP), road([(22, 6), (22, 22)], 2, "polyline")).track
    along = road([(14, 6), (22, 6), (22, 22), (14, 22)], 2, "polyline")
    assert paved(tmp_path, road(LOOP), along).track.plan.arrows == across.plan.arrows


def test_lines_of_other_widths_end_to_end_make_a_narrowing(tmp_path):
    wide = road([(24, 6), *LOOP[1:], LOOP[0], (16, 6)], shape="polyline")
    track = paved(tmp_path, wide, road([(16, 6), (24, 6)], 2, "polyline")).track
    assert picture(track, 14, 4, 12, 4) == [">>........>>", ">" * 12, ">" * 12, ">>........>>"]
    assert finishers(track) == 1


def test_a_finish_mark_places_the_line(tmp_path):
    track = paved(tmp_path, road(LOOP), thing("finish", 34.2, 14.5)).track
    assert track.plan.finish == cells_at((x, 14) for x in range(32, 36))


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ([], "nothing to pave"),
        ([road(LOOP, lanes="many")], "“many” is not a number"),
        ([road(LOOP, lanes=0)], "out of range"),
        ([thing("road", 5, 5)], r"\(5, 5\) has no room"),
        ([road([(1, 6), *LOOP[1:3], (1, 22)])], r"leaves the map at \(-1, 4\)"),
        ([road(LOOP), road(LOOP[::-1])], "against each other at"),
        ([road([(0, 0), (9000, 0), (9000, 9), (0, 9)])], "size limit"),
    ],
)
def test_what_cannot_be_paved_is_refused_and_nothing_is_written(tmp_path, drawing, cause):
    path = draw(tmp_path, *drawing)
    before = path.read_bytes()
    with pytest.raises(RefusedError, match=rf"track\.tmx.*{cause}"):
        pave(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize("seed", range(12))
def test_any_random_road_passes_check_and_an_autopilot_finishes_on_it(tmp_path, seed):
    lanes = seed % 8 + 1
    points, size = random_circuit(seed, lanes)
    track, _, problems, _ = paved(tmp_path, road(shaken(points, seed), lanes), size=size)
    # A short lap of one lane has no room for a usual grid.
    assert [p for p in problems if lanes > 1 or "grid" not in str(p.message)] == []
    assert len(track.plan.finish) == lanes
    assert finishers(track) == 1
