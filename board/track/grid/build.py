"""Builds the road's graph from painted arrows."""

from collections.abc import Iterable

from board.track.grid.compass import BACK, HEADINGS, Heading, patches
from board.track.grid.lanes import GridPose, Lanes
from board.track.plan import CellPlan, Links, Square
from board.track.terms import Cell, Facing, Pose

_ANGLES: dict[Heading, int] = {"E": 0, "S": 90, "W": 180, "N": 270}
FACINGS: dict[Heading, Facing] = {heading: Facing(n) for n, heading in enumerate(HEADINGS)}


def cell_at(square: Square) -> Cell:
    return Cell(f"{square[0]},{square[1]}")


def cells_at(squares: Iterable[Square]) -> tuple[Cell, ...]:
    return tuple(map(cell_at, squares))


def grid_cells(arrows: Iterable[tuple[int, int, str]]) -> dict[Cell, CellPlan]:
    """A car may be put down on a square with any heading, so each has links for all four."""
    lanes = Lanes(arrows)
    crossings = patches({square for square, ways in lanes.arrows.items() if len(ways) > 1})
    junctions = {square: index for index, patch in enumerate(crossings) for square in patch}
    poses: dict[GridPose | None, Pose] = {
        GridPose(square, heading): Pose(cell_at(square), facing)
        for square in lanes.arrows
        for heading, facing in FACINGS.items()
    }

    def links(pose: GridPose) -> Links:
        return Links(
            _ANGLES[pose.heading],
            FACINGS[BACK[lanes.way_out(pose)]],
            poses.get(lanes.ahead(pose)),
            poses.get(lanes.neighbour(pose, "left")),
            poses.get(lanes.neighbour(pose, "right")),
            lanes.wrong_way(pose),
            lanes.bend(pose),
            poses.get(lanes.exit(pose, "left")),
            poses.get(lanes.exit(pose, "right")),
        )

    return {
        cell_at(square): CellPlan(
            (square[0] + 0.5, square[1] + 0.5),
            tuple(FACINGS[pose.heading] for pose in lanes.poses(square)),
            {facing: links(GridPose(square, heading)) for heading, facing in FACINGS.items()},
            junctions.get(square),
        )
        for square in sorted(lanes.arrows)
    }
