"""Where the counts of cells to each corner are painted. Labels use it, so it needs no Skia."""

from collections.abc import Iterator

from board.track.terms import OTHER_SIDE, SIGN, Pose
from board.track.track import CornerEntry, Track

FARTHEST_COUNT = 60
DISC_EVERY, DISC_RADIUS = 5, 0.3
"""Every fifth count is on a disc."""
_ON_THE_VERGE = 0.86


def place_of(track: Track, pose: Pose) -> tuple[complex, complex]:
    """Returns a pose's centre and direction."""
    return complex(*track.geometry.centre(pose.cell)), complex(*track.geometry.direction(pose))


def verge_beside(track: Track, pose: Pose, entry: CornerEntry) -> complex | None:
    """The place of a count, on the outside of the coming corner. None if a lane is there."""
    side = OTHER_SIDE[entry.inside]
    if track.road.neighbour(pose, side):
        return None
    centre, along = place_of(track, pose)
    return centre + along * 1j * _ON_THE_VERGE * SIGN[side]


def discs(track: Track) -> list[complex]:
    counted = (found for found in approaches(track) if found[1] and not found[1] % DISC_EVERY)
    places = (verge_beside(track, pose, entry) for pose, _, entry in counted)
    return [at for at in places if at is not None]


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
            for cells, earlier in enumerate(road.follow(back, FARTHEST_COUNT), 1):
                forward = road.turned_round(earlier)
                if earlier.cell in track.corner_at or road.ahead(forward) != pose:
                    break
                yield (pose := forward), cells, entry
