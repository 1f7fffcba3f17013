"""Kills a real process in mid-save. RACEBOARD_KILLS=1000 makes it the full test."""

import multiprocessing
import os
import random
import sys
import time
from contextlib import suppress

import pytest

from board.race.content.house_rules import bundled_house
from board.race.file import backups
from board.race.file.database import journal_of
from board.race.file.on_disk import RaceInUseError
from board.race.race import Race
from board.rules.model.design import Design
from board.rules.model.edits import add_car, new_race
from tests.race.busy_gm import act, work
from tests.rules.roads import at, track

KILLS = int(os.environ.get("RACEBOARD_KILLS", "5"))
PER_RACE = 25
PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def small_race(art, **options):
    """A large track would take longer to open than all the rest."""
    state = new_race(track((">" * 100 + " ") * 2, ("." * 99 + "f ") * 2), bundled_house())
    for lane, name in enumerate(("Ada", "Bo")):
        state = add_car(state, name, Design(layout=("AGGA", "<CA>", "AEEA")), cell=at(0, lane))
    return Race.create("Cup", state, art, secret="test", **options)


def wait_for(gm, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        assert gm.is_alive(), "the process ended by itself"
        time.sleep(0.0001)


def is_committing(path):
    """SQLite keeps a journal only during a save, and signs it just before it writes the race."""
    with suppress(OSError), journal_of(path).open("rb") as journal:
        return any(journal.read(8))
    return False


def kill_a_gm(path, seed):
    """Returns how many actions it had shown. Most kills wait for a save; the rest fall anywhere."""
    chance, shown = random.Random(seed), PROCESSES.RawValue("i", -1)
    go = PROCESSES.Event()
    gm = PROCESSES.Process(target=work, args=(path, seed, shown, go))
    gm.start()
    try:
        wait_for(gm, lambda: shown.value == 0)
        if seed.endswith("-0"):
            with pytest.raises(RaceInUseError):
                Race.open(path)
        go.set()
        actions = chance.randrange(8)
        wait_for(gm, lambda: shown.value >= actions)
        if chance.random() < 0.4:
            time.sleep(chance.uniform(0, 0.01))
        else:
            wait_for(gm, lambda: is_committing(path))
            time.sleep(chance.uniform(0, 0.0005))
        assert gm.is_alive()
    finally:
        gm.kill()
        gm.join()
    return shown.value


@pytest.mark.parametrize("first", range(0, KILLS, PER_RACE))
def test_a_killed_race_opens_with_every_action_that_was_shown_as_saved(eight, seen, first):
    race, twin = small_race(eight.art), small_race(eight.art, in_memory=True)
    race.close()

    def whole(race):
        return seen(race), str(race.redo_label)

    kills = in_mid_save = committing = actions = 0
    while in_mid_save < min(PER_RACE, KILLS - first):
        seed = f"{first}-{kills}"
        shown = kill_a_gm(race.path, seed)
        kills, actions = kills + 1, actions + shown
        in_mid_save += journal_of(race.path).exists()
        committing += is_committing(race.path)
        for done in range(shown):
            act(twin, f"{seed}-{done}")
        with Race.open(race.path) as found:
            assert found.saved
            if whole(found) != whole(twin):
                # The action that was under way is there whole, or not at all.
                act(twin, f"{seed}-{shown}")
            assert whole(found) == whole(twin)
        assert not journal_of(race.path).exists()
    print(f"\n{kills=} {in_mid_save=} {committing=} {actions=}")
    for backup in backups.list_backups(race.path):
        assert Race.open(backup.path, read_only=True).published == backup.turn
    found = Race.open(race.path, read_only=True)
    while twin.undo():
        found.undo()
        assert whole(found) == whole(twin)
