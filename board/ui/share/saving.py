"""What every export shares in the window: asking where to save, and saying that it is done."""

import math
from collections.abc import Callable
from pathlib import Path

from board.race.names import free_path
from board.ui.share import clipboard
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.workflow.exports.files import exports_folder


def ask_where(app: Host, name: str, then: Callable[[Path], None]) -> None:
    title, suffixes = app.tr("Save as…"), [Path(name).suffix]
    app.open(FileDialog(app, title, suffixes, then, folder=exports_folder(), name=name))


def tell_saved(app: Host, path: Path) -> None:
    app.toast(app.tr("Saved {file} ({size} kB).", file=path, size=_kilobytes(path)), "good")


def copy_as_jpeg_file(app: Host, stem: str, save: Callable[[Path], object]) -> None:
    """Saves a picture under a free name and copies the file, for a forum to attach."""
    save(path := free_path(exports_folder(), stem, ".jpg"))
    clipboard.copy_file(path)
    words = app.tr(
        "{file} ({size} kB) is saved, and copied as a file. Attach it to the post.",
        file=path,
        size=_kilobytes(path),
    )
    app.toast(words, "good")


def _kilobytes(path: Path) -> int:
    return math.ceil(path.stat().st_size / 1000)
