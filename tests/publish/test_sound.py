from dataclasses import replace
from typing import get_args

import av
import numpy as np
import pytest

from board.publish.film.video import write_video
from board.publish.sound.effects import EFFECTS, effect
from board.publish.sound.mixer import mix
from board.publish.sound.score import RATE, Footage, Signal, SignalName
from board.publish.sound.turn import noises, sounds_of
from board.render.timeline.playback import Playback
from board.rules.model.kinds import CheckKind, CollisionKind, GunKind
from board.rules.model.orders import Order
from board.rules.model.rulings import EventKey, Overrule
from board.rules.public.view import Happening, Harm, Impact, Manoeuvre, OpenShot, UnseenHit
from board.track.terms import HazardKind
from tests.publish.races import fight, play, race_of, rolls


def whole(view, slowed=1):
    playback = Playback(view)
    return Footage(0, playback.duration * slowed, playback, 0, playback.duration)


def samples(race, slowed=1):
    footage = whole(race.public_view(), slowed)
    return mix((footage,), footage.length)


def pitch(wave):
    """The middle of its spectrum, in hertz."""
    power = np.abs(np.fft.rfft(wave[:, 0])) ** 2
    return np.average(np.fft.rfftfreq(len(wave), 1 / RATE), weights=power)


def test_every_happening_and_signal_has_a_sound_and_no_gun_or_collision_shares_one():
    def happening(kind, /, **fields):
        return kind(**dict.fromkeys(kind.__dataclass_fields__) | fields)

    crashes = [happening(Impact, kind=k) for k in get_args(CollisionKind) if k != "hazard"]
    crashes += [happening(Impact, kind="hazard", struck=k) for k in get_args(HazardKind)]
    guns = [happening(OpenShot, gun=gun, harm=Harm("Ada", 1, ())) for gun in get_args(GunKind)]
    rest = [happening(Manoeuvre, kind=kind) for kind in get_args(CheckKind)]
    rest += [happening(kind) for kind in get_args(Happening) if kind not in (Impact, OpenShot)]
    names = {name for h in crashes + guns + rest for name, _ in sounds_of(h)}
    assert names | set(get_args(SignalName)) <= set(EFFECTS)
    assert len({sounds_of(h)[0][0] for h in crashes + guns}) == len(crashes + guns)


def test_no_effect_clicks_clips_or_is_cut_short():
    for name in EFFECTS:
        wave = effect(name)
        assert 0.05 <= np.abs(wave).max() <= 0.9, name
        assert max(abs(wave[0]), abs(wave[-1]), abs(wave.mean())) < 0.01, name
        assert len(wave) < 5 * RATE, name


def test_engines_rise_with_speed_and_drop_in_slow_motion():
    slow, fast = play(race_of(speed=2)), play(race_of(speed=8))
    assert pitch(samples(fast)) > 1.25 * pitch(samples(slow))
    assert pitch(samples(fast)) > 1.25 * pitch(samples(fast, slowed=4))


def test_everything_at_once_is_limited_and_not_clipped():
    loud = mix((whole(fight().public_view()), *(Signal(0.5, name) for name in EFFECTS)), 3)
    assert len(loud) == 3 * RATE
    assert 0.7 < np.abs(loud / 32768).max() <= 0.8
    assert not loud[0].any() and not loud[-1].any()


def test_a_clip_that_is_held_has_a_sound_that_ends():
    assert len(mix((), np.inf)) == 0
    assert RATE < len(mix((Signal(0, "fanfare"),), np.inf)) <= 5 * RATE


def test_races_that_differ_only_in_secrets_give_the_same_samples():
    def secret_shot(shooter, roll, **more):
        lands = {"Ada": {"face": "tail", "line": 1}}
        rulings = [Overrule(on=EventKey(car=shooter, kind="fire"), lands=lands)]
        orders = {shooter: Order(fire=("Ada",), secret=True)}
        return play(race_of(**more), orders, [*rulings, rolls(shooter, "shot", roll)])

    hit, quiet = secret_shot("Cleo", 100), samples(play(race_of()))
    assert np.array_equal(samples(hit), samples(secret_shot("Ёж", 100, secret="another")))
    assert np.array_equal(samples(secret_shot("Cleo", 1)), quiet)
    assert not np.array_equal(samples(hit)[: len(quiet)], quiet)
    view = hit.public_view()
    unseen = replace(view, happenings=[h for h in view.happenings if isinstance(h, UnseenHit)])
    assert [noise.name for noise in noises(whole(unseen))] == ["hit"]


class Flash:
    """Red, and from half a second on blue with a beep."""

    duration, score = 1, (Signal(0.5, "light"),)

    def draw(self, surface, seconds):
        surface.fill((200, 40, 40) if seconds < 0.5 else (40, 40, 200))
        return 0.5 if seconds < 0.5 else np.inf


def test_a_video_keeps_its_colours_and_its_sound_keeps_time_with_its_picture(tmp_path):
    path = tmp_path / "a.mp4"
    assert list(write_video(lambda: [Flash(), Flash()], 720, path))[-1] == 1
    with av.open(path) as video:
        assert [stream.codec_context.name for stream in video.streams] == ["h264", "aac"]
        # av 15 heeds the colour space of the file only if it is given a range too.
        frames = [
            (f.time, f.to_ndarray(format="rgb24", dst_color_range="JPEG")[360, 640])
            for f in video.decode(video=0)
        ]
    with av.open(path) as video:
        wave = np.concatenate([frame.to_ndarray()[0] for frame in video.decode(audio=0)])
    assert [time for time, _ in frames] == pytest.approx(np.arange(60) / 30)
    assert frames[44][1] == pytest.approx([200, 40, 40], abs=4)
    assert frames[45][1] == pytest.approx([40, 40, 200], abs=4)
    assert np.argmax(np.abs(wave[RATE:]) > 0.1) / RATE == pytest.approx(0.5, abs=0.01)
