"""A post's "if", and the fire that an "if" or a reaction orders."""

import pytest

from board.rules.forecast.foresight import foresee
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model.amending import second_thought
from board.rules.model.events import Volley
from board.rules.model.orders import Driving, Order
from tests.rules.roads import BEND, car, place, play, straight

ARMED = ["AGA", "ACA", "AAA"]


def shots(turn):
    return [(volley.car, volley.target, volley.secret) for volley in turn.of(Volley)]


def given(when, then=None, **keys):
    return {"condition": {"when": when, "then": then or {}, **keys}}


@pytest.mark.parametrize(
    ("picture", "speed", "fires"),
    [
        ("B A", 6, True),
        ("B....A", 12, True),
        ("B....A", 6, False),
        ("B" + "." * 40 + "A", 12, False),
        ("A...B", 2, True),
    ],
)
@pytest.mark.parametrize("target", ["A", "*"])
def test_if_i_am_rammed_needs_a_rammer_who_can_get_there(picture, speed, fires, target):
    state = straight(picture, A=car(6), B=car(speed))
    turn = play(state, A=given("rams_me", {"speed": 7}), B={"ram": target})
    assert ("condition_met" in turn.remarks) == fires


def test_if_i_was_shot_at_fires_back_at_a_secret_shooter_for_one_turn():
    state = straight("A B C", **{name: car(3, layout=ARMED) for name in "ABC"})
    order = given("shot_at", fire=["*"], secret=True)
    first = play(state, A=order, C={"fire": ["A"], "secret": True})
    second = play(first, A=order)
    assert (shots(first), shots(second)) == ([("C", "A", True)], [("A", "C", True)])
    assert shots(play(second, A=order)) == []


@pytest.mark.parametrize(("speed", "fired"), [(10, [("A", "B", False)]), (4, [])])
def test_fire_at_a_car_in_range_is_judged_when_the_guns_fire(speed, fired):
    state = straight("A" + "." * 15 + "B", A=car(speed, layout=ARMED), B=car(4))
    order = given("in_range", car="B", fire=["B"])
    assert shots(play(state, A=order)) == fired
    aims = foresee(Rehearsal(state, {"A": Order.model_validate(order)})).aims
    assert len(aims) == len(fired)


@pytest.mark.parametrize(("roll", "speed", "remark"), [(100, 10, "not_met"), (30, 3, "met")])
def test_if_i_lose_control_brakes_from_that_moment(roll, speed, remark):
    state = place(BEND, A=car(10, cell=(7, 0)))
    turn = play(state, {"corner": roll}, A=given("lose_control", {"speed": "min"}))
    assert (turn["A"].speed, turn.remarks) == (speed, [f"condition_{remark}"])


def test_a_reaction_replaces_the_fire_only_if_it_names_targets():
    state = straight("A B C", **{name: car(3, layout=ARMED) for name in "ABC"})
    first = {"fire": ["B"]}
    assert shots(play(state, A=first | {"reaction": {"then": {}}})) == [("A", "B", False)]
    late = {"reaction": {"then": {}, "fire": ["C"], "secret": True}}
    assert shots(play(state, A=first | late)) == [("A", "C", True)]


@pytest.mark.parametrize(
    ("named", "amend", "result"),
    [
        ({"dodge": True}, False, {"speed": 15, "lanes": 1, "dodge": True}),
        ({}, False, {"speed": 15, "lanes": 1}),
        ({"speed": 9}, False, {"speed": 9}),
        ({"speed": 9}, True, {"speed": 9, "lanes": 1}),
        ({"lanes": 0}, True, {"speed": 15}),
        ({"edge": "left", "match": "B"}, True, {"edge": "left", "match": "B"}),
    ],
)
def test_a_second_thought_keeps_what_it_does_not_replace(named, amend, result):
    assert second_thought(Order(speed=15, lanes=1), named, amend) == Driving(**result)
