"""The odds that the players are given for the turn that follows a published one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from board.race.race import Race
from board.rules.forecast.choices import Outlook
from board.rules.model.state import State
from board.rules.public.private_report import PrivateReport


def outlook_after(race: Race, turn: int) -> Outlook:
    """The drivers' choices in the position that the report of a turn shows, or the draft's."""
    if race.draft and turn > race.published:
        return _outlook_in(race.draft[0])
    if turn == race.published:
        return _outlook_in(race.state)
    return _outlook_in(race.turn(turn).after if turn else race.turn(1).before)


@lru_cache(maxsize=2)
def _outlook_in(state: State) -> Outlook:
    """The drivers' choices in a position. The post, the cards and the planner share the work."""
    return Outlook(state)


def with_odds(reports: Iterable[PrivateReport], outlook: Outlook) -> list[PrivateReport]:
    """The drivers' private reports, each with the moves that its table shows."""
    return [replace(report, choices=outlook.of(report.car, brief=True)) for report in reports]
