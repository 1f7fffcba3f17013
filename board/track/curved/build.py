"""The road's graph, from paved cells."""

from collections.abc import Iterable

from board.track.curved.paving import Link, PavedCell, Paving, Way
from board.track.curved.shape import Bend, RoadShape
from board.track.plan import CellPlan, Corner, Links, Square, TrackPlan
from board.track.terms import OTHER_SIDE, Cell, Facing, Pose


def curved_plan(paving: Paving, title: str, origin: Square, size: tuple[int, int]) -> TrackPlan:
    numbers = _corner_numbers(paving.shape)
    # Validating would build the whole graph a second time.
    return TrackPlan.model_construct(
        title=title,
        origin=origin,
        size=size,
        cells=_cells(paving),
        curved=True,
        corners=tuple(
            Corner(
                base=c.base,
                extra=c.extra,
                outer=c.outer,
                cells=_named(c.cells),
                number=numbers.get(i, 0),
            )
            for i, c in enumerate(paving.corners)
        ),
        finish=_named(paving.finish),
        checkpoints=tuple(map(_named, paving.checkpoints)),
        pits=_named(paving.pits),
        starts=_named(paving.starts),
    )


def _corner_numbers(shape: RoadShape) -> dict[int, int]:
    """Numbers the corners, by index: round the main road from the line, then along each branch."""
    lines = {line.ribbon: line.first for line in shape.finish if shape.ribbons[line.ribbon].closed}

    def place(bend: Bend) -> tuple[int, int]:
        past_line = bend.last - 1 - lines.get(bend.ribbon, 0)
        return bend.ribbon, past_line % len(shape.ribbons[bend.ribbon].centre)

    return {bend.corner: n for n, bend in enumerate(sorted(shape.bends, key=place), 1)}


def _named(numbers: Iterable[int]) -> tuple[Cell, ...]:
    return tuple(Cell(f"c{number}") for number in numbers)


def _cells(paving: Paving) -> dict[Cell, CellPlan]:
    ids = _named(range(len(paving.cells)))
    return {
        ids[number]: CellPlan(
            cell.centre,
            tuple(Facing(way.facing) for way in cell.ways),
            _links(cell, ids, cell.junction in paving.crossings),
            cell.junction,
            cell.level,
            cell.outline,
        )
        for number, cell in enumerate(paving.cells)
    }


def _links(cell: PavedCell, ids: tuple[Cell, ...], is_crossing: bool) -> dict[Facing, Links]:
    links = {}
    for way in cell.ways:
        links[Facing(way.facing)] = _with_traffic(way, ids)
        links[Facing(way.facing + 1)] = _against_traffic(way, ids)
    if not is_crossing:
        return links
    turning = {}
    for facing, own in links.items():
        others = (other for its, other in links.items() if its // 2 != facing // 2)
        exits = {(other.angle - own.angle) % 360 < 180: other.ahead for other in others}
        turning[facing] = own._replace(left_exit=exits.get(False), right_exit=exits.get(True))
    return turning


def _pose(link: Link | None, ids: tuple[Cell, ...], turned: bool = False) -> Pose | None:
    return link and Pose(ids[link[0]], Facing(link[1] ^ turned))


def _with_traffic(way: Way, ids: tuple[Cell, ...]) -> Links:
    side, fork = way.fork or (None, None)
    return Links(
        way.angle,
        Facing(way.facing + 1),
        _pose(way.ahead, ids),
        _pose(way.left, ids),
        _pose(way.right, ids),
        bend=way.bend,
        left_exit=_pose(fork, ids) if side == "left" else None,
        right_exit=_pose(fork, ids) if side == "right" else None,
    )


def _against_traffic(way: Way, ids: tuple[Cell, ...]) -> Links:
    return Links(
        round((way.angle + 180) % 360, 1),
        Facing(way.facing),
        _pose(way.behind, ids, turned=True),
        _pose(way.right, ids, turned=True),
        _pose(way.left, ids, turned=True),
        wrong_way=True,
        bend=way.bend and OTHER_SIDE[way.bend],
    )
