import pytest

from board.base.language import translator
from board.race import edits
from board.race.content.house_rules import changed_house
from board.race.race import Race
from board.report.post.markup import write
from board.report.post.report import turn_post
from board.rules.model.orders import Order, StandingOrders
from board.rules.model.rulings import CustomCheck

OIL = CustomCheck(car="Bo", label="Oil", difficulty=1)


@pytest.fixture
def third(race, play):
    """Turn 3 is published, and turn 4 is half entered."""
    play(race, 2, Ada=Order(speed=2))
    race.set_note("Bo", "Late")
    race.add_ruling(OIL)
    play(race, Ada=Order(speed=3), Bo=Order(speed=1, say="Hi"))
    race.set_order("Bo", Order(speed=2))
    race.set_note("Ada", "Away")
    return race


def entered(race):
    return dict(race.orders), dict(race.notes), race.rulings


def post(race, language="en"):
    return write(turn_post(race.public_view(), (), translator(language)), "text")[0].text


@pytest.mark.parametrize("by_undo", [False, True])
def test_later_work_comes_back_turn_by_turn_even_after_closing(third, play, by_undo):
    three, four = entered(third.turn(3)), entered(third)
    while by_undo and third.published > 1:
        third.undo()
    if not by_undo:
        third.reopen(2)
    assert (third.published, bool(third.draft), third.kept_turns) == (1, True, [3, 4])
    third.set_order("Ada", Order(speed=1))
    third.close()
    with Race.open(third.path) as race:
        play(race)
        assert (entered(race), race.kept_turns) == (three, [4])
    with Race.open(third.path) as race:
        play(race)
        assert (entered(race), race.kept_turns) == (four, [])
        play(race)
        assert [race.turn(n).correction for n in (1, 2, 3, 4)] == [False, True, True, False]
        assert entered(race) == ({}, {}, ())


def test_redo_takes_a_reopening_back_and_what_was_undone_before_stays_undone(third, seen):
    third.undo()
    before = seen(third)
    third.reopen(1)
    while third.redo():
        pass
    assert seen(third) == before and not third.turn(1).correction


def test_a_correction_of_a_correction_loses_nothing(third, play):
    three, four = entered(third.turn(3)), entered(third)
    for speed in (1, 0):
        third.reopen(2)
        play(third, Ada=Order(speed=speed))
        assert entered(third) == three
    play(third)
    assert entered(third) == four


def test_the_post_says_what_changed(third, play):
    third.reopen(3)
    play(third, Ada=Order(speed=1))
    assert "Ada: ends on another cell; speed 1, not 3" in post(third)
    assert "скорость 1, а не 3" in post(third, "ru") and "Bo: ends" not in post(third)
    third.reopen(3)
    third.add_ruling(OIL.but(label="Secret"))
    third.publish()
    assert "Every car ends the turn as it did before." in post(third)
    assert "Secret" not in post(third)


def test_later_cars_and_rules_come_back_and_what_cannot_is_told(third):
    house = changed_house(third.state.house, {"checks": {"keep_halves": False}})
    third.load_house(house)
    third.edit(*edits.add_car("Cy", third.state.car("Ada").design))
    third.edit(*edits.set_standing("Ada", StandingOrders(dodge=False)))
    third.edit(*edits.set_speed("Bo", 9))
    third.set_orders({"Cy": Order(speed=1), "Ada": Order(fire=("Bo",), guns={"Bo": 2})})
    third.reopen(3)
    third.edit(*edits.set_module_hp("Ada", (0, 1), 0))
    third.resolve()
    (order,) = map(str, third.publish())
    assert "the car has 1" in order and third.state.car("Bo").speed == 9
    assert (third.state.house, third.state.car("Ada").standing.dodge) == (house, False)
    assert set(third.orders) == {"Bo", "Cy"}


def test_the_order_of_a_car_that_the_correction_took_out_is_told_in_full(third):
    third.set_order("Bo", Order(speed=2, fire=("Ada",), secret=True, say="Bye"))
    third.reopen(3)
    third.edit(*edits.retire("Bo"))
    third.resolve()
    (line,) = map(str, third.publish())
    assert "Bo" in line and "no longer racing" in line
    assert "secret fire Ada; Radio: Bye" in line


def test_a_late_driver_keeps_the_portrait_when_the_correction_lets_another_in_first(third, play):
    design = third.state.car("Ada").design
    third.edit(*edits.add_car("Cy", design))
    third.set_portrait("Cy", b"Cy's")
    third.reopen(3)
    third.edit(*edits.add_car("Di", design))
    assert third.portrait("Di") == b""
    play(third)
    assert [third.public_view().car(name).portrait for name in ("Cy", "Di")] == [b"Cy's", b""]


def test_nicknames_entered_in_a_correction_stay(race, play):
    race.set_nicknames("Ada", ["Ace"])
    play(race)
    race.reopen(1)
    assert race.kept_turns == []
    race.set_nicknames("Ada", ["Ace", "Red"])
    race.publish()
    assert race.nicknames == {"Ada": ("Ace", "Red")}
