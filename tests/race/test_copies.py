"""Copies of a race: one that is put over the open file, and two that lie side by side."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from board.race import edits
from board.race.copies import relation
from board.race.file.store import Store
from board.race.race import Race
from board.rules.model.orders import Order
from board.workflow.known_races import running_on_same_dice
from board.workflow.settings import Settings
from tests.race.test_released import unpacked


def notes_in(path):
    return Race.open(path, read_only=True).notes


def copy_of(race, name):
    return Path(shutil.copy(race.path, race.path.with_name(name)))


def stands(one, other):
    return relation(Store.read(one), Store.read(other))


def in_place(path, content):
    path.write_bytes(content)


def by_renaming(path, content):
    (new := path.with_suffix(".sync")).write_bytes(content)
    new.replace(path)


@pytest.mark.parametrize("put", [in_place, by_renaming])
@pytest.mark.parametrize("then", ["close", "check_file", "undo"])
def test_an_older_copy_put_over_the_open_file_loses_nothing(race, put, then):
    path, older = race.path, race.path.read_bytes()
    race.set_note("Ada", "Mine")
    race.set_note("Bo", "Undone")
    put(path, older)
    getattr(race, then)()
    assert race.path.name == "Cup (my version).race" and race.path.name in str(race.conflict)
    assert (notes_in(race.path), path.read_bytes()) == (race.notes, older)
    assert race.notes["Ada"] == "Mine"


def test_a_copy_with_as_many_actions_is_not_saved_into(race, play):
    path = race.path
    with Race.open(copy_of(race, "far.race")) as far:
        far.set_note("Ada", "Theirs")
    race.set_note("Ada", "Mine!!")
    in_place(path, far.path.read_bytes())
    play(race)
    assert race.saved and Race.open(race.path, read_only=True).turn(1).notes == {"Ada": "Mine!!"}
    assert path.read_bytes() == far.path.read_bytes()


@pytest.mark.parametrize("keep", [0, 50, 5000])
def test_a_copy_that_was_cut_short_is_left_alone_too(race, keep):
    path = race.path
    in_place(path, content := path.read_bytes()[:keep])
    race.set_note("Ada", "Mine")
    assert (notes_in(race.path), path.read_bytes()) == ({"Ada": "Mine"}, content)


def test_another_new_race_is_not_taken_for_this_one(race, start_race):
    in_place(race.path, start_race().content())
    race.check_file()
    assert race.conflict


@pytest.mark.parametrize("put", [in_place, by_renaming])
def test_the_same_content_written_again_is_no_conflict(race, put):
    race.set_note("Ada", "One")
    put(race.path, race.content())
    race.set_note("Bo", "Two")
    assert (race.conflict, notes_in(race.path)) == (None, {"Ada": "One", "Bo": "Two"})


def test_a_race_is_saved_from_any_thread(race):
    with ThreadPoolExecutor(1) as other:
        other.submit(race.set_note, "Ada", "From afar").result()
    race.set_note("Bo", "From here")
    assert (race.saved, len(notes_in(race.path))) == (True, 2)


def test_a_bug_in_saving_is_raised_and_not_blamed_on_the_disk(race):
    def write(database):
        if database is not race._store._memory:
            database.execute("SELECT ?")

    with pytest.raises(sqlite3.ProgrammingError), race.one_save():
        race._store._write(write)
    assert not race.saved and "fault of its own" in str(race.trouble)


def test_copies_are_the_same_then_one_is_ahead_and_then_they_part(race, play):
    race.set_order("Ada", Order(speed=1))
    theirs = copy_of(race, "theirs.race")
    assert stands(race.path, theirs) == "same"
    with Race.open(theirs) as far:
        far.undo()
        play(far)
    assert (stands(race.path, theirs), stands(theirs, race.path)) == ("behind", "ahead")
    race.set_note("Ada", "Meanwhile")
    assert stands(race.path, theirs) == stands(theirs, race.path) == "parted"


def test_an_undo_and_a_redo_do_not_part_a_copy(race, play):
    play(race)
    with Race.open(theirs := copy_of(race, "theirs.race")) as far:
        play(far)
    race.undo()
    race.redo()
    assert stands(race.path, theirs) == "behind"


def test_a_copy_in_an_older_format_is_behind_the_one_that_played_on(tmp_path):
    path, _ = unpacked("6775490/draft", tmp_path)
    stale = Path(shutil.copy(path, tmp_path / "stale.race"))
    with Race.open(path) as race:
        assert stands(stale, path) == "same"
        race.back_to_orders()
    assert stands(stale, path) == "behind"


def test_a_finished_branch_knows_that_its_original_still_runs(race, play, start_race):
    def finish(race):
        for name in ("Ada", "Bo"):
            race.edit(*edits.retire(name))

    start_race("Other dice", secret="other")
    with race.branch(0, "What if") as branch:
        copy_of(branch, "earlier copy.race")
        finish(branch)
        assert [other.title for other in running_on_same_dice(branch, Settings())] == ["Cup"]
        finish(race)
        assert running_on_same_dice(branch, Settings()) == []
