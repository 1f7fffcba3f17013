"""Simulates league seasons, to see that the title stays open and that prize money spoils nothing.

    uv run benchmarks/seasons.py [--seasons 200] [--house FILE]

A season has five races and eight racers. Seven have the bundled designs, and spend their prize
money on armour. The eighth has the fastest car that its budget allows. Each race is scored, and
each grid and budget set, by the board's own code.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from itertools import product

from league_races import RACER, TRACKS, empty_race

from board.race.content.designs import bundled_designs
from board.rules.model.design import EMPTY, Design, price
from board.rules.model.design_limits import design_problems
from board.rules.model.dice import SecretDice
from board.rules.model.edits import add_car
from board.rules.public.filter import public_view, turn_summary
from board.rules.public.scoring import race_results
from board.rules.public.season import DriverView, Round, SeasonView
from board.rules.turn.resolve import resolve
from board.season.budgets import budgets, speed_problem, with_budget

RACES = 5
FASTEST = "fastest"
_MOST_TURNS = 60


def is_legal(design, house, budget):
    return not (design_problems(design, with_budget(house, budget)) or speed_problem(design, house))


def with_armour(design, house, budget):
    """The design with as much more armour as the budget buys: in its gaps, then across its tail."""
    width = len(design.layout[0])
    slots = list("".join(design.layout) + EMPTY * 2 * width)
    spare = (budget - price(design, house)) // house.modules["A"].price
    for index in [i for i, letter in enumerate(slots) if letter == EMPTY][:spare]:
        slots[index] = "A"
    rows = ("".join(slots[start : start + width]) for start in range(0, len(slots), width))
    return design.but(layout=tuple(row for row in rows if row.strip(EMPTY)))


def fastest(house, budget):
    """The legal car with the most thrusters, then engines (one at least), then afterburners."""
    for thrusters, engines, burners in product((6, 5, 4), (3, 2, 1), (1, 0)):
        sides = ("<>" * 3)[:thrusters].ljust(6, EMPTY)
        middle = "E" * engines + "F" * burners + EMPTY * 4
        rows = [sides[2 * n] + (middle[0], "C", middle[1])[n] + sides[2 * n + 1] for n in range(3)]
        design = Design(layout=(*rows, f"{middle[2]}.{middle[3]}"))
        if is_legal(design, house, budget):
            return design
    raise ValueError("No fast car fits the budget.")


def new_season(house, number):
    names = [*sorted(bundled_designs(house.base)), FASTEST]
    random.Random(number).shuffle(names)
    drivers = tuple(DriverView(name, name, "#ffffff") for name in names)
    return SeasonView(str(number), house.season, drivers, (Round("", 1),) * RACES)


def after_next_race(season, state):
    """The season with one more race, which is run from this empty grid."""
    house, index = state.house, season.races_run
    money, stock = budgets(season, house), bundled_designs(house.base)
    order = [row.driver.id for row in season.table()]
    for name in reversed(order):
        base = fastest(house, money[name]) if name == FASTEST else stock[name]
        design = with_armour(base, house, money[name])
        assert is_legal(design, house, money[name])
        state = add_car(state, name, design)
    dice, turns = SecretDice(f"season {season.title} {index}"), [turn_summary(state)]
    while not state.over and state.position.turn < _MOST_TURNS:
        state, events = resolve(state, {car.name: RACER for car in state.racing}, (), dice)
        turns.append(turn_summary(state, events))
    view = public_view(state, state, events)
    cars = tuple(replace(car, driver=car.name) for car in view.cars)
    results = race_results(replace(view, cars=cars, earlier=tuple(turns[:-1])), house.season)
    rounds = list(season.rounds)
    rounds[index] = replace(rounds[index], results=results)
    return replace(season, rounds=tuple(rounds))


def simulate(count, house_name):
    """Plays the seasons. Each takes five tracks in a row, from a start of its own in the list."""
    house = empty_race(TRACKS[0], house_name).house
    seasons = [new_season(house, number) for number in range(count)]
    # Track by track, since the racers' plans are kept for the track in use.
    for step in range(len(TRACKS) + RACES - 1):
        state = empty_race(TRACKS[step % len(TRACKS)], house_name)
        for number, season in enumerate(seasons):
            if 0 <= step - number % len(TRACKS) < RACES:
                seasons[number] = after_next_race(season, state)
    return house, seasons


def report(house, seasons):
    def shares(names):
        counts = Counter(names)
        return ", ".join(f"{name} {n / counts.total():.1%}" for name, n in counts.most_common())

    def winners(first):
        races = (race for season in seasons for race in season.rounds[first:])
        return [result.driver for race in races for result in race.results if result.won]

    before_last = [season.after(RACES - 1) for season in seasons]
    still_open = sum(len(season.contenders()) > 1 for season in before_last)
    changed = sum(
        was.table()[0].driver != now.table()[0].driver
        for was, now in zip(before_last, seasons, strict=True)
    )
    money = [budget for season in before_last for budget in budgets(season, house).values()]
    print(f"{len(seasons)} seasons of {RACES} races")
    print(f"The title is open before the last race in {still_open / len(seasons):.1%}")
    print(f"The last race changes the leader in {changed / len(seasons):.1%}")
    print(f"Budgets in the last race: {min(money)} to {max(money)}")
    print("Wins in all races:", shares(winners(0)))
    print("Wins on grown budgets:", shares(winners(1)))
    print("Titles:", shares(season.champion.driver.id for season in seasons))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seasons", type=int, default=200)
    parser.add_argument("--house", default="league")
    arguments = parser.parse_args()
    report(*simulate(arguments.seasons, arguments.house))
