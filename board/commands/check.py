"""`raceboard check TRACK [--json [--cells]] [--image FILE] [--picture FILE]`."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.language import Translator
from board.base.message import RefusedError, nmsg, printable
from board.track.terms import DECK, SIDES, TUNNEL, Pose

if TYPE_CHECKING:
    from board.tiled.load import Inspection
    from board.track.track import Track


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    parser.add_argument("track", metavar="TRACK", help=tr("a Tiled map, or a bundled track's name"))
    parser.add_argument(
        "--house",
        metavar="RULES",
        help=tr("check a car's .toml file by these rules (default: league)"),
    )
    parser.add_argument("--json", action="store_true", help=tr("print the report as JSON"))
    parser.add_argument("--cells", action="store_true", help=tr("add every cell to the JSON"))
    parser.set_defaults(wrong_usage=parser.error)
    parser.add_argument(
        "--image",
        metavar="FILE",
        type=Path,
        help=tr("draw the lanes, corners and problems on the map: .png, .jpg or .webp"),
    )
    parser.add_argument(
        "--picture",
        metavar="FILE",
        type=Path,
        help=tr("draw the track alone, at full size: .png, .jpg or .webp"),
    )


def run(args: argparse.Namespace, tr: Translator) -> int:
    if args.house or args.track.lower().endswith(".toml"):
        from board.commands.check_car import check_car

        return check_car(args, tr)
    if args.cells and not args.json:
        args.wrong_usage(tr("--cells needs --json"))
    from board.tiled.load import Inspection, find_track, inspect_track
    from board.track.problems import error

    try:
        path = find_track(args.track)
        found = inspect_track(path)
    except RefusedError as refusal:
        path, found = Path(args.track), Inspection(None, None, [error(refusal.message)], [])
    try:
        # The picture comes first, as printing ends the program if its reader has gone.
        if args.image:
            _save_image(args.image, path, found, tr)
        if args.picture:
            from board.workflow.track_files import save_track_picture

            save_track_picture(args.picture, found, tr)
    finally:
        if args.json:
            cells = {"cells": _cells(found.track)} if args.cells and found.track else {}
            print(json.dumps(_report(found, tr) | cells, ensure_ascii=False))
        else:
            print_report(path, found, tr)
    return 0 if found.ok else 1


def print_report(path: Path, found: "Inspection", tr: Translator) -> None:
    from board.track.problems import tally

    for problem in found.problems:
        level = tr("error") if problem.level == "error" else tr("warning")
        print(f"{path}: {level}: {printable(tr(problem.placed))}")
    if found.track and found.ok:
        track = found.track
        print(
            tr(
                "{title}: a lap of {length}, {corners}, {crossings}, {slots}.",
                title=printable(track.plan.title),
                length=nmsg("{n} cell", "{n} cells", track.course.lap_length),
                corners=nmsg("{n} corner", "{n} corners", len(track.plan.corners)),
                crossings=nmsg("{n} crossing", "{n} crossings", len(track.road.junctions)),
                slots=nmsg("{n} grid slot", "{n} grid slots", len(track.course.grid)),
            )
        )
    if not found.ok:
        sys.stdout.flush()
    print(f"{path}: {tr(tally(found.problems))}", file=sys.stdout if found.ok else sys.stderr)


def _report(found: "Inspection", tr: Translator) -> dict[str, object]:
    problems = [
        {
            "level": problem.level,
            "message": tr(problem.placed if problem.of_object else problem.message),
            "cell": None if problem.of_object else problem.cell,
        }
        for problem in found.problems
    ]
    figures = _figures(found.track, tr) if found.track and found.ok else {}
    return {"ok": found.ok, **figures, "problems": problems}


def _figures(track: "Track", tr: Translator) -> dict[str, object]:
    corners = [(tr(track.corner_name(i)), track.plan.corners[i]) for i in track.corner_numbers]
    return {
        "title": track.plan.title,
        "laps": track.plan.laps,
        "lap_length": track.course.lap_length,
        "road_cells": len(track.road.cells),
        "crossings": len(track.road.junctions),
        "pit_boxes": len(track.plan.pits),
        "bridges": sum(span.level == DECK for span in track.road.spans),
        "tunnels": sum(span.level == TUNNEL for span in track.road.spans),
        "hazards": len(track.plan.hazards),
        "covers": len(track.plan.cover),
        "corners": [
            {"name": name, "base": corner.base, "extra": corner.extra, "cells": len(corner.cells)}
            for name, corner in corners
        ],
    }


def _cells(track: "Track") -> list[dict[str, object]]:
    road, geometry = track.road, track.geometry

    def way(pose: Pose) -> dict[str, object]:
        beside = {str(side): (near := road.neighbour(pose, side)) and near.cell for side in SIDES}
        return {"ahead": [to.cell for to in road.branches(pose)], **beside}

    corner_at = {cell: track.corner_numbers[index] - 1 for cell, index in track.corner_at.items()}
    return [
        {
            "id": cell,
            "centre": geometry.centre(cell),
            "outline": geometry.outline(cell),
            "level": geometry.level(cell),
            "corner": corner_at.get(cell),
            "ways": [way(pose) for pose in road.poses(cell)],
        }
        for cell in road.cells
    ]


def _save_image(to: Path, path: Path, found: "Inspection", tr: Translator) -> None:
    from board.render.charts.problem_map import draw_problem_map
    from board.workflow.track_files import check_picture_path, save_picture

    check_picture_path(to, found.files)
    save_picture(to, draw_problem_map(path.name, found.track, found.art, found.problems, tr))
