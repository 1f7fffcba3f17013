"""Where seasons are kept. It is light enough to import on opening any race."""

from contextlib import suppress
from pathlib import Path

from board.base.files import real_path, user_folder

FILE = "season.json"
SPARE = "season.spare.json"


def seasons_folder() -> Path:
    return user_folder() / "seasons"


def is_season(folder: Path) -> bool:
    with suppress(OSError):
        return any((folder / name).is_file() for name in (FILE, SPARE))
    return False


def season_at(path: Path) -> Path | None:
    """The season's folder that a path is, or that it is directly in."""
    return next(filter(is_season, (real_path(path), real_path(path).parent)), None)
