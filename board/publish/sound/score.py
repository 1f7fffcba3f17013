"""What a clip sounds like, in the clip's own seconds. The mixer makes the samples."""

from typing import Literal, NamedTuple

from board.render.timeline.playback import Playback

RATE = 48_000
"""Samples a second."""
SignalName = Literal[
    "light", "go", "last_lap", "flag", "fanfare", "crowd", "radio", "whoosh", "tick", "rev"
]


class Signal(NamedTuple):
    """A sound of the show itself: a start light, the flag, a caption that slides in."""

    at: float
    name: SignalName


class Footage(NamedTuple):
    """From `at`, for `length`, the clip shows a turn's playback from second `start` to `end`.

    Engines, tyres, guns, collisions and the radio follow from it, deeper in slow motion.
    With `start` equal to `end`, the engines idle.
    """

    at: float
    length: float
    playback: Playback
    start: float
    end: float
    cars: tuple[str, ...] = ()
    """Those in shot, if not all are. The others are heard from afar."""


Score = tuple[Signal | Footage, ...]
