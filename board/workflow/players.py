"""The people behind the cars: replacing one, deadlines, and turns that they have missed."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from board.race import deadlines, edits
from board.race.file.history import Entered, PublishedTurn
from board.race.race import Race
from board.reading.record import PlayerPost
from board.rules.model.orders import StandingOrders

_STAND_IN = {"absent": "racer", "skill": "regular", "temper": "cautious"}
"""The autopilot that drives for a player who does not post."""


class Missed(NamedTuple):
    """How many published turns a player has let pass with no post and no order."""

    total: int
    in_a_row: int
    """The last turns."""


def replace_player(race: Race, name: str, new_name: str, account: str = "") -> None:
    """Hands a car to another player, as one step of undo.

    The former player's names and accounts stop driving it, and their order for this turn goes.
    """
    former = [*race.nicknames.get(name, ()), *former_accounts(race, name)]
    race.edit(*edits.replace_player(name, new_name, account, dict.fromkeys(former)))


def former_accounts(race: Race, name: str) -> list[str]:
    """Lists the names, other than the driver's own, under which the present player has posted."""
    tied = [account for account, driver in race.accounts.items() if driver == name]
    posts = [post for post in race.posts.values() if post.driver == name]
    for turn, then in _own_turns(race, name):
        posts += [post for post in turn.posts.values() if post.driver == then]
    signed = (word for post in posts for word in (post.author, post.account))
    # The GM may have pasted another's post for this driver.
    others = {car.name.casefold() for car in race.state.cars}
    others |= {account.casefold() for account, driver in race.accounts.items() if driver}
    return [*dict.fromkeys([*tied, *(w for w in signed if w and w.casefold() not in others)])]


def missed_turns(race: Race, name: str) -> Missed:
    missed = [_was_missed(turn, then) for turn, then in _own_turns(race, name)]
    return Missed(sum(missed), [*missed, False].index(False))


def hand_to_autopilot(race: Race, name: str, driven: bool = True) -> None:
    """Lets the autopilot drive in each turn that has no order, or with False stops that."""
    standing, changes = race.state.car(name).standing, _STAND_IN if driven else {"absent": "hold"}
    race.edit(*edits.set_standing(name, standing.but(**changes)))


def without_stand_in(standing: StandingOrders) -> StandingOrders:
    """A player's standing orders for another race: an autopilot stands in for one race only."""
    stood_in = not standing.rival and standing == standing.but(**_STAND_IN)
    return StandingOrders(dodge=standing.dodge) if stood_in else standing


def overdue(race: Race) -> list[str]:
    """Lists the drivers who have no order or post although the deadline has passed."""
    if race.deadline is None or datetime.now() <= race.deadline:
        return []
    posted = {post.driver for post in race.posts.values() if post.state == "waiting"}
    return [name for name in race.waiting if name not in posted]


def is_late(turn: Entered, post: PlayerPost) -> bool:
    due = deadlines.due_locally(turn.deadline_set)
    return bool(due and post.posted and post.posted > due)


def _was_missed(turn: PublishedTurn, name: str) -> bool:
    car, order = turn.before.car(name), turn.orders.get(name)
    posted = any(post.driver == name and post.state == "taken" for post in turn.posts.values())
    return car.status == "racing" and not (car.standing.rival or order or posted)


def _own_turns(race: Race, name: str) -> Iterator[tuple[PublishedTurn, str]]:
    """Yields the turns of the car's present player, the last first, with the driver's name then."""
    original, edited = race.state.car(name).original_name, race.edit_records
    for number in range(race.published, 0, -1):
        for edit in reversed(edited):
            name = next((old for old, new in edit.new_names.items() if new == name), name)
            if edit.replaced_driver == name:
                return
        turn = race.turn(number)
        if not any(car.original_name == original for car in turn.before.cars):
            return
        yield turn, name
        edited = turn.edit_records
