"""One installed copy for the whole trial. Its steps run in the order of their files' numbers."""

import os
import shutil
import subprocess
import tempfile
import winreg
from contextlib import suppress
from pathlib import Path

import pytest

from tests.window.desktop import wait_for
from tools.windows.trial.hands import PATIENCE, FrozenProgram

LISTED = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Raceboard"


class Installed:
    def __init__(self, root):
        self.folder = root / "Мои программы" / "Гонки по переписке"
        self.documents = root / "Мои документы"
        self.window = self.folder / "Raceboard.exe"
        self.console = self.folder / "raceboard-cli.exe"
        self.uninstaller = self.folder / "uninstall-raceboard.exe"
        self.documents.mkdir()

    @staticmethod
    def listed_at():
        """The folder that Windows' list of programs gives, if it lists Raceboard."""
        with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, LISTED) as key:
            return Path(winreg.QueryValueEx(key, "InstallLocation")[0])
        return None

    def install(self):
        # NSIS takes the folder last, and without quotes.
        command = f'"{os.environ["TRIAL_INSTALLER"]}" /S /D={self.folder}'
        return subprocess.run(command, timeout=10 * PATIENCE, check=False).returncode

    def uninstall(self):
        subprocess.run([self.uninstaller, "/S"], timeout=PATIENCE, check=True)
        # It goes on in a copy of itself.
        wait_for(lambda: not self.listed_at(), "the uninstaller", PATIENCE)

    @staticmethod
    def double_click(file):
        """Looks its program up as Explorer does. Wine's shell ignores a user's own file types."""
        user, classes = winreg.HKEY_CURRENT_USER, r"Software\Classes"
        kind = winreg.QueryValue(user, rf"{classes}\{file.suffix}")
        command = winreg.QueryValue(user, rf"{classes}\{kind}\shell\open\command")
        return subprocess.Popen(
            command.replace("%1", str(file)), creationflags=subprocess.DETACHED_PROCESS
        )

    def run(self, *words, status=0):
        """The console program's output. It runs among the user's documents."""
        done = subprocess.run(
            [self.console, *words],
            cwd=self.documents,
            capture_output=True,
            encoding="utf-8",
            timeout=5 * PATIENCE,
            check=False,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout


@pytest.fixture(scope="session")
def installed():
    if (folder := Installed.listed_at()) and "raceboard-trial-" not in str(folder):
        pytest.exit(f"The trial would take the place of the Raceboard in {folder}.", 1)
    root = Path(tempfile.mkdtemp(prefix="raceboard-trial-"))
    copy = Installed(root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANGUAGE", "ru")
        # The frozen program must find nothing of the Python that built it.
        patch.setenv("PATH", os.path.expandvars(r"%SystemRoot%\system32"))
        patch.delenv("WINEPATH", raising=False)
        assert copy.install() == 0
        yield copy
        if copy.uninstaller.exists():
            copy.uninstall()
    shutil.rmtree(root, ignore_errors=True)


@pytest.fixture(autouse=True)
def user_folder(installed, monkeypatch):
    """Each step is a new user's. An error that the program logs fails it."""
    folder = Path(tempfile.mkdtemp(prefix="Данные ", dir=installed.documents.parent))
    monkeypatch.setenv("RACEBOARD_HOME", str(folder))
    yield folder
    log = folder / "errors.log"
    assert not log.exists(), log.read_text(encoding="utf-8")


@pytest.fixture
def launch(installed, request):
    """As in tests/window, but on the installed files. It leaves a picture of the screen."""
    probe, programs = shutil.copy(os.environ["TRIAL_PROBE"], installed.folder), []

    def start(*arguments, **options):
        programs.append(FrozenProgram(probe, *arguments, **options))
        programs[-1].focus()
        return programs[-1]

    yield start
    for program in programs:
        program.screenshot(request.node.name)
        program.kill()
    Path(probe).unlink()


@pytest.fixture
def race(installed):
    """A race of one turn among the user's documents."""
    if not (path := installed.documents / "Кубок города.race").exists():
        scenario = 'track = "crossfire"\n[[cars]]\nname = "Ёж"\ndesign = "dart"\n[[turns]]\n'
        path.with_suffix(".toml").write_text(scenario + '"Ёж".speed = 4\n', encoding="utf-8")
        installed.run("run", path.with_suffix(".toml"), "--save", path)
    return path
