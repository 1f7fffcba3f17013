"""The autopilot that plans to the flag."""

import random
from functools import cache

import pytest

from board.race.content.designs import bundled_designs
from board.rules.autopilot.pilot import pilot
from board.rules.autopilot.racer.graph import BLOCKED, FINISHED, graph_of
from board.rules.model import edits
from board.rules.model.design import Design, Overrides
from board.rules.model.dice import BestDice, SecretDice
from board.rules.model.events import Check, Throttle, Volley
from board.rules.model.orders import Order, StandingOrders
from board.rules.turn.resolve import resolve
from board.tiled.load import find_track, load_track
from tests.rules.roads import league

RACER = Order(autopilot="racer")
DESIGNS = bundled_designs("league")


@cache
def track(name):
    return load_track(find_track(name)).track


def grid(name, *designs, laps=None, **standing):
    state = edits.new_race(track(name), league(), laps)
    for number, design in enumerate(designs):
        state = edits.add_car(state, str(number), DESIGNS[design])
        state = edits.set_standing(state, str(number), StandingOrders(absent="racer", **standing))
    return state


def raced(state, dice=None):
    events = []
    while not state.over and state.position.turn < 60:
        state, more = resolve(state, {}, (), dice or BestDice())
        events += more
    return state, events


@pytest.mark.parametrize("name", ["midtown", "ruins"])
def test_the_graph_drives_as_the_rules_do(name):
    state, luck = edits.new_race(track(name), league(), 1), random.Random(name)
    graph = graph_of(state.track, 1)
    free = Design(layout=("C",), overrides=Overrides(max_speed=40, acceleration=40))
    state = edits.add_car(state, "A", free)
    forks = [number for number, way in enumerate(graph.ways) if way.crossing]
    for number in [*luck.sample(range(len(graph.ways)), 100), *luck.sample(forks, 50)]:
        way, speed = graph.ways[number], luck.randrange(6, 30)
        if (end := graph.paths[number, speed]) in (BLOCKED, FINISHED):
            continue
        car = state.car("A").but(**graph.places[way.node]._asdict(), slot=None)
        order = Order(speed=speed, lanes=way.lanes, crossing=way.crossing)
        after, events = resolve(state.with_car(car), {"A": order}, (), BestDice())
        if any(isinstance(e, Check) and e.outcome != "pass" for e in events):
            continue  # No roll is high enough.
        assert graph.node_of(after.car("A"), 1) == end
        rolls = slice(*graph.first_roll[number : number + 2])
        assert sum(graph.roll_step[rolls] <= speed) == sum(isinstance(e, Check) for e in events)


@pytest.mark.parametrize("name", ["lagoon", "midtown"])
def test_a_racer_is_home_before_a_careful_autopilot_and_uses_its_afterburner(name):
    state = grid(name, "swift")
    racer, events = raced(state)
    careful, _ = raced(edits.set_standing(state, "0", StandingOrders(absent="careful")))
    assert racer.car("0").finished_at < careful.car("0").finished_at
    assert any(isinstance(event, Throttle) and event.afterburner for event in events)


def test_a_novice_is_slower_than_an_ace():
    novice, ace = (raced(grid("lagoon", "wasp", skill=s))[0].car("0") for s in ("novice", "ace"))
    assert ace.finished_at < novice.finished_at


def test_racers_fight_and_the_same_race_gives_the_same_moves():
    state = grid("lagoon", "wasp", "kite", "badger", "skunk", laps=2, skill="regular")
    end, events = raced(state, SecretDice("racers"))
    assert end.over and any(isinstance(event, Volley) for event in events)
    assert raced(state, SecretDice("racers")) == (end, events)


def test_a_racer_knows_nothing_of_orders_or_of_secret_rockets():
    state = grid("lagoon", "wasp", "kite")
    for _ in range(5):
        state, _ = resolve(state, {}, (), BestDice())

    def speed(state, orders):
        return next(
            e.speed for e in resolve(state, orders, (), BestDice())[1] if isinstance(e, Throttle)
        )

    assert speed(state, {"1": Order(speed=0)}) == speed(state, {"1": Order(speed="max", ram="0")})
    car, fired = state.car("0"), state.car("1").but(spent=((0, 0), (0, 2), (1, 1)) * 2)
    moves = [pilot(s, car, s.numbers(car), RACER) for s in (state, state.with_car(fired))]
    assert moves[0] == moves[1]


def test_a_racer_steers_clear_of_a_dropped_mine():
    state = grid("lagoon", "wasp")
    for _ in range(2):
        state, _ = resolve(state, {}, (), BestDice())
    planned = next(e.path for e in resolve(state, {}, (), BestDice())[1] if e.type == "drive")
    _, events = resolve(edits.set_hazard(state, planned[8].cell, "mine"), {}, (), BestDice())
    assert "mine" not in {event.kind for event in events if isinstance(event, Check)}


def test_a_racer_that_faces_the_traffic_turns_round_and_finishes():
    state = grid("lagoon", "wasp", laps=1)
    back = state.track.road.turned_round(state.car("0").pose)
    assert raced(edits.set_facing(state, "0", back.facing))[0].car("0").status == "finished"


def test_a_racer_goes_to_the_pits_when_that_wins_time_back():
    state = grid("speedway", "wasp")
    for slot in ((0, 1), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2)):
        state = edits.set_module_hp(state, "0", slot, 0)
    end, events = raced(state)
    assert ([e.type for e in events].count("service"), end.car("0").status) == (1, "finished")
