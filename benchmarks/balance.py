"""Measures the league against its targets, and prints the table that docs/rules.md holds.

Usage: uv run benchmarks/balance.py [--races N] [--seed S] [--house RULES] [TRACK...]

Each track has N races as `simulate --cars 8` runs them, and N of a flat-out car among five careful
ones. The exit status is 1 if a target is missed.
"""

import argparse
import sys

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import find_house
from board.race.simulation.trial import Tally, Trial, simulate
from board.rules.model.edits import new_race
from board.tiled.load import find_track, load_track

TRACKS = ("speedway", "lagoon", "pass", "crossfire", "viaduct", "midtown")
USUAL = ("careful", "reckless"), 8
ONE_FLAT_OUT = ("flat-out",) + ("careful",) * 5, 6
HEADINGS = "track|laps|turns|best design|flat-out wins|wrecked|before turn 5|stuck cars"


def measured(race, field, args):
    designs = bundled_designs(race.house.base)
    tally = Tally()
    for one in simulate(Trial(race, designs, *field, args.seed), args.races):
        tally.add(one)
    return tally


def shares(tally, designs):
    return {design: tally.wins["design", design] / tally.races for design in designs}


def row(name, laps, usual, flat, designs):
    """The cells of the table, and whether they are within the targets."""
    cars = usual.statuses.total()
    turns, wrecked = usual.turns / usual.races, usual.statuses["wrecked"] / cars
    best, share = max(shares(usual, designs).items(), key=lambda item: item[1])
    early, lucky = usual.early_wrecks / cars, flat.wins["style", "flat-out"] / flat.races
    stuck = usual.statuses["racing"]
    figures = (f"{lucky:.0%}", f"{wrecked:.0%}", f"{early:.1%}", stuck)
    met = 15 <= turns <= 30 and share <= 0.35 and lucky <= 1 / 6 and 0.1 <= wrecked <= 0.3
    cells = (name, laps, f"{turns:.1f}", f"{best} {share:.0%}", *figures)
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return met and early <= 0.01 and not stuck


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", nargs="*", default=TRACKS)
    parser.add_argument("--races", type=int, default=100)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--house", default="league")
    args = parser.parse_args()
    house = find_house(args.house)
    designs = sorted(bundled_designs(house.base))
    print("|", HEADINGS.replace("|", " | "), "|\n" + "|---" * 8 + "|")
    every, met = Tally(), []
    for name in args.tracks:
        race = new_race(load_track(find_track(name)).track, house)
        usual, flat = measured(race, USUAL, args), measured(race, ONE_FLAT_OUT, args)
        met.append(row(name, race.position.laps, usual, flat, designs))
        every.add(usual)
    overall = shares(every, designs)
    print("\nWins on all tracks:", ", ".join(f"{d} {s:.0%}" for d, s in overall.items()) + ".")
    return 0 if all(met) and all(0.08 <= share <= 0.25 for share in overall.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
