"""Races and drivers have ids that last."""

from board.race import edits, library
from board.race.race import Race
from tests.race.test_released import unpacked


def test_ids_outlast_reopening_renaming_and_undo(race, play, start_race):
    ids = race.id, race.driver_id("Ada"), race.driver_id("Bo")
    assert len({*ids, start_race().id, start_race().driver_id("Ada")}) == 5
    play(race)
    race.edit(*edits.rename("Ada", "Ida"))
    race.close()
    with Race.open(race.path) as again:
        assert (again.id, again.driver_id("Ida"), again.driver_id("Bo")) == ids
        again.undo()
        assert again.driver_id("Ada") == ids[1]


def test_a_branch_is_another_race_with_the_same_drivers(race):
    branch = race.branch(0, in_memory=True)
    assert branch.id != race.id
    assert branch.driver_id("Ada") == race.driver_id("Ada")


def test_a_driver_brings_an_id_to_the_next_race(race, start_race):
    second = start_race(driver_ids={"Bo": race.driver_id("Ada")})
    assert second.driver_id("Bo") == race.driver_id("Ada") != second.driver_id("Ada")


def test_copies_of_an_older_race_get_one_id_whenever_they_are_converted(tmp_path):
    path, _ = unpacked("edits", tmp_path)
    listed = library.summary(path).race_id
    with Race.open(path) as race:
        assert race.id == listed == library.summary(path).race_id
    assert library.summary(unpacked("league", tmp_path)[0]).race_id != listed


def test_accounts_follow_a_new_name_and_come_back_after_a_correction(race, play):
    play(race)
    race.set_accounts({"user1": "Ada", "gone": None})
    race.edit(*edits.rename("Ada", "Ida"))
    play(race)
    assert race.accounts == {"user1": "Ida", "gone": None}
    race.reopen(1)
    assert race.accounts == {}
    race.back_to_orders()
    play(race)
    assert race.accounts == {"user1": "Ida", "gone": None}
