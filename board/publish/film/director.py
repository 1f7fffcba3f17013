"""Chooses the clips of the stream, of a video and of an animation."""

import math
from collections.abc import Iterator, Sequence

import pygame

from board.base.language import Translator
from board.publish.film.broadcast import Broadcast, Framing
from board.publish.film.clip import Clip, OnAir
from board.publish.sound.score import Footage, Score
from board.render.board import BoardRenderer
from board.rules.public.view import Impact, LapDone, OpenShot, PublicView, UnseenHit, Wrecked

_HIGHLIGHTS_SECONDS = 60
_REST = 1.5
_GLIDE_PACE = 0.6  # calmer than the GM's own camera


class Director:
    """`views` has one for each turn, from the grid on. `live` is for what is watched as drawn."""

    def __init__(
        self,
        renderer: BoardRenderer,
        views: Sequence[PublicView],
        tr: Translator,
        live: bool = False,
    ) -> None:
        self._renderer, self._views, self._tr, self._live = renderer, views, tr, live
        self._on_air: _TurnClip | None = None

    def on_air(self, air: OnAir, seconds: float) -> tuple[Clip, float]:
        """The clip at a second of the programme, and how far into it that is."""
        clip = self._on_air = self._on_air or self._clip(len(self._views) - 1, "action")
        clip.duration = math.inf
        seconds += 0 if air.plays_turn else 1000
        playing = seconds < clip.broadcast.duration
        clip.framing = "track" if air.camera != "action" else "action" if playing else "field"
        clip.area = air.gm_area
        return clip, seconds

    def film(self, turns: range) -> Iterator[Clip]:
        return (self._clip(turn, "action") for turn in turns)

    def highlights(self, turns: range) -> Iterator[Clip]:
        def drama(turn: int) -> int:
            dramatic = Impact | OpenShot | UnseenHit | Wrecked | LapDone
            return sum(isinstance(h, dramatic) for h in self._views[turn].happenings)

        chosen, left = [], float(_HIGHLIGHTS_SECONDS)
        for turn in sorted(turns, key=lambda turn: (turn != turns[-1], -drama(turn))):
            if left > 0:
                chosen.append(turn)
                left -= self._clip(turn, "action").duration
        return (self._clip(turn, "action") for turn in sorted(chosen))

    def animation(self, turns: range) -> Iterator[Clip]:
        """The camera stands still, so that a frame differs from the last only where cars move."""
        for turn in turns:
            clip = self._clip(turn, "field" if len(turns) == 1 else "track", paced=False)
            clip.duration = clip.broadcast.duration
            yield clip

    def sharpen(self) -> bool:
        """Work for between frames. False if there was none."""
        return self._on_air is not None and self._on_air.broadcast.sharpen()

    def _clip(self, turn: int, framing: Framing, paced: bool = True) -> "_TurnClip":
        view = self._views[turn]
        return _TurnClip(
            Broadcast(self._renderer, view, self._tr, live=self._live, paced=paced), framing
        )


class _TurnClip:
    def __init__(self, broadcast: Broadcast, framing: Framing) -> None:
        self.broadcast, self.framing = broadcast, framing
        self.area: tuple[float, ...] | None = None
        self.duration = broadcast.duration + _REST
        self.score: Score = (Footage(0, self.duration, broadcast.playback, 0, self.duration),)
        self._aimed: tuple[object, ...] = ()

    def draw(self, surface: pygame.Surface, seconds: float) -> float:
        broadcast, camera = self.broadcast, self.broadcast.camera
        broadcast.lay_out(surface)
        aim = surface.get_size(), self.framing, self.area
        if aim != self._aimed:
            glide, self._aimed = self._aimed[:1] == aim[:1], aim
            if self.area:
                area = pygame.FRect(self.area)
                zoom = min(camera.viewport.w / area.w, camera.viewport.h / area.h)
                camera.look_at(area.center, zoom, glide)
            else:
                broadcast.aim(self.framing, glide)
        camera.tick(_GLIDE_PACE / 30)
        if not broadcast.draw(surface, seconds) or camera.gliding or seconds < broadcast.duration:
            return seconds
        return broadcast.next_row(seconds) or math.inf
