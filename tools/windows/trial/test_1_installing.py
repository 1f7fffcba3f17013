import os
import struct
import subprocess
import sysconfig
import zipfile
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.windows.machine import PYPROJECT

WINDOW, CONSOLE = 2, 3


def subsystem(program):
    content = program.read_bytes()
    (header,) = struct.unpack_from("<I", content, 0x3C)
    return struct.unpack_from("<H", content, header + 92)[0]


def test_the_window_has_no_console_and_is_in_the_start_menu(installed):
    assert (subsystem(installed.window), subsystem(installed.console)) == (WINDOW, CONSOLE)
    assert Path(
        os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Raceboard.lnk"
    ).exists()
    assert installed.listed_at() == installed.folder


def test_it_holds_the_guides_and_every_dependencys_licence(installed):
    assert "<table>" in (installed.folder / "guides/docs/gm-guide.ru.html").read_text("utf-8")
    texts = (installed.folder / "licences").glob("*/1-*")
    licensed = {canonicalize_name(text.parent.name) for text in texts}
    listed = map(Requirement, PYPROJECT["project"]["dependencies"])
    needed = {each.name for each in listed if not each.marker or each.marker.evaluate()}
    assert {"python", "fonts", "nsis", *map(canonicalize_name, needed)} - licensed == set()


def test_what_comes_with_no_licence_of_its_own_is_in_our_notices(installed):
    licences = installed.folder / "licences"
    notices = (licences / "inside-packages/ABOUT.txt").read_text("utf-8").replace(",", " ").split()
    packages = Path(sysconfig.get_path("purelib"))
    libraries = [*packages.glob("av.libs/*.dll"), *packages.glob("pygame/*.dll")]
    names = {file.stem.split("-")[0].removeprefix("lib") for file in libraries}
    assert "x264" in names
    bare = {folder.name for folder in licences.iterdir() if len(list(folder.iterdir())) == 1}
    assert {*names, *map(canonicalize_name, bare)} - set(notices) == set()


def test_the_portable_zip_runs_where_it_is_unpacked(installed):
    with zipfile.ZipFile(os.environ["TRIAL_PORTABLE"]) as portable:
        portable.extractall(folder := installed.documents.with_name("Флешка"))
    command = [folder / "Raceboard" / "raceboard-cli.exe", "check", "oval"]
    assert subprocess.run(command, capture_output=True, timeout=240, check=False).returncode == 0
