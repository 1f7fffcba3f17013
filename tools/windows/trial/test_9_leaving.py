import os
import shutil
import winreg
from pathlib import Path

import pytest

from tools.windows.trial.hands import PATIENCE, close, window_titled


@pytest.fixture
def races(installed, race, user_folder):
    """Among the documents, in the user's folder, and even among the program's own files."""
    folders = [user_folder, installed.folder, installed.folder / "guides"]
    copies = [Path(shutil.copy(race, folder)) for folder in folders]
    return {path: path.read_bytes() for path in (race, *copies)}


def test_an_upgrade_waits_for_the_board_to_be_closed(installed, race):
    process = installed.double_click(race)
    window = window_titled("— Raceboard")
    status = installed.install()
    close(window)
    process.wait(PATIENCE)
    assert status != 0
    assert installed.uninstaller.exists()


def test_an_upgrade_leaves_the_races_alone(installed, races):
    (installed.folder / "guides" / "README.html").write_text("old")
    assert installed.install() == 0
    assert (installed.folder / "guides" / "README.html").stat().st_size > 1000
    assert {path: path.read_bytes() for path in races} == races
    assert installed.listed_at() == installed.folder
    installed.run("export", next(iter(races)), "--json")


def test_uninstalling_leaves_the_races_and_nothing_else(installed, races):
    installed.uninstall()
    assert {path: path.read_bytes() for path in races} == races
    assert {path for path in installed.folder.rglob("*") if path.is_file()} <= races.keys()
    assert not list(
        Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu").rglob("*Raceboard*")
    )
    with pytest.raises(FileNotFoundError):
        winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Classes\.race")
