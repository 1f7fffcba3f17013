"""Corrects a published turn, and settles the edits that no longer fit after it."""

from board.base.message import Message, RefusedError, msg
from board.race.file.steps import SavedEdit
from board.race.race import Race
from board.race.replay import edit_again


def reopen_turn(race: Race, turn: int, reason: str = "") -> None:
    """Makes a published turn the draft again. A reason goes into the correction's post."""
    with race.one_save():
        race.reopen(turn)
        give_reason(race, reason)


def give_reason(race: Race, reason: str) -> None:
    """Sets the reason that the post of the turn being corrected will give."""
    words = race.narrated
    race.set_narrated(words.but(public=words.public.but(reason=reason.strip())))


def why_refused(race: Race, saved: SavedEdit) -> Message | None:
    """Says why an edit cannot be applied to the board as it is now, or None if it can."""
    try:
        edit_again(saved, race.state)
    except RefusedError as error:
        return error.message
    return None


def why_unfit(race: Race, saved: SavedEdit) -> Message:
    changed = msg("The correction has changed this car, and the edit would overwrite that.")
    return why_refused(race, saved) or changed


def apply_unfit_edit(race: Race, saved: SavedEdit) -> None:
    """Makes the edit on the board as it is now, and takes it off the list."""
    left = list(race.all_unfit_edits)
    left.remove(saved)
    with race.one_save():
        race.edit(*edit_again(saved, race.state))
        race.set_unfit_edits(left)


def drop_unfit_edit(race: Race, saved: SavedEdit) -> None:
    """Gives the edit up. The correction's post goes on saying that it no longer stands."""
    left = list(race.all_unfit_edits)
    left[left.index(saved)] = saved.but(dropped=True)
    race.set_unfit_edits(left)
