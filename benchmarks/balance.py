"""Races the bundled designs on the bundled tracks, to tune the House numbers by.

Usage: uv run benchmarks/balance.py [RACES]   (races for each track and field; 40 by default)
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from statistics import mean

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.rules.autopilot.pilot import brawl
from board.rules.model import edits
from board.rules.model.dice import SecretDice
from board.rules.model.orders import Order
from board.rules.turn.resolve import resolve
from board.tiled.load import bundled_tracks, load_track

FIELDS = ("careful", "reckless", "armed")
TURN_LIMIT = 200


@cache
def track(name):
    return load_track(bundled_tracks()[name]).track


def race(job):
    """One car of each design, in a shuffled grid. An armed field is careful, but fires and rams."""
    name, field, seed = job
    designs = list(bundled_designs().items())
    random.Random(seed).shuffle(designs)
    state = edits.new_race(track(name), bundled_house())
    for key, design in designs:
        state = edits.add_car(state, key, design)
    while not state.over and state.position.turn < TURN_LIMIT:
        orders = {
            car.name: brawl(state, car.name, "careful")
            if field == "armed"
            else Order(autopilot=field)
            for car in state.racing
        }
        state, _ = resolve(state, orders, (), SecretDice(str(job)))
    laps = state.position.laps
    return [
        (c.name, c.status, c.finished_at and c.finished_at[0] / laps) for c in state.standings()
    ]


def report(label, races):
    cars = [car for standings in races for car in standings]
    share = Counter(status for _, status, _ in cars)
    wins = Counter(standings[0][0] for standings in races if standings[0][1] == "finished")
    print(
        f"{label:17} finish {share['finished'] / len(cars):4.0%}"
        f"  wreck {share['wrecked'] / len(cars):4.0%}"
        f"  turns a lap {mean(pace for _, _, pace in cars if pace):4.1f}  wins",
        *(f"{key} {wins[key] / len(races):4.0%}" for key in sorted(bundled_designs())),
    )


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 40
    with ProcessPoolExecutor() as pool:
        for field in FIELDS:
            every = []
            for name in bundled_tracks():
                races = list(pool.map(race, [(name, field, seed) for seed in range(count)]))
                report(f"{field} {name}", races)
                every += races
            report(f"{field}, all", every)


if __name__ == "__main__":
    main()
