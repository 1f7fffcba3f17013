"""The whole road in a small card, with the cars, the hazards and what a camera sees."""

import pygame
from pygame.typing import RectLike

from board.render.actors.cars import colour_of
from board.render.actors.hazards import lying
from board.render.camera import Camera, Point, road_bounds
from board.render.ground.outlines import flat_road
from board.render.paint import shapes
from board.render.paint.memo import MASTERS
from board.render.paint.palette import PALETTE
from board.render.paint.theme import THEME, faded, mix
from board.render.timeline.playback import Moment
from board.track.track import Track

_PADDING = 0.06


class Minimap:
    def __init__(self, track: Track) -> None:
        self._track = track
        self._road = pygame.Rect(road_bounds(track))
        margin = 2 * _PADDING * max(self._road.size)
        self._area = pygame.FRect(self._road).inflate(margin, margin)

    def size(self, width: float, height: float) -> tuple[int, int]:
        """The largest card of the track's shape that fits."""
        zoom = min(width / self._area.w, height / self._area.h)
        return max(1, round(self._area.w * zoom)), max(1, round(self._area.h * zoom))

    def to_pixel(self, rect: RectLike, point: Point) -> Point:
        (x, y), zoom = pygame.Rect(rect).center, self._zoom(rect)
        return x + (point[0] - self._area.centerx) * zoom, y + (
            point[1] - self._area.centery
        ) * zoom

    def point_at(self, rect: RectLike, pixel: Point) -> Point:
        (x, y), zoom = pygame.Rect(rect).center, self._zoom(rect)
        return self._area.centerx + (pixel[0] - x) / zoom, self._area.centery + (
            pixel[1] - y
        ) / zoom

    def draw(
        self,
        surface: pygame.Surface,
        rect: RectLike,
        moment: Moment | None = None,
        camera: Camera | None = None,
        scale: float = 1,
    ) -> None:
        card, zoom = pygame.Rect(rect), self._zoom(rect)
        surface.blit(self._card(card.size, scale), card)
        for cell, kind in lying(moment) if moment else ():
            at = self.to_pixel(card, self._track.geometry.centre(cell))
            shapes.disc(surface, at, max(1.5 * scale, 0.6 * zoom), PALETTE[kind])
        for token in reversed(moment.tokens if moment else ()):
            colour, at = colour_of(token.car.colour), self.to_pixel(card, token.point)
            fill, rim = (THEME.ink, colour) if token.wrecked else (colour, THEME.ink)
            shapes.disc(surface, at, (3.5 if token.wrecked else 4.5) * scale, fill, rim, scale)
        if camera:
            area = camera.area
            sight = pygame.Rect(self.to_pixel(card, area.topleft), (area.w * zoom, area.h * zoom))
            sight = sight.clip(card.inflate(-4 * scale, -4 * scale))
            if sight:
                colour, edge = mix(THEME.text, THEME.tag, 0.15), max(1, round(scale))
                pygame.draw.rect(surface, colour, sight, edge, round(2 * scale))

    def _zoom(self, rect: RectLike) -> float:
        _, _, w, h = pygame.Rect(rect)
        return min(max(1, w) / self._area.w, max(1, h) / self._area.h)

    @MASTERS.memoised
    def _card(self, size: tuple[int, int], scale: float) -> pygame.Surface:
        card = pygame.Surface(size, pygame.SRCALPHA)
        shapes.box(card, card.get_rect(), faded(THEME.tag, 0.92), 9 * scale, THEME.line)
        corner, zoom = self.point_at(card.get_rect(), (0, 0)), self._zoom(card.get_rect())
        card.blit(flat_road(self._track, corner, size, zoom, PALETTE["minimap_road"]))
        return card
