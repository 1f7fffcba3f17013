"""After a correction the GM's later edits are made again, and published words can be changed."""

import pytest

from board.race import edits, replay
from board.race.content.house_rules import changed_house
from board.race.file.steps import Narrated
from board.race.race import Race
from board.rules.model.orders import Order, StandingOrders
from board.rules.public.view import Narration
from board.workflow import corrections
from board.workflow.turn import publish_turn
from tests.race.test_players import report
from tests.race.test_released import unpacked
from tests.rules.roads import at


def corrected(race):
    return [str(line) for line in race.public_view().corrected]


def story(words):
    return Narrated(public=Narration(prose=words))


def every_edit(race):
    track, design = race.track, race.state.car("Ada").design
    yield edits.add_car("Cy", design, place=at(40, 21))
    yield edits.move_car(track, "Ada", at(42, 21), "E")
    yield from (edits.set_heading("Ada", heading) for heading in "WE")
    yield edits.set_speed("Ada", 4)
    yield edits.rename("Ada", "Ida")
    yield edits.set_laps("Ida", 1)
    yield edits.set_laps("Ida", 2, 0)
    yield edits.set_module_hp("Bo", (1, 1), 0)
    yield edits.give_spare("Bo")
    yield edits.repair("Bo")
    yield edits.retire("Cy")
    yield edits.bring_back("Cy")
    yield edits.replace_player("Bo", "Ben", "ben1", ["bo1"])
    yield edits.replace_player("Cy", "Cy", "cy2")
    yield edits.set_standing("Ben", StandingOrders(absent="careful"))
    for x, kind in enumerate(("oil", "rough", "mine"), 44):
        yield edits.set_hazard(track, at(x, 20), kind)
    yield edits.set_hazard(track, (44, 20), None)
    yield from (edits.set_obstacle(track, at(x, 22), True) for x in (44, 45))
    yield edits.set_obstacle(track, at(44, 22), False)
    yield edits.set_house(changed_house(race.state.house, {"checks": {"keep_halves": False}}))


def test_every_kind_of_edit_can_be_made_again():
    assert set(edits.LINES) - set(replay.FROM_VALUES) == {"start", "join", "standing", "house"}


def test_later_edits_are_replayed_to_the_same_board(race, play):
    play(race, Ada=Order(speed=2))
    for edit in every_edit(race):
        race.edit(*edit)
    before = race.state.position, race.state.house, race.edit_records, race.accounts
    race.reopen(1)
    race.set_note("Bo", "Only this has changed")
    race.close()
    with Race.open(race.path) as race:
        assert publish_turn(race) == ()
    assert (race.state.position, race.state.house, race.edit_records, race.accounts) == before
    assert corrected(race) == ["Every car ends the turn as it did before."]


def test_the_edits_that_a_released_race_has_kept_are_replayed(tmp_path):
    race = Race.open(unpacked("6775490/correction", tmp_path)[0], read_only=True)
    race.resolve()
    assert race.publish() == ()
    assert [saved.edit.kind for saved in race.unfit_edits] == ["move"]
    assert "has changed this car" in str(corrections.why_unfit(race, race.unfit_edits[0]))
    assert (race.state.car("René").spares, race.state.car("Глеб").status) == (1, "retired")
    laid = [hazard.kind for hazard in race.state.position.hazards if hazard.until is None]
    assert (race.state.car("Ёж").speed, laid) == (3, ["oil", "rough", "mine"])


def test_the_edits_of_a_released_race_are_replayed_on_their_very_cells(tmp_path):
    race = Race.open(unpacked("6775490/draft", tmp_path)[0], read_only=True)
    before = race.turn(3).before.position
    race.reopen(2)
    race.publish()
    assert (race.state.position, race.unfit_edits) == (before, [])


def test_an_edit_follows_a_driver_whom_the_correction_renames(race, play):
    play(race)
    race.edit(*edits.retire("Bo"))
    race.reopen(1)
    race.edit(*edits.rename("Bo", "Ben"))
    play(race)
    assert race.state.car("Ben").status == "retired"


@pytest.fixture
def unfit(race, play):
    """Ada's move would undo the correction, and Bo is no wreck to be given a spare."""
    race.edit(*edits.set_module_hp("Bo", (1, 1), 0))
    play(race, Ada=Order(speed=2))
    race.edit(*edits.move_car(race.track, "Ada", at(42, 21)))
    race.edit(*edits.give_spare("Bo"))
    corrections.reopen_turn(race, 1, " A misread order. ")
    race.edit(*edits.repair("Bo"))
    race.set_order("Ada", Order(speed=1))
    assert len(publish_turn(race)) == 2
    return race


def test_an_edit_that_no_longer_fits_stays_listed_and_the_post_says_so(unfit, play):
    assert corrected(unfit)[-2:] == [
        "This ruling no longer stands: Ada: the car is moved",
        "This ruling no longer stands: Bo returns in a spare car",
    ]
    assert "Reason: A misread order." in report(unfit)
    play(unfit, 2)
    unfit.reopen(1)
    unfit.set_note("Ada", "Again")
    play(unfit, 3)
    unfit.close()
    with Race.open(unfit.path) as race:
        move, spare = race.unfit_edits
        assert corrections.why_refused(race, move) is None
        assert "Only a wrecked driver" in str(corrections.why_unfit(race, spare))


def test_applying_an_edit_is_one_step_of_undo_and_of_redo(unfit, seen):
    before = seen(unfit), unfit.unfit_edits
    corrections.apply_unfit_edit(unfit, unfit.unfit_edits[0])
    after = seen(unfit), unfit.unfit_edits
    assert "the car is moved" in str(unfit.undo())
    assert (seen(unfit), unfit.unfit_edits) == before
    unfit.redo()
    assert (seen(unfit), unfit.unfit_edits) == after


def test_the_gm_applies_one_and_drops_another(unfit):
    move, spare = unfit.unfit_edits
    corrections.apply_unfit_edit(unfit, move)
    corrections.drop_unfit_edit(unfit, spare)
    assert (unfit.unfit_edits, unfit.state.car("Ada").cell) == ([], at(42, 21))
    assert [line for line in corrected(unfit) if "no longer stands" in line] == [
        "This ruling no longer stands: Bo returns in a spare car"
    ]
    assert [str(line) for line in unfit.public_view().edits_after] == ["Ada: the car is moved"]


def test_a_correction_gives_the_places_that_the_posts_table_has(race, play):
    play(race, Ada=Order(speed=3), Bo=Order(speed=0))
    play(race)
    race.reopen(2)
    race.edit(*edits.set_module_hp("Ada", (1, 1), 0))
    play(race)
    assert [car.name for car in race.public_view().cars] == ["Bo", "Ada"]
    assert "Bo: place 1, not 2" in corrected(race)


def test_a_published_turn_is_reworded_without_reopening(race, play, seen):
    race.set_narrated(story("Dsut."))
    play(race, 2)
    before, revision = seen(race), race.public_revision
    race.reword(1, story("Dust."))
    assert seen(race) == before and race.public_revision != revision
    for copy in (Race.open(race.path, read_only=True), race.branch(1, in_memory=True)):
        view = copy.public_view(1)
        assert (view.narration.prose, view.correction) == ("Dust.", False)


def test_rewordings_outlast_a_correction(race, play):
    race.set_narrated(story("Old"))
    play(race, 3)
    for turn in (1, 2, 3):
        race.reword(turn, story(f"New {turn}"))
    race.reopen(2)
    assert race.preview()[0].narration.prose == "New 2"
    race.set_narrated(story("Newer"))
    play(race, 2)
    assert [race.turn(n).narrated.public.prose for n in (1, 2, 3)] == ["New 1", "Newer", "New 3"]
