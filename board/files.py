"""Where the program's own files are, and how any file is written."""

import os
import tempfile
from pathlib import Path

from board.message import RefusedError, msg

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
TRACKS = _ROOT / "tracks"


def user_folder() -> Path:
    """Where races, car designs, settings and the error log are kept."""
    if home := os.environ.get("RACEBOARD_HOME"):
        return Path(home)
    import platformdirs

    return platformdirs.user_data_path("Raceboard", appauthor=False)


def write_whole(path: Path, content: bytes) -> None:
    """Writes all of a file or leaves it as it was."""
    try:
        # A folder of its own gives the draft a free name and ordinary permissions.
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
            draft = Path(folder) / "draft"
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise RefusedError(
            msg("{file}: cannot be written: {cause}", file=path, cause=error.strerror or error)
        ) from error
