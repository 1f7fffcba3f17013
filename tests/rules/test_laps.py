"""Laps, places, and what the GM may change between turns."""

import pytest

from board.base.message import RefusedError
from board.rules.model import edits
from board.rules.model.design import Design, Overrides, check_design, numbers
from board.rules.model.drivers import checked_name
from tests.rules.roads import EIGHT, HOUSE, RING, at, car, house, place, play, square


def drive(state, turns, **orders):
    for _ in range(turns):
        state = play(state, **orders).state
    return state


def laps(state):
    return state.car("A").progress.laps


def test_leaving_the_grid_is_not_a_lap():
    state = place(RING, A=car(5))
    assert [laps(drive(state, turns)) for turns in (1, 8, 9)] == [0, 0, 1]


def test_a_car_put_down_on_a_cell_of_its_own_has_left_the_grid():
    assert laps(drive(place(RING, A=car(5, cell=(6, 0))), 1)) == 1


def test_backing_over_the_line_and_crossing_it_again_is_no_lap():
    state = drive(place(RING, A=car(3, cell=(9, 0))), 4, A={"turn_round": True})
    assert (laps(state), square(state.car("A"))) == (0, (9, 0))


def test_a_lap_that_cuts_past_a_checkpoint_does_not_count():
    state = place(EIGHT, A=car(5, cell=(12, 4)))
    assert laps(drive(play(state, A={"crossing": "right"}).state, 8)) == 0
    assert laps(drive(state, 16)) == 1


def test_a_finished_car_leaves_the_road_and_places_go_by_the_moment():
    state = place(RING, laps=1, A=car(3, cell=(6, 0)), B=car(5, cell=(5, 1)), C=car(3, cell=(5, 0)))
    turn = play(state)
    assert [c.name for c in turn.state.standings()] == ["B", "A", "C"]
    assert (turn.state.over, turn.collisions, square(turn["C"])) == (True, [], square(turn["A"]))


def test_places_go_by_distance_still_to_go():
    state = place(EIGHT, A=car(cell=(8, 7)), B=car(cell=(13, 10)), C=car(cell=(13, 4)))
    assert [c.name for c in state.standings()] == ["B", "C", "A"]


def test_the_grid_is_staggered_behind_the_line():
    assert [square(pose) for pose in EIGHT.course.grid[:4]] == [(8, 0), (8, 2), (7, 1), (6, 0)]


def test_dragging_a_car_on_the_grid_or_over_the_line_wins_no_lap():
    state = place(RING, A=car(5))
    for cell in (at(4, 1), at(11, 1)):
        assert laps(drive(edits.move_car(state, "A", cell), 2)) == 0


def test_dragging_a_car_past_a_checkpoint_or_back_over_the_line_loses_no_lap():
    state = place(EIGHT, A=car(5, cell=(17, 13)))
    assert laps(drive(edits.move_car(state, "A", at(21, 13)), 12)) == 1
    lapped = drive(place(RING, A=car(5, cell=(6, 0))), 1)
    assert laps(drive(edits.move_car(lapped, "A", at(5, 0)), 2)) == 1


def test_a_car_or_an_obstacle_needs_a_free_cell():
    cell, reason = at(4, 0), "4, 0 is taken"
    state = place(RING, A=car(), B=car(cell=(4, 0)))
    with pytest.raises(RefusedError, match=reason):
        edits.move_car(state, "A", cell)
    with pytest.raises(RefusedError, match=reason):
        edits.set_obstacle(state, cell, True)


def test_an_obstacle_can_be_put_down_and_cleared():
    blocked = edits.set_obstacle(place(RING, A=car(4, cell=(2, 0))), at(4, 0), True)
    assert play(blocked)["A"].cell == at(6, 1)
    assert play(edits.set_obstacle(blocked, at(4, 0), False))["A"].cell == at(6, 0)


def test_a_repair_brings_a_wreck_back():
    wrecked = edits.set_module_hp(place(RING, A=car(5, layout=["AC"])), "A", (0, 1), 0)
    assert (wrecked.car("A").status, wrecked.car("A").speed) == ("wrecked", 0)
    assert edits.repair(wrecked, "A").car("A").status == "racing"


def test_a_retired_car_leaves_the_road_and_comes_back_on_a_free_cell():
    state = edits.retire(place(RING, A=car(2, cell=(2, 0)), B=car(cell=(4, 0))), "B")
    after = play(state).state
    assert (square(after.car("A")), square(edits.bring_back(after, "B").car("B"))) == (
        (4, 0),
        (5, 0),
    )


def test_setting_all_the_laps_finishes_a_car_and_fewer_bring_it_back():
    finished = edits.set_laps(place(RING, A=car()), "A", 3)
    assert (finished.over, edits.set_laps(finished, "A", 2).over) == (True, False)


def test_a_wreck_that_is_given_all_its_laps_finishes_once_it_is_repaired():
    wreck = edits.set_module_hp(place(RING, A=car(layout=["AC"])), "A", (0, 1), 0)
    lapped = edits.set_laps(wreck, "A", 3)
    assert [s.car("A").status for s in (lapped, edits.repair(lapped, "A"))] == [
        "wrecked",
        "finished",
    ]


def test_new_house_rules_keep_the_damage_taken():
    state = edits.set_module_hp(place(RING, A=car(layout=["AAAC"])), "A", (0, 0), 0)
    state = edits.set_module_hp(state, "A", (0, 1), 70)
    heavier = house(modules={"A": {"name": "Armour", "hp": 200}})
    assert edits.set_house(state, heavier).car("A").hp == ((0, 170, 200, 150),)


def test_modules_give_a_car_its_numbers_and_a_typed_number_drops_with_lost_ones():
    design = Design(layout=("EBE", "<C>"))
    assert numbers(design, HOUSE)[:5] == (14, 5, 6, 1, 1)
    typed = design.but(overrides=Overrides(max_speed=24))
    assert numbers(typed, HOUSE).max_speed == 24
    assert numbers(typed, HOUSE, ((0, 50, 50), (50, 150, 50))).max_speed == 22


@pytest.mark.parametrize(
    ("layout", "reason"),
    [(["AA"], "has 0"), (["CC"], "has 2"), (["CX"], "“X”"), (["C", "AA"], "differ"), ([], "has 0")],
)
def test_a_design_that_cannot_be_built_is_refused(layout, reason):
    with pytest.raises(RefusedError, match=reason):
        check_design(Design(layout=layout), HOUSE)


@pytest.mark.parametrize(
    "name", ["", "*", "a, b", 'a"b', "[/private]", "a\nb", "ЁЖ", "Ёж", "x" * 41]
)
def test_a_name_that_the_forum_cannot_address_is_refused(name):
    with pytest.raises(RefusedError):
        checked_name(name, ["Ёж"])


@pytest.mark.parametrize("name", ["<img src=x>", "@everyone", "{0}", "%s", "../x", "Д'Арк", "車🏁"])
def test_other_odd_names_are_taken_as_they_are(name):
    assert checked_name(f" {name} ", ["Ёж"]) == name


@pytest.mark.parametrize(
    "name",
    ["Ada，Bo", "［/private］", "\u200b", "\u200d", "Big  Bo", "big\u00a0Bo", "Big B\u200do"],
)
def test_a_name_that_only_looks_harmless_or_new_is_refused(name):
    with pytest.raises(RefusedError):
        checked_name(name, ["Big Bo"])


def test_a_pasted_name_loses_its_invisible_marks_but_an_emoji_keeps_its_joiner():
    assert checked_name("\u202aAda\u200b \u202c", []) == "Ada"
    assert checked_name("🏴\u200d☠", []) == "🏴\u200d☠"
