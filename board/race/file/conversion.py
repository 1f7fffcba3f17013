"""Turns records into the JSON that a race file holds, and back."""

from typing import TypeVar

from pydantic import ValidationError

from board.base.record import Record
from board.race.file.database import DamageError

_R = TypeVar("_R", bound=Record)


def loaded(kind: type[_R], content: bytes) -> _R:
    """Reads a record. Its class checks the shape alone, and never a rule of play."""
    try:
        return kind.model_validate_json(content)
    except ValidationError as error:
        raise DamageError from error


def dumped(record: Record) -> bytes:
    """Writes every field. A record that could not be read back raises here, as the bug it is."""
    return record.model_validate(record.model_dump()).model_dump_json().encode()
