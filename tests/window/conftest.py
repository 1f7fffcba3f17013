import shutil

import pytest

from tests.window.desktop import TOOLS, Desktop, Program


@pytest.fixture(scope="session")
def desktop():
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        pytest.skip(f"real-window tests need {', '.join(missing)}")
    desktop = Desktop()
    yield desktop
    desktop.close()


@pytest.fixture
def launch(desktop, user_folder):
    """Starts the program, as `launch(*arguments, language="ru")`. A logged error fails the test."""
    programs = []

    def start(*arguments, **options):
        programs.append(Program(desktop, *arguments, **options))
        return programs[-1]

    yield start
    for program in programs:
        program.kill()
    log = user_folder / "errors.log"
    assert not log.exists(), log.read_text(encoding="utf-8")
