"""Where the program's own files are, and how any file is written."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from board.base.message import Message, RefusedError, msg

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries these folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
TRACKS = _ROOT / "tracks"

_WINDOWS = os.name == "nt"
_WINDOWS_LONGEST = 255
_DRAFT = ".writing-"
_PAUSES = (0.05, 0.1, 0.2, 0.4)
_HELD = msg("it is open in another program; close it there and try again")
_BAD_NAME = msg("the name has a character that a file's name may not have, such as ? * : or |")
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
    errno.EFBIG: msg("the file is too large for this disk"),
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
    if _is_held(error):
        return _HELD
    if _WINDOWS and error.errno in (errno.ENOENT, errno.EINVAL) and error.filename:
        # Windows reports a name that is too long as a missing file, or as a bad name.
        longest = max(len(str(name)) for name in (error.filename, error.filename2))
        if longest > _WINDOWS_LONGEST or getattr(error, "winerror", None) == 206:
            return _CAUSES[errno.ENAMETOOLONG]
    if error.errno == errno.EINVAL and error.filename:
        return _BAD_NAME
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def _is_held(error: OSError) -> bool:
    """A rename over an open file is "access denied" (5) to Windows; 32 and 33 say what they are."""
    code = getattr(error, "winerror", None)
    return error.errno == errno.EBUSY or code in (32, 33) or bool(code == 5 and error.filename2)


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
        _clear_drafts(target.parent)
        # Not tempfile: on Windows it tries for hours in a forbidden folder, and narrows the rights.
        draft = target.with_name(f"{_DRAFT}{os.urandom(6).hex()}")
        try:
            with draft.open("xb") as file:
                _hold(file)
                yield file
                file.flush()
                os.fsync(file.fileno())
                with suppress(OSError):
                    shutil.copymode(target, draft)
                if _WINDOWS:
                    file.close()
                _rename(draft, target)
        except BaseException:
            remove_if_possible(draft)
            raise


def _rename(draft: Path, target: Path) -> None:
    """A virus scanner or a preview holds a file for a moment only."""
    for pause in (*_PAUSES, None):
        try:
            draft.replace(target)
            return
        except OSError as error:
            if pause is None or not _is_held(error):
                raise
            time.sleep(pause)


def _hold(file: BinaryIO) -> bool:
    """Marks a draft as in use until it is closed. False if another writer has done so."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True


def _clear_drafts(folder: Path) -> None:
    """Those that a killed writer left. Windows itself refuses to delete one that is open."""
    for draft in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if draft.is_dir():
                shutil.rmtree(draft)
            elif draft.is_file():
                with draft.open("rb") as file:
                    # On Windows a draft is closed while it waits to be renamed.
                    waiting = _WINDOWS and time.time() - draft.stat().st_mtime < 2 * sum(_PAUSES)
                    abandoned = _hold(file) and not waiting
                if abandoned:
                    draft.unlink()


def _replaceable(path: Path) -> Path:
    """Renaming over a link, a device or a read-only file would destroy it without a word."""
    # After a colon Windows would write a hidden stream of another file.
    if "\0" in str(path) or (_WINDOWS and re.search(r'[<>:"|?*\x00-\x1f]', path.name)):
        raise _unwritable(path, _BAD_NAME)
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


def remove_if_possible(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def take_lock(lock_file: Path) -> ExitStack:
    """Takes the system's lock on a file, until the result is closed or the process dies.

    Raises filelock's `Timeout`, which is an `OSError`, if another holds it.
    """
    from filelock import FileLock  # Slow to import, and seldom needed at start-up.

    held = ExitStack()
    (lock := FileLock(lock_file, timeout=0, thread_local=False)).acquire()
    # Last in, first out: the lock is let go of before its file is removed.
    held.callback(remove_if_possible, lock_file)
    held.callback(lock.release)
    return held
