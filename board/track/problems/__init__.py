"""Finds all that is wrong with a track, each fault once."""

from collections.abc import Set

from board.base.message import msg
from board.track.plan import Square
from board.track.problems import gates, lanes, laps
from board.track.problems.problem import Problem, error, in_order, tally, warning
from board.track.problems.routes import Routes, around
from board.track.track import Track

__all__ = ["Problem", "error", "find_problems", "in_order", "tally", "warning"]


def find_problems(track: Track, doubtful: Set[Square] = frozenset()) -> list[Problem]:
    """`doubtful` cells hold tiles that could not be read: what they may explain is not reported."""
    if not track.road.cells:
        message = msg(
            "The map has no road. Paint tiles that have the property “dir”, or draw a line of "
            "class “road” and run “raceboard pave”."
        )
        return [] if doubtful else [error(message)]
    routes = Routes(track)
    clashes = lanes.clashing_arrows(track.plan)
    clashing = {near for problem in clashes for cell in problem.cells for near in around(cell, 1)}
    problems = [*clashes, *lanes.lane_ends(routes, clashing)]
    is_whole = all(problem.level != "error" for problem in problems)
    problems += lanes.bare_bends(track, clashing)
    problems += gates.narrow_gates(routes)
    problems += laps.walls(routes)
    if not track.course.finish:
        if doubtful.isdisjoint(routes.squares(track.road.cells)):
            message = msg(
                "There is no finish line. Paint tiles that have the property “finish” across "
                "the road."
            )
            problems.append(error(message))
    elif is_whole:
        problems += laps.lap_problems(routes)
    return in_order(p for p in problems if not _is_explained(p, doubtful))


def _is_explained(problem: Problem, doubtful: Set[Square]) -> bool:
    return bool(doubtful) and any(not doubtful.isdisjoint(around(c, 1)) for c in problem.cells)
