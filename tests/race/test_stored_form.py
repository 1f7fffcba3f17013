"""The stored form is pinned, and migrations keep up with it. See docs/race-file.md."""

import json

import pytest
from pydantic import ValidationError

from board.race.file import added_in_3, database, steps
from board.race.file.conversion import dumped, loaded
from board.race.file.migrations import migrated_copy
from board.race.file.plain import FORMS, PlainRace
from board.race.race import Race
from board.rules.model.orders import Order
from tests.race import test_released, test_released_6775490
from tests.race.stored_form import PINNED, ROOTS, live_form
from tests.race.test_released import unpacked

RACES = (*test_released.RACES, *test_released_6775490.RACES)


def stored_texts(copy):
    for part in steps.PARTS:
        data = database.read_part(copy, part)
        yield part, database.unpacked(data) if part == "track" else data
    for row in database.read_rows(copy, 1, 10**6):
        yield row.kind, row.step
        if row.body:
            yield "body", database.unpacked(row.body)


def missing_keys(now, stored, path):
    if isinstance(now, dict):
        for key, value in now.items():
            inner = f"{path}.{key}"
            yield from missing_keys(value, stored[key], inner) if key in stored else [inner]
    elif isinstance(now, list) and len(now) == len(stored):
        for pair in zip(now, stored, strict=True):
            yield from missing_keys(*pair, f"{path}.*")
    elif now != stored:
        yield path


def test_the_stored_form_is_the_pinned_one():
    pinned, live = set(PINNED.read_text(encoding="utf-8").splitlines()), live_form()
    again = "then run: python -m tests.race.stored_form"
    assert not pinned - live, f"Older races may hold these. Migrate any that narrowed; {again}"
    assert not live - pinned, f"Give each new field a line in added_in_3.py; {again}"


@pytest.mark.parametrize("name", RACES)
def test_a_migrated_record_has_every_field_and_so_leans_on_no_default(name, tmp_path):
    copy, _ = migrated_copy(unpacked(name, tmp_path)[0])
    missing = set()
    for kind, text in stored_texts(copy):
        now, stored = json.loads(dumped(loaded(ROOTS[kind], text))), json.loads(text)
        missing.update(missing_keys(now, stored, kind) if now != stored else ())
    assert not missing, "Each of these needs a line in board/race/file/added_in_3.py."


def fields_in(version):
    paths = (line.split()[0] for line in (FORMS / f"{version}.txt").read_text().splitlines())
    return {tuple(path.split(".")[:2]) for path in paths if "." in path}


def test_a_field_that_no_stored_race_holds_has_its_line_too():
    old, lines = fields_in(2), (FORMS / "2.txt").read_text().splitlines()
    added = {tuple(field.split(".")) for field in added_in_3.ADDED}
    for name, _, base in (line.split() for line in lines if " extends " in line):
        added |= {(name, key) for record, key in added if record == base}
    added |= {("RaceInfo", "id"), ("Head", "writers")}
    added |= {("TurnWork", "original_names"), ("TurnWork", "deadline_set")}
    records = {record for record, _ in old}
    new = {(record, key) for record, key in fields_in(3) - old if record in records}
    assert not {field for field in new - added if not field[1].isdigit()}


def test_a_line_of_migration_reaches_every_part(tmp_path):
    copy, _ = database.checked_copy(unpacked("6775490/correction", tmp_path)[0])
    parts, rows = {}, []
    for kind, text in stored_texts(copy):
        if kind in steps.PARTS:
            parts[kind] = json.loads(text)
        elif kind == "body":
            rows[-1][2] = json.loads(text)
        else:
            rows.append([kind, json.loads(text), None])
    race = PlainRace(2, parts, rows)
    for record in ("Driving", "PitRules", "Corner", "Check", "CustomCheck"):
        race.add(f"{record}.new", record)
    work = parts["kept"]["work"]["3"]
    assert work["orders"]["Ада"]["new"] == work["orders"]["Ада"]["condition"]["then"]["new"]
    assert work["house"]["pits"]["new"] == rows[0][2]["house"]["pits"]["new"] == "PitRules"
    assert [ruling.get("new") for ruling in work["rulings"]] == ["CustomCheck", None, None]
    assert {corner["new"] for corner in parts["track"]["corners"]} == {"Corner"}
    events = [event for _, _, body in rows if body for event in body["events"]]
    assert {event["type"] for event in events if "new" in event} == {"check"}
    with pytest.raises(KeyError, match="Drivng"):
        race.add("Drivng.new", 0)


@pytest.mark.parametrize("record", ROOTS.values())
def test_no_rule_of_play_runs_when_a_record_is_read(record):
    record.model_rebuild(force=True)
    assert "'function-" not in repr(record.__pydantic_core_schema__), "Check it on entry instead."


def test_a_migration_that_goes_wrong_is_a_bug_and_not_a_damaged_file(tmp_path, monkeypatch):
    monkeypatch.setitem(added_in_3.ADDED, "Car.wings", 2)
    path, _ = unpacked("6775490/draft", tmp_path)
    content = path.read_bytes()
    with pytest.raises(ValidationError, match="wings"):
        Race.open(path)
    assert path.read_bytes() == content


def test_a_position_that_would_never_open_again_is_not_stored(race):
    race.set_order("Ada", Order(speed=2))
    before = race.content()
    unchecked = race.state.with_car(race.state.car("Ada").but(speed=-1))
    with pytest.raises(ValidationError, match="speed"):
        race.edit(lambda _: unchecked, steps.EditRecord(kind="repair", values={"name": "Ada"}))
    assert race.content() == before
    assert race.state.car("Ada").speed == 0
