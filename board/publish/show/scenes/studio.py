"""What all the scenes of one show share: the renderer, its ground and the words' language."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple
from weakref import WeakSet

import pygame

from board.base.language import Translator
from board.publish.film.clip import SIZE
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics.cards import MINIMAP
from board.publish.show.script.framing import Sight
from board.publish.show.script.takes import Take
from board.render.actors.cars import draw_cars, in_sight
from board.render.board import BoardRenderer, Options, ViewCache
from board.render.camera import Camera, snapped
from board.render.charts.minimap import Minimap
from board.render.ground.chunks import around
from board.render.paint.memo import memoised
from board.render.paint.sprites import flood
from board.render.timeline.playback import Moment, Playback

# The show has its own labels, which keep their places.
_BARE = Options(markers=False, numbers=False, tags=False, labels=False, radio=False)
_BLACK, _VEIL = (0, 0, 0, 255), (16, 32, 72, 200)
_MOST_UNDRAWN = 128


class Upcoming(NamedTuple):
    """A frame that is soon to be drawn."""

    take: Take
    playback: Playback
    seconds: float


class Studio:
    def __init__(self, renderer: BoardRenderer, tr: Translator) -> None:
        self.tr, self._renderer = tr, renderer
        self.ground = renderer.stepped_ground()
        self._cache = ViewCache(live=True, ground=self.ground)
        self._minimap = Minimap(renderer.track)
        self._prepared = WeakSet[Take]()
        self._undrawn = deque[Callable[[], None]](maxlen=_MOST_UNDRAWN)

    def canvas(self, surface: pygame.Surface) -> Canvas:
        """Returns the frame on a surface. It keeps its shape, between black bars if need be."""
        whole = surface.get_rect()
        scale = max(0.1, min(whole.w / SIZE[0], whole.h / SIZE[1]))
        size = [round(side * scale) for side in SIZE]
        frame = pygame.Rect((0, 0), size).move_to(center=whole.center).clip(whole)
        for bar in around(whole, frame):
            flood(surface, bar, _BLACK)
        return Canvas(surface.subsurface(frame), scale, self.tr)

    def draw_board(self, canvas: Canvas, sight: Sight, moment: Moment) -> None:
        camera = self._camera(canvas, sight)
        self._renderer.draw(
            canvas.surface, camera, moment, self.tr, _BARE, canvas.scale, cache=self._cache
        )

    def dim(self, canvas: Canvas) -> None:
        strip = _veil(canvas.surface.width)
        canvas.surface.fblits(
            [(strip, (0, y)) for y in range(0, canvas.surface.height, strip.height)]
        )

    def draw_minimap(self, canvas: Canvas, sight: Sight, moment: Moment) -> None:
        place, camera = canvas.pixels(MINIMAP), self._camera(canvas, sight)
        self._minimap.draw(canvas.surface, place, moment, camera, canvas.scale * 0.9)

    def expect(self, canvas: Canvas, coming: Iterable[Upcoming]) -> None:
        """Queues the ground and the cars of the frames to come, for `sharpen` to draw ahead."""
        self.ground.expect(self._cameras(canvas, coming))

    def sharpen(self) -> bool:
        """Does one piece of the queued work between frames. Returns False if there was none."""
        if self.ground.sharpen():
            return True
        if busy := bool(self._undrawn):
            self._undrawn.popleft()()
        return busy

    def _cameras(self, canvas: Canvas, coming: Iterable[Upcoming]) -> Iterator[Camera]:
        """Yields each frame's camera, and queues a new take's cars: the first at a size is slow."""
        last = None
        for take, playback, seconds in coming:
            if take not in self._prepared:
                self._prepared.add(take)
                self._queue_cars(canvas, take, playback)
            if (sight := take.sight(seconds)) != last:
                yield self._camera(canvas, last := sight)

    def _queue_cars(self, canvas: Canvas, take: Take, playback: Playback) -> None:
        nowhere = pygame.Surface((1, 1))
        for seconds in (take.at, take.until):
            camera = self._camera(canvas, take.sight(seconds))
            moment = playback.at(take.shown(seconds))
            for car in in_sight(camera, moment.tokens, ()):
                self._undrawn.append(partial(draw_cars, nowhere, camera, [car], moment))

    def _camera(self, canvas: Canvas, sight: Sight) -> Camera:
        camera = Camera(self._renderer.track, canvas.surface.get_rect())
        baked = snapped(sight.baked * canvas.scale)
        zoom = baked if sight.zoom == sight.baked else sight.zoom * canvas.scale
        camera.hold((sight.centre.real, sight.centre.imag), zoom, baked)
        return camera


@memoised
def _veil(width: int) -> pygame.Surface:
    strip = pygame.Surface((width, 40), pygame.SRCALPHA)
    strip.fill(_VEIL)
    return strip
