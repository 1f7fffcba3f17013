"""Kills a real process at random moments. RACEBOARD_KILLS=200 makes it the full test."""

import os
import random
import runpy
import subprocess
import sys
import time
from pathlib import Path

import pytest

from board.race.file import backups
from board.race.file.store import RaceInUseError
from board.race.race import Race

SCRIPT = Path(__file__).parent / "busy_gm.py"
KILLS = int(os.environ.get("RACEBOARD_KILLS", "3"))


def test_a_killed_race_opens_with_every_action_that_was_shown_as_saved(race, start_race, seen):
    act, chance = runpy.run_path(str(SCRIPT))["act"], random.Random(0)
    twin = start_race(in_memory=True)
    race.close()

    def whole(race):
        return seen(race), str(race.redo_label)

    for kill in range(KILLS):
        command = [sys.executable, str(SCRIPT), str(race.path), str(kill)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as gm:
            try:
                while (line := gm.stdout.readline()) != "0\n":
                    assert line, "the process ended by itself"
                if not kill:
                    with pytest.raises(RaceInUseError):
                        Race.open(race.path)
                time.sleep(chance.uniform(0, 0.15))
                assert gm.poll() is None
            finally:
                gm.kill()
            shown = int(["0", *gm.stdout.read().split()][-1])
        for done in range(shown):
            act(twin, f"{kill}-{done}")
        with Race.open(race.path) as found:
            assert found.saved
            if whole(found) != whole(twin):
                # The action that was under way is there whole, or not at all.
                act(twin, f"{kill}-{shown}")
            assert whole(found) == whole(twin)
    for backup in backups.list_backups(race.path):
        assert Race.open(backup.path, read_only=True).published == backup.turn
    found = Race.open(race.path, read_only=True)
    while twin.undo():
        found.undo()
        assert whole(found) == whole(twin)
