"""The five collisions, the loss of control, and where damage goes."""

import pytest

from board.rules.model import edits
from board.rules.model.events import Collision
from tests.rules.roads import (
    BEND,
    CROSSROADS,
    car,
    place,
    play,
    rule,
    square,
    straight,
)

PASSIVE = {"dodge": False}
RAMS = ["RRRAA", "AAAAA", "RAAAR", "RACAA", "AAAAA", "AAAAA", "AAAAA", "ARAAA"]
"""Rams: 3 on the nose, 1 on the tail, 3 on the left and 1 on the right."""


def test_a_side_hit_adds_the_rammers_thrusters_and_takes_away_the_dodgers():
    state = straight("A B", A=car(8, right=3, left=1), B=car(8, right=1, left=2))
    assert play(state, A={"ram": "B"}).collisions == [("side", {"A": 90, "B": 90})]
    assert play(state, A={"ram": "B"}, B=PASSIVE).collisions == [("side", {"A": 110, "B": 110})]


def test_two_cars_that_ram_each_other_both_add_their_thrusters():
    state = straight("A B", A=car(8, right=3), B=car(8, left=2))
    turn = play(state, A={"ram": "B"}, B={"ram": "A"})
    assert turn.collisions == [("side", {"A": 150, "B": 150})]


def test_rams_on_the_touching_flank_hurt_the_opponent_only():
    state = straight("A B", A=car(8), B=car(8, layout=RAMS))
    assert play(state, A={"ram": "B"}).collisions == [("side", {"A": 260, "B": 50})]


def test_the_shared_part_of_a_side_hit_is_never_below_zero():
    state = straight("A B", A=car(8, layout=RAMS), B=car(8, right=4))
    assert play(state, A={"ram": "B"}).collisions == [("side", {"A": 0, "B": 70})]


def test_a_ram_behind_live_armour_is_not_in_the_contact_zone():
    state = straight("A B", A=car(8, layout=["CRA"]), B=car(8))
    assert play(state, A={"ram": "B"}).collisions[0][1]["B"] == 50
    bared = edits.set_module_hp(state, "A", (0, 2), 0)
    assert play(bared, A={"ram": "B"}).collisions[0][1]["B"] == 120


def test_a_wall_costs_fifty_and_five_a_speed_and_slows_the_car_by_two():
    turn = play(place(BEND, A=car(12, cell=(5, 2))), {"corner": 40})
    assert (turn.collisions, turn["A"].speed, square(turn["A"])[0]) == (
        [("wall", {"A": 110})],
        10,
        10,
    )


def test_a_rear_hit_goes_by_the_difference_of_speeds_and_leaves_both_at_the_mean():
    state = straight("A.B", A=car(15, layout=RAMS), B=car(10, layout=RAMS))
    turn = play(state, A={"ram": "B"}, B=PASSIVE)
    assert turn.collisions == [("rear", {"A": 100 + 35, "B": 100 + 105})]
    assert (turn["A"].speed, turn["B"].speed) == (12, 12)


def test_a_head_on_goes_by_the_sum_of_speeds_and_stops_both():
    state = straight("A......B", A=car(6, layout=RAMS), B=car(4, heading="W"))
    turn = play(state, A=PASSIVE, B=PASSIVE)
    assert turn.collisions == [("head_on", {"A": 200, "B": 200 + 210})]
    assert (turn["A"].speed, turn["B"].speed) == (0, 0)


def test_cross_traffic_is_struck_nose_to_flank_unevaded_and_both_stop():
    a, b = car(8, layout=RAMS, cell=(11, 4)), car(2, layout=RAMS, cell=(11, 6), heading="W")
    turn = play(place(CROSSROADS, A=a, B=b))
    assert (turn.checks, turn.collisions) == ([], [("crossing", {"A": 140 + 50, "B": 140 + 150})])
    assert [blow.face for blow in turn.of(Collision)[0].blows] == ["nose", "right"]
    assert (turn["A"].speed, turn["B"].speed) == (0, 0)


def test_paths_that_cross_at_different_moments_do_not_collide():
    assert play(place(CROSSROADS, A=car(8, cell=(11, 4)), B=car(8, cell=(18, 6)))).collisions == []


def test_a_total_loss_of_control_slides_outward_into_a_head_on_and_stops():
    turn = play(place(BEND, A=car(12, cell=(5, 2))), {"corner": 1})
    assert turn.collisions == [("head_on", {"A": 240})]
    assert (square(turn["A"]), turn["A"].speed) == ((8, 0), 0)


def test_a_slide_ends_against_a_car_in_a_side_hit_with_nobody_ramming():
    state = place(BEND, A=car(12, left=2, cell=(7, 2)), B=car(1, left=2, cell=(8, 0)))
    turn = play(state, {"corner": 40})
    assert turn.collisions == [("side", {"A": 50, "B": 50})]
    assert [c[:2] for c in turn.checks[1:3]] == [("A", "control"), ("B", "control")]


def test_a_failed_lane_change_slides_onward():
    turn = play(straight("A . . .", A=car(12)), {"lane_change": 5}, A={"lanes": 1})
    assert (turn.collisions, square(turn["A"])[1]) == ([("wall", {"A": 110})], 3)


def test_lost_control_after_a_side_hit_slides_away_from_the_other_car():
    turn = play(straight(". A B .", A=car(8), B=car(8)), {"control": 10}, A={"ram": "B"})
    assert (square(turn["A"])[1], square(turn["B"])[1]) == (0, 3)
    assert [kind for kind, _ in turn.collisions] == ["side", "wall", "wall"]


@pytest.mark.parametrize(("picture", "kind"), [("A..# . .", "wall"), ("A..B . .", "side")])
def test_a_partial_failure_at_steering_round_clips_the_thing_and_completes_the_change(
    picture, kind
):
    cars = {"A": car(12)} | ({"B": car()} if "B" in picture else {})
    turn = play(straight(picture, **cars), {"lane_change": 10})
    assert ([c[0] for c in turn.collisions], square(turn["A"])[1]) == ([kind], 1)


def test_in_a_crossing_a_slide_ends_at_the_edge_of_the_cars_own_road():
    turn = play(place(CROSSROADS, A=car(12, cell=(10, 3))), {"corner": 1}, A={"crossing": "right"})
    assert (turn.collisions, square(turn["A"])) == ([("head_on", {"A": 240})], (12, 6))


def test_a_pair_damages_each_other_once_a_turn():
    turn = play(straight("AB", A=car(20), B=car(2)), A={"ram": "B"}, B=PASSIVE)
    assert len(turn.collisions) == 1


def test_a_car_does_not_hit_the_wreck_that_it_has_just_made():
    turn = play(straight("AB", A=car(20), B=car(2, layout=["C"])), A={"ram": "B"}, B=PASSIVE)
    assert (len(turn.collisions), turn["B"].status, turn["A"].speed) == (1, "wrecked", 0)


def crash(layout, damage, **landing):
    ruling = rule("A", "head_on", damage={"A": damage}, lands={"A": landing})
    return play(straight("A#", A=car(20, layout=layout)), rulings=[ruling])


def test_damage_goes_inward_along_one_line_like_a_laser_hit():
    assert crash(["AA", "EA", "AC"], 170, line=1)["A"].hp == ((0, 100), (0, 100), (80, 150))


def test_what_leaves_the_far_side_enters_another_line():
    assert crash(["AA", "EC"], 200, line=1)["A"].hp == ((0, 50), (0, 150))


def test_losing_the_cockpit_wrecks_the_car_and_the_wreck_is_an_obstacle():
    state = straight("A..B .", A=car(10), B=car(5, layout=["C"]))
    turn = play(edits.set_module_hp(state, "B", (0, 0), 0))
    assert (square(turn["B"]), turn.checks) == ((3, 0), [("A", "lane_change", 20, "pass")])
    assert crash(["AC"], 150, line=2)["A"].status == "wrecked"


def test_a_lost_module_counts_until_the_end_of_the_turn():
    state = straight("A B", A=car(8), B=car(8, layout=["<CA"]))
    turn = play(state, A={"ram": "B"}, B=PASSIVE)
    assert (turn["B"].hp[0][0], turn.checks[1]) == (0, ("B", "control", 11, "pass"))
    assert turn.state.numbers(turn["B"]).thrust_left == 0
