"""Times resolving, hovering, saving and undoing over a long race, and leaves the race files.

Usage: uv run benchmarks/turns.py FOLDER [usual|large] [--turns N] [--track TMX]
"""

import argparse
import os
import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from board.base.files import TRACKS
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.edits import EditRecord
from board.race.race import Race
from board.rules.autopilot.pilot import brawl, pilot
from board.rules.forecast.preview import company, preview
from board.rules.forecast.reach import reach
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model import edits
from board.rules.model.dice import SecretDice
from board.rules.turn.resolve import resolve
from board.tiled.load import find_track, load_track
from board.tiled.pave.paving import pave

SIZES = {"usual": (None, 8), "large": ((200, 160), 64)}
TILE = 64


def paved_map(folder, width, height):
    """A six-lane road that winds down the map, with a tree for every 25 cells."""
    rows = range(8, height - 8, 20)
    rows = rows[: len(rows) // 2 * 2]
    points = []
    for index, y in enumerate(rows):
        left = 8 if index in (0, len(rows) - 1) else 28
        points += [(left, y), (width - 8, y)][:: -1 if index % 2 else 1]
    dice = random.Random(1)
    trees = "".join(
        f'<object id="{n + 2}" gid="{dice.randint(281, 284)}" x="{dice.randrange(width * TILE)}" '
        f'y="{dice.choice(rows) * TILE + dice.randint(7 * TILE, 14 * TILE)}" '
        f'width="{(side := dice.choice((96, 112, 128)))}" height="{side}"/>'
        for n in range(min(4000, width * height // 25))
    )
    tilesets = "".join(
        f'<tileset firstgid="{first}" source="{(TRACKS / "tiles" / name).as_posix()}.tsx"/>'
        for first, name in ((1, "road"), (121, "ground"), (281, "scenery"))
    )
    grass = ",".join(str(dice.randint(121, 124)) for _ in range(width * height))
    size = f'width="{width}" height="{height}"'
    path = folder / "winding.tmx"
    path.write_text(
        f'<map version="1.8" orientation="orthogonal" {size} tilewidth="64" tileheight="64" '
        f'nextlayerid="4" nextobjectid="9999">{tilesets}'
        f'<layer id="1" name="Ground" {size}><data encoding="csv">{grass}</data></layer>'
        f'<objectgroup id="2" name="Scenery">{trees}</objectgroup>'
        '<objectgroup id="3" name="Roads"><object id="1" type="road" x="0" y="0">'
        '<properties><property name="lanes" type="int" value="6"/></properties>'
        f'<polygon points="{" ".join(f"{x * TILE},{y * TILE}" for x, y in points)}"/>'
        "</object></objectgroup></map>",
        encoding="utf-8",
    )
    pave(path)
    return path


def new_race(folder, size, track):
    extent, cars = SIZES[size]
    loaded = load_track(track or (paved_map(folder, *extent) if extent else find_track("eight")))
    state = edits.new_race(loaded.track, bundled_house(), laps=999)
    designs = list(bundled_designs().values())
    for index in range(cars):
        state = edits.add_car(state, f"Driver {index + 1}", designs[index % len(designs)])
    race = Race.create(size, state, loaded.art, secret="benchmark", in_memory=True)
    race.save_as(folder / f"{size}.race")
    return race


def posted_orders(state):
    """What an autopilot would do, as a player would post it: a speed, lanes, a ram, a shot."""
    orders = {car.name: brawl(state, car.name, "careful") for car in state.racing}
    return {
        car.name: pilot(state, car, state.numbers(car), orders[car.name]) for car in state.racing
    }


def full_preview(state, orders, name):
    return preview(Rehearsal(state, orders, company(state, name)), name)


def repair_all(state):
    for car in state.cars:
        state = edits.repair(state, car.name)
    return state


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("size", nargs="?", default="usual", choices=SIZES)
    parser.add_argument("--turns", type=int, default=500)
    parser.add_argument("--track", type=Path, help="in place of the size's own")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    os.environ["RACEBOARD_HOME"] = str(args.folder)
    times = defaultdict(list)

    def timed(label, work, *arguments):
        start = time.perf_counter()
        result = work(*arguments)
        times[label].append(1000 * (time.perf_counter() - start))
        return result

    with new_race(args.folder, args.size, args.track) as race:
        for turn in range(1, args.turns + 1):
            if len(race.state.racing) < len(race.state.cars):
                race.edit(repair_all, EditRecord(kind="repair", values={"name": "All"}))
            state, orders = race.state, posted_orders(race.state)
            name = state.racing[turn % len(state.racing)].name
            timed("resolve a turn", resolve, state, orders, (), SecretDice(race.secret))
            timed("hover: path and odds", full_preview, state, orders, name)
            timed("select a car: its cells", reach, state, name, orders[name])
            when = "turns 1-10" if turn <= 10 else "last 10" if turn > args.turns - 10 else "rest"
            race.set_orders({other: order for other, order in orders.items() if other != name})
            timed(f"save an order, {when}", race.set_order, name, orders[name])
            timed(f"undo, {when}", race.undo)
            race.redo()
            timed(f"resolve and save a draft, {when}", race.resolve)
            timed(f"publish, {when}", race.publish)
            time.sleep(0.03)  # A GM takes longer than a backup does.
    for label, values in sorted(times.items()):
        slow = sorted(values)[int(len(values) * 0.99)]
        print(f"{label:38} median {statistics.median(values):6.2f} ms   p99 {slow:6.2f} ms")
    print(f"{race.path}: {race.path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
