"""Real turns to draw: brawling autopilots on the bundled tracks."""

from functools import cache

import pytest

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.rules.model.dice import SecretDice
from board.rules.model.edits import add_car, new_race
from board.rules.model.orders import Order
from board.rules.public.filter import public_view
from board.rules.turn.resolve import resolve
from board.tiled.load import find_track, load_track
from board.track.grid.build import FACINGS
from tests.rules.roads import at, brawl

NAMES = ("Ada", "Ёж", "Boris", "Vega", "Kite", "Mole", "Максимилиан Великолепный", "Zoya")


@cache
def loaded(track):
    return load_track(find_track(track))


def grid(track, names=NAMES, laps=None):
    state = new_race(loaded(track).track, bundled_house(), laps)
    designs = list(bundled_designs().values())
    for index, name in enumerate(names):
        state = add_car(state, name, designs[index % len(designs)])
    return state


def played(state, orders, secret="render"):
    after, events = resolve(state, orders, (), SecretDice(secret))
    return after, public_view(state, after, events)


@cache
def brawling(track, turns=14, laps=None):
    state, views = grid(track, laps=laps), []
    for turn in range(turns):
        orders = {car.name: brawl(state, car.name, "reckless") for car in state.racing}
        for name in list(orders)[turn % 8 :: 8]:
            orders[name] = orders[name].but(say="Move over, I have no brakes!")
        state, view = played(state, orders)
        views.append(view)
    return views


@cache
def piling_up():
    """Eight cars run four abreast into each other, with guns and radio."""
    state, orders = new_race(loaded("eight").track, bundled_house()), {}
    design = bundled_designs()["hornet"]
    for index, name in enumerate(NAMES):
        oncoming = index >= 4
        cell = 28 if oncoming else 15, 4 + index % 4
        state = add_car(
            state, name, design, cell=at(*cell), facing=FACINGS["W" if oncoming else "E"]
        )
        state = state.with_car(state.car(name).but(speed=(9, 14, 8, 10)[index % 4]))
        orders[name] = Order(
            dodge=False,
            fire=(NAMES[(index + 5) % 8],),
            secret=index == 2,
            say="С дороги! У меня нет тормозов!" if index == 1 else "",
        )
    return played(state, orders)[1]


@pytest.fixture
def races():
    """This module's races, by name."""

    class Races:
        names = NAMES

    for helper in (loaded, grid, played, brawling, piling_up):
        setattr(Races, helper.__name__, staticmethod(helper))
    return Races
