"""Faults that show in a few neighbouring cells."""

from collections.abc import Set

from board.base.message import Message, msg, nmsg
from board.track.grid.compass import BACK, HEADINGS, Heading, beyond
from board.track.plan import Square, TrackPlan
from board.track.problems.problem import Problem, error, warning
from board.track.problems.routes import Routes, clusters
from board.track.road import Road
from board.track.terms import OTHER_SIDE, Pose
from board.track.track import Track

# A bend that is undone within this many cells only shifts a lane sideways.
_JOG = 2
# Paint this close to a bend along its lane belongs to it.
_PAINT_REACH = 4
_WIDEST_CROSSING = 16


def clashing_arrows(plan: TrackPlan) -> list[Problem]:
    arrows = {(x, y): [way for way in HEADINGS if way in ways] for x, y, ways in plan.arrows}
    stacked = {cell for cell, ways in arrows.items() if any(BACK[way] in ways for way in ways)}

    def agreement(cell: Square, way: Heading) -> int:
        return sum(way in arrows.get(beyond(cell, heading), ()) for heading in HEADINGS)

    # Of two arrows that face each other, the one that agrees less with its neighbours is wrong.
    odd, others = set(), set()
    for cell, ways in arrows.items():
        for way in (way for way in ways if way in "ES"):
            near = beyond(cell, way)
            if BACK[way] in arrows.get(near, ()) and stacked.isdisjoint((cell, near)):
                is_odd = agreement(cell, way) < agreement(near, BACK[way])
                odd.add(cell if is_odd else near)
                others.add(near if is_odd else cell)
    opposite = msg("One cell has arrows in opposite directions. Erase one, on whichever layer.")
    facing = msg("Two arrows point at each other. Turn this one to run with the traffic.")
    return [
        *(error(opposite, cells) for cells in clusters(stacked)),
        *(
            error(facing, sorted(cells, key=lambda c: c not in odd))
            for cells in clusters(odd | others)
        ),
    ]


def lane_ends(routes: Routes, explained: Set[Square]) -> list[Problem]:
    road, square = routes.road, routes.track.geometry.square
    ends = [p for p in routes.steps if road.ahead(p) is None and square(p.cell) not in explained]
    breaks = {p for p in ends if not any(routes.steps.get(near) for near in routes.row(p))}
    if routes.line and not explained and breaks.isdisjoint(routes.reached):
        # The way round is whole, so the ends that no car gets to are those of unreachable road.
        ends, breaks = [p for p in ends if p in routes.reached and p not in breaks], set()
    broken = {square(pose.cell) for pose in breaks}
    problems = []
    for cells in clusters(square(pose.cell) for pose in ends):
        if broken.isdisjoint(cells) and routes.track.plan.curved:
            # There, a lane ends only where its designer asked for fewer.
            continue
        if broken.isdisjoint(cells):
            message = nmsg(
                "{n} lane ends here, and its cars must steer out of it. If that is not meant, "
                "paint its arrows on.",
                "{n} lanes end here, and their cars must steer out of them. If that is not meant, "
                "paint their arrows on.",
                len(cells),
            )
            problems.append(warning(message, cells))
        else:
            problems.append(error(_break_message(routes.track), cells))
    return problems


def _break_message(track: Track) -> Message:
    if track.course.racing_line:
        return msg(
            "The road breaks off, and a car that comes this way cannot finish its lap. Paint "
            "arrows on from here, or erase this road."
        )
    return msg(
        "The road breaks off, so no lap can be driven. Paint arrows on from here until the road "
        "joins up."
    )


def bare_bends(track: Track, explained: Set[Square]) -> list[Problem]:
    """Finds the bends that have no corner's colour.

    A curved road's gentle bends are meant to have none.
    """
    road, square = track.road, track.geometry.square
    plain = (
        () if track.plan.curved else road.cells - track.corner_at.keys() - road.junction_at.keys()
    )
    # The first pose runs straight if any does, so a lane that merges into it is no bend.
    bare = {square(c) for c in plain if _is_bare_bend(track, road.poses(c)[0])} - set(explained)
    message = msg(
        "The road bends here with no colour, so cars take it at any speed. Paint it with a "
        "corner tile."
    )
    return [warning(message, cells) for cells in clusters(bare)]


def _is_bare_bend(track: Track, pose: Pose) -> bool:
    road = track.road
    if not (side := road.bend(pose)) or road.ahead(pose) is None:
        return False
    onward = _nearby(road, pose)
    backward = _nearby(road, road.turned_round(pose))
    return not (
        any(near.cell in track.corner_at for near in onward + backward)
        or any(road.bend(near) == OTHER_SIDE[side] for near in onward[:_JOG])
        or any(road.bend(near) == side for near in backward[:_JOG])
    )


def _nearby(road: Road, pose: Pose) -> list[Pose]:
    """The next poses of a lane. A crossing is no distance, as a wide join is painted before it."""
    poses, distance = [], 0
    for near in road.follow(pose, _WIDEST_CROSSING + _PAINT_REACH):
        distance += near.cell not in road.junction_at
        if distance > _PAINT_REACH:
            break
        poses.append(near)
    return poses
