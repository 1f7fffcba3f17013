"""The one renderer of the board, for both windows and every export."""

import math
import time
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

import pygame

from board.language import Translator
from board.render.callouts import Corners, Remark, Remarks
from board.render.camera import Camera, Point
from board.render.cars import Placed, car_length, draw_cars, draw_selection, in_sight
from board.render.effects import Effects
from board.render.ground import Ground
from board.render.layout import Layout, Place, RoadMask, glided, rect_of
from board.render.options import Options
from board.render.playback import Moment
from board.render.sheet import Marks, Overlay, Sheet
from board.render.sprites import sprite, stamp
from board.render.traces import draw_shot_lines, draw_trails
from board.rules.view import Happening, PublicView
from board.tiled.art import TrackArt
from board.track.track import Track

__all__ = ["BoardRenderer", "Frame", "Marks", "Memory", "Options", "empty_view"]

_EVERYTHING = Options()
_FRAME_SECONDS = 1 / 60
# In a window, while things move. A tag takes longer than this to glide aside.
_FRAMES_TO_A_LAYOUT = 3
# At fewer pixels to a cell, a car hides the gap to a trail that lags by these seconds.
_AFAR, _TRAIL_LAG = 10, 0.1


def empty_view(track: Track) -> PublicView:
    """A track with no race on it."""
    plan = track.plan
    return PublicView(plan.title, track, 0, plan.laps, (), (), plan.obstacles)


@dataclass
class Memory:
    """What one camera's last frame leaves to its next, so that tags glide and do not jump.

    If `live`, no frame but the first waits for the ground: it is up to `sharpen` between them.
    Either way, a board at rest settles into the picture that is drawn with no memory.
    """

    live: bool = False
    places: dict[Hashable, Place] = field(default_factory=dict)
    seconds: float | None = None
    drawn_at: float = 0
    sight: Hashable = None
    resting: Hashable = None
    """What the places were chosen for, if they were chosen afresh."""
    frames: int = 0
    sheet: Sheet | None = None

    def sharpen(self) -> bool:
        """Bakes a little of the ground. False if there was no more to bake."""
        return self.sheet is not None and self.sheet.sharpen()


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
        self._road = RoadMask(track)
        self._corners = Corners(track)
        self._in_art = frozenset(track.plan.obstacles if art else ())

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
        memory: Memory | None = None,
        marks: Marks | None = None,
    ) -> Frame:
        """`marks`, and then `under`, lie below the cars. Tags keep off what they are to `avoid`."""
        clip, memory = surface.get_clip(), memory or Memory()
        surface.set_clip(clip.clip(camera.viewport))
        try:
            traced = _traced(moment, camera, memory)
            on_road = self._marks(traced or moment, options, scale, marks)
            sharp = self._draw_ground(surface, camera, moment, on_road if traced else None, memory)
            if not traced:
                on_road.paint(surface, camera)
            if under:
                under(surface, camera)
            effects = Effects(surface, camera, moment, options, scale)
            placed = in_sight(camera, moment.tokens, options.hidden)
            cars, bursts = _car_rects(camera, placed), effects.burst_rects()
            remarks = Remarks(moment, placed, camera, tr, options, scale)
            said = [*remarks.labels(self._corners), *remarks.tags()]
            said += [*remarks.markers(), *remarks.bubbles()]
            blocked = [*cars.values(), *bursts, *avoid]
            still = self._arrange(said, blocked, camera, moment, scale, memory)
            places = memory.places
            shown = [(r, rect_of(r, places[r.key].now)) for r in said if r.key in places]
            for remark, rect in shown:
                remark.draw_leader(surface, rect, scale)
            draw_cars(surface, camera, placed, moment.seconds)
            for token, at in placed if options.selected else ():
                if token.car.name == options.selected:
                    draw_selection(surface, camera, at, scale)
            surface.blits([(sprite("burst", rect.w), rect) for rect in bursts], False)
            effects.draw_flashes()
            surface.blits([(remark.image, rect) for remark, rect in shown], False)
            effects.draw_numbers(tr)
        finally:
            surface.set_clip(clip)
        return Frame(
            cars,
            {remark.car: rect for remark, rect in shown if remark.car is not None},
            [(rect, remark.happening) for remark, rect in shown if remark.happening],
            [rect for _, rect in shown],
            sharp and still,
        )

    def _marks(self, moment: Moment, options: Options, scale: float, own: Marks | None) -> Marks:
        def paint(surface: pygame.Surface, camera: Camera) -> None:
            for cell in moment.view.obstacles:
                if cell not in self._in_art:
                    stamp(surface, sprite("obstacle", camera.cell_px), camera.cell_centre(cell))
            if options.trails:
                draw_trails(surface, camera, moment, options, scale)
            if own:
                own.paint(surface, camera)
            if options.markers:
                draw_shot_lines(surface, camera, moment, scale)

        return Marks((moment.playback, moment.seconds, options, scale, own and own.facts), paint)

    def _draw_ground(
        self,
        surface: pygame.Surface,
        camera: Camera,
        moment: Moment,
        marks: Marks | None,
        memory: Memory,
    ) -> bool:
        memory.frames += 1
        cleared = self._in_art.difference(moment.view.obstacles)
        if not memory.live:
            self._ground.draw(surface, camera, cleared)
            return True
        memory.sheet = memory.sheet or Sheet(self._ground, camera, cleared)
        return memory.sheet.draw(surface, camera, cleared, marks)

    def _arrange(
        self,
        remarks: list[Remark],
        blocked: list[pygame.Rect],
        camera: Camera,
        moment: Moment,
        scale: float,
        memory: Memory,
    ) -> bool:
        """Moves the memory's places on by one frame. True if they have come to rest."""
        sight = _sight(camera, moment)
        at_rest = memory.sight in (None, sight) or (moment.ended and not memory.live)
        scene = None
        if at_rest:
            shapes = tuple((r.key, r.anchor, r.image.size) for r in remarks)
            scene = sight, scale, shapes, tuple(map(tuple, blocked))
        unchanged = at_rest and scene == memory.resting
        if not unchanged:
            known = (r for r in remarks if r.key in memory.places)
            memory.places = {r.key: memory.places[r.key].beside(r.clearance) for r in known}
        rounds, waiting = divmod(memory.frames, _FRAMES_TO_A_LAYOUT if memory.live else 1)
        if unchanged or (waiting and not at_rest):
            goals = {key: place.goal for key, place in memory.places.items()}
        else:
            layout = Layout(camera, self._road, blocked, scale)
            goals = layout.arrange(remarks, {} if at_rest else memory.places, rounds)
        if memory.live:
            now = time.perf_counter()
            passed, memory.drawn_at = min(now - memory.drawn_at, 0.05), now
        else:
            passed = math.inf if moment.ended else abs(moment.seconds - (memory.seconds or 0))
        memory.places = glided(remarks, memory.places, goals, max(passed, _FRAME_SECONDS))
        memory.sight, memory.seconds, memory.resting = sight, moment.seconds, scene
        return at_rest and all(place.now == place.goal for place in memory.places.values())


def _traced(moment: Moment, camera: Camera, memory: Memory) -> Moment | None:
    """The moment whose marks a window keeps on its ground, unless they change with each frame."""
    if not memory.live:
        return None
    if moment.ended or moment.seconds == memory.seconds:
        return moment
    if camera.cell_px < _AFAR:
        return Moment(moment.playback, moment.seconds // _TRAIL_LAG * _TRAIL_LAG, ())
    return None


def _sight(camera: Camera, moment: Moment) -> Hashable:
    return camera.origin, camera.cell_px, tuple(camera.viewport), moment.seconds


def _car_rects(camera: Camera, placed: list[Placed]) -> dict[str, pygame.Rect]:
    side = round(car_length(camera))
    back, seen = (side - 1) / 2, camera.viewport.colliderect
    return {
        token.car.name: rect
        for token, (x, y) in placed
        if seen(rect := pygame.Rect((x - back) // 1, (y - back) // 1, side, side))
    }
