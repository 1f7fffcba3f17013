"""Tells whoever changes a stored record what old races need. See docs/race-file.md."""

import json
import os
from pathlib import Path

import pytest

from board.race.file import database, steps
from board.race.file.migrations import migrated_copy
from board.tiled.art import Scene
from board.track.plan import TrackPlan
from tests.race.test_released import RACES, unpacked

PINNED = Path(__file__).with_name("stored_form.txt")
PARTS = {"cover": steps.Cover, "head": steps.Head, "kept": steps.Kept, "track": TrackPlan}
RECORDS = {**PARTS, "body": steps.Body, **steps.STEPS}
LIMITS = ("minimum", "maximum", "exclusiveMaximum", "maxLength", "maxItems", "pattern")


def missing(stored, read, path):
    """Where reading has supplied a value that the file does not hold."""
    if isinstance(read, dict):
        path += f"({read['type']})" if "type" in read else ""
        for key, value in read.items():
            inner = f"{path}.{key}"
            yield from missing(stored[key], value, inner) if key in stored else [inner]
    elif isinstance(read, list):
        yield from [f"{path}[{len(stored)}]"] * (len(stored) < len(read))
        for old, new in zip(stored, read, strict=False):
            yield from missing(old, new, path)


@pytest.mark.parametrize("name", RACES)
def test_the_migration_gives_every_field_a_value(name, tmp_path):
    copy, _ = migrated_copy(unpacked(name, tmp_path)[0])
    texts = [(part, database.read_part(copy, part)) for part in ("cover", "head", "kept")]
    for row in database.read_rows(copy, 1, 10**6):
        texts += [
            (row.kind, row.step),
            *([("body", database.unpacked(row.body))] if row.body else []),
        ]
    found = set()
    for kind, text in texts:
        read = RECORDS[kind].model_validate_json(text).model_dump(mode="json")
        found.update(missing(json.loads(text), read, kind))
    assert not found, "Add to ADDED in board/race/file/version_1.py what old races had for these."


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


def test_all_that_could_be_stored_can_still_be_read():
    lines, seen = set(), set()
    for name, record in {"body": steps.Body, **steps.STEPS, **PARTS, "art": Scene}.items():
        schema = record.model_json_schema()
        lines.update(form(schema, name, schema.get("$defs", {}), seen))
    if os.environ.get("RACEBOARD_PIN"):
        PINNED.write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
    gone = set(PINNED.read_text(encoding="utf-8").splitlines()) - lines
    assert not gone, "Convert these in a migration unless they only widened; then RACEBOARD_PIN=1."


@pytest.mark.parametrize("record", [steps.Body, steps.Ordered, steps.Ruled])
def test_no_rule_of_play_runs_when_a_record_is_read(record):
    record.model_rebuild(force=True)
    assert "'function-" not in repr(record.__pydantic_core_schema__), "Check it on entry instead."
