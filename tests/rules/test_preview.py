import pytest

from board.rules.forecast.foresight import foresee
from board.rules.forecast.preview import company, preview
from board.rules.forecast.reach import reach
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model.orders import Order
from tests.rules.roads import BEND, CROSSROADS, at, car, place, play, straight


@pytest.mark.parametrize(
    "state",
    [
        place(BEND, A=car(8, cell=(2, 1))),
        place(CROSSROADS, A=car(6, cell=(11, 2))),
        straight(". A....# .", A=car(6)),
    ],
)
def test_each_reachable_cell_has_an_order_that_ends_there(state):
    cells = reach(state, "A", Order(say="Hi"))
    assert len(cells) > 20
    for cell, found in cells.items():
        assert (play(state, A=found.order)["A"].cell, found.order.say) == (cell, "Hi")


def test_a_cells_chance_is_that_of_passing_every_check_on_the_way():
    cells = reach(place(BEND, A=car(8, cell=(0, 0))), "A", Order())
    assert cells[at(4, 0)].chance == 1
    assert cells[at(8, 1)].chance == pytest.approx(0.93 * 0.64)


def test_a_preview_gives_each_checks_odds_and_what_is_at_stake():
    [risk] = preview(Rehearsal(place(BEND, A=car(14, right=2, cell=(2, 2))), {}), "A").risks
    assert risk.odds == {"pass": 0.7, "partial": 0.2, "total": 0.1}
    stakes = {
        outcome: [(c.kind, c.damage) for c in stake] for outcome, stake in risk.stakes.items()
    }
    assert stakes == {
        "pass": [],
        "partial": [("wall", {"A": 120})],
        "total": [("head_on", {"A": 280})],
    }


def test_a_preview_shows_a_collision_that_no_roll_prevents():
    seen = preview(Rehearsal(straight("A.B", A=car(20), B=car(5)), {}), "A")
    assert ([c.kind for c in seen.collisions], seen.chance) == (["rear"], 0)


def test_foresight_gives_the_chance_and_the_damage_of_a_ram():
    state = straight("A B", A=car(8), B=car(8))
    [contact] = foresee(Rehearsal(state, {"A": Order(ram="B")})).contacts
    assert contact[2:6] == (("A", "B"), "side", 0.51, {"A": 50, "B": 50})
    [sure] = foresee(Rehearsal(state, {"A": Order(ram="B"), "B": Order(dodge=False)})).contacts
    assert sure.chance == 1


def test_foresight_aims_from_where_the_cars_will_stand():
    state = straight("A.B", A=car(2, layout=["GCG"]), B=car(5))
    [aim] = foresee(Rehearsal(state, {"A": Order(fire=("B",))})).aims
    assert aim[4:] == (5, ((0.56, 40), (0.56, 40)), False, False, True)


def test_a_head_on_that_both_evade_happens_only_if_both_fail():
    state = straight(". A......B", A=car(6), B=car(6, heading="W"))
    [contact] = foresee(Rehearsal(state, {})).contacts
    assert (contact.kind, contact.chance) == ("head_on", pytest.approx(0.69**2))
    assert [preview(Rehearsal(state, {}), name).chance for name in "AB"] == [
        pytest.approx(1 - 0.69**2)
    ] * 2


def test_the_target_of_a_side_ram_is_safe_as_often_as_the_ram_misses():
    state = straight("A B", A=car(8), B=car(8))
    assert preview(Rehearsal(state, {"A": Order(ram="B")}), "B").chance == pytest.approx(0.49)


def test_an_if_about_anyone_sees_cars_far_away():
    state = straight("A" + "." * 60 + "B", A=car(5), B=car(10))
    condition = {"when": "faster_than", "speed": 8, "then": {"speed": 9}}
    assert preview(Rehearsal(state, {"A": Order(condition=condition)}, ["A"]), "A").speed == 9


def test_no_aim_is_foreseen_at_or_by_a_car_that_is_sure_to_be_wrecked_first():
    state = straight("B....A#", A=car(30, layout=["C", "G"]), B=car(0, layout=["GCG"]))
    orders = {"A": Order(fire=("B",)), "B": Order(fire=("A",))}
    assert play(state, **orders)["A"].status == "wrecked"
    assert foresee(Rehearsal(state, orders)).aims == ()


def test_a_cars_company_begins_with_those_that_close_fastest_and_omits_the_far_off():
    road = "B...A.C" + "." * 60 + "D"
    state = straight(road, A=car(5), B=car(12), C=car(5), D=car(5))
    assert company(state, "A") == ["A", "B", "C"]
