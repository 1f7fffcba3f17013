"""A race's weather, as a public timetable."""

from typing import NamedTuple

from board.rules.model.kinds import Weather


class Spell(NamedTuple):
    """Weather that holds from this turn until the next spell."""

    turn: int
    weather: Weather


Spells = tuple[Spell, ...]
"""In the order of their turns. Before the first it is dry."""


def weather_in(spells: Spells, turn: int) -> Weather:
    begun: list[Weather] = [spell.weather for spell in spells if spell.turn <= turn]
    return begun[-1] if begun else "dry"


def next_change(spells: Spells, turn: int) -> Spell | None:
    """The first change after this turn."""
    now = weather_in(spells, turn)
    return next((s for s in spells if s.turn > turn and s.weather != now), None)
