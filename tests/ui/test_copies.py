"""What the window says of copies and branches of a race."""

import shutil
from pathlib import Path

from board.race import edits
from board.race.race import Race
from board.ui.shell.file_dialog import FileDialog
from tests.ui.race.gm import Gm, played, race_of


def test_the_start_screen_says_which_copy_is_ahead_and_offers_it(drive):
    with race_of() as race:
        handed_back = Path(shutil.copy(race.path, race.path.with_name("from Vera.race")))
    with Race.open(handed_back) as theirs:
        played(theirs, 1)
    driver = drive()
    driver.app.routes.start()
    driver.until(lambda: driver.has("race.1"))
    assert driver.sees(f"Ahead of “{race.path.stem}”")
    assert driver.sees("Out of date: “from Vera” is ahead") and not driver.blemishes()
    driver.click("race.1")
    assert driver.sees("is a later copy of this race. Published turns: 1.")
    driver.click("dialog.other")
    assert driver.app.screen.race.path == handed_back


def test_quitting_over_an_overwritten_file_keeps_both_and_says_so(drive):
    gm = Gm(drive())
    path, older = gm.race.path, gm.race.path.read_bytes()
    gm.race.set_note("Ada", "Mine")
    path.write_bytes(older)
    gm.key("ctrl+q")
    assert gm.app.running and gm.sees("(my version).race") and len(gm.app.dialogs) == 1
    gm.click("dialog.ok")
    assert not gm.app.running and gm.app.settings.recent_races()[0] == gm.race.path != path
    assert Race.open(gm.race.path, read_only=True).notes == {"Ada": "Mine"}


def test_a_branchs_dice_are_held_back_until_the_original_is_given_up_by_name(drive):
    with race_of() as original:
        branch = original.branch(0, "What if")
    for car in branch.state.cars:
        branch.edit(*edits.retire(car.name))
    gm = Gm(drive(), branch)
    gm.until(lambda: gm.has("dialog.dice"))
    gm.click("dialog.dice")
    assert gm.sees(f"“{original.title}” will not be played on") and not gm.blemishes()
    assert not gm.region("dialog.ok").enabled
    gm.press("dice.give_up.0", "dialog.ok")
    assert isinstance(gm.app.dialogs[-1], FileDialog)
