"""Lanes as players count them."""

from board.track.terms import Pose
from board.track.track import Track


def lanes_of(track: Track, pose: Pose) -> list[Pose]:
    """The poses abreast that run the car's way. Lane 1, the first, is the driver's leftmost."""
    road = track.road
    row = sorted(road.row(pose).items())
    return [near for _, near in row if road.wrong_way(near) == road.wrong_way(pose)]


def lane_number(track: Track, pose: Pose) -> int:
    return lanes_of(track, pose).index(pose) + 1
