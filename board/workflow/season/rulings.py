"""The GM's word on a season: points added or taken, the grid, the title and the house rules."""

import random
from collections.abc import Sequence
from typing import Literal

from board.base.message import RefusedError, msg, printable
from board.rules.model.house import HouseRules
from board.rules.public.season import Adjustment
from board.season.record import MAX_SEASON_TITLE, Grid, SeasonRecord
from board.season.season import Season

MAX_POINTS = 1000
MAX_REASON = 200
GridChoice = Literal[Grid, "lots"]


def adjust_points(season: Season, id: str, points: int, reason: str) -> Season:
    """Adds points, or with a negative number takes them. The reason is public."""
    reason = " ".join(printable(reason).split())
    if not 0 < abs(points) <= MAX_POINTS:
        raise RefusedError(msg("Add or take from 1 to {limit} points.", limit=MAX_POINTS))
    if not 0 < len(reason) <= MAX_REASON:
        cause = msg("Give the players a reason, of at most {limit} characters.", limit=MAX_REASON)
        raise RefusedError(cause)

    def change(now: Season) -> SeasonRecord:
        made = Adjustment(id, points, reason, len(now.races))
        return now.record.but(adjustments=(*now.record.adjustments, made))

    return season.change(change)


def withdraw_adjustment(season: Season, adjustment: Adjustment) -> Season:
    def change(now: Season) -> SeasonRecord:
        kept = list(now.record.adjustments)
        if adjustment in kept:
            kept.remove(adjustment)
        return now.record.but(adjustments=tuple(kept))

    return season.change(change)


def choose_grid(season: Season, choice: GridChoice) -> Season:
    """Sets how every grid is made from the table, or draws lots for the next grid."""
    if choice == "lots":
        ids = [driver.id for driver in season.grid()]
        return set_grid(season, random.sample(ids, len(ids)))
    return season.change(lambda now: now.record.but(grid=choice, own_grid=()))


def set_grid(season: Season, ids: Sequence[str]) -> Season:
    """Sets the next grid by hand, pole first. Any driver who is not named starts behind."""
    return season.change(lambda now: now.record.but(own_grid=tuple(ids)))


def set_title(season: Season, title: str) -> Season:
    title = " ".join(printable(title).split())
    if len(title) > MAX_SEASON_TITLE:
        raise RefusedError(msg("A title has at most {limit} characters.", limit=MAX_SEASON_TITLE))
    return season.change(lambda now: now.record.but(title=title or now.record.title))


def set_house(season: Season, house: HouseRules) -> Season:
    """Sets the rules of the races to come. A race that has begun is scored by its own."""
    return season.change(lambda now: now.record.but(house=house, house_edited=True))


def cancel_race(season: Season, number: int, cancelled: bool = True) -> Season:
    """Strikes a race out, so that a season can end without it. With False it counts again."""

    def change(now: Season) -> SeasonRecord:
        if not 1 <= number <= len(now.races):
            raise RefusedError(msg("Race {n} has not begun.", n=number))
        entry = now.record.calendar[number - 1]
        return now.record.with_entry(number, entry.but(cancelled=cancelled))

    return season.change(change)
