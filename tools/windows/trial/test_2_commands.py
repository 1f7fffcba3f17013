import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from board.cli import COMMANDS
from board.race.simulation.trial import _RACES_TO_A_WORKER
from tests.window.desktop import wait_for
from tools.windows.trial.hands import PATIENCE, close, processes_of, screenshot, window_titled


@pytest.mark.parametrize("command", COMMANDS)
def test_the_console_program_has_the_command(installed, command):
    assert f"raceboard {command}" in installed.run(command, "--help")


def test_a_turn_is_exported_in_russian(installed, race):
    installed.run("export", race, "--image", "Ход.png", "--post", "Ход.txt", "--lang", "ru")
    assert "Ёж" in (installed.documents / "Ход.txt").read_text(encoding="utf-8")
    with Image.open(installed.documents / "Ход.png") as picture:
        assert len(picture.getcolors(2**24)) > 100


def test_a_new_track_is_paved_checked_and_driven_by_tileds_keys(installed):
    installed.run("new-track", "Моя трасса")
    folder = installed.documents / "Моя трасса"
    project = json.loads((folder / "raceboard.tiled-project").read_text(encoding="utf-8"))

    def press(key):
        (command,) = (command for command in project["commands"] if command["shortcut"] == key)
        words = command["arguments"].replace("%mapfile", f'"{folder / "track.tmx"}"')
        line = f'"{command["command"]}" {words}'
        return subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8")

    for key in ("F5", "F6"):
        process = press(key)
        assert "Моя трасса: круг" in process.communicate(timeout=PATIENCE)[0]
        assert process.returncode == 0
    process = press("F7")
    try:
        window = window_titled("— Raceboard")
        screenshot("F7")
        close(window)
        assert process.wait(PATIENCE) == 0
    finally:
        process.kill()


def test_simulate_runs_on_two_cores(installed):
    assert os.cpu_count() >= 2
    races = 2 * _RACES_TO_A_WORKER
    words = "simulate", "oval", "--races", str(races), "--cars", "2", "--json"
    with ThreadPoolExecutor() as threads:
        running = threads.submit(installed.run, *words)
        wait_for(lambda: processes_of(installed.console) == 3, "two workers", PATIENCE)
        report = json.loads(running.result())
    assert report["finishers"] + report["wrecks"] + report["stuck"] == 2 * races
