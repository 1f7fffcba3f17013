"""Brings the copy in memory of an older file up to today's format."""

import json
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from board.race.file import database, steps
from board.race.file.conversion import stored_json
from board.race.file.database import DamageError, Row, packed, unpacked


def _from_1(parts: dict[str, Any], records: list[tuple[str, Any, Any]]) -> None:
    from board.race.file.version_1 import upgrade

    upgrade(parts, records)


MIGRATIONS: dict[int, Callable[[dict[str, Any], list[tuple[str, Any, Any]]], None]] = {1: _from_1}
"""By the version that each one reads."""


def migrated_copy(path: Path) -> tuple[sqlite3.Connection, bool]:
    """The file in memory, in today's version, and whether it was of an older one."""
    copy, version = database.checked_copy(path)
    if version == database.VERSION:
        return copy, False
    with database.damage_refused(path):
        rows = list(database.read_rows(copy, 1, 2**62))
        parts = {name: _json(database.read_part(copy, name)) for name in ("cover", "head")}
        parts["track"] = _json(unpacked(database.read_part(copy, "track")))
        records = [(r.kind, _json(r.step), r.body and _json(unpacked(r.body))) for r in rows]
    for older in range(version, database.VERSION):
        MIGRATIONS[older](parts, records)
    with copy:
        for name, part in parts.items():
            database.write_part(copy, name, packed(_text(part)) if name == "track" else _text(part))
        copy.execute("DELETE FROM steps")
        for row, (kind, step, body) in zip(rows, records, strict=True):
            # The checksums held, so what does not fit now is a migration's bug, not damage.
            text = stored_json(steps.STEPS[kind], step)
            bulk = body and packed(stored_json(steps.Body, body))
            database.write_row(copy, Row(row.id, row.turn, kind, text, bulk))
    copy.execute(f"PRAGMA user_version = {database.VERSION}")
    return copy, True


def _json(content: bytes) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise DamageError from error


def _text(record: object) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()
