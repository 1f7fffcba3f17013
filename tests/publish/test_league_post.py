"""What the post says of hazards and spare cars."""

from board.base.language import translator
from board.race import edits
from board.report.post.report import turn_post
from tests.ui.race.gm import at
from tests.ui.race.test_league import league_race, wreck


def test_a_driver_is_told_of_hazards_ahead_and_everybody_of_a_spare_car():
    race = league_race()
    wreck(race, "Cleo")
    race.resolve()
    race.publish()
    for place in ((3, 9), (3, 8), (4, 9), (3, 16)):
        race.edit(*edits.set_hazard(race.track, at(*place), "oil"))
    race.edit(*edits.give_spare("Cleo"))
    post = turn_post(race.public_view(), race.private_reports(), translator("en"))
    told = str(post.private["Boris"])
    assert "Oil 2 ahead, lanes 3, 4." in told
    assert told.count("Oil ") == 1
    assert "spare car" in str(post.public)
