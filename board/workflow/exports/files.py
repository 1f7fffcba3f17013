"""Where exports are saved."""

from collections.abc import Iterable
from pathlib import Path

from board.base.files import real_path, user_folder
from board.base.message import RefusedError, msg
from board.race.file.database import is_race_file
from board.season.location import FILE, SPARE, is_season


def exports_folder() -> Path:
    return user_folder() / "exports"


def refuse_to_replace_a_race(paths: Iterable[Path]) -> None:
    for path in paths:
        if is_race_file(path):
            raise RefusedError(msg("{file} is a race. Choose another name.", file=path))
        if (real := real_path(path)).name.lower() in (FILE, SPARE) and is_season(real.parent):
            raise RefusedError(msg("{file} is a season's file. Choose another name.", file=path))
