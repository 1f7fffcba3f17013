"""Seeded races with random orders and rulings, and what must hold in every turn of them."""

import random
from collections import Counter
from functools import cache
from itertools import groupby, pairwise

import pytest

from board.base.language import translator
from board.orders.order_words import describe_order
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.rules.forecast.foresight import foresee
from board.rules.forecast.preview import preview
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model import edits
from board.rules.model.dice import SecretDice
from board.rules.model.equipment import supplies
from board.rules.model.events import (
    Check,
    Collision,
    Drive,
    Drop,
    Lap,
    Removal,
    Service,
    Volley,
    Wreck,
    blows_of,
)
from board.rules.model.kinds import COLLISION_KINDS, OUTCOMES, WEATHERS
from board.rules.model.orders import STYLES, Order, StandingOrders
from board.rules.model.rulings import CustomCheck
from board.rules.public.filter import public_view
from board.rules.turn.resolve import resolve
from board.text.log import describe
from board.tiled.load import find_track, load_track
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
DESIGNS = list(bundled_designs("league").values())
HAZARDS = ("oil", "rough", "mine")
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


@cache
def bundled_track(name):
    return load_track(find_track(name)).track


def league_pack(dice, road):
    """Six cars close together, some hurt or wrecked, among hazards and often by the pits."""
    state = edits.new_race(road, bundled_house("league"), dice.choice([1, 2]))
    # Most begin after the truce.
    state = state.but(turn=dice.choice([2, 4, 4, 4]))
    state = edits.set_weather(state, dice.choice(WEATHERS), dice.randrange(5, 9))
    spots = road.course.pits if road.course.pits and dice.random() < 0.3 else road.road.cells
    spot = dice.choice(sorted(spots))
    start = road.road.poses(spot)[0]
    lane = [*road.road.follow(road.road.turned_round(start), 6), start, *road.road.follow(start, 6)]
    near = {beside.cell for pose in lane for beside in road.road.row(pose).values()}
    near = sorted(near - set(road.plan.obstacles))
    for cell in dice.sample(near, 6):
        state = edits.set_hazard(state, cell, dice.choice(HAZARDS))
    for name, cell in zip("ABCDEF", dice.sample(near, 6), strict=True):
        state = edits.add_car(state, name, dice.choice(DESIGNS), cell=cell)
        state = edits.set_speed(state, name, dice.randrange(17))
        layout = state.car(name).design.layout
        slots = [(r, c) for r, row in enumerate(layout) for c, m in enumerate(row) if m != "."]
        for slot in dice.sample(slots, dice.randrange(4)):
            state = edits.set_module_hp(state, name, slot, 0)
    return state


def random_league_race(seed, track_name, turns=5):
    dice = random.Random(seed)
    state, names = league_pack(dice, bundled_track(track_name)), list("ABCDEF")
    choices = {"pit": [True], "shove": [True], "save_rockets": [True]}
    # A racer plans for every damaged car, which is slow, so few races have one.
    choices |= {"drop": HAZARDS, "autopilot": STYLES if seed % 20 == 19 else STYLES[:-1]}
    last = state.position.turn + turns
    while not state.over and state.position.turn < last:
        for wreck in state.cars:
            if wreck.status == "wrecked" and dice.random() < 0.1:
                state = edits.give_spare(state, wreck.name)
        orders = {
            name: random_order(dice, [other for other in names if other != name]).but(
                **{key: dice.choice(some) for key, some in choices.items() if dice.random() < 0.2}
            )
            for name in names
        }
        event = dice.choice(["drop", "pit", "removal", "hazard", *HAZARDS])
        rulings = [*random_rulings(dice, names), rule(dice.choice(names), event, cancel=True)]
        inputs = (state, orders, rulings, SecretDice(str(seed)))
        yield inputs
        state = resolve(*inputs)[0]


def assert_cars_keep_apart(before, events):
    where = {c.name: c.cell for c in before.cars if c.on_road}
    gone = {e.car: e.time for e in events if isinstance(e, Lap) and e.finished}
    gone |= {e.car: e.time for e in events if isinstance(e, Removal) and not e.cancelled}
    drives = [e for e in events if isinstance(e, Drive)]
    moves = [(p.time, d.car, p.cell) for d in drives for p in d.path[1:]]
    for time, together in groupby(sorted(moves, key=lambda move: move[0]), lambda move: move[0]):
        earlier, steps = dict(where), [(name, cell) for _, name, cell in together]
        where |= dict(steps)
        where = {name: cell for name, cell in where.items() if gone.get(name, 2) > time}
        assert len(set(where.values())) == len(where)
        assert set(where.values()).isdisjoint(before.position.obstacles)
        # A car that dodges and slides back in one moment has gone round the other, not through.
        straight = [name for name, count in Counter(n for n, _ in steps).items() if count == 1]
        hops = {(earlier[n], where[n]) for n in straight if n in where and where[n] != earlier[n]}
        assert not any((to, start) in hops for start, to in hops)
    for drive in drives:
        for a, b in pairwise(drive.path):
            assert a.time <= b.time <= 1
            assert b.motion != "drive" or before.track.road.distance(a.cell, b.cell) == 1


def assert_damage_adds_up(before, after, events):
    for old, new in zip(before.cars, after.cars, strict=True):
        if new.spares > old.spares:
            assert any(isinstance(e, Wreck) and e.car == old.name for e in events)
            continue
        dealt = sum(blow.damage for blow in blows_of(events) if blow.car == old.name)
        mended = sum(e.repaired for e in events if isinstance(e, Service) and e.car == old.name)
        assert old.total_hp + mended - new.total_hp == min(dealt, old.total_hp)
    pairs = [frozenset(e.cars) for e in events if isinstance(e, Collision) and len(e.cars) == 2]
    assert len(pairs) == len(set(pairs))


def assert_nothing_comes_from_nowhere(before, after, events):
    drops = [e for e in events if isinstance(e, Drop) and not e.cancelled]
    known = {(h.cell, h.kind) for h in before.position.hazards}
    known |= {(cell, drop.kind) for drop in drops for cell in drop.cells}
    assert {(h.cell, h.kind) for h in after.position.hazards} <= known
    served = {e.car for e in events if isinstance(e, Service)}
    served |= {e.car for e in events if isinstance(e, Wreck)}  # A spare car is fully loaded.
    for old, new in zip(before.cars, after.cars, strict=True):
        had = dict(supplies(before.house, old))
        left = supplies(after.house, new)
        assert old.name in served or all(count <= had[module] for module, count in left)
        assert old.status == "racing" or (new.status, new.cell) == (old.status, old.cell)


def assert_invariants(state, orders, rulings, dice):
    after, events = resolve(state, orders, rulings, dice)
    assert_cars_keep_apart(state, events)
    assert_damage_adds_up(state, after, events)
    assert_nothing_comes_from_nowhere(state, after, events)
    on_road = [car.cell for car in after.cars if car.on_road]
    assert len(on_road) == len(set(on_road))
    assert not (state.in_truce and any(isinstance(e, Volley | Drop) for e in events))
    assert [e.time for e in events] == sorted(e.time for e in events)
    backward = state.but(cars=state.cars[::-1]), dict(reversed(orders.items()))
    again, same = resolve(*backward, rulings, dice)
    assert (again.cars[::-1], same) == (after.cars, events)
    return after, events


@pytest.mark.parametrize("seed", range(24))
def test_every_turn_of_a_random_race_keeps_the_invariants(seed):
    for turn in random_race(seed):
        assert_invariants(*turn)


@pytest.mark.parametrize("track_name", ["eight", "speedway"])
def test_random_league_races_keep_the_invariants_and_have_words_in_both_languages(track_name):
    kinds, tr = set(), translator("ru")
    for seed in range(20):
        for state, orders, rulings, dice in random_league_race(seed, track_name):
            after, events = assert_invariants(state, orders, rulings, dice)
            kinds |= {type(e) for e in events}
            assert all(tr(describe(e, state.track)) for e in events if not isinstance(e, Drive))
            assert len(public_view(state, after, events).cars) == 6
    assert {Drop, Removal} <= kinds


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
