"""Plays the stream's programme on a surface."""

import math
from typing import NamedTuple, Self

import pygame

from board.base.language import translator
from board.publish.film.clip import FRAME_RATE, Clip, OnAir
from board.publish.film.director import Director
from board.render.board import BoardRenderer
from board.rules.public.view import PublicView
from board.tiled.art import TrackArt

Views = tuple[PublicView, ...]
"""One for each turn, from the grid on."""

_DRIFT = 0.05  # seconds by which a sound may be off before it is started anew
_FRAME = 0.9 / FRAME_RATE  # a little short, so that a loop of twice the rate never just misses it


class Programme(NamedTuple):
    """All that the stream is made from."""

    art: TrackArt
    views: Views
    air: OnAir


class Playing(NamedTuple):
    clip: Clip
    since: float


class StreamPlayer:
    """Draws the stream, when its picture would differ. Times are those of `OnAir.started`."""

    def __init__(self, renderer: BoardRenderer) -> None:
        # Scenery is built when it is first drawn, which is too slow to do on air.
        ground = renderer.stepped_ground()
        while ground.sharpen():
            pass
        self._renderer = renderer
        self._director: Director | None = None
        self._views: Views = ()
        self._air: OnAir | None = None
        self._drawn: tuple[object, ...] = ()
        self._drawn_at = -math.inf
        self.playing: Playing | None = None
        """The same object for as long as the sound goes on. None in a pause."""
        self.due = -math.inf
        """When the next frame is, if nothing changes before then."""

    @classmethod
    def of(cls, programme: Programme) -> Self:
        """Makes a player with a renderer of its own."""
        return cls(BoardRenderer(programme.views[0].track, programme.art))

    def paint(
        self, surface: pygame.Surface, views: Views, air: OnAir, now: float, anyway: bool = False
    ) -> bool:
        """Draws the present frame if it is due, and says whether it has."""
        # The GM's camera moves more often than the stream has frames.
        moved = self._air and air.gm_area != self._air.gm_area
        if moved and not anyway and now < self._drawn_at + _FRAME:
            self.due = self._drawn_at + _FRAME
            return False
        language = self._air and self._air.language
        if not self._director or views is not self._views or air.language != language:
            self._director = Director(self._renderer, views, translator(air.language))
        self._views, self._air = views, air
        clip, seconds = self._director.on_air(air, air.seconds(now))
        if air.paused_at is not None:
            self.playing = None
        elif not (
            self.playing
            and _sound_alike(self.playing.clip, clip)
            and abs(now - seconds - self.playing.since) < _DRIFT
        ):
            self.playing = Playing(clip, now - seconds)
        drawn = clip, air, surface.get_size()
        if not (anyway or now >= self.due or drawn != self._drawn):
            return False
        self._drawn, self._drawn_at = drawn, now
        rest = min(clip.draw(surface, seconds), clip.duration) - seconds
        if rest < math.inf:
            self._director.prepare(surface, air, air.seconds(now) + rest)
        self.due = now + max(rest, _FRAME) if self.playing else math.inf
        return True

    def sharpen(self) -> bool:
        """Bakes a little more of the ground, between frames. False if none was left."""
        return self._director is not None and self._director.sharpen()


def _sound_alike(one: Clip, other: Clip) -> bool:
    """A clip is made anew whenever the GM's camera moves, and its sound must go on."""
    return one is other or (one.duration, one.score) == (other.duration, other.score)
