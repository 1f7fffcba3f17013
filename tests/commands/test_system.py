"""The program with no console, with no memory, and frozen; and finding Tiled."""

import errno
import json
import sys
from pathlib import Path

import pygame
import pytest

from board.cli import main
from board.commands import check, window
from board.tiled.editor import find_tiled
from board.tiled.kit import PROJECT, make_kit

NO_MEMORY = "There is not enough memory. Close other programs, and try again."


def failing(error):
    def run(*_):
        raise error

    return run


@pytest.mark.parametrize(("track", "status"), [("oval", 0), ("nowhere", 1)])
def test_a_command_runs_with_no_console(monkeypatch, track, status):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["check", track]) == status


def test_with_no_console_a_window_that_cannot_open_says_why_in_a_box(monkeypatch):
    boxes = []
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(window, "run", failing(MemoryError()))
    monkeypatch.setattr(pygame.display, "message_box", lambda _, text, kind: boxes.append(text))
    assert (main([]), boxes) == (1, [NO_MEMORY])


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        pygame.error("Out of memory"),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
        ImportError("libSDL2.so: failed to map segment from shared object"),
    ],
)
def test_running_out_of_memory_gives_one_line(monkeypatch, capsys, error):
    monkeypatch.setattr(check, "run", failing(error))
    assert (main(["check", "oval"]), capsys.readouterr().err) == (1, NO_MEMORY + "\n")


@pytest.mark.parametrize("library", ["libEGL.so.1", "libGL.so.1"])
def test_a_missing_library_gives_the_packages_to_install(monkeypatch, capsys, library):
    error = ImportError(f"{library}: cannot open shared object file: No such file or directory")
    monkeypatch.setattr(check, "run", failing(error))
    assert main(["check", "oval"]) == 1
    assert "apt install libegl1 libgl1" in capsys.readouterr().err


def test_a_fault_of_ours_keeps_its_traceback(monkeypatch):
    monkeypatch.setattr(check, "run", failing(KeyError("out of memory")))
    with pytest.raises(KeyError):
        main(["check", "oval"])


def test_the_frozen_window_gives_tiled_the_console_program(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "Raceboard.exe"))
    make_kit(tmp_path / "kit")
    commands = json.loads((tmp_path / "kit" / PROJECT).read_text(encoding="utf-8"))["commands"]
    assert {command["command"] for command in commands} == {str(tmp_path / "raceboard-cli.exe")}
    assert [c["arguments"] for c in commands] == ["pave %mapfile", "check %mapfile", "%mapfile"]


def test_tiled_is_found_off_the_path(tmp_path, monkeypatch):
    for name in ("PATH", "HOME", "ProgramFiles"):
        monkeypatch.setenv(name, str(tmp_path))
    usual = "Applications/Tiled.app/Contents/MacOS/Tiled"
    tiled = tmp_path / ("Tiled/tiled.exe" if sys.platform == "win32" else usual)
    tiled.parent.mkdir(parents=True)
    tiled.touch(0o755)
    assert Path(find_tiled()) == tiled
