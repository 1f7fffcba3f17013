import math
from itertools import combinations, pairwise

import pytest

from board.render.board import empty_view
from board.render.camera import middle
from board.render.timeline.playback import Playback
from board.rules.model.edits import add_car, new_race, set_laps, set_speed
from board.rules.model.orders import Order
from board.rules.public.view import Impact, LapDone, OpenShot, Wrecked, harms_of
from tests.rules.roads import at, square

TRACKS = ("oval", "eight", "city", "canyon")


def frames(playback, rate=60):
    return [playback.at(n / rate) for n in range(math.ceil(playback.duration * rate) + 1)]


def lone_car(races, cell, speed, **order):
    grid = races.grid("eight")
    state = add_car(new_race(grid.track, grid.house), "Ada", grid.cars[0].design, cell=at(*cell))
    return set_speed(state, "Ada", speed), {"Ada": Order(**order)}


@pytest.mark.parametrize("track", TRACKS)
def test_cars_start_and_arrive_on_their_true_cells_with_their_true_health(races, track):
    for view in races.brawling(track):
        playback = Playback(view)
        before = {car.name: car for car in view.before}
        for token in playback.at(0).tokens:
            assert token.point == pytest.approx(middle(square(before[token.car.name])), abs=0.08)
            assert token.hp == before[token.car.name].hp
        for token in playback.at(playback.duration - 1e-6).tokens:
            car = view.car(token.car.name)
            assert token.point == pytest.approx(middle(square(car)), abs=0.002)
            skew = abs((token.angle - view.track.geometry.angle(car.pose) + 180) % 360 - 180)
            assert skew == pytest.approx(16 * token.wrecked, abs=0.01)
            assert (token.hp, token.wrecked) == (car.hp, car.status == "wrecked")


@pytest.mark.parametrize("track", [*TRACKS, "pass"])
def test_cars_neither_jump_nor_pass_through_each_other(races, track):
    for view in [*races.brawling(track), races.piling_up()]:
        for moment, following in pairwise(frames(Playback(view))):
            for one, other in combinations(moment.tokens, 2):
                assert (
                    math.dist(one.point, other.point) > 0.5 or min(one.opacity, other.opacity) < 1
                )
            for token in following.tokens:
                earlier = moment.token(token.car.name)
                assert math.dist(token.point, earlier.point) < 0.6
                assert abs((token.angle - earlier.angle + 180) % 360 - 180) < 20


def test_a_slow_car_waits_at_a_crossing_for_the_fast_one_to_pass(races):
    state, _ = lone_car(races, (32, 19), 1)
    state = set_speed(add_car(state, "Bo", state.cars[0].design, cell=at(39, 20)), "Bo", 10)
    _, view = races.played(state, {})
    assert not any(isinstance(happening, Impact) for happening in view.happenings)
    assert view.car("Ada").cell == at(32, 20)
    for moment in frames(Playback(view)):
        assert math.dist(*(token.point for token in moment.tokens)) > 0.65


def test_a_car_turns_gradually_with_the_road(races):
    _, view = races.played(*lone_car(races, (32, 4), 5))
    angles = [moment.tokens[0].angle for moment in frames(Playback(view))]
    assert (angles[0], angles[-1]) == (0, 90)
    assert sum(10 < angle < 80 for angle in angles) > 5


def test_scrubbing_maps_seconds_and_the_rules_time_both_ways(races):
    playback = Playback(races.piling_up())
    times = [n / 20 for n in range(21)]
    seconds = [playback.seconds_at(time) for time in times]
    assert seconds == sorted(set(seconds))
    assert [playback.time_at(s) for s in seconds] == pytest.approx(times, abs=0.001)
    assert seconds[-1] < playback.seconds_at(1, fire=True) < playback.duration


def test_damage_is_taken_at_its_moment_and_guns_fire_after_all_movement(races):
    playback = Playback(races.piling_up())
    assert {Impact, OpenShot} <= {type(happening) for _, happening in playback.cues}
    for seconds, happening in playback.cues:
        assert (seconds > playback.moves_end) >= isinstance(happening, OpenShot)
        for harm in harms_of(happening):
            before, after = (playback.at(seconds + n).token(harm.car).hp for n in (-1e-6, 0))
            assert before - after >= harm.damage


def test_a_tag_does_not_give_a_crash_away(races):
    playback = Playback(races.piling_up())
    first_crash = next(at for at, happening in playback.cues if isinstance(happening, Impact))
    assert playback.at(first_crash - 0.01).token("Ёж").car.speed == 14
    assert playback.end.token("Ёж").car.speed == 0


def test_a_car_becomes_a_wreck_no_sooner_than_the_blow_that_wrecks_it(races):
    playbacks = [Playback(view) for track in TRACKS for view in races.brawling(track)]
    wrecks = [(p, at, h.car) for p in playbacks for at, h in p.cues if isinstance(h, Wrecked)]
    assert wrecks
    for playback, seconds, name in wrecks:
        assert not playback.at(seconds - 1e-6).token(name).wrecked
        assert playback.at(seconds).token(name).hp == playback.view.car(name).hp


def test_a_finisher_fades_from_the_road(races):
    state, orders = lone_car(races, (18, 5), 8)
    state = set_laps(state, "Ada", 2, len(state.track.course.checkpoints))
    playback = Playback(races.played(state, orders)[1])
    (seconds,) = (at for at, happening in playback.cues if isinstance(happening, LapDone))
    assert playback.at(seconds - 0.01).token("Ada").opacity == 1
    assert 0 < playback.at(seconds + 0.3).token("Ada").opacity < 1
    assert playback.end.token("Ada") is None


def test_a_view_in_which_nothing_happened_has_ended_at_once(races):
    playback = Playback(empty_view(races.loaded("oval").track))
    assert playback.duration == 0
    assert playback.at(0).ended
