"""From the project to a frozen folder, and from that to the installer and the zip."""

import io
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path, PureWindowsPath

import resvg_py
from PIL import Image

from tools.windows.guides import write_guides
from tools.windows.licences import write_licences
from tools.windows.machine import PROJECT, PYPROJECT, Windows

HERE = Path(__file__).parent
VERSION = PYPROJECT["project"]["version"]
INSTALLER = Path(f"dist/Raceboard-{VERSION}-setup.exe")
PORTABLE = Path(f"dist/Raceboard-{VERSION}-portable.zip")
PROBE = Path("probe.exe")
"""The same frozen program, but it answers the trial's questions. It is not shipped."""

_MOST_BYTES = 130_000_000
_ICON_SIDES = (256, 64, 48, 32, 24, 16)


def build(machine: Windows, quick: bool) -> None:
    work, began = machine.work, time.monotonic()
    makensis, folder = _find_makensis(), work / "frozen" / "Raceboard"
    shutil.rmtree(work / "dist", ignore_errors=True)
    (work / "dist").mkdir()
    _draw_icon(work / "icon.ico")
    if machine.run_python(
        *("-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"),
        *("--distpath", machine.path(folder.parent), "--workpath", machine.path(work / "cache")),
        machine.path(HERE / "raceboard.spec"),
        RACEBOARD_ICON=machine.path(work / "icon.ico"),
    ):
        sys.exit("PyInstaller has failed.")
    (folder / PROBE).replace(work / PROBE)
    _write_version(folder / "_internal" / f"raceboard-{VERSION}.dist-info")
    write_guides(folder / "guides")
    write_licences(folder / "licences", machine, makensis)
    print(f"Frozen in {time.monotonic() - began:.0f} s.", flush=True)

    (work / "removal.nsh").write_text(_removal(folder), encoding="utf-8-sig")
    values = {
        "VERSION": VERSION,
        "FOLDER": folder,
        "WORK": work,
        "OUT": work / INSTALLER,
        "KILOBYTES": sum(file.stat().st_size for file in folder.rglob("*")) // 1024,
        **({"QUICK": 1} if quick else {}),
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    command = [makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "raceboard.nsi"]
    subprocess.run(command, check=True, env={**os.environ, "LC_ALL": "C.UTF-8"})
    shutil.make_archive(str((work / PORTABLE).with_suffix("")), "zip", folder.parent, folder.name)
    for file in (work / INSTALLER, work / PORTABLE):
        print(f"{file}: {file.stat().st_size / 1e6:.1f} MB")
    print(f"Built in {time.monotonic() - began:.0f} s.", flush=True)
    if not quick and (work / INSTALLER).stat().st_size > _MOST_BYTES:
        sys.exit(f"The installer is past its limit of {_MOST_BYTES / 1e6:.0f} MB.")


def _find_makensis() -> Path:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return Path(found)
    sys.exit("Install NSIS first (docs/windows.md).")


def _draw_icon(to: Path) -> None:
    drawing = str(PROJECT / "assets" / "icon.svg")
    first, *others = (
        Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_path=drawing, width=side, height=side)))
        for side in _ICON_SIDES
    )
    first.save(to, sizes=[(side, side) for side in _ICON_SIDES], append_images=others)


def _write_version(folder: Path) -> None:
    """Where a problem report looks for it."""
    folder.mkdir()
    (folder / "METADATA").write_text(f"Name: raceboard\nVersion: {VERSION}\n", encoding="utf-8")


def _removal(folder: Path) -> str:
    """The uninstaller names each file, so that it cannot take a user's own along with them."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)
