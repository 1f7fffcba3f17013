"""`raceboard simulate TRACK`."""

import argparse
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from board.base.language import Translator
from board.rules.model.kinds import MAX_CARS
from board.rules.model.orders import STYLES, Style

_MOST_RACES = 1_000_000
_USUAL_CARS = 8
_PROGRESS = "{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]"


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    parser.add_argument("track", metavar="TRACK", help=tr("a Tiled map, or a bundled track's name"))
    parser.add_argument(
        "--races",
        metavar="N",
        type=_count_to(_MOST_RACES, tr),
        default=100,
        help=tr("how many races to run (default: 100)"),
    )
    parser.add_argument(
        "--cars",
        metavar="N",
        type=_count_to(MAX_CARS, tr),
        help=tr("cars in each race (default: 8, or as many as the grid holds)"),
    )
    parser.add_argument(
        "--style",
        type=partial(_styles, tr=tr),
        default=("careful", "reckless"),
        help=tr(
            "careful, reckless, fighter, flat-out or racer; several with commas are dealt in turn "
            "(default: careful,reckless)"
        ),
    )
    parser.add_argument(
        "--house",
        metavar="RULES",
        default="classic",
        help=tr("league, classic or a house-rules file (default: classic)"),
    )
    parser.add_argument(
        "--seed", metavar="S", default="0", help=tr("the same seed gives the same report")
    )
    parser.add_argument("--json", action="store_true", help=tr("print the report as JSON"))
    parser.add_argument(
        "--image", metavar="FILE", type=Path, help=tr("draw a heat map of the crashes")
    )


def _count_to(most: int, tr: Translator) -> Callable[[str], int]:
    def count(text: str) -> int:
        if text.isdecimal() and 1 <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(tr("give a whole number from 1 to {most}", most=most))

    return count


def _styles(text: str, tr: Translator) -> tuple[Style, ...]:
    known: dict[str, Style] = {style: style for style in STYLES}
    words = [word.strip().lower() for word in text.split(",")]
    if all(word in known for word in words):
        return tuple(known[word] for word in words)
    raise argparse.ArgumentTypeError(tr("Choose from: {words}.", words=", ".join(STYLES)))


def run(args: argparse.Namespace, tr: Translator) -> int:
    from tqdm import tqdm

    from board.race.content.designs import bundled_designs
    from board.race.content.house_rules import find_house
    from board.race.simulation.report import findings, heading, report
    from board.race.simulation.trial import Tally, Trial, simulate
    from board.rules.model.edits import new_race
    from board.tiled.load import find_track, load_track

    track, art, _, files = load_track(find_track(args.track))
    if args.image:
        from board.render.charts.heat_map import draw_heat_map
        from board.workflow.track_files import check_picture_path, save_picture

        check_picture_path(args.image, files)
    house = find_house(args.house)
    trial = Trial(
        new_race(track, house),
        bundled_designs(house.base),
        args.style,
        args.cars or max(1, min(_USUAL_CARS, len(track.course.grid))),
        args.seed.encode(errors="replace").decode(),
    )
    tally = Tally()
    races = simulate(trial, args.races)
    for race in tqdm(races, total=args.races, bar_format=_PROGRESS, file=sys.stderr):
        tally.add(race)
    found = findings(trial, tally, tr)
    try:
        print(json.dumps(found, ensure_ascii=False) if args.json else "\n".join(report(found, tr)))
    finally:
        # Also when the report's reader, such as `head`, has gone.
        if args.image:
            title = heading(found, tr)
            save_picture(args.image, draw_heat_map(track, art, tally.crashes, title, tr))
    return 0
