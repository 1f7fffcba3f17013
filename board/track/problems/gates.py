"""Faults of the gates of a lap: the finish line and the checkpoints."""

from collections.abc import Iterator, Set
from itertools import pairwise

from board.base.message import Message, msg
from board.track.problems.problem import Problem, error, warning
from board.track.problems.routes import Hop, Routes, around
from board.track.terms import Cell, Pose

# How far before and after a gate a way round it in the next lanes is looked for.
_RUN_UP = 4
# A branch shorter than this share of the road that it passes by is a short cut, and a
# checkpoint is there to close it.
SHORT_CUT = 0.9


def _gates(routes: Routes) -> Iterator[tuple[int, frozenset[Cell]]]:
    """Yields each gate's number and cells. The finish line is gate 0."""
    course = routes.track.course
    return enumerate((course.finish, *course.checkpoints))


def narrow_gates(routes: Routes) -> list[Problem]:
    problems = []
    for number, gate in _gates(routes):
        if _can_be_slipped_past(routes, gate):
            row = {near.cell for pose in routes.poses(gate) for near in routes.row(pose)}
            if number:
                message = msg(
                    "Checkpoint {number} can be driven round. Stretch it across every lane.",
                    number=number,
                )
            else:
                message = msg("The finish line can be driven round. Paint it across every lane.")
            problems.append(error(message, routes.squares(row - gate - routes.obstacles or gate)))
    return problems


def _can_be_slipped_past(routes: Routes, gate: frozenset[Cell]) -> bool:
    road, closed = routes.road, gate | routes.obstacles
    near = {close for square in routes.squares(gate) for close in around(square, _RUN_UP + 1)}
    poses = [pose for pose in routes.poses(gate) if not routes.in_junction(pose)]
    after = {p for pose in poses for p in road.follow(pose, _RUN_UP) if p.cell not in gate}
    before = {
        road.turned_round(p)
        for pose in poses
        for p in road.follow(road.turned_round(pose), _RUN_UP)
        if p.cell not in gate
    }

    def allowed(step: Hop) -> bool:
        is_near = routes.track.geometry.square(step.to.cell) in near
        return is_near and not step.touches(closed) and not routes.changes_road(step)

    # A gate that lies across both ways of a hairpin has road that is before it and after it.
    between = routes.reach(after, allowed)
    return not after.isdisjoint(routes.reach(before - between.keys(), allowed))


def bypassed_gates(routes: Routes) -> list[Problem]:
    """Gates that lie on one branch of a fork while another branch goes past them."""
    line = routes.track.course.racing_line[:-1]
    if not routes.road.junctions:
        return []
    place = {p: index for index, pose in enumerate(line) for p in routes.row(pose)}
    problems = []
    for number, gate in _gates(routes):
        at = min((place[pose] for pose in routes.poses(gate) if pose in place), default=None)
        if at is None:
            continue
        half = len(line) // 2
        past_gate = {p: (index - at + half) % len(line) - half for p, index in place.items()}
        if branch := _branch_past(routes, gate, past_gate, closes_short_cuts=number > 0):
            problems.append(error(_bypassed(number), routes.squares([branch])))
    return problems


def _bypassed(number: int) -> Message:
    if number:
        return msg(
            "Checkpoint {number} can be driven round by this branch. Move it off the fork, or lay "
            "one with the same order across this branch too.",
            number=number,
        )
    return msg(
        "The finish line can be driven round by this branch. Move it off the fork, or paint it "
        "across this branch too."
    )


def _branch_past(
    routes: Routes, gate: Set[Cell], past_gate: dict[Pose, int], closes_short_cuts: bool
) -> Cell | None:
    """The first cell of a road that leaves the lap before a gate and rejoins it after."""
    window = max(past_gate.values()) * 2 // 3
    closed = {pose.cell for pose in past_gate} | gate

    def allowed(step: Hop) -> bool:
        return step.source not in past_gate and not step.touches(gate)

    for start in sorted(
        (p for p, at in past_gate.items() if -window <= at < 0), key=past_gate.__getitem__
    ):
        mouths = [s.to for s in routes.steps.get(start, ()) if s.to.cell not in closed]
        # A curved branch runs beside its road for a while, and so parts from it past the junction.
        if not mouths or not (routes.in_junction(start) or routes.track.plan.curved):
            continue
        reached = routes.reach(mouths, allowed)
        ways = [
            (length + 1) / (past_gate[pose] - past_gate[start])
            for pose, length in reached.items()
            if 0 < past_gate.get(pose, 0) <= window
        ]
        if ways and (not closes_short_cuts or min(ways) >= SHORT_CUT):
            return mouths[0].cell
    return None


def twin_checkpoints(routes: Routes) -> list[Problem]:
    """Rectangles with one order that follow each other, as when one was copied from the other."""
    course = routes.track.course
    message = msg(
        "This checkpoint has the same order as an earlier one, so passing either is enough. Give "
        "it an order of its own."
    )
    later: set[Cell] = set()
    for gate in course.checkpoints:
        parts = routes.groups(gate, reach=1)
        for part in parts if len(parts) > 1 else ():
            reached = routes.reach(
                routes.poses(part),
                lambda step: not (step.touches(course.finish) or routes.changes_road(step)),
            )
            later |= gate.intersection(pose.cell for pose in reached).difference(part)
    return [warning(message, routes.squares(cells)) for cells in routes.groups(later)]


def repeated_finish(routes: Routes) -> list[Problem]:
    course, road = routes.track.course, routes.road
    line = course.racing_line
    for before, pose in pairwise(line[:-1]):
        if pose.cell in course.finish and before.cell not in course.finish:
            message = msg(
                "A lap has to go round more than once to pass the checkpoints in their order. "
                "Number them in the order that cars meet them."
            )
            return [warning(message, routes.squares(course.checkpoints[-1]))]
    parts = []
    for patch in routes.groups(course.finish, reach=1):
        poses = routes.poses(patch)
        against = {pose.cell for pose in poses if road.traffic(poses[0], pose) == "oncoming"}
        parts += [part for part in (set(patch) - against, against) if part]
    for part in parts[1:]:
        if not course.checkpoints and not _comes_back(routes, part):
            message = msg(
                "The road crosses the finish line twice, and each crossing counts as a lap. Erase "
                "one, or add a checkpoint."
            )
            return [warning(message, routes.squares(part))]
    return []


def _comes_back(routes: Routes, part: Set[Cell]) -> bool:
    """Whether a car can leave this part of the finish line and come back past no other part."""
    others = routes.track.course.finish - part
    reached = routes.reach(routes.poses(part), lambda step: not step.touches(others))
    steps = (step for p in reached if p.cell not in part for step in routes.steps.get(p, ()))
    return any(step.touches(part) for step in steps)
