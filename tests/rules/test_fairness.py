"""Ties, and the cases where the letter of a rule once gave an unfair result."""

import pytest

from board.rules.model import edits
from board.rules.model.dice import SecretDice
from board.rules.model.events import Collision, Remark
from board.rules.model.orders import Order
from board.rules.public.filter import public_view
from board.rules.turn.resolve import resolve
from board.tiled.load import find_track, load_track
from tests.rules.roads import BEND, RING, at, car, house, place, play, square, straight, track

TWO_WAY = track(" ".join(["<" * 60, ">" * 60]))
# A ring that is driven clockwise, with one bend to the left in it.
DENTED = track(
    """
    >>>>>>>v......
    ^>>>>>vv......
    ^^....vv......
    ^^....v>>>>>>v
    ^^....>>>>>>vv
    ^^<<<<<<<<<<<v
    ^<<<<<<<<<<<<<
    """,
    """
    ...f..........
    ...f..........
    ..............
    ......cc......
    ......cc......
    """,
)


def places(state):
    return "".join(c.name for c in state.standings())


@pytest.mark.parametrize("name", ["oval", "eight", "city", "canyon"])
def test_the_grid_is_shown_in_the_order_of_its_slots(name):
    state = place(load_track(find_track(name)).track, **{n: car() for n in "HGFEDCBA"})
    assert places(state) == "HGFEDCBA"


@pytest.mark.parametrize(("a", "b"), [(0, 1), (1, 0)])
def test_of_two_level_cars_the_one_that_was_ahead_stays_ahead(a, b):
    turn = play(place(RING, A=car(5, cell=(2, a)), B=car(3, cell=(4, b))))
    assert [gap for _, gap in turn.state.ranking()] == [0, 0]
    assert places(turn.state) == "BA"


def test_of_two_cars_that_have_been_level_the_faster_is_ahead():
    assert places(place(RING, A=car(2, cell=(3, 0)), B=car(3, cell=(3, 1)))) == "BA"


def dead_heat():
    return place(RING, laps=1, A=car(4, cell=(6, 0)), B=car(4, cell=(6, 1)))


def test_a_dead_heat_goes_to_the_higher_hidden_roll_for_good():
    turn = play(dead_heat(), {"A.photo_finish": 40, "B.photo_finish": 41})
    assert places(turn.state) == places(play(turn).state) == "BA"
    shown = public_view(dead_heat(), turn.state, turn.events).happenings
    assert {type(happening).__name__ for happening in shown} == {"LapDone"}
    winners = {places(resolve(dead_heat(), {}, (), SecretDice(str(n)))[0]) for n in range(12)}
    assert winners == {"AB", "BA"}


@pytest.mark.parametrize("speed", range(4, 17))
@pytest.mark.parametrize("change", [-4, 4])
def test_a_difference_of_four_in_speed_escapes_a_side_ram(speed, change):
    state = straight("A B", A=car(speed), B=car(speed))
    turn = play(state, A={"ram": "B"}, B={"speed": speed + change, "dodge": False})
    assert (turn.collisions, turn.remarks) == ([], ["ram_lapsed"])


@pytest.mark.parametrize(("wind_up", "speed"), [(0.25, 7), (0.25, 0), (0, 7)])
def test_a_car_that_stays_alongside_is_rammed_when_the_wind_up_is_over(wind_up, speed):
    state = straight("A B", house(side_ram={"wind_up": wind_up}), A=car(speed), B=car(speed))
    turn = play(state, A={"ram": "B"}, B={"dodge": False})
    assert [hit.time for hit in turn.of(Collision)] == [wind_up]


def test_being_alongside_is_mutual():
    road = BEND.road
    poses = [pose for cell in road.cells for pose in road.poses(cell)]
    poses += map(road.turned_round, list(poses))
    assert all(
        bool(road.alongside(a, b)) == bool(road.alongside(b, a)) for a in poses for b in poses
    )


@pytest.mark.parametrize(("rammer", "target"), ["AB", "BA"])
def test_a_ram_at_an_apex_lands_from_either_side(rammer, target):
    state = place(BEND, A=car(cell=(10, 0)), B=car(cell=(9, 1)))
    turn = play(state, **{rammer: {"ram": target}, target: {"dodge": False}})
    assert [kind for kind, _ in turn.collisions] == ["side"]


@pytest.mark.parametrize("picture", ["A...# .", "A...B ."])
def test_only_a_moving_car_is_followed(picture):
    cars = {"A": car(12)} | ({"B": car(0)} if "B" in picture else {})
    turn = play(straight(picture, **cars), A={"on_catch": "follow"})
    assert (square(turn["A"]), turn.collisions) == ((12, 1), [])


def test_a_total_loss_of_control_hits_the_neighbour_and_then_spins_to_a_stop():
    state = place(BEND, A=car(10, cell=(7, 1)), B=car(0, cell=(8, 0)))
    turn = play(state, {"corner": 1})
    assert turn.collisions == [("side", {"A": 50, "B": 50}), ("head_on", {"A": 200})]
    assert (turn.of(Collision)[1].struck, turn["A"].speed) == ("spin", 0)


@pytest.mark.parametrize("speed", [0, 2])
def test_a_car_that_overtakes_through_an_oncoming_lane_comes_back(speed):
    turn = play(place(TWO_WAY, A=car(10, cell=(0, 1)), B=car(speed, cell=(3, 1))))
    assert (square(turn["A"]), turn.collisions, len(turn.checks)) == ((10, 1), [], 2)


def test_it_comes_back_in_the_next_turn_if_it_must_and_stays_out_if_it_was_told_to():
    first = play(place(TWO_WAY, A=car(3, cell=(0, 1)), B=car(0, cell=(3, 1))))
    assert (square(first["A"]), square(play(first)["A"])) == ((3, 0), (6, 1))
    told = play(place(TWO_WAY, A=car(3, cell=(0, 1))), A={"lanes": -1})
    assert square(play(told)["A"]) == (6, 0)


@pytest.mark.parametrize(
    ("picture", "speeds", "order", "remark"),
    [
        ("A .", (6,), {"lanes": -2}, "no_such_lane"),
        ("A B", (6, 6), {"lanes": 1}, "lane_change_lapsed"),
        ("A .", (3,), {"lanes": 1, "after": 4}, "lane_change_unfinished"),
        ("A .", (0,), {"lanes": 1}, "lane_change_unfinished"),
        ("A .", (6,), {"edge": "inner"}, "no_corner"),
        ("A...... ......B", (6, 6), {"block": "B"}, "block_lapsed"),
    ],
)
def test_an_order_that_comes_to_nothing_says_why(picture, speeds, order, remark):
    state = straight(picture, **{name: car(v) for name, v in zip("AB", speeds, strict=False)})
    assert play(state, A=order).remarks == [remark]


def test_a_block_that_comes_too_late_says_who_went_by():
    eight = load_track(find_track("eight")).track
    state = place(eight, A=car(7, cell=(16, 5)), B=car(16, cell=(15, 6)))
    (remark,) = play(state, A={"block": "B"}).of(Remark)
    assert (remark.kind, remark.other) == ("block_passed", "B")


@pytest.mark.parametrize(("whole_turn", "difficulty"), [(False, 6), (True, 26)])
def test_a_switch_makes_a_blocker_pay_from_the_start_of_the_turn(whole_turn, difficulty):
    rules = house(checks={"contest_whole_turn": whole_turn})
    turn = play(straight("....A B", rules, A=car(6), B=car(12)), A={"block": "B"})
    assert turn.checks[0][1:3] == ("lane_change", difficulty)
    assert turn.checks[1][1] == "overtake"


@pytest.mark.parametrize(("circuit", "difficulty"), [(False, 34), (True, 29)])
def test_a_switch_numbers_lanes_from_the_outside_of_the_circuit(circuit, difficulty):
    state = place(DENTED, house(corner={"ring_is_circuit": circuit}), A=car(6, cell=(7, 2)))
    assert play(state).checks == [("A", "corner", difficulty, "pass")]


def test_a_car_that_is_kept_on_the_grid_wins_no_lap_by_leaving_it():
    state = place(RING, laps=1, A=car(3, cell=(7, 0)))
    assert play(state)["A"].status == "finished"
    after, _ = resolve(edits.keep_on_grid(state, "A"), {"A": Order()}, (), SecretDice(""))
    assert (after.car("A").status, after.car("A").cell) == ("racing", at(10, 0))
