"""Numbers on the road, for counting from a picture: lanes, cells to a corner, its difficulty."""

from collections.abc import Iterator

import numpy as np
import shapely
import skia

from board.render.circuit.pen import Pen, Shape, lighter
from board.render.circuit.themes import Landscape
from board.render.paint.palette import corner_colour
from board.render.paint.theme import THEME, Colour, faded
from board.track.course import PAINTED_SLOTS
from board.track.terms import OTHER_SIDE, SIGN, Pose, Side
from board.track.track import CornerEntry, Track

_LIGHT: Colour = (240, 242, 245, 255)
_DARK: Colour = (18, 21, 28, 255)
_FARTHEST_COUNT = 60
_COUNT_ROOM = 0.5
_LANES_AT = range(4, _FARTHEST_COUNT, 10)
"""So many cells before a corner, each lane bears its number."""


def place_of(track: Track, pose: Pose) -> tuple[complex, complex]:
    """Its centre and its direction."""
    return complex(*track.geometry.centre(pose.cell)), complex(*track.geometry.direction(pose))


def painted_slots(track: Track) -> list[Pose]:
    return track.course.grid[:PAINTED_SLOTS] if track.course.racing_line else []


def draw_numerals(pen: Pen, track: Track, theme: Landscape, level: int, asphalt: Shape) -> None:
    road, counted = track.road, list(approaches(track))
    painted = {*track.plan.finish, *road.junction_at, *(s.cell for s in painted_slots(track))}
    # Counts from two roads may want one place, as in the angle of a crossing.
    written = np.empty(0, complex)
    blank = {pose.cell for pose, _, _ in counted} - painted
    for pose, cells, entry in counted:
        if track.geometry.level(pose.cell) != level or entry.corner is None:
            continue
        centre, corner = place_of(track, pose)[0], track.plan.corners[entry.corner]
        colour, outside = corner_colour(corner), OTHER_SIDE[entry.inside]
        if cells <= 1:
            if not cells or pose.cell in painted:
                pen.disc(centre, 0.34, faded(_DARK, 0.85))
            difficulty = str(corner.base + corner.extra * entry.lane)
            pen.write(difficulty, centre, 0.56 if cells else 0.42, lighter(colour, 0.25))
        elif cells in _LANES_AT and all(p.cell in blank for p in road.row(pose).values()):
            pen.stroke(skia.Path.Circle(centre.real, centre.imag, 0.27), faded(_LIGHT, 0.35), 0.03)
            pen.write(str(road.room(pose, "left") + 1), centre, 0.38, faded(_LIGHT, 0.6))
        at = _verge_beside(track, pose, outside, asphalt) if cells else None
        if at is None or (abs(written - at) < _COUNT_ROOM).any():
            continue
        written = np.append(written, at)
        if cells % 5:
            pen.write(str(cells), at, 0.32, faded(THEME.text_on(theme.verge), 0.8))
        else:
            pen.disc(at, 0.3, _DARK)
            pen.disc(at, 0.27, colour)
            pen.write(str(cells), at, 0.36, _DARK)


def _verge_beside(track: Track, pose: Pose, side: Side, asphalt: Shape) -> complex | None:
    """None if a lane or another road is there."""
    if track.road.neighbour(pose, side):
        return None
    centre, along = place_of(track, pose)
    at, beyond = (centre + along * far * SIGN[side] for far in (0.86j, 1.15j))
    is_road = shapely.contains_xy(asphalt, (at.real, beyond.real), (at.imag, beyond.imag))
    return None if is_road.any() else at


def approaches(track: Track) -> Iterator[tuple[Pose, int, CornerEntry]]:
    """Each pose on the way to a corner, and the cells from it to the corner's first.

    Where one corner leads straight into the next, that first cell is given, with 0.
    """
    road = track.road
    for cell, corner in track.corner_at.items():
        for pose in road.poses(cell):
            back = road.turned_round(pose)
            behind = road.ahead(back)
            before = track.corner_at.get(behind.cell) if behind else -1
            if before == corner or not (entry := track.corner_entry(pose)):
                continue
            if before is not None:
                yield pose, 0, entry
            for cells, earlier in enumerate(road.follow(back, _FARTHEST_COUNT), 1):
                forward = road.turned_round(earlier)
                if earlier.cell in track.corner_at or road.ahead(forward) != pose:
                    break
                yield (pose := forward), cells, entry
