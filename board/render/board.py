"""The one renderer of the board, for both windows and every export."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

import pygame

from board.base.language import Translator
from board.render.actors.cars import Placed, car_length, draw_cars, draw_selection, in_sight
from board.render.actors.effects import EffectPainter
from board.render.actors.hazards import draw_hazards
from board.render.actors.marks import draw_marks
from board.render.actors.traces import draw_shot_lines, draw_trails
from board.render.actors.weather import draw_slipstreams, draw_weather
from board.render.camera import Camera, Point
from board.render.circuit.road.counts import DISC_RADIUS, discs
from board.render.ground.cache import GroundCache, SteppedGround
from board.render.ground.chunks import Ground
from board.render.ground.decks import under_decks
from board.render.ground.obstacles import PaintedObstacles
from board.render.labels.callouts import RemarkCallout, Remarks, corner_areas
from board.render.labels.credit import draw_credit
from board.render.labels.layout import RoadMask, Stage, rect_of
from board.render.options import Options
from board.render.paint.sprites import sprite, stamp
from board.render.timeline.playback import Moment
from board.render.timeline.tokens import Token
from board.render.view_cache import ViewCache
from board.rules.public.view import Happening, HazardView, PublicView
from board.tiled.art import TrackArt
from board.track.plan import Square
from board.track.terms import GROUND, TUNNEL
from board.track.track import Track

__all__ = ["BoardRenderer", "Frame", "Options", "ViewCache", "empty_view"]

_EVERYTHING = Options()
_DECK_REACH = 2

Overlay = Callable[[pygame.Surface, Camera], object]


def empty_view(track: Track) -> PublicView:
    """A track with no race on it."""
    plan = track.plan
    hazards = tuple(HazardView(*hazard) for hazard in plan.hazards)
    view = PublicView(plan.title, track, 0, plan.laps, (), (), plan.obstacles)
    return replace(view, hazards_before=hazards, hazards=hazards)


@dataclass(frozen=True)
class Frame:
    """Where things were drawn, in pixels."""

    cars: dict[str, pygame.Rect]
    tags: dict[str, pygame.Rect]
    markers: list[tuple[pygame.Rect, Happening]]
    plates: list[pygame.Rect]
    """Every tag, marker, corner label and bubble."""
    settled: bool
    """If not, the next frame will differ even though nothing else changes."""

    @property
    def taken(self) -> list[pygame.Rect]:
        return [*self.cars.values(), *self.plates]

    def car_at(self, pixel: Point) -> str | None:
        """The car whose tag or body is under a pixel."""
        under = [
            (rects is self.cars, math.dist(rect.center, pixel), name)
            for rects in (self.tags, self.cars)
            for name, rect in rects.items()
            if rect.collidepoint(pixel)
        ]
        return min(under)[2] if under else None

    def happening_at(self, pixel: Point) -> Happening | None:
        return next((event for rect, event in self.markers if rect.collidepoint(pixel)), None)


class BoardRenderer:
    def __init__(self, track: Track, art: TrackArt | None = None) -> None:
        self.track = track
        self._ground = Ground(track, art)
        self._road = RoadMask(_painted_squares(track))
        self._corners = list(corner_areas(track))
        self._in_art = PaintedObstacles(track, art)
        self.credit = art.scene.credit if art else ""
        geometry = track.geometry
        self._levels = sorted({GROUND, *map(geometry.level, track.road.cells)})
        decks = (geometry.square(cell) for cell in track.road.cells if geometry.level(cell) > 0)
        near = range(-_DECK_REACH, _DECK_REACH + 1)
        self._by_decks = {(x + dx, y + dy) for x, y in decks for dx in near for dy in near}

    def stepped_ground(self) -> SteppedGround:
        """Makes the ground for the `ViewCache` of a camera that is moved by `hold`."""
        return SteppedGround(self._ground, Camera(self.track, (0, 0, 1, 1)))

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        moment: Moment,
        tr: Translator,
        options: Options = _EVERYTHING,
        scale: float = 1,
        under: Overlay | None = None,
        avoid: Iterable[pygame.Rect] = (),
        cache: ViewCache | None = None,
    ) -> Frame:
        """Draws one frame of the board.

        `under` lies below the cars. Tags keep off what they are to `avoid`.
        """
        clip, cache = surface.get_clip(), cache or ViewCache()
        surface.set_clip(clip.clip(camera.viewport))
        try:
            sharp = self._draw_ground(surface, camera, moment.view, cache, options.numerals)
            placed = in_sight(camera, moment.tokens, options.hidden)
            in_the_open = self._draw_levels(surface, camera, moment, options, scale, placed)
            draw_weather(surface, camera, moment, scale)
            draw_slipstreams(surface, camera, moment, placed)
            if options.markers:
                draw_shot_lines(surface, camera, moment, scale)
            if under:
                under(surface, camera)
            effects = EffectPainter(surface, camera, moment, options, scale)
            cars, bursts = _car_rects(camera, placed), effects.burst_rects()
            remarks = Remarks(moment, placed, camera, tr, options, scale)
            # A bubble chooses before the tags: with one across its tail, that driver would speak.
            said = [*remarks.labels(self._corners), *remarks.bubbles()]
            said += [*remarks.tags(), *remarks.markers()]
            blocked = tuple(map(tuple, [*cars.values(), *bursts, *avoid]))
            sight = tuple(camera.viewport), camera.origin, camera.cell_px
            still = cache.arrange(said, Stage(*sight, self._road, blocked, scale), moment)
            places = cache.places
            shown = [(r, rect_of(r, places[r.key].now)) for r in said if r.key in places]
            for remark, rect in shown:
                remark.draw_leader(surface, rect, scale)
            draw_cars(surface, camera, in_the_open, moment)
            for token, at in placed if options.selected else ():
                if token.car.name == options.selected:
                    draw_selection(surface, camera, at, scale)
            effects.draw_flashes()
            surface.blits([(remark.image, rect) for remark, rect in shown], False)
            if options.numbers:
                effects.draw_numbers(tr)
            if self.credit and options.credit:
                draw_credit(surface, camera.viewport, self.credit, scale)
        finally:
            surface.set_clip(clip)
        return _frame(cars, shown, sharp and still)

    def _draw_levels(
        self,
        surface: pygame.Surface,
        camera: Camera,
        moment: Moment,
        options: Options,
        scale: float,
        placed: list[Placed],
    ) -> list[Placed]:
        """Draws what lies on each level, and the cars that are covered. Returns the other cars."""
        below = [car for car in placed if self._is_covered(car[0])]
        for level in self._levels:
            with under_decks(surface, camera, self._ground.roofs.get(level, ())):
                draw_marks(surface, camera, moment, level)
                draw_hazards(surface, camera, moment, level)
                if options.trails:
                    draw_trails(surface, camera, moment, options, scale, level)
                draw_cars(surface, camera, [car for car in below if car[0].level == level], moment)
        return [car for car in placed if car not in below]

    def _is_covered(self, token: Token) -> bool:
        """Whether a car is in a tunnel, or may be under a bridge."""
        square = math.floor(token.point[0]), math.floor(token.point[1])
        return token.level == TUNNEL or (token.level == GROUND and square in self._by_decks)

    def _draw_ground(
        self,
        surface: pygame.Surface,
        camera: Camera,
        view: PublicView,
        cache: ViewCache,
        numerals: bool,
    ) -> bool:
        """Draws the ground, and returns False while some of it is blurred."""
        cleared, sharp = self._in_art.cleared(view.obstacles), True
        if cache.live:
            cache.ground = cache.ground or GroundCache(self._ground, camera, cleared)
            sharp = cache.ground.draw(surface, camera, cleared)
        else:
            self._ground.draw(surface, camera, cleared, numerals)
        for cell in view.obstacles:
            if cell not in self._in_art:
                stamp(surface, sprite("obstacle", camera.cell_px), camera.cell_centre(cell))
        return sharp


def _painted_squares(track: Track) -> Iterator[Square]:
    """What labels keep off: the road, and the discs on its verge that count down to a corner."""
    yield from map(track.geometry.square, track.road.cells)
    for at in discs(track) if track.plan.curved else ():
        for dx, dy in product((-DISC_RADIUS, DISC_RADIUS), repeat=2):
            yield math.floor(at.real + dx), math.floor(at.imag + dy)


def _frame(
    cars: dict[str, pygame.Rect], shown: list[tuple[RemarkCallout, pygame.Rect]], settled: bool
) -> Frame:
    return Frame(
        cars,
        {remark.car: rect for remark, rect in shown if remark.car is not None},
        [(rect, remark.happening) for remark, rect in shown if remark.happening],
        [rect for _, rect in shown],
        settled,
    )


def _car_rects(camera: Camera, placed: list[Placed]) -> dict[str, pygame.Rect]:
    side = round(car_length(camera))
    back, seen = (side - 1) / 2, camera.viewport.colliderect
    return {
        token.car.name: rect
        for token, (x, y) in placed
        if seen(rect := pygame.Rect((x - back) // 1, (y - back) // 1, side, side))
    }
