"""The file's own records, and how the live ones keep to them. See docs/race-file.md."""

import json
import os
from pathlib import Path

import pytest
from pydantic import Field, TypeAdapter, ValidationError

from board.race.file import conversion, database, steps
from board.race.file.conversion import STORED_AS, dumped, loaded
from board.race.file.migrations import migrated_copy
from board.race.race import Race
from board.rules.model.orders import Order
from board.tiled.art import Scene
from board.track.plan import TrackPlan
from tests.race.test_released import RACES, unpacked

PINNED = Path(__file__).with_name("stored_form.txt")
PARTS = {"cover": steps.Cover, "head": steps.Head, "kept": steps.Kept, "track": TrackPlan}
LIVE = {"body": steps.Body, **steps.STEPS, **PARTS}
STORED = {name: STORED_AS[live] for name, live in LIVE.items()}
LIMITS = ("minimum", "maximum", "exclusiveMaximum", "maxLength", "maxItems", "pattern")


@pytest.mark.parametrize("name", RACES)
def test_a_stored_record_is_written_back_as_it_was_read(name, tmp_path):
    copy, _ = migrated_copy(unpacked(name, tmp_path)[0])
    texts = [(part, database.read_part(copy, part)) for part in ("cover", "head", "kept")]
    texts.append(("track", database.unpacked(database.read_part(copy, "track"))))
    for row in database.read_rows(copy, 1, 10**6):
        texts.append((row.kind, row.step))
        texts += [("body", database.unpacked(row.body))] if row.body else []
    for kind, text in texts:
        assert json.loads(dumped(loaded(LIVE[kind], text))) == json.loads(text)


def form(schema, path, definitions, seen):
    """A line for each kind of value that is accepted. A record is listed where it is first met."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        target = definitions[name]
        if "properties" in target and name in seen:
            return
        seen.add(name)
        yield from form(target, path, definitions, seen)
    elif options := schema.get("anyOf") or schema.get("oneOf"):
        for option in options:
            yield from form(option, path, definitions, seen)
    elif fields := schema.get("properties"):
        path += f"({tag})" if (tag := fields.get("type", {}).get("const")) else ""
        for key, field in fields.items():
            yield from form(field, f"{path}.{key}", definitions, seen)
            # The art is the one part that is stored without its defaults.
            if path.startswith("art") and "default" in field:
                yield f"{path}.{key} by default {field['default']}"
    elif "enum" in schema or "const" in schema:
        yield from (f"{path} = {value}" for value in schema.get("enum") or [schema["const"]])
    else:
        limits = (f"{key} {schema[key]}" for key in LIMITS if key in schema)
        yield " ".join([path, schema.get("type", "any"), *limits])
        inner = [schema.get("items"), schema.get("additionalProperties")]
        for item in (*inner, *schema.get("patternProperties", {}).values()):
            yield from form(item, f"{path}[]", definitions, seen) if isinstance(item, dict) else ()
        for index, item in enumerate(schema.get("prefixItems", ())):
            yield from form(item, f"{path}[{index}]", definitions, seen)


def forms(records):
    lines, seen = set(), set()
    for name, record in records.items():
        schema = TypeAdapter(record).json_schema()
        lines.update(form(schema, name, schema.get("$defs", {}), seen))
    return lines


def test_all_that_could_be_stored_can_still_be_read():
    lines = forms({**STORED, "art": Scene})
    if os.environ.get("RACEBOARD_PIN"):
        PINNED.write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
    gone = set(PINNED.read_text(encoding="utf-8").splitlines()) - lines
    assert not gone, "Convert these in a migration unless they only widened; then RACEBOARD_PIN=1."


def test_the_live_records_take_all_that_the_format_holds():
    assert not forms(STORED) - forms(LIVE), "Convert these in conversion.py, or check on entry."


def test_the_format_holds_all_that_the_live_records_do():
    assert not forms(LIVE) - forms(STORED), "These need a new version of the format."


@pytest.mark.parametrize("record", [steps.Body, steps.Ordered, steps.Ruled])
def test_no_rule_of_play_runs_when_a_record_is_read(record):
    record.model_rebuild(force=True)
    assert "'function-" not in repr(record.__pydantic_core_schema__), "Check it on entry instead."


def test_a_stricter_live_record_is_a_bug_and_not_a_damaged_file(race, monkeypatch):
    class Terse(steps.Noted):
        text: str = Field(max_length=3)

    race.set_note("Ada", "Ask about the ram")
    race.close()
    monkeypatch.setitem(steps.STEPS, "note", Terse)
    monkeypatch.setitem(conversion.STORED_AS, Terse, STORED["note"])
    with pytest.raises(ValidationError, match="Terse"):
        Race.open(race.path)


def test_a_position_that_would_never_open_again_is_not_stored(race):
    race.set_order("Ada", Order(speed=2))
    before = race.content()
    unchecked = race.state.with_car(race.state.car("Ada").but(speed=-1))
    with pytest.raises(ValidationError, match="speed"):
        race.edit(lambda _: unchecked, steps.EditRecord(kind="repair", values={"name": "Ada"}))
    assert race.content() == before
    assert race.state.car("Ada").speed == 0
