"""Speed, movement and the orders of a post."""

import pytest
from pydantic import ValidationError

from board.base.message import RefusedError
from board.rules.model import edits
from board.rules.model.events import Drive, Radio, Throttle
from board.rules.model.orders import Order, StandingOrders
from board.rules.model.validation import check_order
from board.rules.turn.reactions import looks_drastic
from tests.rules.roads import (
    BEND,
    CROSSROADS,
    RING,
    at,
    car,
    compass,
    place,
    play,
    square,
    straight,
    track,
)

BURNER = ["AFA", "ACA"]


@pytest.mark.parametrize(
    ("speed", "wish", "result", "cut"),
    [(7, 11, 11, None), (7, 12, 11, 12), (7, 2, 2, None), (7, 1, 2, 1), (10, 14, 12, 14)],
)
def test_a_wish_is_cut_to_acceleration_braking_and_the_maximum(speed, wish, result, cut):
    turn = play(straight("A", A=car(speed, max_speed=12)), A={"speed": wish})
    assert (turn["A"].speed, square(turn["A"]), turn.of(Throttle)[0].wish) == (
        result,
        (result, 0),
        cut,
    )


def test_a_car_above_its_maximum_loses_two_a_turn_down_to_it():
    turn = play(straight("A", A=car(13, max_speed=10)))
    assert [turn["A"].speed, play(turn)["A"].speed, play(play(turn))["A"].speed] == [11, 10, 10]


def test_that_loss_comes_on_top_of_braking():
    assert play(straight("A", A=car(14, max_speed=10)), A={"speed": "min"})["A"].speed == 7


def test_the_afterburner_passes_both_limits_twice_a_race():
    turn = straight("A", A=car(4, layout=BURNER, max_speed=10))
    speeds = [(turn := play(turn, A={"afterburner": True}))["A"].speed for _ in range(3)]
    assert (speeds, turn.remarks) == ([12, 14, 12], ["no_afterburner"])


def test_a_turn_of_afterburner_skips_the_loss():
    state = straight("A", A=car(20, layout=BURNER, max_speed=10))
    assert play(state, A={"afterburner": True})["A"].speed == 20


def test_steps_come_evenly_through_the_turn():
    path = play(straight("A", A=car(4))).of(Drive)[0].path
    assert [point.time for point in path] == [0, 0.25, 0.5, 0.75, 1]


def test_cars_nose_to_tail_at_one_speed_all_drive_their_distance():
    turn = play(straight("BAC", A=car(7), B=car(7), C=car(7)))
    assert ([square(turn[n])[0] for n in "BAC"], turn.collisions) == ([7, 8, 9], [])


def test_behind_a_faster_car_a_step_waits_for_the_cell():
    state = straight("A.. B.# ", A=car(9), B=car(10))
    turn = play(state.but(obstacles=()), B={"lanes": -1})
    assert (turn.collisions, turn["A"].speed) == ([], 9)


def test_matching_takes_the_speed_after_the_others_throttle_even_down_a_chain():
    state = straight("A B C", A=car(8), B=car(9), C=car(8))
    turn = play(state, A={"match": "B"}, B={"match": "C"}, C={"speed": 11})
    assert [turn[n].speed for n in "ABC"] == [11, 11, 11]


def test_cars_that_match_each_other_in_a_circle_hold_their_speeds():
    state = straight("A B C", A=car(8), B=car(9), C=car(6))
    turn = play(state, A={"match": "B"}, B={"match": "A"}, C={"match": "A"})
    assert [turn[n].speed for n in "ABC"] == [8, 9, 8]


def test_staying_on_a_tail_takes_its_lane_and_closes_up_without_passing():
    turn = play(straight("A ....B", A=car(8), B=car(8)), A={"tail": "B"})
    assert (square(turn["A"]), square(turn["B"]), turn.collisions) == ((11, 1), (12, 1), [])


@pytest.mark.parametrize(("edge", "lane"), [("left", 0), ("right", 3), ("opposite", 3)])
def test_a_car_makes_for_an_edge(edge, lane):
    assert play(straight(". A . .", A=car(8)), A={"edge": edge})["A"].cell == at(8, lane)


@pytest.mark.parametrize(("edge", "lane"), [("inner", 2), ("outer", 0)])
def test_inner_and_outer_go_by_the_next_corner(edge, lane):
    assert play(place(BEND, A=car(4, cell=(0, 1))), A={"edge": edge})["A"].cell == at(4, lane)


def test_as_fast_as_is_safe_slows_for_the_corner_and_only_for_it():
    near = play(place(BEND, A=car(12, right=3, cell=(0, 0))), A={"speed": "safe"})
    assert (near["A"].speed, near.checks[0][2]) == (10, 5)
    assert play(straight("A", A=car(12)), A={"speed": "safe"})["A"].speed == 16


def test_a_lane_change_can_be_delayed():
    path = play(straight("A .", A=car(6)), A={"lanes": 1, "after": 3}).of(Drive)[0].path
    assert [square(point)[1] for point in path] == [0, 0, 0, 0, 1, 1, 1]


def test_a_lane_change_waits_while_the_lane_is_taken_and_lapses_with_the_turn():
    turn = play(straight("A B", A=car(6), B=car(6)), A={"lanes": 1})
    assert (square(turn["A"]), turn.checks, turn.remarks) == ((6, 0), [], ["lane_change_lapsed"])
    assert play(turn, B={"speed": 1})["A"].cell == at(12, 0)


def test_more_lanes_than_the_road_has_are_cut():
    turn = play(straight("A .", A=car(6)), A={"lanes": 3})
    assert (square(turn["A"]), turn.checks[0][2], turn.remarks) == ((6, 1), 6, ["no_such_lane"])


@pytest.mark.parametrize(("x", "y"), [(10, 6), (11, 7), (12, 8)])
def test_changing_road_keeps_the_lanes_place_from_the_inside(x, y):
    turned = play(place(CROSSROADS, A=car(9, cell=(x, 3))), A={"crossing": "right"})["A"]
    assert (square(turned)[1], compass(turned), turned.crossing) == (y, "W", None)


def test_an_order_to_change_road_lasts_until_the_car_has_left_the_crossing():
    first = play(place(CROSSROADS, A=car(6, cell=(12, 0))), A={"crossing": "right"})
    second = play(first)
    assert (len(first.checks), second.checks, compass(second["A"])) == (1, [], "W")
    assert compass(play(first, A={"crossing": "straight"})["A"]) == "S"


def test_a_car_may_turn_against_the_arrows_but_not_into_a_wall():
    assert (
        compass(play(place(CROSSROADS, A=car(9, cell=(12, 3))), A={"crossing": "left"})["A"]) == "E"
    )
    fork = place(track(">>T>>>>> ..v..... ..v....."), A=car(4, cell=(0, 0)))
    assert play(fork, A={"crossing": "left"}).remarks == ["no_such_road"]
    assert play(fork, A={"crossing": "right"})["A"].cell == at(2, 2)


def test_turning_round_brakes_first_and_needs_a_low_speed():
    slow = play(straight(".....A", A=car(6)), A={"turn_round": True})
    assert (square(slow["A"]), compass(slow["A"])) == ((2, 0), "W")
    fast = play(straight("A", A=car(9)), A={"turn_round": True})
    assert (compass(fast["A"]), fast.remarks) == ("E", ["too_fast_to_turn"])


@pytest.mark.parametrize("edge", [None, "left"])
def test_turning_round_breaks_off_a_change_of_road(edge):
    state = straight("A", A=car())
    state = state.with_car(state.car("A").but(crossing="left", turning_to="N"))
    assert play(state, A={"turn_round": True, "edge": edge})["A"].turning_to is None


def test_a_car_steers_round_on_the_side_with_better_odds_and_left_on_a_tie():
    assert play(straight(". A..# .", A=car(8)))["A"].cell == at(8, 0)
    assert play(straight(". A..# .", A=car(8, right=1)))["A"].cell == at(8, 2)


def test_a_car_steers_round_the_end_of_its_lane():
    state = place(track(">>>....... >>>>>>>>>>"), A=car(6, cell=(0, 0)))
    assert play(state)["A"].cell == at(6, 1)


def test_a_follower_brakes_rather_than_pass():
    turn = play(straight("A.B .", A=car(12), B=car(8)), A={"on_catch": "follow"})
    assert (turn["A"].speed, square(turn["A"])[1], turn.checks, turn.collisions) == (8, 0, [], [])


def test_brakes_already_used_this_turn_cannot_be_used_again():
    turn = play(straight("A.B", A=car(16), B=car(8)), A={"speed": 13})
    assert turn.collisions == [("rear", {"A": 60, "B": 60})]


def test_what_brakes_cannot_save_hits_an_obstacle_head_on():
    assert play(straight("A..#", A=car(5))).collisions == []
    assert play(straight("A..#", A=car(8))).collisions == [("head_on", {"A": 60})]


def test_a_rammer_steers_to_the_lane_beside_its_target():
    turn = play(straight("A . . B", A=car(8), B=car(8)), A={"ram": "B"})
    assert [c[1:3] for c in turn.checks[:2]] == [("lane_change", 28), ("side_ram", 50)]


@pytest.mark.parametrize(
    ("way", "picture", "kind"),
    [("side", "A...B .", "side"), ("rear", "A ....B", "rear"), ("any", "A ....B", "side")],
)
def test_a_ram_can_be_by_side_or_from_behind(way, picture, kind):
    state = straight(picture, A=car(12), B=car(4))
    turn = play(state, A={"ram": "B", "ram_by": way}, B={"dodge": False})
    assert [c[0] for c in turn.collisions] == [kind]


def test_a_head_on_rammer_takes_its_targets_lane():
    state = straight("A ..........B", A=car(6), B=car(6, heading="W"))
    turn = play(state, A={"ram": "B", "ram_by": "head_on"}, B={"dodge": False})
    assert [c[0] for c in turn.collisions] == ["head_on"]


def test_ramming_anyone_takes_the_first_chance_and_only_one():
    turn = play(straight("A ..B..C", A=car(14), B=car(4), C=car(4)), A={"ram": "*"})
    assert [set(damage) for _, damage in turn.collisions] == [{"A", "B"}]


@pytest.mark.parametrize("target", ["A", "*"])
def test_a_blocker_moves_into_the_lane_of_the_car_behind(target):
    turn = play(straight("A ....B", A=car(14), B=car(6)), B={"block": target})
    assert [c[:2] for c in turn.checks] == [("B", "lane_change"), ("A", "overtake")]


@pytest.mark.parametrize(
    ("condition", "theirs", "holds"),
    [
        ({"when": "rams_me", "car": "B"}, {"ram": "A"}, True),
        ({"when": "rams_me"}, {"block": "A"}, False),
        ({"when": "blocks_me"}, {"block": "*"}, True),
        ({"when": "faster_than", "car": "B", "speed": 9}, {"speed": 10}, True),
        ({"when": "faster_than", "car": "B", "speed": 9}, {"speed": 9}, False),
        ({"when": "slower_than", "car": "B", "speed": 8}, {"speed": 7}, True),
        ({"when": "lane_taken", "side": "right"}, {}, True),
        ({"when": "lane_taken", "side": "left"}, {}, False),
    ],
)
def test_an_if_swaps_in_its_other_order(condition, theirs, holds):
    order = {"speed": 10, "condition": condition | {"then": {"speed": 4}}}
    turn = play(straight(". A B", A=car(8), B=car(8)), A=order, B=theirs)
    assert turn.of(Throttle)[0].speed == (4 if holds else 10)


def test_an_if_has_no_room_for_a_second():
    inner = {"when": "rams_me", "then": {}}
    with pytest.raises(ValidationError):
        Order.model_validate({"condition": {"when": "rams_me", "then": {"condition": inner}}})


@pytest.mark.parametrize(("drastic", "difficulty"), [(True, 29), (False, 9), (None, 9)])
def test_a_reaction_is_carried_out_and_a_drastic_one_adds_twenty(drastic, difficulty):
    order = {"speed": 10, "reaction": {"then": {"speed": 9, "lanes": 1}, "drastic": drastic}}
    assert play(straight("A .", A=car(8)), A=order).checks[0][2] == difficulty


@pytest.mark.parametrize(
    ("late", "drastic"),
    [
        ({"speed": 9, "lanes": 1}, False),
        ({"speed": "min", "lanes": 1}, True),
        ({"speed": 10, "lanes": -1}, True),
        ({"speed": 10, "lanes": 1, "ram": "*"}, True),
        ({"speed": 10, "lanes": 1, "crossing": "left"}, True),
    ],
)
def test_the_board_suggests_whether_a_reaction_is_drastic(late, drastic):
    state = straight(". A .", A=car(8))
    order = Order.model_validate({"speed": 10, "lanes": 1, "reaction": {"then": late}})
    assert bool(looks_drastic(state, "A", {"A": order})) == drastic
    assert ("drastic_reaction" in play(state, A=order).remarks) == drastic


def test_a_reaction_is_judged_by_the_car_that_it_matches_however_the_cars_are_listed():
    state = straight("A B C", A=car(8), B=car(8), C=car(0))
    order = Order.model_validate({"speed": 8, "reaction": {"then": {"match": "B", "tail": "C"}}})
    for cars in (state.cars, state.cars[::-1]):
        assert not looks_drastic(state.but(cars=cars), "A", {"A": order})


def test_a_standing_order_not_to_dodge_holds_unless_the_post_says_otherwise():
    state = edits.set_standing(
        straight("A B", A=car(8), B=car(8)), "B", StandingOrders(dodge=False)
    )
    assert play(state, A={"ram": "B"}).checks[0][1] == "control"
    assert play(state, A={"ram": "B"}, B={"dodge": True}).checks[0][1] == "side_ram"


def test_an_absent_driver_holds_or_is_driven_by_the_autopilot():
    state = place(BEND, A=car(9, cell=(2, 0)))
    piloted = edits.set_standing(state, "A", StandingOrders(absent="careful"))
    assert [play(s)["A"].speed for s in (state, piloted)] == [9, 5]
    assert play(piloted, A={})["A"].speed == 9


def test_a_radio_line_is_an_event():
    assert play(straight("A", A=car()), A={"say": " Hey "}).of(Radio)[0].text == "Hey"


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"ram": "Z"}, "No driver"),
        ({"block": "A"}, "own car"),
        ({"match": "B", "speed": 3}, "no other speed"),
        ({"lanes": 1, "edge": "left"}, "not both"),
        ({"reaction": {"then": {"tail": "Z"}}}, "No driver"),
    ],
)
def test_an_order_that_makes_no_sense_is_refused_with_the_reason(order, reason):
    with pytest.raises(RefusedError, match=reason):
        check_order(straight("A B", A=car(), B=car()), "A", Order.model_validate(order))


def test_repeating_that_order_inside_the_crossing_turns_the_car_only_once():
    right = {"crossing": "right"}
    first = play(place(CROSSROADS, A=car(6, cell=(12, 3))), A=right)
    second = play(first, A=right)
    assert (square(first["A"]), square(second["A"]), second.checks) == ((11, 8), (5, 8), [])


def test_on_a_tie_the_car_in_front_on_the_road_goes_first_even_if_it_is_a_lap_down():
    state = edits.set_laps(place(RING, A=car(4, cell=(2, 0)), B=car(4, cell=(3, 1))), "A", 1)
    assert play(state, A={"lanes": 1})["A"].cell == at(6, 1)
