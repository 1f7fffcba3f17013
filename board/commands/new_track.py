"""`raceboard new-track DIR`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.language import Translator
from board.base.message import RefusedError, msg, printable

if TYPE_CHECKING:
    from board.tiled.geo.lap import Circuit


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help=tr("the folder to make"))
    add(
        "--from",
        dest="line",
        metavar="FILE",
        type=Path,
        help=tr("a real circuit: GPX, KML, KMZ, GeoJSON, or OpenStreetMap's XML or JSON"),
    )
    add("--layout", metavar="N", type=int, help=tr("which of the file's layouts to take"))
    add("--lap", metavar="CELLS", type=int, help=tr("the length to scale the lap to"))
    add("--picture", metavar="FILE", type=Path, help=tr("a picture to trace the road on"))
    add("--grid", action="store_true", help=tr("a road along the grid, with square corners"))


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.render.circuit.preview import road_png
    from board.tiled.kit import MAP, PROJECT, make_kit
    from board.tiled.starter import Starter

    if args.layout is not None and not args.line:
        raise RefusedError(msg("--layout needs --from."))
    circuit = (
        _chosen(args.line, 1 if args.layout is None else args.layout, tr) if args.line else None
    )
    starter = Starter(args.grid, circuit, args.lap, args.picture)
    for note in make_kit(args.folder, starter, road_png):
        print(printable(tr(note)))
    print(tr("Made {file}, which is ready to race.", file=args.folder / MAP))
    print(tr("Open {file} in Tiled: F5 paves, F6 checks, F7 drives.", file=args.folder / PROJECT))
    return 0


def _chosen(path: Path, number: int, tr: Translator) -> "Circuit":
    """One of a file's layouts, counted from 1. It lists them if there are several."""
    from board.tiled.geo.circuits import describe, read_circuits

    circuits = read_circuits(path)
    if len(circuits) > 1:
        print(tr("{file} has these layouts, which --layout N chooses from:", file=path))
        for n, circuit in enumerate(circuits, 1):
            print(f"  {n}. {tr(describe(circuit))}")
    if not 1 <= number <= len(circuits):
        raise RefusedError(msg("{file} has no layout {number}.", file=path, number=number))
    circuit = circuits[number - 1]
    print(tr("Taking layout {number}: {layout}.", number=number, layout=describe(circuit)))
    return circuit
