import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from board.base.files import TRACKS
from board.base.message import RefusedError, msg
from board.race import edits, library, stored_race
from board.race.content.designs import load_design
from board.race.file import backups, database, history, on_disk
from board.race.file.database import UnreadableRaceError
from board.race.file.on_disk import RaceInUseError
from board.race.race import Race
from board.race.scenario.play import play_scenario
from board.rules.model.design import Design
from board.rules.model.orders import Order
from board.tiled.load import load_track
from tests.tiled.map_builder import oval, set_properties


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(script)


def put_art(path, content):
    with closing(sqlite3.connect(path)) as file, file:
        database.write_part(file, "art", content)


def test_a_turn_too_large_to_be_read_back_is_not_written(race, seen, monkeypatch):
    before = seen(race)
    with monkeypatch.context() as patch, pytest.raises(RefusedError, match="more events"):
        patch.setattr(history, "MAX_RECORD_BYTES", 100)
        race.resolve()
    with Race.open(race.path, read_only=True) as reopened:
        assert seen(reopened) == seen(race) == before


def test_a_copy_of_the_one_file_of_an_open_race_has_every_action(race, seen, tmp_path):
    race.set_order("Ada", Order(speed=2))
    race.resolve()
    name = "a #1 100%.race" if os.name == "nt" else "a #1? 100%.race"
    with Race.open(Path(shutil.copy(race.path, tmp_path / name))) as copy:
        assert seen(copy) == seen(race)
    race.close()
    assert list(race.path.parent.iterdir()) == [race.path]


def test_a_race_opens_after_its_map_is_deleted(tmp_path, eight):
    shutil.copytree(TRACKS, tmp_path / "maps")
    (tmp_path / "s.toml").write_text('track = "maps/eight.tmx"\n[[cars]]\nname = "Ada"')
    with play_scenario(tmp_path / "s.toml") as race:
        race.save_as(tmp_path / "s.race")
    shutil.rmtree(tmp_path / "maps")
    again = Race.open(tmp_path / "s.race", read_only=True)
    assert (again.track.plan, again.art) == (eight.track.plan, eight.art)


def test_a_second_window_is_locked_out_but_may_read(race, start_race):
    with pytest.raises(RaceInUseError, match=r"Cup\.race: the race is open in another window"):
        Race.open(race.path)
    with pytest.raises(RaceInUseError):
        start_race().save_as(race.path)
    Race.open(race.path, read_only=True).set_note("Ada", "Never saved")
    race.close()
    with Race.open(race.path) as again:
        assert (again.saved, again.notes) == (True, {})


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_disk_that_fails_leaves_the_race_in_memory_until_it_is_saved_again(
    race, play, seen, pragma, cause, monkeypatch
):
    play(race)
    connect = database.connect
    with monkeypatch.context() as patch:
        patch.setattr(
            database, "connect", lambda p: connect(p).execute(f"PRAGMA {pragma}").connection
        )
        race.set_note("Ada", "long " * 2000)
    assert not race.saved
    assert all(words in str(race.trouble) for words in ("Cup.race", cause, "Save As"))
    play(race)
    assert Race.open(race.path, read_only=True).published == 1
    race.save_as(race.path)
    race.undo()
    assert (race.saved, race.trouble) == (True, None)
    assert seen(Race.open(race.path, read_only=True)) == seen(race)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
def test_a_race_whose_folder_is_gone_can_be_saved_elsewhere_whole(race, play, tmp_path):
    play(race, 3)
    race.close()
    with Race.open(race.path) as race:
        shutil.rmtree(race.path.parent)
        play(race)
        assert "moved or deleted" in str(race.trouble)
        race.save_as(tmp_path / "safe.race")
    assert Race.open(tmp_path / "safe.race", read_only=True).turn(1).number == 1


def test_a_race_starts_in_memory_if_its_folder_cannot_be_made(user_folder, start_race):
    user_folder.write_text("in the way")
    race = start_race()
    race.set_note("Ada", "Kept")
    assert not race.saved
    assert "cannot be written" in str(race.trouble)


def test_saving_over_a_race_keeps_it_and_saving_over_anything_else_is_refused(start_race, tmp_path):
    old, new = start_race("Old"), start_race("New")
    old.close()
    new.save_as(old.path)
    assert library.summary(old.path).title == "New"
    assert library.summary(backups.list_backups(old.path)[0].path).title == "Old"
    (tmp_path / "essay.txt").write_text("mine")
    with pytest.raises(RefusedError, match="not a race"):
        new.save_as(tmp_path / "essay.txt")
    assert (new.path, new.saved) == (old.path, True)
    assert (tmp_path / "essay.txt").read_text() == "mine"


def test_backups_are_rotated_and_one_restores_a_damaged_race(race, play):
    for _ in range(backups.KEPT + 2):
        with Race.open(race.close() or race.path) as again:
            play(again)
    race.path.write_bytes(b"")
    found = backups.list_backups(race.path)
    assert [backup.turn for backup in found] == list(range(backups.KEPT + 2, 2, -1))
    with Race.open(backups.restore_backup(race.path, found[1])) as restored:
        assert restored.published == backups.KEPT + 1
    assert race.path.read_bytes() == b""


def test_a_backup_that_fails_is_told_and_the_race_is_still_saved(race, play):
    backups.backups_folder(race.path).write_text("in the way")
    play(race)
    race.close()
    assert "No backup was made" in str(race.trouble)
    assert library.summary(race.path).turn == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a race"),
        (lambda path: path.write_text("track = 'oval'"), "not a race"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a race"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer"),
        (lambda path: put_art(path, b"RBART\x02"), "newer"),
        (lambda path: put_art(path, b"RBART\x01"), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"Cup", b"Cap")), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'd":3', b'd":4')), "damaged"),
        (lambda path: run_sql(path, "DELETE FROM steps WHERE id = 3"), "damaged"),
        (lambda path: run_sql(path, "CREATE VIEW v AS SELECT 1"), "damaged"),
        (
            lambda path: run_sql(
                path, "CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM steps; END"
            ),
            "damaged",
        ),
    ],
)
def test_a_bad_file_is_refused_by_name_and_left_untouched(race, play, spoil, cause):
    play(race, Ada=Order(speed=3))
    play(race, 2)
    race.close()
    spoil(race.path)
    content, files = race.path.read_bytes(), set(race.path.parent.iterdir())
    with pytest.raises(UnreadableRaceError, match=rf"Cup\.race: .*{cause}"):
        Race.open(race.path)
    assert (race.path.read_bytes(), set(race.path.parent.iterdir())) == (content, files)


def test_a_journal_that_names_another_file_is_refused(race):
    race.close()
    database.journal_of(race.path).write_bytes(b"x" * 600 + bytes.fromhex("d9d505f920a163d7"))
    with pytest.raises(UnreadableRaceError):
        Race.open(race.path)


@pytest.mark.parametrize("part", ["Track", "History"])
@pytest.mark.parametrize("bug", [KeyError, ValueError, AssertionError])
def test_a_bug_on_opening_is_not_called_damage(race, monkeypatch, part, bug):
    monkeypatch.setattr(stored_race, part, Mock(side_effect=bug))
    with pytest.raises(bug) as caught:
        Race.open(race.path, read_only=True)
    assert not isinstance(caught.value, RefusedError)


def test_failed_saves_leave_the_backups_as_they_were(start_race, monkeypatch):
    old, new = start_race("Old"), start_race("New")
    old.close()
    new.save_as(old.path)
    before = backups.list_backups(old.path)
    new.save_as(old.path.with_name("elsewhere.race"))
    monkeypatch.setattr(on_disk, "write_whole", Mock(side_effect=RefusedError(msg("Disk full"))))
    for _ in range(backups.KEPT + 1):
        with pytest.raises(RefusedError, match="Disk full"):
            new.save_as(old.path)
    assert backups.list_backups(old.path) == before
    assert library.summary(before[0].path).title == "Old"


def test_an_action_is_kept_when_the_cache_of_steps_overflows(race, monkeypatch):
    for speed in range(5):
        race.set_order("Ada", Order(speed=speed))
    race.close()
    monkeypatch.setattr(history, "_STEPS_KEPT", 2)
    with Race.open(race.path) as again:
        again.set_order("Bo", Order(speed=1))
        assert again.orders == {"Ada": Order(speed=4), "Bo": Order(speed=1)}


def test_a_race_opens_after_more_than_twenty_guns_are_given_one_target(race):
    race.edit(*edits.add_car("Cy", Design(layout=("GGGGGGGG", "GGGGCGGG", "GGGGGGGG"))))
    race.set_order("Cy", Order(fire=("Ada",)).but(guns={"Ada": 21}))
    assert Race.open(race.path, read_only=True).orders["Cy"].guns == {"Ada": 21}


def test_an_action_that_could_not_be_read_back_is_refused(race):
    with pytest.raises(RefusedError, match="say: expected text no longer than 500"):
        race.set_order("Ada", Order().but(say="a" * 501))
    assert race.orders == Race.open(race.path, read_only=True).orders == {}


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not Unicode")
def test_a_map_and_a_car_with_names_in_another_encoding_can_be_stored(race, tmp_path):
    path, track = tmp_path / os.fsdecode("Жук".encode("cp1251")), oval(tmp_path)
    set_properties(root := track.root(), title="")
    plan = load_track(track.save(root).rename(path)).track.plan
    assert '"title":"???"' in plan.model_dump_json()
    path.write_text('layout = ["C"]')
    race.edit(*edits.add_car("Cy", load_design(path)))
    assert race.state.car("Cy").design.name == "???"
