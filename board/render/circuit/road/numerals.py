"""Numbers on the road, for counting from a picture: lanes, cells to a corner, its difficulty."""

import numpy as np
import shapely
import skia

from board.render.circuit.pen import Pen, Shape, lighter
from board.render.circuit.road.bridges import decks
from board.render.circuit.road.counts import (
    DISC_EVERY,
    DISC_RADIUS,
    FARTHEST_COUNT,
    approaches,
    place_of,
    verge_beside,
)
from board.render.circuit.road.roadbed import Roadbed
from board.render.circuit.themes import Landscape
from board.render.paint.palette import corner_colour
from board.render.paint.theme import THEME, Colour, faded
from board.track.course import PAINTED_SLOTS
from board.track.terms import DECK, Pose
from board.track.track import CornerEntry, Track

_LIGHT: Colour = (240, 242, 245, 255)
_DARK: Colour = (18, 21, 28, 255)
_CLEAR_OF_DECKS = 0.3
_COUNT_ROOM = 0.5
_LANES_AT = range(4, FARTHEST_COUNT, 10)
"""So many cells before a corner, each lane bears its number."""


def painted_slots(track: Track) -> list[Pose]:
    return track.course.grid[:PAINTED_SLOTS] if track.course.racing_line else []


def draw_numerals(pen: Pen, track: Track, theme: Landscape, level: int, road: Roadbed) -> None:
    """Writes the distances to the corners on the road.

    Nothing is written where a bridge would cut it.
    """
    counted = [
        (pose, cells, entry)
        for pose, cells, entry in approaches(track)
        if track.geometry.level(pose.cell) == level and entry.corner is not None
    ]
    above = shapely.union_all([] if level == DECK else decks(road)).buffer(_CLEAR_OF_DECKS)
    shapely.prepare(above)
    _draw_on_lanes(pen, track, counted, above)
    # Counts from two roads may want one place, as in the angle of a crossing.
    written = np.empty(0, complex)
    for pose, cells, entry in counted:
        at = verge_beside(track, pose, entry) if cells else None
        if at is None or (abs(written - at) < _COUNT_ROOM).any() or _is_on(above, at):
            continue
        beyond = at + (at - place_of(track, pose)[0]) / 3
        if _is_on(road.levels[level], at) or _is_on(road.levels[level], beyond):
            continue
        written = np.append(written, at)
        if cells % DISC_EVERY:
            pen.write(str(cells), at, 0.32, faded(THEME.text_on(theme.verge), 0.8))
        else:
            pen.disc(at, DISC_RADIUS, _DARK)
            pen.disc(at, DISC_RADIUS - 0.03, corner_colour(track.plan.corners[entry.corner or 0]))
            pen.write(str(cells), at, 0.36, _DARK)


def _draw_on_lanes(
    pen: Pen, track: Track, counted: list[tuple[Pose, int, CornerEntry]], above: Shape
) -> None:
    """Each lane's difficulty just before a corner, and now and then its number."""
    road = track.road
    painted = {*track.plan.finish, *road.junction_at, *(s.cell for s in painted_slots(track))}
    painted.update(cell for cell, _ in track.plan.hazards)
    blank = {pose.cell for pose, _, _ in counted} - painted

    def is_under_a_bridge(pose: Pose | None) -> bool:
        row = road.row(pose).values() if pose and track.geometry.level(pose.cell) != DECK else ()
        return any(_is_on(above, place_of(track, near)[0]) for near in row)

    for pose, cells, entry in counted:
        centre, corner = place_of(track, pose)[0], track.plan.corners[entry.corner or 0]
        if cells <= 1:
            if not cells or pose.cell in painted:
                pen.disc(centre, 0.34, faded(_DARK, 0.85))
            difficulty, colour = corner.base + corner.extra * entry.lane, corner_colour(corner)
            pen.write(str(difficulty), centre, 0.56 if cells else 0.42, lighter(colour, 0.25))
            continue
        is_moved = cells + 1 in _LANES_AT and is_under_a_bridge(road.ahead(road.turned_round(pose)))
        if not (cells in _LANES_AT or is_moved) or is_under_a_bridge(pose):
            continue
        if all(near.cell in blank for near in road.row(pose).values()):
            pen.stroke(skia.Path.Circle(centre.real, centre.imag, 0.27), faded(_LIGHT, 0.35), 0.03)
            pen.write(str(road.room(pose, "left") + 1), centre, 0.38, faded(_LIGHT, 0.6))


def _is_on(shape: Shape, at: complex) -> bool:
    return bool(shapely.contains_xy(shape, at.real, at.imag))
