"""Seeded races with random orders and rulings, and what must hold in every turn of them."""

import random
from itertools import groupby, pairwise

import pytest

from board.base.language import translator
from board.rules.forecast.foresight import foresee
from board.rules.forecast.preview import preview
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model import edits
from board.rules.model.dice import SecretDice
from board.rules.model.events import Check, Collision, Drive, Lap, blows_of
from board.rules.model.kinds import COLLISION_KINDS, OUTCOMES
from board.rules.model.orders import Order, StandingOrders
from board.rules.model.rulings import CustomCheck
from board.rules.public.filter import public_view
from board.rules.turn.resolve import resolve
from board.text.log import describe
from board.text.order_words import describe_order
from board.track.grid.compass import HEADINGS
from tests.rules.roads import EIGHT, HOUSE, RING, at, car, place, rule, track

CANYON = track(
    """
    >>>>>>>>>T>>>>>>>>>v.......
    ^>>>>>>>>T>>>>>>>>vv.......
    ^^.......v........vv.......
    ^^.......>>>>>>>>>v>>>>>>>v
    ^^................>>>>>>>vv
    ^^<<<<<<<<<<<<<<<<<<<<<<<<v
    ^<<<<<<<<<<<<<<<<<<<<<<<<<<
    """,
    """
    cc....f...........cc.......
    cc....f......#....cc.......
    ...........................
    .........c...............cc
    .........................cc
    cc........#..............cc
    cc.......................cc
    """,
)
LAYOUTS = [None, None, ["RRR", "<G>", "ACA", "EFE"], ["AGGA", "<AC>", "RAAR"]]


def random_driving(dice, others):
    choices = {
        "speed": [None, "max", "min", "safe", dice.randrange(16)],
        "lanes": [-2, -1, 1, 2],
        "edge": ["left", "right", "opposite", "inner", "outer"],
        "after": [1, 4],
        "crossing": ["left", "right", "straight"],
        "on_catch": ["follow"],
        "ram_by": ["side", "rear", "head_on"],
        "autopilot": [True, "reckless"],
        "dodge": [False],
        "afterburner": [True],
        "ram": [*others, "*"],
        "block": [*others, "*"],
    }
    rare = {"match": others, "tail": others, "turn_round": [True]}
    order = {key: dice.choice(values) for key, values in choices.items() if dice.random() < 0.25}
    order |= {key: dice.choice(values) for key, values in rare.items() if dice.random() < 0.08}
    return {"speed": dice.randrange(3, 13)} | order if dice.random() < 0.6 else order


def random_order(dice, others):
    order = random_driving(dice, others)
    if dice.random() < 0.1:
        when = dice.choice(
            [
                "rams_me",
                "blocks_me",
                "faster_than",
                "lane_taken",
                "shot_at",
                "lose_control",
                "in_range",
            ]
        )
        order["condition"] = {"when": when, "speed": 6, "then": random_driving(dice, others)}
        order["condition"]["fire"] = dice.sample(others, dice.randrange(2))
    if dice.random() < 0.1:
        order["reaction"] = {"then": random_driving(dice, others)}
    if dice.random() < 0.3:
        order |= {"fire": dice.sample(others, 2), "secret": dice.random() < 0.5}
    return Order.model_validate(order)


def random_rulings(dice, names):
    name, hit = dice.choice(names), dice.choice(COLLISION_KINDS)
    check = dice.choice(["lane_change", "corner", "control", "head_on_evade", "overtake"])
    rulings = [
        rule(name, check, None, None, outcome=dice.choice(OUTCOMES)),
        rule(name, hit, None, None, cancel=True),
        rule(name, hit, None, None, kind=dice.choice(COLLISION_KINDS)),
        CustomCheck(car=name, label="Oil", difficulty=60, time=dice.random(), slide="left"),
    ]
    return [ruling for ruling in rulings if dice.random() < 0.3]


def random_race(seed):
    """Yields each turn as (state, orders, rulings, dice)."""
    dice = random.Random(seed)
    road = (EIGHT, RING, CANYON)[seed % 3]
    cells = dice.sample(
        sorted(map(road.geometry.square, road.road.cells - set(road.plan.obstacles))), 8
    )
    cars = {
        name: car(
            dice.randrange(10),
            *(dice.randrange(3), dice.randrange(3), dice.choice(LAYOUTS), cell),
            dice.choice([None, None, *HEADINGS]),
        )
        for name, cell in zip("ABCDEFGH", cells, strict=True)
    }
    state = place(road, laps=2, **cars)
    while not state.over and state.position.turn < 25:
        orders = {
            name: random_order(dice, [other for other in cars if other != name])
            for name in cars
            if dice.random() < 0.9
        }
        inputs = (state, orders, random_rulings(dice, list(cars)), SecretDice(str(seed)))
        yield inputs
        state = resolve(*inputs)[0]


def assert_cars_keep_apart(before, events):
    where = {c.name: c.cell for c in before.cars if c.on_road}
    gone = {e.car: e.time for e in events if isinstance(e, Lap) and e.finished}
    drives = [e for e in events if isinstance(e, Drive)]
    moves = [(p.time, d.car, p.cell) for d in drives for p in d.path[1:]]
    for time, together in groupby(sorted(moves, key=lambda move: move[0]), lambda move: move[0]):
        earlier = dict(where)
        where |= {name: cell for _, name, cell in together}
        where = {name: cell for name, cell in where.items() if gone.get(name, 2) > time}
        assert len(set(where.values())) == len(where)
        assert set(where.values()).isdisjoint(before.position.obstacles)
        hops = {(earlier[name], cell) for name, cell in where.items() if cell != earlier[name]}
        assert not any((to, start) in hops for start, to in hops)
    for drive in drives:
        for a, b in pairwise(drive.path):
            assert a.time <= b.time <= 1
            assert b.motion != "drive" or before.track.road.distance(a.cell, b.cell) == 1


def assert_damage_adds_up(before, after, events):
    for old, new in zip(before.cars, after.cars, strict=True):
        dealt = sum(blow.damage for blow in blows_of(events) if blow.car == old.name)
        assert old.total_hp - new.total_hp == min(dealt, old.total_hp)
    pairs = [frozenset(e.cars) for e in events if isinstance(e, Collision) and len(e.cars) == 2]
    assert len(pairs) == len(set(pairs))


@pytest.mark.parametrize("seed", range(36))
def test_every_turn_of_a_random_race_keeps_the_invariants(seed):
    for state, orders, rulings, dice in random_race(seed):
        after, events = resolve(state, orders, rulings, dice)
        assert_cars_keep_apart(state, events)
        assert_damage_adds_up(state, after, events)
        assert [e.time for e in events] == sorted(e.time for e in events)
        backward = state.but(cars=state.cars[::-1]), dict(reversed(orders.items()))
        again, same = resolve(*backward, rulings, dice)
        assert (again.cars[::-1], same) == (after.cars, events)


def test_random_races_meet_every_kind_of_event_and_each_has_words_in_both_languages():
    kinds, tr = set(), translator("ru")
    for seed in range(12):
        for state, orders, rulings, dice in random_race(seed):
            after, events = resolve(state, orders, rulings, dice)
            kinds |= {e.kind for e in events if isinstance(e, Check | Collision)}
            lines = [describe(e, state.track) for e in events if not isinstance(e, Drive)]
            assert all(str(line) and tr(line) for line in lines)
            assert all(tr(describe_order(order)) for order in orders.values())
            assert len(public_view(state, after, events).cars) == 8
    assert len(kinds - {"photo_finish"}) == 9 + 5


@pytest.mark.parametrize("seed", range(3))
def test_previews_cope_with_any_orders(seed):
    for state, orders, _, _ in random_race(seed):
        name, rehearsal = state.racing[0].name, Rehearsal(state, orders)
        assert all(0 < contact.chance <= 1.0001 for contact in foresee(rehearsal).contacts)
        assert preview(rehearsal, name).path[0].cell == state.car(name).cell


@pytest.mark.parametrize("seed", range(3))
def test_any_moment_of_a_rehearsal_is_played_again_just_as_it_went(seed):
    for state, orders, _, _ in random_race(seed):
        rehearsal = Rehearsal(state, orders)
        for check in reversed([e for e in rehearsal.events if isinstance(e, Check)]):
            assert check in rehearsal.what_if(check.time, ())


@pytest.mark.parametrize("road", [EIGHT, RING, CANYON])
@pytest.mark.parametrize("heading", [None, "W"])
def test_a_careful_autopilot_finishes_even_from_facing_the_wrong_way(road, heading):
    state = place(road, HOUSE, 2, A=car(5, 2, 2, heading=heading))
    state = edits.set_standing(state, "A", StandingOrders(absent="careful"))
    while not state.over and state.position.turn < 50:
        state, _ = resolve(state, {}, (), SecretDice("careful"))
    assert state.car("A").status == "finished"


def test_an_autopilot_that_is_walled_in_backs_off_and_finds_the_way_round():
    state = place(EIGHT, HOUSE, 1, A=car(0, 2, 2, cell=(7, 2))).but(obstacles=(at(8, 1), at(8, 2)))
    for _ in range(6):
        state, _ = resolve(state, {"A": Order(autopilot=True)}, (), SecretDice("walled"))
    assert EIGHT.geometry.square(state.car("A").cell)[0] > 8
