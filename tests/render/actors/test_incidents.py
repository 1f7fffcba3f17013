"""Hazards, pit stops and cleared wrecks come and go at their moments."""

from dataclasses import replace

import pytest

from board.render.actors.hazards import lying
from board.render.timeline.playback import Playback
from board.rules.model.edits import repair, set_module_hp
from board.rules.public.filter import car_views
from board.rules.public.view import Dropped, Harm, HazardView, Impact, PitStop, WreckCleared
from tests.render.actors.scenes import frame, placed
from tests.rules.roads import at


def test_a_mine_goes_with_its_blast_and_dropped_oil_comes_after_the_drive(races):
    _, view = races.played(placed(races, 4, Ada=(18, 5)), {})
    mine, oil = HazardView(at(20, 5), "mine"), HazardView(at(21, 5), "oil")
    blast = Impact(0.5, "hazard", "mine", mine.cell, mine.cell, (Harm("Ada", 0, ()),))
    happenings = blast, Dropped(1, "Ada", "oil", (oil.cell,))
    playback = Playback(
        replace(view, happenings=happenings, hazards_before=(mine,), hazards=(oil,))
    )
    (blown, _), (dropped, _) = playback.cues
    seconds = blown - 0.01, blown, dropped + 0.1, playback.duration
    assert [set(lying(playback.at(s))) for s in seconds] == [{mine}, set(), {oil}, {oil}]


def test_each_hazard_has_its_own_picture(races):
    _, view = races.played(placed(races, Ada=(18, 5)), {})
    roads = [(), *((HazardView(at(21, 6), kind),) for kind in ("oil", "rough", "mine"))]
    assert len({frame(Playback(replace(view, hazards=road)).end) for road in roads}) == 4


def test_a_car_is_mended_at_its_pit_stop(races):
    hurt = set_module_hp(placed(races, Ada=(18, 5)), "Ada", (0, 1), 0)
    _, view = races.played(hurt, {})
    stop, mended = PitStop(1, "Ada", at(18, 5), 100), car_views(repair(hurt, "Ada"))
    playback = Playback(replace(view, cars=mended, happenings=(stop,)))
    seconds = playback.seconds_of(stop)
    assert playback.at(seconds - 0.01).token("Ada").modules == view.before[0].modules
    assert playback.at(seconds).token("Ada").modules == mended[0].modules
    assert frame(playback.at(seconds + 0.5)) != frame(playback.end)


@pytest.mark.parametrize("how", ["towed", "shoved", "shot"])
def test_a_cleared_wreck_leaves_by_the_nearer_verge_and_stays_away(races, how):
    state = set_module_hp(placed(races, Ada=(20, 4), Bo=(40, 20)), "Ada", (2, 2), 0)
    _, view = races.played(state, {})
    cars = tuple(replace(car, cleared=car.name == "Ada") for car in view.cars)
    cleared = WreckCleared(1, "Ada", at(20, 4), how)
    playback = Playback(replace(view, cars=cars, happenings=(cleared,)))
    seconds = playback.seconds_of(cleared)
    assert playback.at(seconds - 0.01).token("Ada").point == (20.5, 4.5)
    assert how == "shot" or playback.at(seconds + 0.8).token("Ada").point[1] < 4
    assert frame(playback.at(seconds + 0.5)) != frame(playback.end)
    assert playback.at(playback.duration - 0.01).token("Ada") is playback.end.token("Ada") is None
    assert Playback(replace(view, before=cars, cars=cars)).at(0).token("Ada") is None
