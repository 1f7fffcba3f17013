"""Plays one league race of eight racers, for `balance.py`."""

import random
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import find_house
from board.rules.model.dice import SecretDice
from board.rules.model.edits import add_car, new_race, set_standing
from board.rules.model.events import Wreck
from board.rules.model.orders import Order, StandingOrders
from board.rules.turn.resolve import resolve
from board.tiled.load import find_track, load_track

TRACKS = ("speedway", "lagoon", "pass", "crossfire", "viaduct", "midtown", "foundry", "ruins")
CARS = 8
RACER = Order(autopilot="racer")
_MOST_TURNS = 60


class Entry(NamedTuple):
    """A car in a race. `drive` gives its order from the state and the car."""

    label: str
    design: object
    drive: Callable = lambda state, car: RACER
    standing: StandingOrders = StandingOrders()


class Result(NamedTuple):
    winner: str | None
    """Its label."""
    slot: int | None
    led_at_two_thirds: bool
    turns: int
    wrecked: int
    """Cars that were wrecked at least once."""
    out_before_turn_5: int
    stuck: int
    labels: tuple[str, ...]
    """First place first."""


@cache
def empty_race(track, house):
    return new_race(load_track(find_track(track)).track, find_house(house))


def filled(entries, house, seed):
    """These entries and bundled designs, dealt as evenly as can be, on a grid drawn by lot."""
    luck, designs = random.Random(seed), bundled_designs(house.base)
    names = luck.sample(sorted(designs), len(designs)) * 2
    field = [*entries, *(Entry(name, designs[name]) for name in names[: CARS - len(entries)])]
    luck.shuffle(field)
    return field


def races(tracks, house, entries, count, seed):
    """So many races on each of these tracks."""
    return [
        play(empty_race(track, house), entries, f"{seed} {track} {number}")
        for track in tracks
        for number in range(count)
    ]


def play(state, entries, seed):
    field = {str(slot): entry for slot, entry in enumerate(filled(entries, state.house, seed), 1)}
    for name, entry in field.items():
        state = set_standing(add_car(state, name, entry.design), name, entry.standing)
    dice, wrecked, leader, out_early = SecretDice(seed), set(), None, 0
    while not state.over and state.position.turn < _MOST_TURNS:
        orders = {car.name: field[car.name].drive(state, car) for car in state.racing}
        state, events = resolve(state, orders, (), dice)
        wrecked |= {event.car for event in events if isinstance(event, Wreck)}
        if state.position.turn == 4:
            out_early = sum(car.status == "wrecked" for car in state.cars)
        if not leader and max(map(state.percent_driven, state.racing), default=0) >= 200 / 3:
            leader = state.standings()[0].name
        if all(field[car.name].label == "parked" for car in state.racing):
            break
    first = state.standings()[0]
    winner = first.name if first.status == "finished" else None
    return Result(
        winner and field[winner].label,
        winner and int(winner),
        winner is not None and winner == leader,
        state.position.turn,
        len(wrecked),
        out_early,
        sum(field[car.name].label != "parked" for car in state.racing),
        tuple(field[car.name].label for car in state.standings()),
    )
