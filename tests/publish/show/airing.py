"""Seeded brawls, and the programme that the stream makes of them."""

from functools import cache

from board.publish.film.clip import OnAir
from board.rules.model.orders import Order
from tests.publish.races import race_of, views_of

LONG_NAME = "Константин Константинопольский"


@cache
def brawl_views(cars=8, turns=6, seed=0, laps=1):
    names = [LONG_NAME, *(f"Гонщик {n}" for n in range(2, cars + 1))]
    race = race_of(names, secret=f"show {seed}", speed=4, laps=laps)
    while race.state.racing and race.published < turns:
        race.set_orders(
            {car.name: Order(autopilot="fighter", say="Go!") for car in race.state.racing}
        )
        race.resolve()
        race.publish()
    return views_of(race)


def programme(director, air=None):
    """Each clip with its start, until one comes round again."""
    air, seconds, clips = air or OnAir("en", 0, plays_turn=True), 0, {}
    while (clip := director.on_air(air, seconds + 1e-6)[0]) not in clips:
        clips[clip] = seconds
        seconds += clip.duration
    return [(at, clip) for clip, at in clips.items()]
