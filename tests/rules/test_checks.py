"""The rulebook's checks, term by term."""

import pytest

from board.rules.model import formulas
from board.rules.model.events import Check
from tests.rules.roads import (
    BEND,
    CROSSROADS,
    HOUSE,
    at,
    car,
    house,
    place,
    play,
    square,
    straight,
    track,
)


def bend(lane, speed, rules=HOUSE, **design):
    return place(BEND, rules, A=car(speed, cell=(5, lane), **design))


@pytest.mark.parametrize(
    ("speed", "roll", "difficulty", "outcome"),
    [
        (14, 51, 51, "pass"),
        (14, 50, 51, "partial"),
        (14, 31, 51, "partial"),
        (14, 30, 51, "total"),
        (15, 53, 52.5, "pass"),
        (15, 52, 52.5, "partial"),
        (15, 33, 52.5, "partial"),
        (15, 32, 52.5, "total"),
    ],
)
def test_a_roll_passes_at_the_difficulty_and_is_partial_up_to_twenty_short(
    speed, roll, difficulty, outcome
):
    assert play(bend(2, speed), {"corner": roll}).checks == [("A", "corner", difficulty, outcome)]


def test_halves_can_be_rounded_down():
    state = bend(2, 15, house(checks={"keep_halves": False}))
    assert play(state, {"corner": 32}).checks == [("A", "corner", 52, "partial")]


@pytest.mark.parametrize("needed", [-5, 0, 1, 1.5, 20, 21, 21.5, 51.5, 100, 100.5, 120, 121])
def test_the_odds_are_the_shares_of_the_rolls(needed):
    margin = HOUSE.checks.partial_margin
    outcomes = [formulas.outcome(roll, needed, margin) for roll in range(1, 101)]
    shares = {name: outcomes.count(name) / 100 for name in ("pass", "partial", "total")}
    assert formulas.odds(HOUSE, needed) == shares


def test_no_roll_passes_or_fails_by_itself_and_a_sure_check_is_logged():
    assert play(bend(0, 6, right=4), {"corner": 1}).checks == [("A", "corner", -11, "pass")]
    assert play(bend(2, 50, max_speed=50)).checks == [("A", "corner", 105, "partial")]


def test_engines_count_in_no_formula():
    assert play(bend(0, 10, layout=["EBE", "ACA"])).checks == play(bend(0, 10)).checks


@pytest.mark.parametrize(("lane", "difficulty"), [(0, 35), (1, 40), (2, 45)])
def test_a_corner_adds_its_extra_for_each_lane_from_the_outside(lane, difficulty):
    assert play(bend(lane, 10)).checks == [("A", "corner", difficulty, "pass")]


def test_the_outside_lane_can_be_number_one():
    assert play(bend(0, 10, house(corner={"outside_lane": 1}))).checks[0][2] == 40


def test_only_thrusters_that_push_into_the_bend_help_in_a_corner():
    assert play(bend(0, 10, right=2, left=1)).checks[0][2] == 15


def test_a_corner_is_free_at_five_and_checked_at_six():
    assert play(bend(0, 5)).checks == []
    assert play(bend(0, 6)).checks == [("A", "corner", 29, "pass")]


def test_a_corner_uses_the_speed_after_this_turns_throttle():
    assert play(bend(0, 10), A={"speed": 6}).checks[0][2] == 29


def test_a_corner_is_checked_once_however_long_the_car_stays_in_it():
    first = play(place(BEND, A=car(6, cell=(2, 0))))
    assert (square(first["A"]), len(first.checks)) == ((8, 0), 1)
    assert play(first).checks == []


def test_a_car_that_crept_into_a_corner_may_speed_up_in_it_unchecked():
    assert play(play(bend(0, 3)), A={"speed": 7}).checks == []


def test_each_corner_numbers_its_lanes_afresh():
    esses = track(
        """
        >>>>v.....
        >>>vv.....
        ...vv.....
        ...v>>>>>>
        ...>>>>>>>
        """,
        "...cc ...cc ..... ...cc ...cc",
    )
    assert [c[2] for c in play(place(esses, A=car(8, cell=(1, 0)))).checks] == [32, 37]


def test_a_wrong_way_car_meets_the_same_outside_with_its_other_thrusters():
    state = place(BEND, A=car(10, left=1, cell=(8, 6), heading="N"))
    assert play(state).checks == [("A", "corner", 35, "pass")]


def test_a_crossing_is_a_corner_only_for_a_car_that_changes_road():
    state = place(CROSSROADS, A=car(10, cell=(10, 2)))
    assert play(state).checks == []
    assert play(state, A={"crossing": "right"}).checks == [("A", "corner", 45, "pass")]


def test_a_painted_crossing_has_its_own_numbers_and_still_spares_a_car_going_straight():
    painted = track("..v.. ..v.. <<+<< " + "..v.. " * 9, "..... ..... ..c..")
    rules = house(corner={"crossing_base": 70})
    state = place(painted, rules, A=car(6, cell=(2, 0)))
    assert play(state).checks == []
    assert play(state, A={"crossing": "right"}).checks[0] == ("A", "corner", 29, "pass")


FOUR_LANES = "A ... ... ..."


@pytest.mark.parametrize(("lanes", "difficulty"), [(1, 12), (2, 32), (3, 42)])
def test_a_lane_change_costs_the_speed_and_ten_a_lane_if_more_than_one(lanes, difficulty):
    turn = play(straight(FOUR_LANES, A=car(12)), A={"lanes": lanes})
    assert turn.checks == [("A", "lane_change", difficulty, "pass")]
    assert turn["A"].cell == at(12, lanes)


@pytest.mark.parametrize(("lanes", "difficulty"), [(1, 12), (2, 22), (3, 32)])
def test_the_first_lane_can_be_free(lanes, difficulty):
    state = straight(FOUR_LANES, house(lane_change={"first_lane_free": True}), A=car(12))
    assert play(state, A={"lanes": lanes}).checks[0][2] == difficulty


def test_only_thrusters_that_push_toward_the_new_lane_help():
    state = straight(". A .", A=car(25, left=2, right=1))
    assert [play(state, A={"lanes": n}).checks[0][2] for n in (-1, 1)] == [5, 15]


def test_steering_round_an_obstacle_adds_ten():
    assert play(straight("A..# .", A=car(12))).checks == [("A", "lane_change", 22, "pass")]


def test_a_lane_change_that_begins_in_a_corner_adds_its_base():
    assert play(bend(0, 5), A={"lanes": 1, "after": 3}).checks == [("A", "lane_change", 25, "pass")]
    assert play(bend(0, 5), A={"lanes": 1, "after": 2}).checks == [("A", "lane_change", 5, "pass")]


def test_a_side_ram_always_lands_on_a_target_that_does_not_dodge():
    turn = play(straight("A B", A=car(8), B=car(8)), A={"ram": "B"}, B={"dodge": False})
    assert [c[1] for c in turn.checks] == ["control", "control"]
    assert turn.collisions == [("side", {"A": 50, "B": 50})]


def test_a_dodge_is_fifty_with_the_targets_thrusters_added_and_the_rammers_taken_away():
    state = straight("A B", A=car(8, right=1, left=3), B=car(8, right=2, left=4))
    assert play(state, A={"ram": "B"}).checks[0] == ("A", "side_ram", 60, "pass")


def test_a_missed_side_ram_costs_nobody_control():
    turn = play(straight("A B", A=car(8), B=car(8)), {"side_ram": 49}, A={"ram": "B"})
    assert (turn.checks, turn.collisions) == ([("A", "side_ram", 50, "partial")], [])


@pytest.mark.parametrize(("roll", "hits"), [(50, 0), (49, 1)])
def test_the_dodger_can_be_the_one_who_rolls(roll, hits):
    state = straight("A B", house(side_ram={"dodger_rolls": True}), A=car(8), B=car(8))
    turn = play(state, {"side_ram": roll}, A={"ram": "B"})
    assert (turn.checks[0][:3], len(turn.collisions)) == (("B", "side_ram", 50), hits)


def test_failing_to_dodge_costs_no_control_by_itself():
    state = straight("A B .", house(side_ram={"dodger_rolls": True}), A=car(8), B=car(8))
    turn = play(state, {"side_ram": 1}, A={"ram": "B"})
    assert (square(turn["B"]), [c[0] for c in turn.collisions]) == ((8, 1), ["side"])


def test_control_is_twice_the_speed_less_five_a_thruster_and_the_rammer_rolls_first():
    state = straight(
        "A B", house(side_ram={"wind_up": 0}), A=car(9, left=1), B=car(12, left=1, right=2)
    )
    turn = play(state, B={"ram": "A"}, A={"dodge": False})
    assert turn.checks == [("B", "control", 9, "pass"), ("A", "control", 13, "pass")]


def chase(picture="... A.B ..."):
    return straight(picture, A=car(15, left=1), B=car(10, left=1, right=2))


def test_overtaking_a_blocker_counts_both_speeds_its_braking_and_all_thrusters():
    turn = play(chase(), B={"block": "A", "speed": 8})
    assert turn.checks == [("A", "overtake", 50 + 8 - 15 + 6 + 15 - 5, "pass")]
    assert (square(turn["A"]), turn.collisions) == ((15, 0), [])


def test_evading_a_rear_ram_counts_both_speeds_and_all_thrusters():
    turn = play(chase(), A={"ram": "B"})
    assert turn.checks == [("B", "rear_evade", 70 + 15 - 10 + 5 - 15, "pass")]
    assert (square(turn["A"]), square(turn["B"]), turn.collisions) == ((15, 1), (12, 2), [])


def duel(picture="... ..A.......B ..."):
    return straight(picture, A=car(6, left=1), B=car(5, left=1, right=2, heading="W"))


def test_evading_a_head_on_counts_all_thrusters():
    turn = play(duel(), B={"ram": "A"})
    assert (turn.checks, turn.collisions) == ([("A", "head_on_evade", 80, "pass")], [])


@pytest.mark.parametrize(
    ("state", "orders", "kind", "needed", "worst"),
    [
        (chase(), {"B": {"block": "A"}}, "overtake", 55, "rear"),
        (chase(), {"A": {"ram": "B"}}, "rear_evade", 65, "rear"),
        (duel(), {"B": {"ram": "A"}}, "head_on_evade", 80, "head_on"),
    ],
)
def test_a_contest_ends_side_on_if_partial_and_end_on_if_total(state, orders, kind, needed, worst):
    kinds = [play(state, {kind: needed - short}, **orders).collisions[0][0] for short in (20, 21)]
    assert kinds == ["side", worst]


@pytest.mark.parametrize(
    ("state", "orders", "rolls", "controls"),
    [
        (chase(), {"B": {"block": "A"}}, {"overtake": 50}, [("B", 25), ("A", 25)]),
        (chase(), {"A": {"ram": "B"}}, {"rear_evade": 60}, [("A", 25), ("B", 25)]),
        (duel(), {"B": {"ram": "A"}}, {"head_on_evade": 70}, [("B", -5), ("A", 27)]),
    ],
)
def test_the_blocker_or_evader_adds_twenty_to_its_later_checks(state, orders, rolls, controls):
    assert [(c[0], c[2]) for c in play(state, rolls, **orders).checks[1:]] == controls


def test_that_twenty_reaches_a_corner_but_not_a_shot_or_the_next_turn():
    gunner = car(7, cell=(2, 0), layout=["AGA", "ACA"])
    state = place(BEND, A=car(14, cell=(1, 0)), B=gunner)
    turn = play(state, B={"block": "A", "fire": ["A"]})
    burdened = [c.kind for c in turn.of(Check) if any(t.kind == "contest" for t in c.terms)]
    assert (burdened, turn.checks[-1][1]) == (["corner"], "shot")
    assert play(turn, B={"lanes": 1}).checks[0][2] == 7 + 20


def test_with_no_free_lane_a_pass_is_a_side_collision_on_the_left_flank():
    turn = play(chase("A.B"), B={"block": "A"})
    collision = next(e for e in turn.events if e.type == "collision")
    assert [(blow.car, blow.face) for blow in collision.blows] == [("B", "right"), ("A", "left")]
    assert (turn["A"].speed, len(turn.collisions)) == (10, 1)


def test_with_no_free_lane_a_head_on_pair_scrapes_and_stops():
    turn = play(duel("..A.......B"))
    assert (turn.collisions[0][0], turn["A"].speed, turn["B"].speed) == ("side", 0, 0)


def test_if_both_evade_a_head_on_the_better_result_stands():
    turn = play(duel(), {"A.head_on_evade": 1})
    assert sorted(c[3] for c in turn.checks) == ["pass", "total"]
    assert (turn.collisions, square(turn["A"]), square(turn["B"])) == ([], (8, 1), (5, 0))


FORK = track(">>>>>T>>>>>>>>>> >>>>vv.......... " + "....vv.......... " * 9, "....cc ....cc")


def test_a_painted_fork_is_checked_once_and_only_for_a_car_that_takes_it():
    state = place(FORK, A=car(8, cell=(1, 0)))
    assert play(state).checks == []
    assert play(state, A={"crossing": "right"}).checks == [("A", "corner", 32, "pass")]


def test_a_lane_change_into_the_bend_of_a_fork_is_made_in_its_corner():
    turn = play(place(FORK, A=car(8, cell=(1, 0))), A={"lanes": 1, "after": 3})
    assert [check[1:3] for check in turn.checks] == [("lane_change", 28), ("corner", 37)]


def test_a_standing_car_that_rams_must_be_evaded_not_steered_round():
    state = straight(". A...B", A=car(6), B=car(heading="W"))
    assert [play(state, B=o).checks[0][1] for o in ({}, {"ram": "A"})] == [
        "lane_change",
        "head_on_evade",
    ]
