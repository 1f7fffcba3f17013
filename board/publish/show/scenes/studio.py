"""What all the scenes of one show share: the renderer, its ground and the words' language."""

from collections.abc import Callable, Sequence
from functools import partial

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


class Studio:
    def __init__(self, renderer: BoardRenderer, tr: Translator, live: bool) -> None:
        self.tr, self._renderer, self._live = tr, renderer, live
        self.ground = renderer.stepped_ground(patient=not live)
        self._cache = ViewCache(live=True, ground=self.ground)
        self._minimap = Minimap(renderer.track)
        self._expected: Sequence[Sight] = ()
        self._next_take: Take | None = None
        self._undrawn: list[Callable[[], None]] = []

    def canvas(self, surface: pygame.Surface) -> Canvas:
        """Returns the frame on a surface. It keeps its shape, between black bars if need be."""
        whole = surface.get_rect()
        scale = max(0.1, min(whole.w / SIZE[0], whole.h / SIZE[1]))
        size = [round(side * scale) for side in SIZE]
        frame = pygame.Rect((0, 0), size).move_to(center=whole.center).clip(whole)
        for bar in around(whole, frame):
            flood(surface, bar, _BLACK)
        return Canvas(surface.subsurface(frame), scale, self.tr)

    def draw_board(self, canvas: Canvas, sight: Sight, moment: Moment) -> bool:
        """Draws the board, and returns False while the ground is blurred."""
        camera = self._camera(canvas, sight)
        self._renderer.draw(
            canvas.surface, camera, moment, self.tr, _BARE, canvas.scale, cache=self._cache
        )
        return self.ground.sharp

    def dim(self, canvas: Canvas) -> None:
        strip = _veil(canvas.surface.width)
        canvas.surface.fblits(
            [(strip, (0, y)) for y in range(0, canvas.surface.height, strip.height)]
        )

    def draw_minimap(self, canvas: Canvas, sight: Sight, moment: Moment) -> None:
        place, camera = canvas.pixels(MINIMAP), self._camera(canvas, sight)
        self._minimap.draw(canvas.surface, place, moment, camera, canvas.scale * 0.9)

    def expect(self, canvas: Canvas, sights: Sequence[Sight]) -> None:
        """Queues ground to be baked between frames, so that a cut lands on sharp ground."""
        if self._live and sights != self._expected:
            self._expected = sights
            self.ground.expect(self._camera(canvas, sight) for sight in sights)

    def expect_cars(self, canvas: Canvas, take: Take, playback: Playback) -> None:
        """Queues each car's picture before its take, as the first at a size is slow."""
        if self._live and take is not self._next_take:
            self._next_take, self._undrawn, nowhere = take, [], pygame.Surface((1, 1))
            for seconds in (take.until, take.at):
                camera = self._camera(canvas, take.sight(seconds))
                moment = playback.at(take.shown(seconds))
                for car in in_sight(camera, moment.tokens, ()):
                    self._undrawn.append(partial(draw_cars, nowhere, camera, [car], moment))

    def sharpen(self) -> bool:
        """Does one piece of the queued work between frames. Returns False if there was none."""
        if not (self._undrawn and self.ground.sharp):
            return self.ground.sharpen()
        self._undrawn.pop()()
        return True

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
