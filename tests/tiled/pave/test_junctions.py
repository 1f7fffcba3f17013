"""Crossings at a slant, T-junctions, and finish lines beside a side road."""

import random

import pytest

from board.base.message import RefusedError
from board.tiled.load import inspect_track
from board.tiled.pave.paving import pave
from tests.tiled.pave.roads import LOOP, draw, finishers, paved, road, thing
from tests.tiled.pave.test_roads import picture

SIZE = (72, 72)
TEE = [(8, 30), (30, 30), (30, 10), (62, 10), (62, 62), (8, 62)]
ARM = [(30, 30), (30, 46), (62, 46)]
PIT_LANE = road([(12, 12), (12, 5), (30, 5), (30, 12)], 2, "polyline")
STRAIGHT = road([(4, 12), (36, 12), (36, 26), (4, 26)], 3)


def turned(points, way):
    """One of the eight turns and mirror images of a square map."""
    points = [(y, x) if way & 4 else (x, y) for x, y in points]
    return [(72 - x if way & 1 else x, 72 - y if way & 2 else y) for x, y in points]


def messages(path):
    return [(problem.cell, str(problem.message)) for problem in inspect_track(path).problems]


@pytest.mark.parametrize("seed", range(12))
def test_a_figure_of_eight_drawn_as_an_x_has_one_crossing_where_the_x_is(tmp_path, seed):
    luck = random.Random(seed)
    wide, high, lanes = luck.randint(11, 18), luck.randint(11, 24), luck.randint(2, 4)
    corners = [
        (-30, -1),
        (-wide, -1),
        (wide, 1),
        (30, 1),
        (30, -1),
        (wide, -1),
        (-wide, 1),
        (-30, 1),
    ]
    points = turned([(36 + x, 36 + side * high) for x, side in corners], seed)
    track, _, problems, _ = paved(tmp_path, road(points, lanes), size=SIZE)
    crossing = [(x, y) for x, y, ways in track.plan.arrows if len(ways) > 1]
    assert (problems, len(crossing), (36, 36) in crossing) == ([], lanes**2, True)


def test_an_x_with_no_room_is_told_where_it_crosses(tmp_path):
    points = [(6, 14), (34, 18), (34, 14), (6, 18)]
    with pytest.raises(RefusedError, match=r"cross at a slant at \(20, 16\)"):
        pave(
            draw(tmp_path, road([*points[:2], (36, 26), (38, 4), *points[2:], (4, 26), (2, 4)], 6))
        )


def test_a_slanted_line_whose_corner_runs_into_another_road_is_named(tmp_path):
    inner = road([(20, 14), (20, 6), (34, 6), (34, 14)][::-1], 2)
    with pytest.raises(RefusedError, match=r"slanted line from \(10, 6\) to \(34, 26\)"):
        pave(draw(tmp_path, road([(4, 6), (10, 6), (34, 26), (4, 26)], 2), inner))


@pytest.mark.parametrize("joins", [False, True], ids=["forks", "joins"])
@pytest.mark.parametrize(
    ("lanes", "side"), [(1, 1), (2, 2), (3, 3), (4, 2), (2, 4), (5, 1), (6, 6), (3, 1)]
)
def test_a_road_forks_or_joins_at_a_t(tmp_path, lanes, side, joins):
    way = (lanes + 3 * side) % 8
    host = road(turned(TEE, way), lanes, reverse=joins)
    arm = road(turned(ARM, way), side, "polyline", reverse=joins)
    track, _, problems, _ = paved(tmp_path, host, arm, size=SIZE)
    assert problems == []
    assert finishers(track) == 1


def test_cars_turn_off_in_the_first_half_of_a_t_and_bend_in_the_second(tmp_path):
    track = paved(tmp_path, road(TEE), road(ARM, shape="polyline"), size=SIZE).track
    assert picture(track, 26, 27, 7, 6) == [
        "..^^^^.",
        ">>++^^.",
        ">>++>^.",
        ">>++>^.",
        ">>++>^.",
        "..vvvv.",
    ]


@pytest.mark.parametrize("row", [12.5, 5.5])
def test_a_finish_beside_a_pit_lane_lies_across_both_roads(tmp_path, row):
    track, _, problems, _ = paved(tmp_path, STRAIGHT, PIT_LANE, thing("finish", 20.5, row))
    assert (track.plan.finish, problems) == (tuple(f"20,{y}" for y in (4, 5, 11, 12, 13)), [])
    assert {slot.cell.split(",")[1] for slot in track.course.grid[:8]} == {"11", "12", "13"}
    assert finishers(track) == 1


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ([road(LOOP), thing("finish", 20, 14)], "off the road"),
        ([road(LOOP), thing("finish", 35, 4)], "bends here"),
        ([road(LOOP), thing("finish", 20, 6), thing("finish", 20, 22)], "later marker"),
        ([road(LOOP), thing("finish", 28, 6), road([(22, 6), (22, 22)], 2, "polyline")], "fork"),
    ],
)
def test_a_finish_that_is_not_at_its_marker_says_why(tmp_path, drawing, cause):
    pave(path := draw(tmp_path, *drawing))
    ((_, message),) = messages(path)
    assert "not at this marker" in message
    assert cause in message


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ([road([*LOOP, (6, 14)], shape="polyline")], "not closed"),
        ([road(LOOP), road([(20, 6), (20, 13)], 2, "polyline")], "ends on no other road"),
        ([road(LOOP), road([(20, 15), (20, 22)], 2, "polyline")], "begins on no other"),
        (
            [
                road([(20, 6), *LOOP[1:3], (21, 22)], shape="polyline"),
                road([(19, 6), LOOP[0], LOOP[3], (19, 22)], shape="polyline", reverse=False),
            ],
            "reverse",
        ),
    ],
)
def test_a_loose_end_is_blamed_on_its_line_and_not_on_arrows(tmp_path, drawing, cause):
    pave(path := draw(tmp_path, *drawing))
    said = " ".join(message for _, message in messages(path))
    assert cause in said
    assert "aint arrows" not in said
