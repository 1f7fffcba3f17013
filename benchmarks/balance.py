"""Measures the league with a racer in every car, and prints the figures of docs/rules.md.

Usage: uv run benchmarks/balance.py [PART...] [--races N] [--seed S] [--house RULES] [--tracks A,B]

The parts are `table`, `search`, `tricks` and `skills`; with none, all are run. Each takes some
minutes on one core. The exit status is 1 if a target is missed.
"""

import argparse
import os
import sys
import time
from collections import Counter

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from league_races import CARS, TRACKS, Entry, empty_race, play, races
from league_search import best_designs
from league_tricks import TRICKS

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import find_house
from board.rules.autopilot.pilot import pilot
from board.rules.model.design import price
from board.rules.model.edits import add_car
from board.rules.model.orders import Order, StandingOrders

FAIR_SHARE = 1 / CARS


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def share(results, label):
    """The wins of the cars with this label, for each car that started."""
    return sum(r.winner == label for r in results) / sum(r.labels.count(label) for r in results)


def mean(values):
    values = list(values)
    return sum(values) / len(values)


def table(args):
    """The bundled designs against each other."""
    row("track", "turns", "most wins", "wrecked", "stuck cars")
    every, met = [], True
    for track in args.tracks:
        results = races([track], args.house, [], args.races, args.seed)
        turns, wrecked = mean(r.turns for r in results), mean(r.wrecked / CARS for r in results)
        ((best, wins),) = Counter(r.winner for r in results).most_common(1)
        stuck = sum(r.stuck for r in results)
        row(track, f"{turns:.1f}", f"{best} {wins / len(results):.0%}", f"{wrecked:.0%}", stuck)
        met &= 15 <= turns <= 30 and not stuck
        every += results
    shares = {name: share(every, name) for name in bundled_designs(find_house(args.house).base)}
    front = mean((r.slot or CARS) <= 4 for r in every)
    leader = mean(r.led_at_two_thirds for r in every)
    print(f"{len(every)} races. Wins:", ", ".join(f"{d} {s:.1%}" for d, s in shares.items()))
    wrecked = mean(r.wrecked / CARS for r in every)
    met &= 0.1 <= wrecked <= 0.3
    print(f"Cars wrecked: {wrecked:.1%}.")
    print(f"The front four slots: {front:.1%}. The leader at two thirds: {leader:.1%}.")
    return (
        met and front <= 0.62 and leader <= 0.65 and all(0.08 <= s <= 0.2 for s in shares.values())
    )


def search(args):
    """The best legal designs that a search finds, each tried again on fresh seeds."""
    house, shares = find_house(args.house), []
    for design in best_designs(args.tracks, args.house, args.tries, args.seed):
        entries = [Entry("found", design)]
        results = races(args.tracks, args.house, entries, args.races // 2, f"fresh {args.seed}")
        shares.append(share(results, "found"))
        row(" ".join(design.layout), price(design, house), f"{shares[-1]:.1%} of {len(results)}")
    return max(shares) <= 0.25


def tricks(args):
    row("trick", "races", "wins for each of its cars", "out before turn 5", "no finisher")
    met = True
    for name, (entries, fits) in TRICKS.items():
        tracks = [track for track in args.tracks if fits(empty_race(track, args.house))]
        results = races(tracks, args.house, entries, args.races // 4, args.seed)
        wins, out = share(results, entries[0].label), sum(r.out_before_turn_5 for r in results)
        unfinished = sum(r.winner is None for r in results)
        row(name, len(results), f"{wins:.1%}", out, unfinished)
        met &= wins < FAIR_SHARE and not out and not unfinished
    return met


def skills(args):
    """One stock car among careful autopilots, at each skill; and how long a racer thinks."""
    designs = bundled_designs(find_house(args.house).base)
    _time_a_racer(args, designs)
    careful, wins = Order(autopilot="careful"), {}
    field = [Entry(name, design, lambda *_: careful) for name, design in designs.items()]
    for skill in ("ace", "regular", "novice"):
        racer = Entry("racer", designs["wasp"], standing=StandingOrders(skill=skill))
        results = races(args.tracks, args.house, [racer, *field], args.races // 4, args.seed)
        wins[skill] = share(results, "racer")
        row(skill, f"{wins[skill]:.0%} of {len(results)}")
    return wins["ace"] >= 0.4


def _time_a_racer(args, designs):
    """In processor time. The first move plans the race for every design on the grid."""
    for track in args.tracks:
        state = empty_race(track, args.house)
        for name, design in designs.items():
            state = add_car(state, name, design)
        began, car = time.process_time(), state.cars[0]
        pilot(state, car, state.numbers(car), Order(autopilot="racer"))
        planning, moves = time.process_time() - began, []

        def timed(state, car, moves=moves):
            began = time.process_time()
            chosen = pilot(state, car, state.numbers(car), Order(autopilot="racer"))
            moves.append(time.process_time() - began)
            return Order(**dict(chosen.driving()))

        play(empty_race(track, args.house), [Entry(n, d, timed) for n, d in designs.items()], "0")
        moves.sort()
        usual, slowest = 1000 * moves[len(moves) // 2], 1000 * moves[-1]
        row(
            track,
            f"planning {planning:.2f} s",
            f"a move {usual:.1f} ms",
            f"slowest {slowest:.0f} ms",
        )


def main():
    parts = {part.__name__: part for part in (table, search, tricks, skills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--races", type=int, default=60, help="on each track")
    parser.add_argument("--tries", type=int, default=200, help="designs in the search")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--house", default="league")
    parser.add_argument("--tracks", type=lambda names: names.split(","), default=TRACKS)
    args = parser.parse_args()
    met = [parts[name](args) for name in args.parts]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
