"""`raceboard new-track DIR`."""

import argparse
from pathlib import Path

from board.base.language import Translator
from board.base.message import printable


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help=tr("the folder to make"))
    add(
        "--from",
        dest="line",
        metavar="FILE",
        type=Path,
        help=tr("a GPX or GeoJSON file with a lap"),
    )
    add("--lap", metavar="CELLS", type=int, help=tr("the length to scale the lap to"))
    add("--picture", metavar="FILE", type=Path, help=tr("a picture to trace the road on"))
    add("--grid", action="store_true", help=tr("a road along the grid, with square corners"))


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.render.circuit.preview import road_png
    from board.tiled.kit import MAP, PROJECT, make_kit
    from board.tiled.starter import Starter

    starter = Starter(args.grid, args.line, args.lap, args.picture)
    for note in make_kit(args.folder, starter, road_png):
        print(printable(tr(note)))
    print(tr("Made {file}, which is ready to race.", file=args.folder / MAP))
    print(tr("Open {file} in Tiled: F5 paves, F6 checks, F7 drives.", file=args.folder / PROJECT))
    return 0
