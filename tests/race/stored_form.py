"""Lists the form of the stored records. `python -m tests.race.stored_form` pins it anew."""

from collections.abc import Iterator
from itertools import chain

from pydantic import BaseModel, TypeAdapter

from board.base.record import Record
from board.race.file import database, steps
from board.race.file.plain import FORMS
from board.tiled.art import Scene

PINNED = FORMS / f"{database.VERSION}.txt"
ROOTS = {"body": steps.Body, **steps.PARTS, **steps.STEPS}
LIMITS = ("minimum", "maximum", "exclusiveMaximum", "maxLength", "maxItems", "pattern")


def form(schema, path) -> Iterator[str]:
    """A line for each kind of value that is accepted."""
    if "$ref" in schema:
        yield f"{path} holds {schema['$ref'].rpartition('/')[2]}"
    elif options := schema.get("anyOf") or schema.get("oneOf"):
        for option in options:
            yield from form(option, path)
    elif "properties" in schema:
        for key, field in schema["properties"].items():
            yield from form(field, f"{path}.{key}")
            # The art is the one part that is stored without its defaults.
            if path.startswith("art:") and "default" in field:
                yield f"{path}.{key} by default {field['default']}"
    elif "enum" in schema or "const" in schema:
        yield from (f"{path} = {value}" for value in schema.get("enum") or [schema["const"]])
    else:
        limits = (f"{key} {schema[key]}" for key in LIMITS if key in schema)
        yield " ".join([path, schema.get("type", "any"), *limits])
        inner = [schema.get("items"), schema.get("additionalProperties")]
        for item in (*inner, *schema.get("patternProperties", {}).values()):
            yield from form(item, f"{path}.*") if isinstance(item, dict) else ()
        for index, item in enumerate(schema.get("prefixItems", ())):
            yield from form(item, f"{path}.{index}")


def definitions(records):
    return TypeAdapter(tuple[*records]).json_schema()["$defs"]


def subclasses(record):
    for subclass in record.__subclasses__():
        yield subclass
        yield from subclasses(subclass)


def live_form() -> set[str]:
    stored = definitions(ROOTS.values())
    lines = {f"@{root} holds {record.__name__}" for root, record in ROOTS.items()}
    lines.update(chain.from_iterable(form(schema, name) for name, schema in stored.items()))
    for name, schema in definitions([Scene]).items():
        lines.update(form(schema, f"art:{name}"))
    for record in subclasses(Record):
        if record.__name__ in stored and record.__module__.startswith("board."):
            same = (
                record.model_fields.keys() == stored[record.__name__].get("properties", {}).keys()
            )
            bases = [base for base in record.__mro__[1:] if issubclass(base, BaseModel)]
            names = [base.__name__ for base in bases if same and base.model_fields]
            lines.update(f"{record.__name__} extends {name}" for name in names)
    return lines


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(live_form())) + "\n", encoding="utf-8")
