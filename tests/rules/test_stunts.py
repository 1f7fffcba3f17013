"""The effects of a GM's check happen inside the turn, and the rest of it follows from them."""

import pytest

from board.base.message import RefusedError
from board.rules.model import edits
from board.rules.model.events import Check, Lap, Stunt, Wreck
from board.rules.model.renaming import renamed
from board.rules.model.rulings import CustomCheck, Effects
from board.rules.model.validation import check_ruling
from board.rules.public import view
from board.rules.public.filter import public_view
from tests.rules.roads import BEND, RING, at, car, compass, place, play, rule, square, straight


def stunt(time=0.5, **effects):
    effects = {key.replace("success", "pass"): Effects(**one) for key, one in effects.items()}
    return CustomCheck(car="A", label="Secret label", difficulty=57, time=time, effects=effects)


def test_a_short_cut_misses_the_corner_and_the_car_drives_on_from_where_it_lands():
    state = place(BEND, A=car(10, cell=(2, 1)))
    turn = play(state, rulings=[stunt(success={"cell": at(9, 10)})])
    assert [kind for _, kind, _, _ in turn.checks] == ["custom"]
    assert (square(turn["A"]), compass(turn["A"]), turn["A"].speed) == ((9, 15), "S", 10)


@pytest.mark.parametrize(("roll", "x", "told"), [(57, 15, "up"), (40, 6, "skid"), (1, 5, "down")])
def test_each_outcome_has_its_own_effects(roll, x, told):
    check = stunt(
        success={"speed": 20, "tell": "up"},
        partial={"speed": 2, "tell": "skid"},
        total={"speed": 0, "tell": "down"},
    )
    turn = play(straight("A", A=car(10)), {"custom": roll}, [check])
    assert (square(turn["A"])[0], turn.of(Stunt)[0].tell) == (x, told)


def test_a_cancelled_check_and_an_outcome_with_no_effects_show_nothing():
    state, check = straight("A", A=car(4)), stunt(success={"tell": "Wow."})
    for rolls, more in (({"custom": 1}, []), ({}, [rule("A", "custom", cancel=True)])):
        turn = play(state, rolls, [check, *more])
        assert not public_view(state, turn.state, turn.events).happenings


def test_a_car_comes_down_beside_one_that_has_the_cell_and_may_wreck_it():
    state = straight("A........B .", A=car(4), B=car(layout=["C"]))
    turn = play(state, rulings=[stunt(1, success={"cell": at(9, 0), "damage": {"B": 500}})])
    assert state.track.road.distance(turn["A"].cell, at(9, 0)) == 1
    assert [type(e) for e in turn.of(Check | Stunt | Wreck)] == [Check, Stunt, Wreck]
    assert turn.of(Stunt)[0].displaced and turn["B"].status == "wrecked"


def test_a_hazard_is_put_down_in_time_for_the_car_behind():
    state = straight("B..A", A=car(6), B=car(6))
    turn = play(state, rulings=[stunt(success={"hazard": "oil"})])
    assert [(h.cell, h.kind) for h in turn.state.position.hazards] == [(at(5, 0), "oil")]
    assert [check[:2] for check in turn.checks] == [("A", "custom"), ("B", "oil")]


def test_a_car_meets_the_hazard_that_it_lands_on():
    state = edits.set_hazard(straight("A", A=car(4)), at(20, 0), "mine")
    turn = play(state, rulings=[stunt(success={"cell": at(20, 0)})])
    assert [kind for _, kind, _, _ in turn.checks] == ["custom", "mine"]


def test_a_repair_mends_any_car_and_puts_a_wreck_back_in_the_race():
    state = straight("A B", A=car(4), B=car(layout=["C"]))
    state = edits.set_module_hp(edits.set_module_hp(state, "B", (0, 0), 0), "A", (0, 0), 70)
    turn = play(state, rulings=[stunt(success={"mend": {"A": 80, "B": 40}})])
    assert [(r.car, r.repaired) for r in turn.of(Stunt)[0].repairs] == [("A", 30), ("B", 40)]
    assert (turn["B"].status, turn["B"].total_hp) == ("racing", 40)


@pytest.mark.parametrize(("laps", "status"), [(3, "racing"), (1, "finished")])
def test_a_leap_over_the_line_completes_the_lap(laps, status):
    state = place(RING, laps=laps, A=car(1, cell=(4, 0)))
    turn = play(state, rulings=[stunt(success={"cell": at(10, 0)})])
    assert (turn["A"].progress.laps, turn["A"].status, len(turn.of(Lap))) == (1, status, 1)


def test_a_car_that_is_turned_round_drives_back():
    turn = play(straight("....A", A=car(4)), rulings=[stunt(success={"turn_round": True})])
    assert (square(turn["A"]), compass(turn["A"])) == ((4, 0), "W")


def test_the_players_see_the_effects_but_not_the_check():
    state = straight("A B", A=car(4), B=car(4))
    effects = {"cell": at(30, 0), "damage": {"B": 30}, "tell": "A flies."}
    turn = play(state, rulings=[stunt(success=effects)])
    [shown] = public_view(state, turn.state, turn.events).happenings
    assert (shown.text, shown.to, view.harms_of(shown)[0].damage) == ("A flies.", at(30, 0), 30)
    assert "Secret label" not in repr(shown) and "57" not in repr(shown)


def test_effects_follow_a_new_name_and_are_refused_for_what_is_not_there():
    check = stunt(success={"damage": {"B": 1}, "mend": {"B": 2}})
    assert renamed(check, {"B": "pass"}) == stunt(
        success={"damage": {"pass": 1}, "mend": {"pass": 2}}
    )
    for wrong in (check, stunt(success={"cell": at(0, 9)})):
        with pytest.raises(RefusedError):
            check_ruling(straight("A", A=car()), wrong)
