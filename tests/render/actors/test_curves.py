"""On a curved road a car follows the bend, and passes under a bridge."""

import math
from itertools import pairwise

import pytest

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.render.timeline.motion import shortest
from board.render.timeline.playback import Playback
from board.rules.model.edits import add_car, new_race, set_speed
from tests.render.actors.scenes import moments
from tests.tiled.curved.maps import EIGHT, box, paved, ring


@pytest.fixture(scope="module")
def track(tmp_path_factory):
    return paved(tmp_path_factory.mktemp("curves"), ring(EIGHT), box("bridge", 24, 13, 6, 6))[0]


def lap(races, track, speed):
    """A lone car that never fails a check, turn by turn."""
    house = bundled_house()
    house = house.but(corner=house.corner.but(free_speed=200))
    state = add_car(new_race(track, house, 9), "Ada", bundled_designs()["dart"])
    state = set_speed(state, "Ada", speed)
    for _ in range(150 // speed):
        state, view = races.played(state, {})
        yield [moment.token("Ada") for moment in moments(Playback(view), 60)]


@pytest.mark.parametrize(("speed", "drift"), [(3, (0, 15)), (14, (12, 35))])
def test_a_car_keeps_to_the_road_turns_smoothly_and_drifts_at_speed(races, track, speed, drift):
    slips = []
    for tokens in lap(races, track, speed):
        for before, after in pairwise(tokens):
            assert track.geometry.cells_at(after.point)
            assert abs(shortest(after.angle - before.angle)) < 0.75 * speed
            dx, dy = (b - a for a, b in zip(before.point, after.point, strict=True))
            if math.hypot(dx, dy) > 0.01:
                slips.append(abs(shortest(math.degrees(math.atan2(dy, dx)) - after.angle)))
    assert drift[0] < max(slips) < drift[1]


def test_a_car_crosses_the_bridge_once_above_and_once_below(races, track):
    tokens = [token for turn in lap(races, track, 10) for token in turn]
    at_the_bridge = [t.level for t in tokens if len(track.geometry.cells_at(t.point)) == 2]
    assert set(at_the_bridge) == {0, 1}
    assert sum(a != b for a, b in pairwise(at_the_bridge)) <= 2
