"""The weather that a GM can choose for a race."""

import random
from typing import Literal

from board.base.message import Message, pmsg
from board.rules.model.kinds import Weather
from board.rules.model.weather import Spell, Spells
from board.text.words import WEATHER

WeatherChoice = Literal[Weather, "changeable"]
WEATHER_CHOICES: dict[WeatherChoice, Message] = {
    "dry": WEATHER["dry"],
    "rain": WEATHER["rain"],
    "fog": WEATHER["fog"],
    "changeable": pmsg("weather", "Changeable"),
}
_SPELL_TURNS = 4, 8
_TURNS_FORECAST = 60


def spells_for(choice: WeatherChoice) -> Spells:
    """A race's timetable of weather. A changeable one starts dry, and is drawn by lot."""
    if choice != "changeable":
        return () if choice == "dry" else (Spell(1, choice),)
    spells = [Spell(1, "dry")]
    while (turn := spells[-1].turn + random.randint(*_SPELL_TURNS)) < _TURNS_FORECAST:
        bad: Weather = "rain" if random.random() < 2 / 3 else "fog"
        spells.append(Spell(turn, bad if spells[-1].weather == "dry" else "dry"))
    return tuple(spells[1:])
