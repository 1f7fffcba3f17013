"""Faults that show only when a whole lap is driven."""

from itertools import pairwise

from board.base.message import msg, nmsg
from board.track.course import PAINTED_SLOTS
from board.track.problems import gates
from board.track.problems.problem import Problem, error, warning
from board.track.problems.routes import Hop, Routes

USUAL_FIELD = 8


def lap_problems(routes: Routes) -> list[Problem]:
    """Finds what spoils the lap of a track that has a finish line and no break in its road."""
    if not routes.track.course.racing_line:
        return [_why_no_lap(routes)]
    return [
        *gates.bypassed_gates(routes),
        *gates.twin_checkpoints(routes),
        *gates.repeated_finish(routes),
        *_traps(routes),
        *_unreachable(routes),
        *_short_cuts(routes),
        *_small_grid(routes),
        *_hazards_on_the_grid(routes),
    ]


def _hazards_on_the_grid(routes: Routes) -> list[Problem]:
    track = routes.track
    rows = (track.road.row(slot).values() for slot in track.course.grid[:PAINTED_SLOTS])
    grid = {pose.cell for row in rows for pose in row}
    mine = msg("A mine lies on the grid, where cars start. Move it.")
    other = msg("Oil or rough ground lies on the grid, where cars start. Move it.")
    found = [(cell, kind == "mine") for cell, kind in track.plan.hazards if cell in grid]
    return [
        warning(message, routes.squares(cells))
        for message in (mine, other)
        if (cells := [cell for cell, is_mine in found if is_mine == (message is mine)])
    ]


def _why_no_lap(routes: Routes) -> Problem:
    course = routes.track.course
    on_a_lap = {pose.cell for pose in routes.reached & routes.returning} - course.finish
    for number, gate in enumerate(course.checkpoints, 1):
        if on_a_lap and on_a_lap.isdisjoint(gate):
            message = msg(
                "No lap can pass checkpoint {number}. Move it onto the road that the cars drive.",
                number=number,
            )
            return error(message, routes.squares(gate))
    message = msg(
        "The road never comes back to the finish line, so no lap can be driven. Move the line "
        "onto the circuit."
    )
    return error(message, routes.squares(course.finish))


def walls(routes: Routes) -> list[Problem]:
    """Obstacles that leave no way through."""
    obstacles = routes.obstacles
    if not obstacles:
        return []
    rows = {
        pose.cell
        for pose in routes.poses(obstacles)
        if not routes.in_junction(pose) and all(near.cell in obstacles for near in routes.row(pose))
    }
    lap = routes.cheapest_lap(lambda step: int(step.touches(obstacles)))
    struck = {pose.cell for step in lap for pose in (step.via or step.to, step.to)} & obstacles
    problems = []
    for cells in routes.groups(obstacles):
        if not struck.isdisjoint(cells) or not (lap or rows.isdisjoint(cells)):
            message = msg(
                "Obstacles wall the road off. Leave a lane open, with room to steer into it."
            )
            problems.append(error(message, routes.squares(cells)))
        elif not rows.isdisjoint(cells):
            message = msg("Obstacles wall this branch off. Leave a lane open, or erase the branch.")
            problems.append(warning(message, routes.squares(cells)))
    return problems


def _traps(routes: Routes) -> list[Problem]:
    trapped = routes.reached - routes.returning
    ends = {pose.cell for pose in trapped if routes.road.ahead(pose) is None}
    message = msg("This road never leads back to the finish line. Join it to the circuit.")
    return [
        error(message, routes.squares(patch))
        for patch in routes.groups({pose.cell for pose in trapped}, reach=1)
        if ends.isdisjoint(patch)
    ]


def _unreachable(routes: Routes) -> list[Problem]:
    reached = {pose.cell for pose in routes.reached}
    # The first cells of a new lane are level with the road, though no car can steer into them.
    apart = {
        cell
        for cell in routes.road.cells - reached
        if not any(
            near.cell in reached for pose in routes.poses([cell]) for near in routes.row(pose)
        )
    }
    return [
        warning(
            nmsg(
                "{n} cell of road is unreachable. Join it to the circuit, or erase it.",
                "{n} cells of road are unreachable. Join them to the circuit, or erase them.",
                len(cells),
            ),
            routes.squares(cells),
        )
        for cells in routes.groups(apart)
    ]


def _short_cuts(routes: Routes) -> list[Problem]:
    course, road = routes.track.course, routes.road
    crossroads = {i for i, cells in road.junctions.items() if routes.is_crossroads(cells)}

    def crossroads_turned_at(step: Hop) -> int | None:
        index = road.junction_at.get(step.source.cell)
        return index if index in crossroads and routes.changes_road(step) else None

    steps = (Hop(source, None, to) for source, to in pairwise(course.racing_line))
    turned_at = {index for step in steps if (index := crossroads_turned_at(step)) is not None}
    if not turned_at:
        return []
    straight = routes.cheapest_lap(lambda step: 1 if crossroads_turned_at(step) is None else None)
    if course.lap_length >= gates.SHORT_CUT * len(straight):
        return []
    message = msg(
        "This crossing allows a short cut: a lap of {short} cells instead of {long}. Lay a "
        "checkpoint across the road that it skips.",
        short=course.lap_length,
        long=len(straight),
    )
    return [warning(message, routes.squares(road.junctions[index])) for index in sorted(turned_at)]


def _small_grid(routes: Routes) -> list[Problem]:
    course = routes.track.course
    if len(course.grid) >= USUAL_FIELD:
        return []
    slots = [routes.track.geometry.square(slot.cell) for slot in course.grid]
    message = nmsg(
        "The grid is too small: it holds {n} car, and a usual race has {usual}. Leave more road "
        "behind the finish line, or add “start” objects.",
        "The grid is too small: it holds {n} cars, and a usual race has {usual}. Leave more road "
        "behind the finish line, or add “start” objects.",
        len(course.grid),
        usual=USUAL_FIELD,
    )
    return [(warning if course.grid else error)(message, slots or routes.squares(course.finish))]
