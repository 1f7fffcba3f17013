"""The scenes round the turns."""

import math
from dataclasses import replace

import pygame
import pytest

from board.publish.film.clip import OnAir
from board.publish.film.director import SCENES, Director
from board.publish.film.on_air import StreamPlayer
from board.publish.show.script import takes
from board.publish.sound.score import Signal
from board.render.board import BoardRenderer
from board.render.ground.chunks import Ground
from board.render.timeline.playback import Playback
from board.report.records import records
from board.rules.public.view import LapDone
from tests.publish.races import EN, RU, eight, fight, race_of, renderer, views_of
from tests.publish.show.airing import brawl_views, programme

AIR = OnAir("en", 0)


def whole_race():
    return brawl_views(4, 60, laps=2)


def frame(clip, seconds, size=(480, 270)):
    surface = pygame.Surface(size, depth=32)
    clip.draw(surface, seconds)
    return hash(pygame.image.tobytes(surface, "RGB"))


def signals(clips):
    return [part.name for clip in clips for part in clip.score if isinstance(part, Signal)]


def test_a_whole_race_runs_from_the_lights_to_the_podium():
    views = whole_race()
    heard = signals(Director(renderer(), views, EN).film(range(len(views))))
    wanted = "light", "go", "last_lap", "crowd", "fanfare"
    assert [name for name in heard[1:] if name in wanted] == [
        *["light"] * 5,
        *("go", "last_lap", "crowd", "crowd", "fanfare"),
    ]


def test_the_highlights_take_about_a_minute_and_show_the_win():
    views = whole_race()
    _, *moments, _ = clips = [*Director(renderer(), views, EN).highlights(range(len(views)))]
    assert 55 < sum(clip.duration for clip in clips) < 65
    turns = [clip.playback.view.turn for clip in moments]
    assert turns == sorted(turns)
    assert any(take.incident and take.incident.is_win for c in moments for take in c.takes)


@pytest.mark.parametrize(
    "views",
    [
        lambda: views_of(race_of(())),
        lambda: brawl_views(2, 6),
        lambda: brawl_views(64, 2),
        whole_race,
    ],
)
def test_every_scene_can_be_held_for_any_field_in_a_window_of_any_shape(views):
    director = Director(renderer(), views(), RU)
    air = replace(AIR, waiting=tuple(car.name for car in views()[-1].cars))
    shown = [scene for scene in SCENES if director.can_show(scene, air)]
    pictures = {frame(*director.on_air(replace(air, scene=s), 1.5), (400, 300)) for s in shown}
    assert len(pictures) == len(shown) >= 5


def test_a_frame_does_not_depend_on_those_drawn_before_it():
    def clip():
        return next(Director(renderer(), brawl_views(), EN).film(range(3, 4)))

    played, times = clip(), [n * 0.37 for n in range(20)]
    forward = [frame(played, seconds) for seconds in times]
    assert [frame(played, seconds) for seconds in times[::-1]] == forward[::-1]
    assert frame(clip(), times[4]) == forward[4]


def player_of(views):
    return StreamPlayer(BoardRenderer(views[0].track, eight().art))


def test_the_stream_has_the_videos_ground_after_a_cut_even_with_no_time_between_frames():
    views, surface = brawl_views()[:4], pygame.Surface((480, 270), depth=32)
    player, clip = player_of(views), next(Director(renderer(), views, EN).film(range(3, 4)))
    for take in clip.takes:
        player.paint(surface, views, replace(AIR, plays_turn=True), take.at + 0.01)
        assert hash(pygame.image.tobytes(surface, "RGB")) == frame(clip, take.at + 0.01)


def test_with_time_between_frames_no_cut_waits_for_its_ground(monkeypatch):
    views, surface = brawl_views()[:4], pygame.Surface((480, 270), depth=32)
    player, air = player_of(views), replace(AIR, plays_turn=True)
    baked, paint, now, clips = [], Ground._paint, 0, set()
    monkeypatch.setattr(Ground, "_paint", lambda *args: baked.append(args) or paint(*args))
    while len(clips) < 3:
        baked.clear()
        player.paint(surface, views, air, now)
        assert not (now and baked), now
        while player.sharpen():
            pass
        clips.add(player.playing.clip)
        now = max(now + 0.2, player.due + 1e-6)


def test_a_scene_says_truly_how_long_it_stands_still():
    director, surface = Director(renderer(), brawl_views(), EN), pygame.Surface((480, 270))
    resting = 0
    for _, clip in programme(director):
        seconds = clip.duration * 0.8
        if (due := min(clip.draw(surface, seconds), clip.duration)) > seconds:
            resting += 1
            assert frame(clip, seconds) == frame(clip, due - 0.001)
    assert resting >= 6


def test_a_held_page_comes_to_rest_for_good_but_gives_way_to_a_new_turn():
    director, air = Director(renderer(), brawl_views(), EN), replace(AIR, scene="standings")
    clip, seconds = director.on_air(air, 500)
    assert (clip.duration, clip.draw(pygame.Surface((480, 270)), seconds)) == (math.inf, math.inf)
    air = air.restarted(0, plays_turn=True)
    assert director.on_air(air, 1)[0] is not clip
    assert director.on_air(air, 26)[0] is clip


def test_an_order_that_arrives_changes_one_page_and_shifts_nothing():
    director = Director(renderer(), views_of(fight()), EN)
    before, after = (programme(director, replace(AIR, waiting=w)) for w in (("Ada",), ()))
    assert [at for at, _ in before] == [at for at, _ in after]
    changed = [(a, b) for (_, a), (_, b) in zip(before, after, strict=True) if a is not b]
    assert [frame(a, 3) == frame(b, 3) for a, b in changed] == [False]


def test_a_secret_hit_is_to_nobodys_credit():
    views = views_of(fight())
    figures = {EN(figure.title): figure for figure in records(views[-1])}
    ram, shot, _ = (h for h in views[1].happenings if hasattr(h, "harms") or hasattr(h, "harm"))
    dealt = {"Ada": ram.harms[1].damage, "Boris": ram.harms[0].damage, "Cleo": shot.harm.damage}
    best = figures["Damage dealt"]
    assert int(EN(best.value)) == dealt[best.cars[0].name] == max(dealt.values())


def test_a_spare_car_is_introduced_before_its_first_turn():
    *earlier, last = brawl_views()[:3]
    first, *others = last.before
    views = *earlier, replace(last, before=(replace(first, spares=1), *others))
    introduction, _ = Director(renderer(), views, EN).film(range(2, 3))
    assert [take.cars for take in introduction.takes] == [(first.name,)]


def test_a_lap_that_is_counted_twice_is_not_the_fastest():
    def fastest(view):
        return next(f.value for f in records(view) if EN(f.title) == "Fastest lap")

    last = whole_race()[-1]
    turns = last.earlier
    turn, lap = next((t.turn, h) for t in turns for h in t.happenings if isinstance(h, LapDone))
    again = replace(last, happenings=(lap, *last.happenings))
    assert turn < last.turn and fastest(again) == fastest(last)


def test_the_winner_is_shown_before_those_who_finish_in_the_same_turn():
    view, win = next(
        (view, h)
        for view in whole_race()
        for h in view.happenings
        if isinstance(h, LapDone) and h.finished
    )
    second = replace(win, car=view.cars[1].name, time=1)
    cuts = takes.directed(Playback(replace(view, happenings=(win, second))))
    assert [take.cars for take in cuts if take.incident] == [(win.car,), (second.car,)]
