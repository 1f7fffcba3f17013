"""The GM's last word on a turn."""

from collections import Counter

import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.rules.model.dice import Address, SecretDice
from board.rules.model.events import Check, Collision, Lapsed, Volley
from board.rules.model.orders import Order
from board.rules.model.rulings import CustomCheck, Modifier, Overrule
from board.rules.model.validation import check_ruling
from board.rules.turn.resolve import resolve
from board.text.log import describe
from tests.rules.roads import BEND, car, place, play, rule, square, straight

CORNER = place(BEND, A=car(12, cell=(5, 2)))
"""Needs 48."""
CHASE = straight("A.B", A=car(15), B=car(10))
RAM = {"A": {"ram": "B"}, "B": {"dodge": False}}


def test_a_changed_roll_counts_and_the_die_is_kept():
    turn = play(CORNER, rulings=[rule("A", "corner", roll=30)])
    check = turn.of(Check)[0]
    assert (check.roll, check.die.value, check.outcome, check.ruled) == (30, 100, "partial", True)
    assert turn.collisions[0][0] == "wall"


def test_labelled_modifiers_add_up():
    oil, wind = (Modifier(label="oil", value=40),), (Modifier(label="wind", value=15),)
    turn = play(CORNER, rulings=[rule("A", "corner", modifiers=m) for m in (oil, wind)])
    assert turn.checks == [("A", "corner", 103, "partial")]
    assert [term.label for term in turn.of(Check)[0].terms[-2:]] == ["oil", "wind"]


def test_an_outcome_can_be_set_whatever_the_roll():
    assert play(CORNER, rulings=[rule("A", "corner", outcome="total")])["A"].speed == 0


def test_a_cancelled_check_has_no_consequence():
    turn = play(CORNER, {"corner": 1}, [rule("A", "corner", cancel=True)])
    assert (turn.of(Check)[0].cancelled, turn.collisions, turn["A"].speed) == (True, [], 12)


def test_a_collision_can_be_made_another_kind():
    turn = play(CORNER, {"corner": 1}, [rule("A", "head_on", kind="wall")])
    assert (turn.collisions, turn["A"].speed) == ([("wall", {"A": 110})], 10)
    assert play(CHASE, rulings=[rule("A", "rear", kind="side")], **RAM).collisions[0][0] == "side"


def test_damage_and_where_it_lands_can_be_typed_in_under_either_cars_name():
    ruling = rule("B", "rear", damage={"B": 30}, lands={"B": {"face": "left", "line": 2}})
    turn = play(CHASE, rulings=[ruling], **RAM)
    assert (turn.collisions, turn["B"].hp[1][0]) == ([("rear", {"A": 100, "B": 30})], 70)


def test_a_cancelled_collision_does_no_damage_and_lets_no_car_through_another():
    turn = play(CHASE, rulings=[rule("A", "rear", cancel=True)], **RAM)
    assert (turn["B"].hp, turn["B"].speed, turn["A"].speed) == (CHASE.car("B").hp, 10, 10)


def test_the_damage_of_fire_can_be_typed_in():
    state = straight("A B", A=car(layout=["GC"]), B=car())
    turn = play(state, {"shot": 1}, [rule("A", "fire", damage={"B": 75})], A={"fire": ["B"]})
    assert turn.of(Volley)[0].blow.damage == 75


def test_a_custom_check_comes_at_its_moment_and_can_cost_control():
    oil = CustomCheck(car="A", label="Oil", difficulty=50, time=0.5, slide="right")
    turn = play(straight("A .", A=car(10)), {"custom": 1}, [oil])
    assert (turn.checks, square(turn["A"])) == ([("A", "custom", 50, "total")], (5, 1))
    assert play(straight("A .", A=car(10)), {"custom": 1}, [oil.but(slide=None)]).collisions == []


def test_a_ruling_whose_event_no_longer_happens_is_lapsed():
    softer = rule("A", "head_on", damage={"A": 1})
    turn = play(CORNER, {"corner": 1}, [softer, rule("A", "corner", roll=40)])
    assert ([e.ruling for e in turn.of(Lapsed)], turn.collisions) == (
        [softer],
        [("wall", {"A": 110})],
    )


def test_a_ruling_does_not_stray_to_a_like_event():
    state = straight("A..B ........#", A=car(12), B=car())
    round_b = play(state).of(Check)[0].key
    turn = play(state, rulings=[Overrule(on=round_b, outcome="total")], A={"lanes": 1})
    assert [check[3] for check in turn.checks] == ["pass", "pass"]
    assert len(turn.of(Lapsed)) == 1


def test_overruling_one_car_changes_no_roll_of_a_car_that_it_does_not_meet():
    state = place(BEND, A=car(9, cell=(1, 0)), B=car(9, cell=(9, 10)))
    orders = {"A": Order(lanes=1), "B": Order(lanes=1)}

    def dice_of_b(rulings):
        events = resolve(state, orders, rulings, SecretDice("secret"))[1]
        return [e.die for e in events if isinstance(e, Check) and e.car == "B"]

    assert dice_of_b([rule("A", "lane_change", outcome="total")]) == dice_of_b([]) != []


def test_dice_are_even_and_go_by_every_part_of_their_address():
    dice, address = SecretDice("secret"), Address(1, "A", "corner", 1)
    rolls = Counter(dice.roll(address._replace(turn=turn), 100) for turn in range(20_000))
    assert set(rolls) == set(range(1, 101))
    assert sum((count - 200) ** 2 / 200 for count in rolls.values()) < 149  # χ², 99 df, p = 0.001
    others = [Address(2, "A", "corner", 1), Address(1, "B", "corner", 1)]
    others += [Address(1, "A", "shot", 1), Address(1, "A", "corner", 2), address]
    wide = {dice.roll(other, 10**9) for other in others} | {SecretDice("x").roll(address, 10**9)}
    assert len(wide) == 6


@pytest.mark.parametrize(
    ("ruling", "reason"),
    [
        (rule("A", "corner", damage={"A": 5}), "deals no damage"),
        (rule("A", "rear", roll=5), "Only a check"),
        (rule("A", "fire", kind="side"), "Only a collision"),
        (rule("A", "corner", roll=101), "between 1 and 100"),
        (rule("Z", "corner", roll=1), "No driver"),
    ],
)
def test_a_ruling_that_cannot_apply_is_refused(ruling, reason):
    with pytest.raises(RefusedError, match=reason):
        check_ruling(CHASE, ruling)


def test_the_log_spells_out_terms_roll_outcome_and_rulings():
    turn = play(CORNER, rulings=[rule("A", "corner", roll=30)])
    lines = [describe(event, BEND) for event in turn.of(Check | Collision)]
    assert list(map(str, lines)) == [
        "A: Corner 1. Difficulty 48 = 20 (base) + 10 (lane 2 × 5) + 18 (speed 12 × 1.5); "
        "roll 30 (the die fell 100): partial failure [GM's ruling]",
        "Wall hit: A -110, left flank = 50 (base) + 60 (speed 12 × 5), 1 module lost",
    ]
    assert translator("ru")(lines[0]).startswith("A: Поворот 1. Сложность 48 = 20 (база)")
