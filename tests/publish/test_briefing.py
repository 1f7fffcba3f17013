"""What a driver is told of the road ahead."""

import pytest

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.race import Race
from board.report.briefing import side_of_pits
from board.rules.model import edits
from board.tiled.load import bundled_tracks, load_track


@pytest.mark.parametrize(("name", "side"), [("viaduct", "right"), ("speedway", "left")])
def test_the_pits_are_on_the_same_side_from_every_lane_whatever_corners_come_first(name, side):
    loaded = load_track(bundled_tracks()[name])
    state = edits.new_race(loaded.track, bundled_house(), 2)
    for driver in "ABCDE":
        state = edits.add_car(state, driver, bundled_designs()["allrounder"])
    view = Race.create("Cup", state, loaded.art, in_memory=True).public_view()
    assert {side_of_pits(view, car) for car in view.cars} == {side}
