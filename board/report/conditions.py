"""What holds in the next turn besides the road: the truce, the weather and a slipstream."""

from board.base.message import Message, joined, msg
from board.report.post.league import weather_effects
from board.rules.model.house import HouseRules
from board.rules.model.weather import Spells, next_change, weather_in
from board.rules.public.view import CarView, PublicView
from board.text.words import WEATHER


def conditions_in_brief(house: HouseRules | None, spells: Spells, turn: int) -> Message | None:
    """A few words for a heading, such as "Truce · Rain". None for a plain turn."""
    words = [msg("Truce")] if house and turn <= house.truce.turns else []
    words += [WEATHER[weather]] if (weather := weather_in(spells, turn)) != "dry" else []
    return joined(" · ", words) if words else None


def forecast(spells: Spells, turn: int) -> Message | None:
    """The first change of the weather after this turn."""
    if not (change := next_change(spells, turn)):
        return None
    return msg(
        "Forecast from turn {turn}: {weather}", turn=change.turn, weather=WEATHER[change.weather]
    )


def conditions(view: PublicView, car: CarView | None = None) -> list[Message]:
    """A line for each thing that everybody, or this driver too, must know for the next turn."""
    house, turn = view.house, view.turn + 1
    if not house or view.over:
        return []
    lines: list[Message | None] = []
    if turn <= house.truce.turns:
        lines.append(msg("Truce through turn {turn}", turn=house.truce.turns))
    elif view.turn == house.truce.turns > 0:
        lines.append(msg("The truce is over: fire and rams are allowed"))
    if (weather := weather_in(view.spells, turn)) != "dry" or weather != view.weather:
        lines.append(weather_effects(house, weather))
    lines.append(forecast(view.spells, turn))
    if car and car.slipstream:
        lines.append(msg("Slipstream: +{n} to speed in this turn", n=car.slipstream))
    return list(filter(None, lines))
