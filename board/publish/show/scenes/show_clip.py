"""The one kind of clip: takes of the board, with graphics and labels over them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise

import pygame
from pygame import FRect

from board.publish.show.graphics import labels
from board.publish.show.graphics.cards import MINIMAP
from board.publish.show.graphics.graphic import RED, Graphic
from board.publish.show.graphics.labels import CarLabel, Crowd, ShownLabel
from board.publish.show.graphics.tower import SLIDING, Tower
from board.publish.show.scenes.studio import Studio
from board.publish.show.script.takes import Take
from board.publish.sound.score import Footage, Score, Signal
from board.render.paint.theme import THEME
from board.render.timeline.playback import Moment, Playback
from board.rules.public.view import OpenShot

_STING = 0.2  # seconds for which the wipe lasts on each side of a replay's cuts


@dataclass(eq=False)
class ShowClip:
    """A stretch of the show. Each frame is a function of these fields and the seconds."""

    studio: Studio
    playback: Playback
    takes: Sequence[Take]
    graphics: Sequence[Graphic] = ()
    labels_for: Callable[[Take], Sequence[CarLabel]] = lambda _: ()
    signals: Sequence[Signal] = ()
    result_at: float | None = None
    """When the tower moves to the places after the turn. With None there is no tower."""
    minimap: bool = False
    dimmed: bool = False
    """The board is only a backdrop, and is silent."""
    _plans: dict[Take, list[CarLabel]] = field(default_factory=dict, init=False)

    @property
    def duration(self) -> float:
        return self.takes[-1].until

    @cached_property
    def score(self) -> Score:
        footage = (
            Footage(take.at + at, until - at, self.playback, start, end, take.cars)
            for take in self.takes
            for (at, start), (until, end) in pairwise(take.marks)
            if take.kind != "backdrop"
        )
        return *footage, *self.signals

    def draw(self, surface: pygame.Surface, seconds: float) -> float:
        studio, take = self.studio, self.take_at(seconds)
        canvas, sight = studio.canvas(surface), take.sight(seconds)
        moment = self.playback.at(take.shown(seconds))
        studio.draw_board(canvas, sight, moment)
        if self.dimmed:
            studio.dim(canvas)
        labels.draw_labels(canvas, self.labels_at(seconds, moment), sight.zoom)
        dues = [seconds if seconds < take.rests_from else math.inf]
        dues += [labels.next_fade(self._plan(take), seconds)]
        if self.result_at is not None and take.kind != "replay":
            since = seconds - self.result_at
            self._tower.draw(canvas, moment, since, take.cars if take.incident else ())
            dues += [max(seconds, self.result_at) if since < SLIDING else math.inf]
        if self.minimap:
            studio.draw_minimap(canvas, sight, moment)
        dues += [graphic.draw(canvas, seconds) for graphic in self.graphics]
        for cut in self._stings:
            dues += [max(seconds, cut - _STING) if seconds < cut + _STING else math.inf]
            if abs(seconds - cut) < _STING:
                _draw_sting(canvas.surface, (seconds - cut) / _STING)
        later = [other for other in self.takes if other.at > seconds][:1]
        return min(*dues, *(other.at for other in later))

    def take_at(self, seconds: float) -> Take:
        return next((take for take in self.takes if seconds < take.until), self.takes[-1])

    def labels_at(self, seconds: float, moment: Moment | None = None) -> list[ShownLabel]:
        take = self.take_at(seconds)
        plan = self._plan(take)
        return labels.shown_labels(plan, self.crowd(take, seconds, moment), seconds) if plan else []

    def crowd(self, take: Take, seconds: float, moment: Moment | None = None) -> Crowd:
        moment = moment or self.playback.at(take.shown(seconds))
        sight, centre = take.sight(seconds), self.playback.view.track.geometry.centre
        lines_of_fire = [
            spot
            for shot in (take.incident.happenings if take.incident else ())
            if isinstance(shot, OpenShot)
            for spot in labels.spots_along(sight, centre(shot.cell), centre(shot.toward))
        ]
        return labels.crowd_of(sight, moment, self._panels(take) + lines_of_fire)

    def _panels(self, take: Take) -> list[FRect]:
        """Returns the room of every panel in a take, so that none comes up over a label."""
        panels = [g.room for g in self.graphics if g.at < take.until and g.until > take.at]
        if self.result_at is not None and take.kind != "replay":
            panels.append(self._tower.rect)
        return panels + [MINIMAP] * self.minimap

    def _plan(self, take: Take) -> list[CarLabel]:
        if take not in self._plans:
            wanted, crowd = self.labels_for(take), partial(self.crowd, take)
            self._plans[take] = labels.planned(wanted, take, crowd) if wanted else []
        return self._plans[take]

    @cached_property
    def _tower(self) -> Tower:
        return Tower(self.playback.view)

    @cached_property
    def _stings(self) -> list[float]:
        return [b.at for a, b in pairwise(self.takes) if "replay" in (a.kind, b.kind)]


def _draw_sting(surface: pygame.Surface, passed: float) -> None:
    """Draws a slanted band that crosses the frame as `passed` goes from -1 to 1."""
    width, height = surface.size
    slant, middle = height * 0.3, width / 2 + passed * width * 1.15
    for half, colour in ((0.56, THEME.text), (0.53, RED)):
        left, right = middle - half * width, middle + half * width
        corners = (
            (left + slant, 0),
            (right + slant, 0),
            (right - slant, height),
            (left - slant, height),
        )
        pygame.draw.polygon(surface, colour, corners)
