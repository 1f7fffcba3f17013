"""`raceboard pack TRACK [FILE]`."""

import argparse
from pathlib import Path

from board.base.language import Translator


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    parser.add_argument("track", metavar="TRACK", help=tr("a Tiled map, or a bundled track's name"))
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        nargs="?",
        help=tr("the .rbtrack file to write (default: the track's title, in this folder)"),
    )


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.tiled.load import find_track
    from board.workflow.track_files import send_track

    path = send_track(find_track(args.track), args.file)
    print(tr("Made {file}. A GM opens it, or drops it on the window.", file=path))
    return 0
