"""`raceboard pave TRACK`."""

import argparse
import sys
from pathlib import Path

from board.base.language import Translator
from board.base.message import printable


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    parser.add_argument(
        "track", metavar="TRACK", type=Path, help=tr("a Tiled map with lines of the class “road”")
    )


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.commands.check import print_report
    from board.render.circuit.preview import road_png
    from board.tiled.load import inspect_track
    from board.tiled.pave.paving import pave

    paved = pave(args.track, road_png)
    if paved.changed:
        print(tr("Paved {file}.", file=args.track))
    else:
        print(tr("{file} is paved already.", file=args.track))
    for note in paved.notes:
        print(f"{args.track}: {printable(tr(note))}")
    found = inspect_track(args.track)
    print_report(args.track, found, tr)
    if found.ok:
        return 0
    for doubt in paved.doubts:
        print(f"{args.track}: {tr(doubt)}", file=sys.stderr)
    return 1
