"""A season's folder: its file, that file's spare copy, and the tracks that are not bundled."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from board.base.files import write_whole
from board.base.message import Message, RefusedError, msg
from board.race.content.toml_file import read_text, refusal
from board.race.file.on_disk import RaceInUseError, locked
from board.race.names import make_folder
from board.season.location import FILE, SPARE, is_season
from board.season.record import FORMAT, SeasonRecord
from board.tiled.load import bundled_tracks

_MAX_BYTES = 16 << 20


class _NewerError(RefusedError):
    """The spare copy must not stand in for such a file: saving would then destroy it."""


def read_season(folder: Path) -> tuple[SeasonRecord, Message | None]:
    """Returns the record and, if it had to come from the spare copy, the reason."""
    if not is_season(folder):
        raise refusal(folder, msg("this is not a season's folder: it has no {file}", file=FILE))
    try:
        return _read(folder / FILE), None
    except _NewerError:
        raise
    except RefusedError as error:
        try:
            record = _read(folder / SPARE)
        except RefusedError:
            raise error from None
        return record, msg("{cause}. Its spare copy is used.", cause=error.message)


def _read(path: Path) -> SeasonRecord:
    text = read_text(path, _MAX_BYTES)
    try:
        newer = json.loads(text)["format"] > FORMAT
        if not newer:
            return SeasonRecord.model_validate_json(text)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise refusal(path, msg("the season's file is damaged")) from error
    cause = msg("a newer Raceboard has saved this season; update this one")
    raise _NewerError(refusal(path, cause).message)


def write_season(folder: Path, record: SeasonRecord) -> None:
    """Replaces the file whole, and then its spare copy."""
    content = record.model_dump_json(indent=1, exclude_none=True).encode()
    SeasonRecord.model_validate_json(content)  # What could not be read back is never written.
    for name in (FILE, SPARE):
        write_whole(folder / name, content)


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    """Keeps other programs out while the season is read, changed and written."""
    try:
        claim = locked(folder / FILE)
    except RaceInUseError as error:
        raise refusal(folder, msg("another window is changing the season; try again")) from error
    with claim:
        yield


def keep_track(folder: Path, track: Path) -> str:
    """Returns what the calendar calls a map. One that is not bundled is packed into the folder."""
    from board.tiled import parcel  # Late, since it imports zipfile.

    for name, path in bundled_tracks().items():
        if path.samefile(track):
            return name
    make_folder(folder / "tracks")
    parcel.pack(track, draft := folder / "tracks" / f"new{parcel.SUFFIX}")
    content = draft.read_bytes()
    stem = re.sub("[^A-Za-z0-9]", "", track.stem)[:20] or "track"
    name = f"tracks/{stem}-{hashlib.sha256(content).hexdigest()[:8]}{parcel.SUFFIX}"
    write_whole(folder / name, content)
    draft.unlink()
    return name
