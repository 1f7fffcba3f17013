"""The truce, the pits' limits, giving way, spare cars by right, the slipstream and the weather."""

import pytest

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.rules.model import edits
from board.rules.model.design import Design, full_hp, price
from board.rules.model.design_limits import design_problems
from board.rules.model.events import Check, Collision, Drop, Remark, Service, Volley, Wreck
from board.rules.model.throttle import speed_range
from board.rules.public.filter import private_reports
from board.tiled.load import find_track, load_track
from board.track.track import Track
from tests.rules.roads import HOUSE, league, play

LEAGUE = bundled_house("league")
SPEEDWAY = load_track(find_track("speedway")).track
ARMED = Design(layout=("GMG", "<C>", "OAX"))


def cell(ahead, lane=0, track=SPEEDWAY):
    """So many cells along the home straight from pole position, and lanes from its left edge."""
    row = track.road.row(track.course.grid[0])
    lanes = [row[n] for n in sorted(row) if row[n].facing == row[0].facing]
    return [lanes[lane], *track.road.follow(lanes[lane], ahead)][-1].cell


def placed(house, track=SPEEDWAY, **cars):
    state = edits.new_race(track, house)
    for name, (where, speed) in cars.items():
        state = edits.set_speed(edits.add_car(state, name, ARMED, cell=where), name, speed)
    return state


def remarks(turn):
    return {(remark.car, remark.kind) for remark in turn.of(Remark)}


HOSTILE = {"ram": "B", "block": "B", "drop": "mine", "fire": ["B"]}


@pytest.mark.parametrize(
    "order",
    [
        HOSTILE,
        {"reaction": {"then": {"ram": "B"}, "fire": ["B"]}},
        {"turn_round": True, "fire": ["B"]},
    ],
)
def test_the_truce_binds_players_and_tells_them_why(order):
    state = placed(LEAGUE, A=(cell(4, 1), 3), B=(cell(4, 2), 3))
    turn = play(state.but(turn=3), A=order)
    assert not turn.of(Volley) + turn.of(Drop) + turn.of(Collision)
    assert not SPEEDWAY.road.wrong_way(turn.state.car("A").pose)
    report = private_reports(turn.state, turn.events)[0]
    assert "truce forbids" in str(report.setbacks[0])
    assert list(map(str, report.shots)) == ["You hold fire: the truce lasts through turn 4"]


@pytest.mark.parametrize(("house", "played"), [(LEAGUE, 4), (HOUSE.but(modules=LEAGUE.modules), 0)])
def test_after_the_truce_and_under_classic_rules_all_is_allowed(house, played):
    state = placed(house, A=(cell(4, 1), 3), B=(cell(4, 3), 3)).but(turn=played)
    turn = play(state, A={"drop": "mine", "fire": ["B"]})
    assert turn.of(Volley) and turn.of(Drop)


def test_a_pit_box_serves_once_a_lap_and_no_gun_fires_from_it():
    track = Track(SPEEDWAY.plan.but(pits=(cell(4),)))
    first = play(placed(league(), track, A=(cell(4), 0), B=(cell(6, 1), 0)), A={"fire": ["B"]})
    assert (len(first.of(Service)), first.of(Volley)) == (1, [])
    second = play(first.state, A={"fire": ["B"]})
    assert remarks(second) == {("A", "served_already"), ("A", "pit_no_fire")}
    assert play(edits.set_laps(second.state, "A", 1)).of(Service)


@pytest.mark.parametrize(("speed", "passes"), [(0, True), (5, True), (6, False)])
@pytest.mark.parametrize("order", [{}, {"block": "*"}])
def test_a_wall_of_slow_cars_cannot_close_the_road(speed, passes, order):
    wall = {f"W{lane}": (cell(4, lane), speed) for lane in range(5)}
    state = placed(league(), A=(cell(1, 2), 11), **wall)
    turn = play(state, **dict.fromkeys(wall, order))
    assert (turn.state.standings()[0].name == "A") == passes
    assert (("A", "squeezed_past") in remarks(turn)) == passes


def checks(turn, name):
    return [check.kind for check in turn.of(Check) if check.car == name]


@pytest.mark.parametrize(("speed", "check"), [(8, "overtake"), (7, "lane_change")])
def test_a_block_lapses_after_hard_braking(speed, check):
    turn = play(
        placed(league(), A=(cell(0, 2), 12), B=(cell(2, 2), 12)), B={"speed": speed, "block": "*"}
    )
    assert checks(turn, "A")[0] == check


def test_a_car_that_goes_the_wrong_way_only_crawls_and_is_steered_round():
    state = placed(league(), A=(cell(0, 2), 12), B=(cell(12, 2), 3))
    state = edits.set_facing(state, "B", SPEEDWAY.road.turned_round(state.car("B").pose).facing)
    turn = play(state, B={"speed": "max", "ram": "*", "ram_by": "head_on"})
    assert speed_range(state, state.car("B"), True)[1] == 5
    assert ("B", "wrong_way") in remarks(turn)
    assert (checks(turn, "A"), turn.of(Collision)) == (["lane_change"], [])


def test_a_crossing_leads_no_car_the_wrong_way_and_a_crawler_on_it_is_steered_round():
    track = load_track(find_track("crossfire")).track
    road, line = track.road, track.course.racing_line
    first = next(n for n, pose in enumerate(line) if pose.cell in road.junction_at)
    state = placed(league(), track, A=(line[first - 4].cell, 12))
    for side in ("left", "right"):
        assert not road.wrong_way(play(state, A={"crossing": side}).state.car("A").pose)
    across = next(p for p in road.poses(line[first + 1].cell) if p != line[first + 1])
    state = edits.add_car(state, "B", ARMED, cell=across.cell, facing=across.facing)
    turn = play(edits.set_speed(state, "B", 1))
    assert (checks(turn, "A")[0], turn.of(Collision)) == ("lane_change", [])


@pytest.mark.parametrize(("laps_done", "status"), [(1, "racing"), (2, "wrecked")])
def test_a_driver_who_is_wrecked_before_two_thirds_goes_on_in_a_spare_car(laps_done, status):
    state = placed(league(), A=(cell(20), 0), B=(cell(20, 1), 0))
    state = edits.set_laps(state, "B", laps_done)
    for slot in ((row, column) for row in range(3) for column in range(3)):
        state = edits.set_module_hp(state, "A", slot, int(slot == (1, 1)))
    turn = play(state, B={"fire": ["A"]})
    car = turn.state.car("A")
    assert (len(turn.of(Wreck)), car.status, car.spares) == (1, status, status == "racing")


@pytest.mark.parametrize(
    ("behind", "lane", "leaders_speed", "gain"),
    [(3, 0, 1, 3), (10, 1, 1, 3), (11, 0, 1, 0), (3, 2, 1, 0), (-2, 1, 1, 0), (3, 1, 0, 0)],
)
def test_a_slipstream_raises_the_next_turns_speed(behind, lane, leaders_speed, gain):
    state = placed(
        league(slipstream={"speed": 3, "cells": 10}),
        A=(cell(12 - behind - 1, lane), 1),
        B=(cell(12 - leaders_speed), leaders_speed),
    )
    after = play(state).state
    assert speed_range(after, after.car("A"))[1] == 1 + 6 + gain
    alone = play(after.with_only({"A"}), A={"speed": "max"}).state.car("A")
    assert (alone.speed, alone.slipstream) == (7 + gain, 0)


def test_rain_adds_to_checks_from_its_turn_on_and_a_safe_speed_allows_for_it():
    state = edits.set_weather(placed(league(), A=(cell(2), 10)), "rain", 2)
    dry = play(state, A={"lanes": 1})
    wet = play(state.but(turn=1), A={"lanes": 1})
    assert wet.of(Check)[0].difficulty == dry.of(Check)[0].difficulty + 5
    corner, _ = SPEEDWAY.next_corner(state.car("A").pose)
    near = edits.set_speed(edits.move_car(state, "A", cell(corner - 1, 4)), "A", 20)
    near = near.with_car(
        near.car("A").but(
            design=(marten := bundled_designs("league")["marten"]), hp=full_hp(marten, near.house)
        )
    )
    dry, wet = (play(near.but(turn=n), A={"speed": "safe"}).state.car("A").speed for n in (0, 1))
    assert wet < dry


def test_fog_shortens_every_gun():
    state = placed(league(), A=(cell(2), 0), B=(cell(9), 0))
    assert play(state, A={"fire": ["B"]}).of(Volley)
    foggy = play(edits.set_weather(state, "fog", 1), A={"fire": ["B"]})
    assert (foggy.of(Volley), remarks(foggy)) == ([], {("A", "out_of_range")})


@pytest.mark.parametrize(
    ("layout", "problem"),
    [
        (["<<", "<C", "<."], "Left thruster: 4, but at most 3"),
        (["MM", "MC", "M."], "Rocket launcher: 4, but at most 3"),
        (["R.", "RC", "R.", "R."], "Rams on one side: 4, but at most 3"),
        (["<<<", "EC.", ">>>"], "Over the budget by 7"),
    ],
)
def test_a_design_past_a_limit_is_told_which(layout, problem):
    assert list(map(str, design_problems(Design(layout=layout), LEAGUE))) == [problem]


def test_the_bundled_designs_are_legal_and_marten_spends_its_whole_budget():
    designs = bundled_designs("league")
    assert not any(design_problems(design, LEAGUE) for design in designs.values())
    assert price(designs["marten"], LEAGUE) == LEAGUE.car.budget
