import pytest

from board.track.course import Progress
from board.track.grid.compass import Pose
from tests.rules.roads import BEND, CROSSROADS, EIGHT, RING, track


@pytest.mark.parametrize(
    ("pose", "side", "neighbour"),
    [
        (((3, 1), "E"), "left", ((3, 0), "E")),
        (((3, 0), "E"), "left", None),
        (((9, 1), "E"), "right", ((8, 2), "E")),
        (((9, 1), "E"), "left", ((9, 0), "E")),
        (((10, 1), "S"), "right", ((9, 1), "E")),
        (((8, 2), "E"), "right", None),
        (((3, 1), "W"), "left", ((3, 2), "W")),
    ],
)
def test_a_neighbour_is_beside_or_on_the_inside_of_a_bend_diagonal(pose, side, neighbour):
    assert BEND.lanes.neighbour(Pose(*pose), side) == neighbour


def test_a_crossing_road_is_no_neighbour():
    assert CROSSROADS.lanes.neighbour(Pose((12, 6), "S"), "left") is None


def test_an_oncoming_lane_is_a_neighbour_but_a_cars_own_hairpin_is_not():
    lanes = track(">>>>>>v <<<<<<<").lanes
    oncoming = lanes.neighbour(Pose((1, 0), "E"), "right")
    assert (oncoming, lanes.wrong_way(oncoming)) == (((1, 1), "E"), True)
    assert lanes.neighbour(Pose((5, 0), "E"), "right") is None


def test_driving_a_lane_the_wrong_way_retraces_it():
    lanes, start = EIGHT.lanes, Pose((5, 1), "E")
    onward = list(lanes.follow(start, 60))
    back = list(lanes.follow(lanes.turned_round(onward[-1]), 60))
    assert [p.cell for p in back] == [p.cell for p in reversed([start, *onward[:-1]])]


def test_a_bearing_follows_the_lanes_round_a_bend():
    here, there = Pose((5, 0), "E"), Pose((8, 5), "S")
    assert BEND.lanes.bearing(here, there, 20) == (2, 6)
    assert BEND.lanes.bearing(there, here, 20) == (-2, -10)
    assert BEND.lanes.bearing(here, there, 5) is None


def test_a_corners_outside_comes_from_its_bend_unless_the_designer_says():
    road, paint = ">>>v >>vv ..vv", "..cc ..cc"
    assert track(road, paint).corner_entry(Pose((2, 0), "E")) == (0, "right", 0)
    assert track(road, paint, "right").corner_entry(Pose((2, 0), "E")) == (0, "left", 1)


def test_paint_before_a_bend_takes_that_bends_side():
    assert track(">>>>v ....v", ".c").corner_entry(Pose((1, 0), "E")).inside == "right"


def test_corners_are_numbered_as_a_lap_meets_them():
    by_number = sorted(RING.corner_numbers, key=RING.corner_numbers.get)
    assert [RING.plan.corners[i].cells[0] for i in by_number] == [(14, 0), (14, 4), (0, 4), (0, 0)]


def test_the_next_corner_is_counted_along_the_lane():
    assert RING.next_corner(Pose((9, 0), "E"))[0] == 5
    assert RING.next_corner(Pose((14, 0), "E"))[0] == 5


def test_the_way_to_go_never_cuts_past_a_checkpoint():
    pose = Pose((12, 5), "S")
    assert (
        EIGHT.course.to_go(pose, Progress(), 1) > EIGHT.course.to_go(pose, Progress(0, 1), 1) + 20
    )


def test_the_count_to_the_next_corner_goes_on_past_the_end_of_a_lane():
    narrowing = track(">>>.... >>>>>>v ......v", "....... ......c")
    assert narrowing.next_corner(Pose((0, 0), "E"))[0] == 6


def test_oncoming_lanes_are_numbered_in_a_corner_only_if_it_covers_them():
    two_way = "<<<<<< >>>>v^ ....v^"
    assert track(two_way, "...... ....c.").corner_entry(Pose((4, 1), "E")).lane == 0
    assert track(two_way, "....cc ....cc").corner_entry(Pose((4, 1), "E")).lane == 1
