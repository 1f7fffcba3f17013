"""The steps of a turn that take more than one call to the race."""

from typing import Any

from board.base.message import Message, RefusedError, msg, nmsg
from board.race.race import Race
from board.rules.model.amending import amended
from board.rules.model.orders import Order
from board.rules.model.rulings import Ruling
from board.workflow.amending import latest_driving, with_driving
from board.workflow.corrections import why_unfit
from board.workflow.players import hand_to_autopilot

_MOST_TURNS_PLAYED_OUT = 300


def order_or_standing(race: Race, name: str) -> Order:
    """The order to add fire or a radio line to, which leaves a standing autopilot on."""
    return race.orders.get(name) or race.state.car(name).standing.absent_order.but(drives=False)


def amend_order(race: Race, name: str, **changes: Any) -> None:
    """Changes some of the driving of a driver's order, and keeps the rest."""
    order = race.orders.get(name) or Order()
    race.set_order(name, with_driving(order, amended(latest_driving(order), **changes)))


def next_without_order(race: Race, after: str | None) -> str | None:
    """The first driver who has no order, going down the standings from `after` and round again."""
    names = [car.name for car in race.state.standings()]
    at = names.index(after) if after in names else 0
    waiting = set(race.waiting)
    return next((name for name in names[at:] + names[:at] if name in waiting), None)


def change_ruling(race: Race, old: Ruling | None, new: Ruling | None) -> None:
    """Adds, replaces or removes a ruling. A draft is resolved again at once."""
    if old is None and new:
        race.add_ruling(new)
    elif old and new:
        race.replace_ruling(race.rulings.index(old), new)
    elif old:
        race.remove_ruling(race.rulings.index(old))


def drivers_to_check(race: Race) -> list[str]:
    """The drivers who have a post that waits for the GM's check."""
    waiting = (post.driver for post in race.posts.values() if post.state == "waiting")
    return list(dict.fromkeys(filter(None, waiting)))


def publish_turn(race: Race) -> tuple[Message, ...]:
    """Resolves and publishes the open turn. Returns the later work that no longer fits."""
    _refuse_unchecked_posts(race)
    race.resolve()
    left = race.publish()
    for saved in race.unfit_edits:
        if saved.turn == race.published + 1:
            what, cause = saved.edit.message, why_unfit(race, saved)
            left += (msg("No longer fits: {what}. {cause}", what=what, cause=cause),)
    return left


class PlayOut:
    """Publishes turns one by one, with an autopilot in each car that has no order.

    After `end` they are one step of undo and share one report.
    """

    def __init__(self, race: Race) -> None:
        _refuse_unchecked_posts(race)
        self._race, self._run = race, race.begin_play_out()
        self.left: tuple[Message, ...] = ()
        """The later work that no longer fits, as `publish_turn` gives it."""

    def next_turn(self) -> None:
        race = self._race
        if race.published + 1 - self._run.first_turn >= _MOST_TURNS_PLAYED_OUT:
            raise RefusedError(
                nmsg(
                    "The race is not over after {n} more turn. Retire the cars that are stuck.",
                    "The race is not over after {n} more turns. Retire the cars that are stuck.",
                    _MOST_TURNS_PLAYED_OUT,
                )
            )
        _refuse_unchecked_posts(race)
        with race.one_save():
            _hand_to_autopilots(race)
            self.left += publish_turn(race)

    def end(self) -> None:
        self._race.end_play_out(self._run)


def play_out(race: Race) -> tuple[Message, ...]:
    """Plays the race to its end in one save. Returns the later work that no longer fits."""
    run = PlayOut(race)
    with race.one_save():
        try:
            while race.state.racing:
                run.next_turn()
        finally:
            run.end()
    return run.left


def _refuse_unchecked_posts(race: Race) -> None:
    if drivers := drivers_to_check(race):
        raise RefusedError(msg("Posts wait for a check: {names}.", names=", ".join(drivers)))


def _hand_to_autopilots(race: Race) -> None:
    for car in race.state.racing:
        if car.standing.absent == "hold":
            hand_to_autopilot(race, car.name)
