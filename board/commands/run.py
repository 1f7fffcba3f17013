"""`raceboard run`: plays a scenario."""

import argparse
import json
from pathlib import Path

from board.base.language import Translator
from board.base.message import printable


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    parser.add_argument("scenario", type=Path, metavar="SCENARIO", help=tr("a scenario file"))
    parser.add_argument("--json", action="store_true", help=tr("print events and cars as JSON"))
    parser.add_argument("--save", type=Path, metavar="RACE", help=tr("save it as a race file"))


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.race.audit.transcript import log_lines, race_json
    from board.race.scenario.play import play_scenario

    with play_scenario(args.scenario) as race:
        if args.save:
            race.save_as(args.save)
    print(
        json.dumps(race_json(race)) if args.json else "\n".join(map(printable, log_lines(race, tr)))
    )
    return 0
