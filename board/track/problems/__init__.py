"""Finds all that is wrong with a track, each fault once."""

from collections.abc import Set

from board.message import msg
from board.track.compass import Cell
from board.track.problems.problem import Problem, error, in_order, warning
from board.track.track import Track

__all__ = ["Problem", "error", "find_problems", "in_order", "warning"]


def find_problems(track: Track, doubtful: Set[Cell] = frozenset()) -> list[Problem]:
    if not track.course.racing_line and not doubtful:
        return [error(msg("No lap can be driven."))]
    return []
