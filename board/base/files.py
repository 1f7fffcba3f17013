"""Where the program's own files are, and how any file is written."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from board.base.message import Message, RefusedError, msg

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries these folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
TRACKS = _ROOT / "tracks"

_CAUSES = {
    errno.ENOENT: msg("there is no such file or folder"),
    errno.ENOTDIR: msg("a file stands where a folder is needed"),
    errno.EEXIST: msg("a file stands where a folder is needed"),
    errno.EISDIR: msg("this is a folder, not a file"),
    errno.EACCES: msg("permission is denied"),
    errno.EPERM: msg("permission is denied"),
    errno.EROFS: msg("the disk is read-only"),
    errno.ENOSPC: msg("the disk is full"),
    errno.EDQUOT: msg("the disk is full"),
    errno.EIO: msg("the disk has failed"),
    errno.ENAMETOOLONG: msg("the name is too long"),
    errno.ELOOP: msg("the link leads back to itself"),
}


def user_folder() -> Path:
    """Where races, car designs, settings and the error log are kept."""
    if home := os.environ.get("RACEBOARD_HOME"):
        return Path(home)
    import platformdirs

    return platformdirs.user_data_path("Raceboard", appauthor=False)


def real_path(path: Path) -> Path:
    """As `Path.resolve`, which before Python 3.13 raises on a link that leads to itself."""
    return Path(os.path.realpath(path))


def title_of(path: Path) -> str:
    """A file's name as text that can be stored, even if it is in another system's encoding."""
    return path.stem.encode(errors="replace").decode()


def cause_of(error: OSError) -> Message | str:
    """The system's own words are in English, so they are kept for the rare causes."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns an error of the system's into a refusal that names the path."""
    try:
        yield
    except OSError as error:
        raise _unwritable(path, cause_of(error)) from error


def _unwritable(path: Path, cause: Message | str) -> RefusedError:
    return RefusedError(msg("{file}: cannot be written: {cause}", file=path, cause=cause))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once all of it is written, and else never does."""
    with writing_to(path):
        target = _replaceable(path)
        # A folder of its own gives the draft a free name and ordinary permissions.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".writing-") as folder:
            draft = Path(folder) / "draft"
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
            draft.replace(target)


def _replaceable(path: Path) -> Path:
    """Renaming over a link, a device or a read-only file would destroy it without a word."""
    if not path.exists():
        return path
    if path.is_dir():
        raise _unwritable(path, _CAUSES[errno.EISDIR])
    if not path.is_file():
        raise _unwritable(path, msg("this is a device or a pipe, not a file"))
    if not os.access(path, os.W_OK):
        raise _unwritable(path, _CAUSES[errno.EACCES])
    return real_path(path)


def write_whole(path: Path, content: bytes) -> None:
    """Writes all of a file or leaves it as it was."""
    with replacing(path) as file:
        file.write(content)
