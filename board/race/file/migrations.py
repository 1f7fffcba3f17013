"""Brings the copy in memory of an older file up to today's format."""

import json
import sqlite3
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from board.race.file import database, steps
from board.race.file.database import DamageError, Row, packed, unpacked

_Steps = list[tuple[str, Any, Any]]


def migrated_copy(path: Path) -> tuple[sqlite3.Connection, bool]:
    """Returns the file in memory, in today's version, and whether it was of an older one."""
    copy, version = database.checked_copy(path)
    if version == database.VERSION:
        return copy, False
    with database.damage_refused(path):
        rows = list(database.read_rows(copy, 1, 2**62))
        database.require(all(row.kind in steps.STEPS for row in rows))
        parts = _parts(copy, ("cover", "head") if version == 1 else ("cover", "head", "kept"))
        parts["track"] = _json(
            unpacked(database.read_part(copy, "track"), database.MAX_TRACK_BYTES)
        )
        records = [
            (r.kind, _json(r.step), _json(unpacked(r.body)) if r.body else None) for r in rows
        ]
    parts, records = _upgraded(version, parts, records)
    with copy:
        # The checksums held, so a record that does not fit now is a migration's bug, not damage.
        for name, part in parts.items():
            steps.PARTS[name].model_validate_json(text := _text(part))
            database.write_part(copy, name, packed(text) if name == "track" else text)
        for row, (kind, step, body) in zip(rows, records, strict=True):
            steps.STEPS[kind].model_validate_json(text := _text(step))
            if bulk := _text(body) if body else b"":
                steps.Body.model_validate_json(bulk)
            database.write_row(copy, Row(row.id, row.turn, kind, text, bulk and packed(bulk)))
    copy.execute(f"PRAGMA user_version = {database.VERSION}")
    return copy, True


def info_and_head(file: sqlite3.Connection) -> tuple[bytes, bytes]:
    """Reads the two small parts of a file of any version, in today's form."""
    version = file.execute("PRAGMA user_version").fetchone()[0]
    # Format 1 had them as format 2 does.
    parts, _ = _upgraded(max(version, 2), _parts(file, ("cover", "head")), [])
    return _text(parts["cover"]), _text(parts["head"])


def _upgraded(version: int, parts: dict[str, Any], rows: _Steps) -> tuple[dict[str, Any], _Steps]:
    """Runs `upgrade` of `version_N.py` for each format from this one on."""
    for older in range(version, database.VERSION):
        if older > version:
            # A migration may leave tuples and shared lists, and the next expects plain JSON.
            parts, rows = json.loads(_text([parts, rows]))
        import_module(f"board.race.file.version_{older}").upgrade(parts, rows)
    return parts, rows


def _parts(file: sqlite3.Connection, names: Iterable[str]) -> dict[str, Any]:
    return {name: _json(database.read_part(file, name)) for name in names}


def _json(content: bytes) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise DamageError from error


def _text(record: object) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()
