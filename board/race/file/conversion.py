"""Between the file's own records and the live ones. Nothing else reads or writes their JSON."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from board.base.record import Record
from board.race.file import steps
from board.race.file.database import DamageError
from board.race.file.format_2 import tables
from board.race.file.format_2.track import StoredTrack
from board.track.plan import TrackPlan

_R = TypeVar("_R", bound=Record)

STORED_AS: dict[type[Record], type] = {
    steps.Cover: tables.StoredCover,
    steps.Head: tables.StoredHead,
    steps.Kept: tables.StoredKept,
    TrackPlan: StoredTrack,
    steps.Body: tables.StoredBody,
    **{live: tables.STEPS[kind] for kind, live in steps.STEPS.items()},
}


def loaded(kind: type[_R], content: bytes) -> _R:
    """Only the format can call a record damaged. One that the live class refuses is our bug."""
    try:
        stored = _format_of(kind).validate_json(content)
    except ValidationError as error:
        raise DamageError from error
    return kind.model_validate(stored)


def dumped(record: Record) -> bytes:
    """A record that the format cannot hold raises here, and not when the race is next opened."""
    return stored_json(type(record), record.model_dump())


def stored_json(kind: type[Record], plain: object) -> bytes:
    form = _format_of(kind)
    return form.dump_json(form.validate_python(plain))


@cache
def _format_of(kind: type[Record]) -> TypeAdapter[Any]:
    return TypeAdapter(STORED_AS[kind])
