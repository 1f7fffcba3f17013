"""Finds Tiled itself. Its installers for Windows and macOS do not put it on the PATH."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path


def find_tiled() -> str | None:
    return next(filter(None, map(shutil.which, _places())), None)


def _places() -> Iterator[str]:
    yield "tiled"
    if sys.platform == "win32":
        # This finds it on any drive, and also a copy that was only unpacked and once opened a map.
        if Path(opener := _opener_of(".tmx")).name.lower() == "tiled.exe":
            yield opener
        for root in ("%ProgramFiles%", "%ProgramFiles(x86)%", r"%LocalAppData%\Programs"):
            yield os.path.expandvars(rf"{root}\Tiled\tiled.exe")
        yield os.path.expandvars(r"%AppData%\itch\apps\tiled\tiled.exe")
    else:
        home = Path.home()
        for root in (Path("/"), home):
            yield str(root / "Applications/Tiled.app/Contents/MacOS/Tiled")
        for root in (Path("/var/lib"), home / ".local/share"):
            yield str(root / "flatpak/exports/bin/org.mapeditor.Tiled")
        for folder in ("Applications", ".local/bin"):
            yield from map(str, sorted((home / folder).glob("Tiled*.AppImage"), reverse=True))


if sys.platform == "win32":

    def _opener_of(suffix: str) -> str:
        import ctypes

        executable, room = 2, ctypes.c_ulong(1024)
        path = ctypes.create_unicode_buffer(room.value)
        ask = ctypes.windll.shlwapi.AssocQueryStringW
        ask(0, executable, suffix, None, path, ctypes.byref(room))
        return str(path.value)
