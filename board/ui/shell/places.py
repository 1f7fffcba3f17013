"""The folders and drives that the file dialog offers."""

import ctypes
import os
import sys
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import platformdirs

from board.base.files import user_folder
from board.base.language import Translator


class Shortcut(NamedTuple):
    name: str
    icon: str
    path: Path


def places(tr: Translator) -> list[Shortcut]:
    # The system is asked for the user's folders, because OneDrive moves them.
    folders = [
        Shortcut("Raceboard", "flag", user_folder()),
        Shortcut(tr("Home folder"), "home", Path.home()),
        Shortcut(tr("Desktop"), "screen", platformdirs.user_desktop_path()),
        Shortcut(tr("Documents"), "file", platformdirs.user_documents_path()),
        Shortcut(tr("Downloads"), "save", platformdirs.user_downloads_path()),
        Shortcut(tr("Current folder"), "folder", Path.cwd()),
    ]
    if cloud := os.environ.get("ONEDRIVE"):
        folders.append(Shortcut("OneDrive", "folder", Path(cloud)))
    # Drives are not looked into: a network drive that is away takes long to say so.
    drives = [Shortcut(f"{letter}:", "folder", Path(f"{letter}:/")) for letter in _drive_letters()]
    return [place for place in folders if os.path.isdir(place.path)] + drives  # noqa: PTH112


def _drive_letters() -> list[str]:
    mask = 0
    if sys.platform == "win32":
        mask = ctypes.windll.kernel32.GetLogicalDrives()
    return [letter for bit, letter in enumerate(ascii_uppercase) if mask >> bit & 1]
