"""File names made from users' text."""

import re
import unicodedata
from itertools import count
from pathlib import Path

from board.base.files import writing_to

# Short enough that four bytes a character, and what is added to it, fit any file system.
_LONGEST = 50
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def safe_stem(text: str, fallback: str) -> str:
    """A name that every system accepts, and that cannot leave its folder."""
    words = re.findall(r"[\w()-]+", unicodedata.normalize("NFKC", text))
    stem = " ".join(words)[:_LONGEST].strip(" -") or fallback
    return f"{stem}_" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    """A path in the folder, which is made if need be, that no file has yet."""
    make_folder(folder)
    paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())


def make_folder(folder: Path) -> None:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
