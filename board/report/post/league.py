"""The rules that keep a league fair, in words: the truce, the slipstream, spare cars and so on."""

from collections.abc import Iterator

from board.base.message import Message, joined, msg, nmsg
from board.rules.model.house import HouseRules
from board.rules.model.kinds import Weather
from board.text.words import WEATHER


def fair_play_rules(house: HouseRules) -> Iterator[Message]:
    """Words the fair-play rules that are switched on. The opening post has them too."""
    if turns := house.truce.turns:
        yield msg("Truce through turn {n}: no fire, rams, blocks, drops or turning round.", n=turns)
    if (slipstream := house.slipstream).speed:
        lanes = nmsg("or {n} lane to the side", "or {n} lanes to the side", slipstream.lanes)
        yield msg(
            "Slipstream: end your move behind a moving car, {cells} away at most and {lane}, and "
            "your maximum speed and acceleration are {speed} higher in the next turn.",
            cells=nmsg("{n} cell", "{n} cells", slipstream.cells),
            lane=joined(" ", [msg("in its lane"), *([lanes] if slipstream.lanes else [])]),
            speed=slipstream.speed,
        )
    if share := house.traffic.give_way:
        yield msg(
            "Nobody can close the road: with no free lane, you squeeze past a car that has at "
            "most {n}% of your speed, with the check for steering round.",
            n=share,
        )
    if shed := house.traffic.block_shed:
        yield msg("You cannot block in a turn in which you brake by more than {n}.", n=shed)
    if crawl := house.traffic.crawl:
        yield msg(
            "Going the wrong way, you make speed {n} at most, and neither ram nor block.", n=crawl
        )
    if share := house.spare.by_right_before:
        yield msg(
            "If you are wrecked before the leader has driven {n}% of the race, you go on in a "
            "spare car.",
            n=share,
        )


def weather_effects(house: HouseRules, weather: Weather) -> Message:
    """Words what the weather does, such as "Rain: corners +8, lane changes +5"."""
    effects = []
    if rule := house.weather.of(weather):
        added = [
            (rule.corner, msg("corners")),
            (rule.lane_change, msg("lane changes")),
            (rule.control, msg("keeping control")),
        ]
        effects = [joined(" ", [name, msg("{name}", name=f"{n:+.10g}")]) for n, name in added if n]
        if rule.gun_range:
            effects.append(msg("guns reach no farther than {n}", n=rule.gun_range))
    return joined(": ", [WEATHER[weather], joined(", ", effects)]) if effects else WEATHER[weather]


def season_rules(house: HouseRules) -> Iterator[Message]:
    """The points, and the prize money if cars have a budget."""
    rules = house.season
    points = ", ".join(map(str, rules.points))
    yield msg("Points for the finishers, from first place down: {points}.", points=points)
    if rules.best_lap:
        yield msg("The best lap: +{n}.", n=rules.best_lap)
    if rules.wreck and rules.wrecks_counted:
        yield msg(
            "A rival wrecked openly, by fire, a blow or a mine: +{n}, for at most {most} in a "
            "race. A secret shot earns nothing.",
            n=rules.wreck,
            most=rules.wrecks_counted,
        )
    if house.car.budget and (rules.prize_first or rules.prize_last):
        yield msg(
            "After each race, prize money adds to the budget: from {first} for the leader of the "
            "table to {last} for the last.",
            first=rules.prize_first,
            last=rules.prize_last,
        )
        if not rules.prize_buys_speed:
            yield speed_rule(house)


def speed_rule(house: HouseRules) -> Message:
    return msg(
        "Prize money buys no speed: engines, thrusters and afterburners must together fit in "
        "{budget}.",
        budget=house.car.budget,
    )
