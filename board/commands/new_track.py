"""`raceboard new-track DIR`."""

import argparse
from pathlib import Path

from board.base.language import Translator


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help=tr("the folder to make"))


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.tiled.kit import MAP, PROJECT, make_kit

    make_kit(args.folder)
    print(tr("Made {file}, which is ready to race.", file=args.folder / MAP))
    print(tr("Open {file} in Tiled: F5 paves, F6 checks, F7 drives.", file=args.folder / PROJECT))
    return 0
