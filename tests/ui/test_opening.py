import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pygame
import pytest

from board.cli import main
from board.race.race import Race
from board.ui.common.opening import open_file
from board.ui.router import launch
from tests.ui.race.gm import played, race_of


def made_race(title="Cup", turns=0):
    return played(race_of({"Ada": (None, 0)}, title=title), turns)


def saved_race(*args, **kwargs):
    with made_race(*args, **kwargs) as race:
        return race.path


def home(drive, language=None):
    d = drive(language=language)
    d.app.go_home()
    d.until(lambda: d.has("race.0"))
    return d


def test_the_latest_race_is_listed_first_and_is_one_click_away(drive):
    os.utime(saved_race("Old"), (1e9, 1e9))
    saved_race("Очень длинное название " * 3, turns=2)
    d = home(drive, "ru")
    assert (d.sees("Ход 3"), d.sees("Old"), d.blemishes()) == (True, True, [])
    d.click("race.0")
    assert d.app.screen.race.published == 2


def test_a_race_kept_elsewhere_is_remembered(drive, tmp_path):
    path = saved_race().rename(tmp_path / "elsewhere.race")
    d = drive()
    open_file(d.app, path)
    d.app.go_home()
    d.until(lambda: d.sees("Cup"))
    d.click("race.0")
    assert d.app.screen.race.path == path


def test_the_demo_is_one_click_away_and_under_way(drive):
    d = drive()
    d.app.go_home()
    d.click("demo")
    assert d.app.screen.race.published > 0


def test_a_dropped_scenario_opens_with_its_turns_played(drive, tmp_path):
    path = tmp_path / "what if.toml"
    path.write_text(
        'track = "lagoon"\nhouse = "league"\n'
        '[[cars]]\nname = "Ada"\n[[turns]]\n[turns.Ada]\nspeed = 3\n',
        encoding="utf-8",
    )
    d = drive()
    d.send(pygame.DROPFILE, file=str(path))
    assert d.app.screen.race.state.car("Ada").speed == 3


def test_a_damaged_race_is_left_untouched_and_its_backup_is_offered(drive):
    path = saved_race(turns=2)
    damaged = path.read_bytes()[:5000]
    path.write_bytes(damaged)
    d = drive()
    launch(d.app, path)
    d.step()
    assert (d.sees(path.name), d.sees("After turn 2"), d.blemishes()) == (True, True, [])
    d.click("backup.1")
    d.click("dialog.ok")
    assert (d.app.screen.race.published, path.read_bytes()) == (1, damaged)


def test_a_file_that_is_no_race_is_refused_by_name(drive):
    saved_race().write_bytes(b"shopping list")
    d = home(drive)
    assert d.sees("Cannot be read")
    d.click("race.0")
    assert d.app.dialogs
    assert d.sees("Cup.race")


def test_a_race_from_a_newer_version_is_refused_and_left_untouched(drive):
    path = saved_race()
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    d = home(drive)
    d.click("race.0")
    assert (d.sees("newer"), path.read_bytes()) == (True, before)


def test_a_race_that_is_open_elsewhere_can_only_be_looked_at(drive):
    with made_race() as first:
        before = first.path.read_bytes()
        d = home(drive)
        d.click("race.0")
        d.click("dialog.look")
        d.app.screen.race.set_note("Ada", "mine")
        assert first.path.read_bytes() == before


def test_quitting_an_unsaved_race_saves_it_where_the_gm_says(drive, tmp_path):
    d = drive()
    d.app.routes.race(Race.open(saved_race(), read_only=True))
    d.app.screen.race.set_note("Ada", "keep this")
    d.send(pygame.WINDOWCLOSE)
    d.click("dialog.save")
    d.fill("file.folder", str(tmp_path))
    d.key("enter")
    assert d.app.running
    d.click("dialog.ok")
    with Race.open(tmp_path / "Cup.race", read_only=True) as race:
        assert (race.notes, d.app.running) == ({"Ada": "keep this"}, False)


@pytest.mark.parametrize("name", ["missing.race", "missing.toml", "missing.tmx"])
def test_a_missing_file_is_refused_on_the_command_line(tmp_path, capsys, name):
    assert main([str(tmp_path / name)]) == 1
    assert name in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_commands_that_need_none_are_named():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {key: value for key, value in os.environ.items() if key not in unset}
    program = [sys.executable, "-c", "from board.cli import main; raise SystemExit(main())"]
    done = subprocess.run(program, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "no display" in done.stderr, "export" in done.stderr) == (
        1,
        True,
        True,
    )
