import pytest

from board.track.course import Progress
from tests.rules.roads import BEND, CROSSROADS, EIGHT, RING, at, pose, track


@pytest.mark.parametrize(
    ("place", "side", "neighbour"),
    [
        (pose(3, 1, "E"), "left", pose(3, 0, "E")),
        (pose(3, 0, "E"), "left", None),
        (pose(9, 1, "E"), "right", pose(8, 2, "E")),
        (pose(9, 1, "E"), "left", pose(9, 0, "E")),
        (pose(10, 1, "S"), "right", pose(9, 1, "E")),
        (pose(8, 2, "E"), "right", None),
        (pose(3, 1, "W"), "left", pose(3, 2, "W")),
    ],
)
def test_a_neighbour_is_beside_or_on_the_inside_of_a_bend_diagonal(place, side, neighbour):
    assert BEND.road.neighbour(place, side) == neighbour


def test_a_crossing_road_is_no_neighbour():
    assert CROSSROADS.road.neighbour(pose(12, 6, "S"), "left") is None


def test_an_oncoming_lane_is_a_neighbour_but_a_cars_own_hairpin_is_not():
    lanes = track(">>>>>>v <<<<<<<").road
    oncoming = lanes.neighbour(pose(1, 0, "E"), "right")
    assert (oncoming, lanes.wrong_way(oncoming)) == (pose(1, 1, "E"), True)
    assert lanes.neighbour(pose(5, 0, "E"), "right") is None


def test_driving_a_lane_the_wrong_way_retraces_it():
    lanes, start = EIGHT.road, pose(5, 1, "E")
    onward = list(lanes.follow(start, 60))
    back = list(lanes.follow(lanes.turned_round(onward[-1]), 60))
    assert [p.cell for p in back] == [p.cell for p in reversed([start, *onward[:-1]])]


def test_a_bearing_follows_the_lanes_round_a_bend():
    here, there = pose(5, 0, "E"), pose(8, 5, "S")
    assert BEND.road.bearing(here, there, 20) == (2, 6)
    assert BEND.road.bearing(there, here, 20) == (-2, -10)
    assert BEND.road.bearing(here, there, 5) is None


def test_a_corners_outside_comes_from_its_bend_unless_the_designer_says():
    road, paint = ">>>v >>vv ..vv", "..cc ..cc"
    assert track(road, paint).corner_entry(pose(2, 0, "E"))[:3] == (0, "right", 0)
    assert track(road, paint, "right").corner_entry(pose(2, 0, "E"))[:3] == (0, "left", 1)


def test_paint_before_a_bend_takes_that_bends_side():
    assert track(">>>>v ....v", ".c").corner_entry(pose(1, 0, "E")).inside == "right"


def test_corners_are_numbered_as_a_lap_meets_them():
    by_number = sorted(RING.corner_numbers, key=RING.corner_numbers.get)
    assert [RING.plan.corners[i].cells[0] for i in by_number] == [
        at(14, 0),
        at(14, 4),
        at(0, 4),
        at(0, 0),
    ]


def test_the_next_corner_is_counted_along_the_lane():
    assert RING.next_corner(pose(9, 0, "E"))[0] == 5
    assert RING.next_corner(pose(14, 0, "E"))[0] == 5


def test_the_way_to_go_never_cuts_past_a_checkpoint():
    here = pose(12, 5, "S")
    assert (
        EIGHT.course.to_go(here, Progress(), 1) > EIGHT.course.to_go(here, Progress(0, 1), 1) + 20
    )


def test_the_count_to_the_next_corner_goes_on_past_the_end_of_a_lane():
    narrowing = track(">>>.... >>>>>>v ......v", "....... ......c")
    assert narrowing.next_corner(pose(0, 0, "E"))[0] == 6


def test_oncoming_lanes_are_numbered_in_a_corner_only_if_it_covers_them():
    two_way = "<<<<<< >>>>v^ ....v^"
    assert track(two_way, "...... ....c.").corner_entry(pose(4, 1, "E")).lane == 0
    assert track(two_way, "....cc ....cc").corner_entry(pose(4, 1, "E")).lane == 1
