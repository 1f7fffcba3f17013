"""Turrets, jets, smoke and marks follow the public facts, and nothing else."""

from dataclasses import replace

import pygame
import pytest

from board.race.race import Race
from board.render.actors.action import crashes, gunfire, incidents
from board.render.actors.action.mounts import Mounts
from board.render.actors.action.particles import Particles
from board.render.timeline.playback import AFTERGLOW, Playback
from board.rules.model.edits import set_module_hp, set_speed
from board.rules.model.kinds import COLLISION_KINDS
from board.rules.model.orders import Order
from board.rules.public.view import Harm, Impact, Manoeuvre, OpenShot
from tests.render.actors.scenes import frame, moments, placed
from tests.rules.roads import at


def turrets(moment, name):
    return [angle % 360 for _, angle in Mounts(moment.token(name), (0, 0), 40).turrets()]


def test_turrets_turn_to_their_target_and_back(races):
    state = placed(races, Ada=(20, 4), Bo=(20, 7))
    playback = Playback(races.played(state, {"Ada": Order(fire=("Bo",))})[1])
    (seconds,) = (at for at, h in playback.cues if isinstance(h, OpenShot))
    assert turrets(playback.at(0), "Ada") == pytest.approx([0] * 3, abs=20)
    assert turrets(playback.at(seconds), "Ada") == pytest.approx([90] * 3)
    assert turrets(playback.at(playback.duration - 0.01), "Ada") == pytest.approx([0] * 3)
    assert playback.at(seconds + 0.1).token("Ada").point[1] < 4.48


def test_frames_do_not_tell_who_fired_in_secret(races):
    state = placed(races, Ada=(18, 5), Bo=(22, 6), Cy=(17, 7))

    def turns(shooter):
        orders = {shooter: Order(fire=("Bo",), secret=True)}
        return (races.played(state, orders, str(secret))[1] for secret in range(500))

    one = next(view for view in turns("Ada") if view.happenings)
    other = next(view for view in turns("Cy") if view.car("Bo") == one.car("Bo"))
    films = [[frame(moment) for moment in moments(Playback(view), 8)] for view in (one, other)]
    assert films[0] == films[1] and len(set(films[0])) > 5
    for moment in moments(Playback(one)):
        assert turrets(moment, "Ada") == [0] * 3
        assert moment.token("Ada").point == (18.5, 5.5)


def test_a_secret_miss_changes_no_frame(races):
    state = placed(races, 2, Ada=(18, 5), Bo=(24, 6))
    shot = {"Ada": Order(fire=("Bo",), secret=True)}
    views = (races.played(state, shot, str(secret))[1] for secret in range(200))
    missed, peaceful = next(v for v in views if not v.happenings), races.played(state, {})[1]
    films = [[frame(m) for m in moments(Playback(view), 6)] for view in (missed, peaceful)]
    assert films[0] == films[1]


@pytest.mark.parametrize("lanes", [-1, 1])
def test_a_lane_change_fires_the_thrusters_and_leans_the_car_that_way(races, lanes):
    state = placed(races, 4, "weasel", Ada=(18, 5))
    _, view = races.played(state, {"Ada": Order(lanes=lanes)})
    tokens = [moment.token("Ada") for moment in moments(Playback(view))]
    assert max(token.thrust * lanes for token in tokens) == 1
    assert max(token.lean * lanes for token in tokens) > 0.4
    assert (tokens[-1].thrust, tokens[-1].lean) == (0, 0)


def test_a_total_loss_of_control_spins_the_car_right_round(races):
    views = (view for track in ("oval", "city") for view in races.brawling(track))
    view, lost = next(
        (view, h)
        for view in views
        for h in view.happenings
        if isinstance(h, Manoeuvre) and (h.kind, h.outcome) == ("corner", "total")
    )
    angles = {int(moment.token(lost.car).angle // 60) for moment in moments(Playback(view))}
    assert len(angles) == 6


def test_modules_are_lost_at_the_moment_of_the_blow(races):
    playback = Playback(races.piling_up())
    for before in playback.view.before:
        assert playback.at(0).token(before.name).modules == before.modules
        last = playback.at(playback.duration - 0.001).token(before.name)
        assert last.modules == playback.view.car(before.name).modules != before.modules


def test_a_badly_hurt_car_smokes_and_a_whole_one_does_not(races):
    whole = placed(races, Ada=(21, 6), Bo=(40, 20))
    whole = set_speed(whole, "Bo", 3)
    for state, smokes in ((whole, False), (set_module_hp(whole, "Ada", (2, 2), 20), True)):
        playback = Playback(races.played(state, {})[1])
        assert (frame(playback.at(0.4)) != frame(playback.at(0.6))) == smokes


def drawn(effect, age):
    surface = pygame.Surface((300, 200), depth=32)
    effect(Particles(surface, 40), age)
    return pygame.image.tobytes(surface, "RGB")


def test_each_gun_and_collision_looks_different_and_is_over_in_time():
    fire = gunfire.Salvo(60 + 100j, 220 + 100j, True, 1)
    crash = crashes.Crash(150 + 100j, 90, 0, [(200, 0, 0, 255)], 1)
    impacts = [
        Impact(0, kind, struck, at(0, 0), at(0, 1), (Harm("Ada", 100, ()),))
        for kind in (*COLLISION_KINDS, "shove")
        for struck in ("car", "wall", "wreck", "obstacle")
    ]
    effects = [lambda p, age, gun=gun: gun(p, fire, age) for gun in gunfire.GUNFIRE.values()]
    effects += [lambda p, age, i=i: crashes.draw_impact(p, i, crash, age) for i in impacts]
    effects += [lambda p, age, h=h: h(p, 150 + 100j, 0, age, 1) for h in incidents.HAZARDS.values()]
    assert len({drawn(effect, 0.15) for effect in effects}) == len(effects)
    assert not any(any(drawn(effect, AFTERGLOW)) for effect in effects)


def test_marks_stay_for_the_race_are_the_same_after_reopening_and_go_with_an_undo(
    races, user_folder
):
    state = placed(races, 2, Ada=(18, 5), Bo=(18, 6))
    with Race.create("Cup", state, races.loaded("eight").art, secret="marks") as race:
        for _ in range(3):
            race.set_orders(
                {
                    "Ada": Order(dodge=False, ram="Bo"),
                    "Bo": Order(dodge=False),
                }
            )
            race.resolve()
            race.publish()
        assert any(isinstance(h, Impact) for h in race.public_view(1).happenings)
        view, again = race.public_view(), Race.open(race.path, read_only=True).public_view()
        marked = frame(Playback(view).end)
        assert marked == frame(Playback(again).end) != frame(Playback(replace(view, marks=())).end)
        race.reopen(1)
        race.set_order("Ada", Order(speed=2))
        for _ in range(2):
            race.resolve()
            race.publish()
        assert not [mark for mark in race.public_view().marks if mark in view.marks]
