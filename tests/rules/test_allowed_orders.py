"""Orders that the rulebook allows: guns by kind, reactions, lane changes, drops and burns."""

import pytest

from board.base.message import RefusedError
from board.rules.forecast.foresight import foresee
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model import edits
from board.rules.model.events import Collision, Drop, Volley
from board.rules.model.orders import Order
from board.rules.model.renaming import renamed
from board.rules.model.validation import check_order
from board.rules.public.filter import public_view
from board.rules.public.view import OpenShot, UnseenHit
from tests.rules.roads import BEND, at, car, league, place, play, straight

LEAGUE = league()


def gunner(layout=("MMM", "KKG", ".C.")):
    """B is 2 cells away, C 9, and D 15, where only rockets reach."""
    state = straight("A.B......C.....D", LEAGUE, A=car(layout=layout), B=car(), C=car(), D=car())
    return state.but(turn=10)


@pytest.mark.parametrize(
    ("order", "fired"),
    [
        ({"fire": "BD"}, "B:autocannon×2 B:laser×1 D:rockets×3"),
        ({"fire": "DB"}, "B:autocannon×2 B:laser×1 D:rockets×3"),
        ({"fire": "D", "guns": {"D": {"rockets": 1}}}, "D:rockets×1"),
        ({"fire": "C", "guns": {"C": {"rockets": 2, "laser": 0}}}, "C:rockets×2"),
        (
            {"fire": "BC", "guns": {"B": {"rockets": 1}}},
            "B:autocannon×2 B:rockets×1 C:laser×1",
        ),
        (
            {"fire": "CD", "guns": {"C": {"rockets": "all"}, "D": {"rockets": 1}}},
            "C:laser×1 C:rockets×2 D:rockets×1",
        ),
        ({"fire": "C", "guns": {"C": 1}, "save_rockets": True}, "C:laser×1"),
        ({"fire": "D", "guns": {"D": {"rockets": 1}}, "save_rockets": True}, "D:rockets×1"),
    ],
)
def test_guns_fire_as_assigned_or_where_they_reach_and_the_forecast_agrees(order, fired):
    state, order = gunner(), Order(**order | {"fire": tuple(order["fire"])})
    check_order(state, "A", order)
    turn = play(state, A=order)
    volleys = turn.of(Volley)
    assert " ".join(sorted(f"{v.target}:{v.gun}×{v.guns}" for v in volleys)) == fired
    assert len(turn["A"].spent) == sum(v.guns for v in volleys if v.gun == "rockets")
    for aim in foresee(Rehearsal(state, {"A": order})).aims:
        dealt = sum(v.blow.damage for v in volleys if v.target == aim.target)
        assert sum(shot.damage for shot in aim.shots) == dealt


def test_an_assigned_gun_that_falls_short_is_remarked_on_and_one_that_is_missing_refused():
    turn = play(gunner(), A={"fire": ["D"], "guns": {"D": {"autocannon": "all"}}})
    assert (turn.remarks, [v.gun for v in turn.of(Volley)]) == (["some_out_of_range"], ["rockets"])
    with pytest.raises(RefusedError, match="the car has 3"):
        check_order(gunner(), "A", Order(fire=("B",), guns={"B": {"rockets": 4}}))


def test_one_target_is_shot_openly_and_the_other_in_secret():
    state, order = gunner(), Order(fire=("D", "B"), secret=("D",))
    turn = play(state, A=order)
    shown = public_view(state, turn.state, turn.events).happenings
    assert {h.harm.car for h in shown if isinstance(h, OpenShot)} == {"B"}
    assert {h.harm.car for h in shown if isinstance(h, UnseenHit)} == {"D"}
    assert renamed(order, {"D": "Dee"}).is_secret("Dee")


@pytest.mark.parametrize(
    ("first", "late", "drastic"),
    [
        ({"speed": 25}, {"speed": "safe"}, True),
        ({"speed": "safe"}, {"speed": 5}, False),
        ({"speed": 25}, {"autopilot": "careful"}, True),
        ({"speed": 25}, {"match": "B"}, True),
        ({"speed": 5, "lanes": 2}, {"speed": 5, "lanes": 7}, False),
    ],
)
def test_a_reaction_is_judged_by_what_it_makes_the_car_do(first, late, drastic):
    state = place(BEND, A=car(25, cell=(5, 0), braking=20), B=car(25, cell=(0, 2), braking=20))
    turn = play(state, A=first | {"reaction": {"then": late}}, B={"speed": 5})
    assert ("drastic_reaction" in turn.remarks) == drastic


@pytest.mark.parametrize(
    ("road", "lanes", "difficulty"),
    [
        ("A# ..", 1, 16),
        ("A.....# ..", 1, 16),
        ("A......# ..", 1, 6),
        ("A.# ...# ..", 2, 46),
    ],
)
def test_an_ordered_lane_change_pays_for_each_obstacle_that_it_avoids(road, lanes, difficulty):
    assert play(straight(road, A=car(6)), A={"lanes": lanes}).checks[0][2] == difficulty


def test_a_lane_change_meets_a_mine_that_it_passes_through_and_a_patch_of_oil_once():
    state = straight("A .", A=car(6))
    turn = play(edits.set_hazard(state, at(0, 1), "mine"), {"mine": 1}, A={"lanes": 1})
    assert [(c.struck, c.cell) for c in turn.of(Collision)] == [("mine", at(0, 1))]
    assert not turn.state.position.hazards
    oily = edits.set_hazard(edits.set_hazard(state, at(0, 1), "oil"), at(1, 1), "oil")
    assert [kind for _, kind, _, _ in play(oily, A={"lanes": 1}).checks] == ["lane_change", "oil"]


def test_a_standing_car_drops_behind_itself():
    state = straight("..A", LEAGUE, A=car(layout=["CX"])).but(turn=10)
    assert [drop.cells for drop in play(state, A={"drop": "mine"}).of(Drop)] == [(at(1, 0),)]


def test_each_afterburner_gives_its_own_burns():
    turn, remarks = straight("A", LEAGUE, A=car(layout=["FCF"])), []
    for _ in range(3):
        turn = play(turn, A={"afterburner": True})
        remarks.append(turn.remarks)
    assert remarks == [[], [], ["no_afterburner"]]
