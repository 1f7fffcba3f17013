"""What flashes above the cars: bursts, beams and numbers. All are functions of the moment."""

import math

import pygame

from board.base.language import Translator
from board.render.actors.cars import car_length
from board.render.camera import Camera, Point
from board.render.labels import plates
from board.render.options import Options
from board.render.paint import shapes, strokes
from board.render.paint.palette import PALETTE
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, Colour, faded
from board.render.timeline.playback import AFTERGLOW, BEAM, Moment
from board.render.timeline.tokens import harms_of
from board.rules.public.view import Happening, Impact, LapDone, OpenShot, UnseenHit, Wrecked
from board.track.geometry import Geometry

_FLASH = 0.4
_SPARKS = 10
_CONFETTI = 36
_PAPER = THEME.link, THEME.bad, THEME.warning, THEME.good, THEME.text
_GOLDEN_ANGLE = 2.39996


def contact(geometry: Geometry, impact: Impact) -> Point:
    (x, y), (to_x, to_y) = geometry.centre(impact.cell), geometry.centre(impact.toward)
    return (x + to_x) / 2, (y + to_y) / 2


class Effects:
    def __init__(
        self,
        surface: pygame.Surface,
        camera: Camera,
        moment: Moment,
        options: Options,
        scale: float,
    ) -> None:
        self._surface = surface
        self._camera = camera
        self._moment = moment
        self._options = options
        self._scale = scale
        # Flashes stay visible on a small board.
        self._size = max(car_length(camera), 20 * scale)
        self._sight = camera.viewport.inflate(6 * self._size, 6 * self._size)
        self._fresh = [] if moment.ended else [(a, h) for a, h in moment.past if a < AFTERGLOW]

    def burst_rects(self) -> list[pygame.Rect]:
        """Where the mark of each collision lies."""
        side = round(max(self._camera.cell_px * 0.56, 11 * self._scale))
        past = self._moment.past if self._options.markers else ()
        impacts = (contact(self._camera.geometry, h) for _, h in past if isinstance(h, Impact))
        places = self._camera.to_pixels(impacts)
        return [
            pygame.Rect(round(x - side / 2), round(y - side / 2), side, side) for x, y in places
        ]

    def draw_flashes(self) -> None:
        for age, event in self._fresh:
            at = self._place(event)
            if at is None or not self._sight.clipline(at, self._source(event, at)):
                continue
            if isinstance(event, Impact):
                force = min(1.6, 0.8 + sum(harm.damage for harm in event.harms) / 600)
                self._explode(at, age, force, PALETTE["spark"])
            elif isinstance(event, Wrecked):
                self._explode(at, age * 0.7, 2.2, PALETTE["fair_corner"], age / AFTERGLOW)
            elif isinstance(event, OpenShot):
                self._fire(event, at, age)
            elif isinstance(event, UnseenHit):
                self._explode(at, age, 0.7, PALETTE["laser"])
            elif isinstance(event, LapDone):
                self._celebrate(at, age, event.finished)

    def draw_numbers(self, tr: Translator) -> None:
        """Damage floats up from each car that takes it."""
        rows: dict[str, int] = {}
        for age, event in self._fresh:
            floating = [
                (h.car, f"−{h.damage}", PALETTE["damage"]) for h in harms_of(event) if h.damage
            ]
            if isinstance(event, OpenShot) and not floating:
                floating = [(event.harm.car, tr("miss"), THEME.text)]
            elif isinstance(event, LapDone):
                words = tr("Finish") if event.finished else tr("Lap {lap}", lap=event.laps + 1)
                floating = [(event.car, words, THEME.good)]
            for index, (name, words, colour) in enumerate(floating):
                drive = self._moment.playback.drives[name]
                x, y = self._camera.to_pixel(drive.point(self._moment.seconds - age))
                image = plates.outlined(
                    words, round((22 if age < 0.1 else 19) * self._scale), colour
                )
                if len(floating) == 2:
                    # The two numbers of a collision part, each to its own car's side.
                    other = self._moment.playback.drives[floating[1 - index][0]]
                    there = self._camera.to_pixel(other.point(self._moment.seconds - age))
                    x = (x + there[0]) / 2 + image.width * (0.55 if (x, y) > there else -0.55)
                rise = self._size * 0.6 + 46 * self._scale * (age / AFTERGLOW) ** 0.7
                rows[name] = rows.get(name, -1) + 1
                x += (
                    (0, 0.9, -0.9)[rows[name] % 3] * image.width
                    if len(floating) == 1 and rows[name]
                    else 0
                )
                stamp(self._surface, image, (x, y - rise), (AFTERGLOW - age) * 3.5)

    def _place(self, event: Happening) -> Point | None:
        if isinstance(event, Impact):
            return self._camera.to_pixel(contact(self._camera.geometry, event))
        if isinstance(event, OpenShot):
            return self._camera.cell_centre(event.toward)
        if isinstance(event, UnseenHit | Wrecked):
            return self._camera.cell_centre(event.cell)
        if isinstance(event, LapDone):
            playback = self._moment.playback
            return self._camera.to_pixel(
                playback.drives[event.car].point(playback.seconds_of(event))
            )
        return None

    def _source(self, event: Happening, at: Point) -> Point:
        return self._camera.cell_centre(event.cell) if isinstance(event, OpenShot) else at

    def _explode(
        self, at: Point, age: float, force: float, colour: Colour, smoke: float = 1
    ) -> None:
        size, surface = self._size * force, self._surface
        if smoke < 1:
            puff = sprite("smoke", size * (0.7 + round(smoke * 6) / 8))
            stamp(surface, puff, at, min(smoke * 4, 1 - smoke))
        if age < _FLASH:
            left = 1 - age / _FLASH
            stamp(surface, sprite("glow", min(size * 2, 400), colour), at, left)
            if colour != PALETTE["laser"]:
                swell = 0.7 + 0.15 * min(3, int(age * 30))
                stamp(surface, sprite("burst", size * swell), at, left * 2)
        life = age / (_FLASH * 1.6)
        for spark in range(round(_SPARKS * force) if life < 1 else 0):
            turn, speed = spark * _GOLDEN_ANGLE, size * (0.8 + spark * 0.37 % 0.9)
            head = speed * (1 - (1 - life) ** 2)
            tail, tip = (
                _from(at, turn, max(0, head - size * 0.3 * (1 - life))),
                _from(at, turn, head),
            )
            strokes.line(surface, tail, tip, faded(colour, 2 * (1 - life)), self._size / 16)

    def _fire(self, shot: OpenShot, at: Point, age: float) -> None:
        start = pygame.Vector2(self._source(shot, at))
        way = at - start
        if not shot.harm.damage and way:
            way = way.rotate(math.degrees(math.atan2(self._camera.cell_px * 0.7, way.length())))
            way.scale_to_length(way.length() + 1.5 * self._camera.cell_px)
        if age < BEAM:
            x, y = start + way * min(1, 0.3 + age * 12)
            left, source = min(1, 2.2 * (1 - age / BEAM)), (start.x, start.y)
            for width, colour, opacity in (
                (0.3, "laser", 0.25),
                (0.14, "laser", 0.9),
                (0.05, "laser_core", 1),
            ):
                ink = faded(PALETTE[colour], opacity * left)
                strokes.line(self._surface, source, (x, y), ink, self._size * width * left)
            stamp(self._surface, sprite("glow", self._size * 0.8, PALETTE["laser"]), source, left)
        if shot.harm.damage:
            self._explode(at, age, 0.7, PALETTE["laser"])

    def _celebrate(self, at: Point, age: float, finished: bool) -> None:
        life = age / AFTERGLOW
        spread = 1 - (1 - life) ** 3
        if not finished:
            radius = 2 * round(min(self._size, 60) * (0.3 + 0.5 * spread))
            ring = faded(THEME.text, round(8 * (1 - life)) / 10)
            shapes.disc(self._surface, at, radius, None, ring, 2 * self._scale)
            return
        for piece in range(_CONFETTI):
            turn = piece * _GOLDEN_ANGLE
            x, y = _from(at, turn, self._size * spread * (1 + piece * 0.61 % 1.8))
            centre = x, y + self._size * life**2
            colour = faded(_PAPER[piece % len(_PAPER)], 3 * (1 - life))
            tip = _from(centre, turn + age * 9, self._size / 5)
            strokes.line(self._surface, centre, tip, colour, self._size / 8)


def _from(at: Point, radians: float, distance: float) -> Point:
    return at[0] + math.cos(radians) * distance, at[1] + math.sin(radians) * distance
