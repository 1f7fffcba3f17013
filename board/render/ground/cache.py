"""The ground round a window's camera on one surface, so that a frame is one blit or one stretch."""

import math
from collections.abc import Iterable, Iterator

import pygame

from board.render.camera import Camera, snapped
from board.render.ground.chunks import CACHE_BYTES, Chunk, Ground, around
from board.render.paint.sprites import flood
from board.track.plan import Square

_MARGIN = 64
# While the zoom changes, how far the image may be shrunk and enlarged before another is laid.
_SHRUNK, _ENLARGED = 0.9, 1.5
_SHARE_AHEAD = 0.85


class GroundCache:
    """The ground that a window shows.

    Drawing bakes nothing: what is not baked yet is stretched from what is, until `sharpen`.
    """

    def __init__(self, ground: Ground, camera: Camera, cleared: frozenset[Square]) -> None:
        """Bakes at once all that the camera sees, so that the first frame is sharp."""
        self._ground, self._cleared = ground, cleared
        self._level = snapped(camera.cell_px)
        self._image = pygame.Surface((0, 0), depth=32)
        self._buffers = [self._image, self._image]
        self._covered = pygame.Rect()
        """Which of the map's pixels at this level the image holds."""
        self._blurred: list[tuple[Chunk, pygame.Rect]] = []
        sight = self._sight(camera, camera.viewport, self._level)
        self._lay(self._level, sight, cleared)
        while self._blurred and self._blurred[-1][1].colliderect(sight):
            self.sharpen()

    def draw(self, surface: pygame.Surface, camera: Camera, cleared: frozenset[Square]) -> bool:
        """Draws the ground, and returns False while there is something to `sharpen`."""
        level, clip = self._level_for(camera), surface.get_clip()
        sight = self._sight(camera, clip, level)
        if (level, cleared) != (self._level, self._cleared) or not self._covered.contains(sight):
            self._lay(level, sight, cleared)
        sharp = self._settle(sight)
        _stretch(self._image, sight.move(-self._covered.x, -self._covered.y), surface, clip)
        return sharp

    def sharpen(self) -> bool:
        """Bakes a little. False if nothing was left."""
        if self._blurred:
            chunk, rect = self._blurred.pop()
            self._paste(self._ground.bake(chunk), rect)
        elif self._ground.unsketched:
            self._ground.sketch_on()
        else:
            return False
        return True

    def _settle(self, sight: pygame.Rect) -> bool:
        return not (self._blurred or self._ground.unsketched)

    def _level_for(self, camera: Camera) -> float:
        zoom, goal = camera.cell_px, camera.goal_px
        if abs(goal / zoom - 1) < 0.02:
            return goal
        if _SHRUNK < zoom / self._level < _ENLARGED:
            return self._level
        # As far toward the goal as will do, so that this image lasts.
        return snapped(min(max(goal, zoom / _ENLARGED * 1.15), zoom / _SHRUNK * 0.97))

    def _sight(self, camera: Camera, clip: pygame.Rect, level: float) -> pygame.Rect:
        x, y = self._ground.corner(camera)
        return _scaled(clip.move(-x, -y), level / camera.cell_px)

    def _lay(self, level: float, sight: pygame.Rect, cleared: frozenset[Square]) -> None:
        old, old_area, growth = self._image, self._covered, level / self._level
        unchanged = growth == 1 and cleared == self._cleared
        was_blurred = {chunk for chunk, _ in self._blurred}
        self._level, self._cleared, self._blurred = level, cleared, []
        self._covered = area = sight.inflate(2 * _MARGIN, 2 * _MARGIN)
        self._image = self._spare_image(area.size)
        self._buffers.reverse()
        land = self._ground.extent(level)
        for strip in around(area, land):
            flood(self._image, strip.move(-area.x, -area.y), self._ground.surroundings)
        kept = _scaled(old_area, growth).clip(area).clip(land)
        self._borrow(old, _scaled(kept, 1 / growth).move(-old_area.x, -old_area.y), kept)
        sketch = self._ground.sketch
        for strip in around(area.clip(land), kept):
            self._borrow(sketch, _scaled(strip, sketch.width / land.w), strip)
        for chunk, rect in self._ground.chunks(level, level, area, cleared):
            if unchanged and kept.contains(rect.clip(area)) and chunk not in was_blurred:
                continue
            if image := self._ground.baked(chunk):
                self._paste(image, rect)
            else:
                self._blurred.append((chunk, rect))
        # The last is baked first: what is in sight, from the middle out.
        self._blurred.sort(
            key=lambda c: (c[1].colliderect(sight), -math.dist(c[1].center, sight.center))
        )

    def _spare_image(self, size: tuple[int, int]) -> pygame.Surface:
        """Returns the buffer that is not in use.

        Two buffers take turns: fresh memory of this size costs more than filling it.
        """
        spare = self._buffers[0]
        if size[0] > spare.width or size[1] > spare.height:
            # Room to zoom out in. With rows of an even width SDL copies past the processor's
            # cache, which is slower.
            width, height = (math.ceil((n - 2 * _MARGIN) / _SHRUNK) + 2 * _MARGIN for n in size)
            spare = self._buffers[0] = pygame.Surface((width | 1, height), depth=32)
        return spare.subsurface((0, 0), size)

    def _borrow(self, source: pygame.Surface, part: pygame.Rect, place: pygame.Rect) -> None:
        _stretch(source, part, self._image, place.move(-self._covered.x, -self._covered.y))

    def _paste(self, image: pygame.Surface, place: pygame.Rect) -> None:
        self._image.blit(image, place.move(-self._covered.x, -self._covered.y))


class SteppedGround(GroundCache):
    """Baked at the camera's goal alone, so that a frame does not depend on those before it.

    A frame waits for all that is in sight. A stream keeps the waits short with `expect`.
    """

    def __init__(self, ground: Ground, camera: Camera) -> None:
        self._expected: Iterator[Chunk] = iter(())
        super().__init__(ground, camera, frozenset())

    def expect(self, cameras: Iterable[Camera]) -> None:
        """Has `sharpen` bake what these will see, in this order. They are read as it goes."""
        self._expected = self._seen_by(cameras)

    def sharpen(self) -> bool:
        if chunk := next((c for c in self._expected if not self._ground.baked(c)), None):
            self._ground.bake(chunk)
            return True
        return super().sharpen()

    def _seen_by(self, cameras: Iterable[Camera]) -> Iterator[Chunk]:
        """Yields each chunk once. It stops before the last could push the first out of memory."""
        seen, room = set[Chunk](), CACHE_BYTES * _SHARE_AHEAD
        for camera in cameras:
            level = camera.goal_px
            sight = self._sight(camera, camera.viewport, level).inflate(_MARGIN, _MARGIN)
            for chunk, rect in self._ground.chunks(level, level, sight, self._cleared):
                if chunk not in seen:
                    seen.add(chunk)
                    if (room := room - rect.w * rect.h * 4) < 0:
                        return
                    yield chunk

    def _settle(self, sight: pygame.Rect) -> bool:
        self._blurred.sort(key=lambda blurred: blurred[1].colliderect(sight))
        while self._blurred and self._blurred[-1][1].colliderect(sight):
            super().sharpen()
        return True

    def _level_for(self, camera: Camera) -> float:
        return camera.goal_px


def _scaled(rect: pygame.Rect, factor: float) -> pygame.Rect:
    left, top, right, bottom = (round(n * factor) for n in (*rect.topleft, *rect.bottomright))
    return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))


def _stretch(
    source: pygame.Surface, part: pygame.Rect, surface: pygame.Surface, place: pygame.Rect
) -> None:
    part = part.clamp(source.get_rect()).clip(source.get_rect())
    if not (part and place):
        return
    if part.size == place.size:
        surface.blit(source, place, part)
    elif surface.get_masks() == source.get_masks():
        pygame.transform.scale(source.subsurface(part), place.size, surface.subsurface(place))
    else:
        surface.blit(pygame.transform.scale(source.subsurface(part), place.size), place)
