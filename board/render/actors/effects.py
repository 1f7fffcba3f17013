"""What flashes above the cars: fire, collisions and numbers. All are functions of the moment."""

import pygame

from board.base.language import Translator
from board.render.actors.action import crashes, gunfire, incidents
from board.render.actors.action.mounts import Mounts
from board.render.actors.action.particles import Particles, angle_of, scatter, slowing, toward, xy
from board.render.actors.art.car import PART_SIZE
from board.render.actors.cars import car_length, colour_of
from board.render.camera import Camera
from board.render.labels import plates
from board.render.options import Options
from board.render.paint.palette import PALETTE
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, Colour, faded
from board.render.timeline.jolts import contact, slithers, spins, to_verge, way_of
from board.render.timeline.playback import AFTERGLOW, Moment
from board.render.timeline.tokens import AIMING
from board.rules.public.view import (
    Happening,
    Harm,
    Impact,
    LapDone,
    Manoeuvre,
    OpenShot,
    PitStop,
    StuntOutcome,
    UnseenHit,
    WreckCleared,
    Wrecked,
    harms_of,
    mends_of,
)

_CONFETTI = 48
_PAPER = THEME.link, THEME.bad, THEME.warning, THEME.good, THEME.text
_MOST_MUZZLES = _MOST_TORN_OFF = 4
_MARKED_AFTER = 0.7


class EffectPainter:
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
        self._geometry = moment.view.track.geometry
        # Flashes stay visible on a small board.
        self._size = max(car_length(camera), 20 * scale)
        self._particles = Particles(surface, self._size)
        self._sight = camera.viewport.inflate(6 * self._size, 6 * self._size)
        aged = ((moment.seconds - at, event) for at, event in moment.playback.cues)
        self._fresh = [
            (age, event, moment.view.turn * 1000 + index * 10)
            for index, (age, event) in enumerate(() if moment.ended else aged)
            if -AIMING < age < AFTERGLOW
        ]
        """Each with its age, and a seed for its particles."""

    def burst_rects(self) -> list[pygame.Rect]:
        """Where the mark of each collision lies."""
        return [rect for _, rect in self._bursts()]

    def draw_flashes(self) -> None:
        for age, rect in self._bursts():
            stamp(self._surface, sprite("burst", rect.w), rect.center, (age - _MARKED_AFTER) * 4)
        for age, event, seed in self._fresh:
            if isinstance(event, OpenShot):
                self._fire(event, age, seed)
            elif age >= 0 and isinstance(event, StuntOutcome):
                self._stunt(event, age, seed)
            elif age >= 0:
                self._flash(event, age, seed)
            for harm in harms_of(event) if age >= 0 else ():
                self._tear_off(harm, age, seed)

    def draw_numbers(self, tr: Translator) -> None:
        """Draws the damage that floats up from each car that takes it."""
        rows: dict[str, int] = {}
        for age, event, _ in self._fresh:
            floating = _floating(event, tr) if age >= 0 else []
            for index, (name, words, colour) in enumerate(floating):
                x, y = xy(self._where(name, age))
                image = plates.outlined(
                    words, round((22 if age < 0.1 else 19) * self._scale), colour
                )
                rise = self._size * 0.6 + 46 * self._scale * (age / AFTERGLOW) ** 0.7
                if len(floating) == 2:
                    # The two numbers of a collision part, each to its own car's side.
                    other_x, other_y = xy(self._where(floating[1 - index][0], age))
                    if abs(other_y - y) > abs(other_x - x):
                        rise *= 1 if y < other_y else -1
                    else:
                        apart = max(abs(x - other_x) / 2, image.width * 0.55)
                        x = (x + other_x) / 2 + (apart if x > other_x else -apart)
                rows[name] = rows.get(name, -1) + 1
                if len(floating) == 1:
                    x += (0, 0.9, -0.9)[rows[name] % 3] * image.width
                stamp(self._surface, image, (x, y - rise), (AFTERGLOW - age) * 3.5)

    def _bursts(self) -> list[tuple[float, pygame.Rect]]:
        side = round(max(self._camera.cell_px * 0.34, 11 * self._scale))
        square = pygame.Rect(0, 0, side, side)
        return [
            (age, square.move_to(center=self._camera.to_pixel(contact(self._geometry, event))))
            for age, event in (self._moment.past if self._options.markers else ())
            if isinstance(event, Impact)
        ]

    def _where(self, name: str, age: float) -> complex:
        """The pixel of a car, so many seconds ago."""
        point = self._moment.playback.drives[name].point(self._moment.seconds - age)
        return complex(*self._camera.to_pixel(point))

    def _paint(self, name: str) -> Colour:
        return colour_of(self._moment.view.car(name).colour)

    def _mounts(self, name: str) -> Mounts | None:
        token, camera = self._moment.token(name), self._camera
        return Mounts(token, camera.to_pixel(token.point), car_length(camera)) if token else None

    def _flash(self, event: Happening, age: float, seed: int) -> None:
        name = harms[0].car if (harms := harms_of(event)) else getattr(event, "car", None)
        if name is None or not self._sight.collidepoint(xy(at := self._where(name, age))):
            return
        particles = self._particles
        heading = self._moment.playback.drives[name].angle(self._moment.seconds - age)
        if isinstance(event, Impact) and event.kind == "hazard":
            at = complex(*self._camera.cell_centre(event.cell))
            incidents.HAZARDS[event.struck](particles, at, heading, age, seed)
        elif isinstance(event, Impact) and event.struck == "spin":
            particles.cloud(at, age, seed, 8, 1.9, PALETTE["tyre_smoke"])
            particles.shards(at, age, seed, 6, 1.3, self._paint(name))
        elif isinstance(event, Impact):
            way, paints = way_of(self._geometry, event), [self._paint(h.car) for h in harms]
            # Cars meet between their cells, on their way to the next.
            met = self._where(harms[1].car, age) if harms[1:] else at + way * self._camera.cell_px
            at = (at + met) / 2
            crash = crashes.Crash(at, angle_of(way), heading, paints, seed)
            crashes.draw_impact(particles, event, crash, age)
        elif isinstance(event, Wrecked):
            crashes.draw_wrecking(particles, at, age, self._paint(name), seed)
        elif isinstance(event, UnseenHit):
            gunfire.draw_unseen_hit(particles, at, age, seed)
        elif isinstance(event, Manoeuvre):
            self._manoeuvre(event, heading, age, seed)
        elif isinstance(event, PitStop):
            incidents.draw_pit_stop(particles, at, heading, age, self._paint(name), seed)
        elif isinstance(event, WreckCleared):
            self._clear(event, at, age, seed)
        elif isinstance(event, LapDone) and event.finished:
            self._celebrate(at, age, seed)
        elif isinstance(event, LapDone):
            particles.shock(at, age / 2, 2, THEME.text)

    def _manoeuvre(self, event: Manoeuvre, heading: float, age: float, seed: int) -> None:
        if slithers(event):
            at = complex(*self._camera.cell_centre(event.cell))
            incidents.HAZARDS[event.kind](self._particles, at, heading, age, seed)
        if spins(event):
            at = self._where(event.car, age / 2)
            self._particles.cloud(at, age, seed, 6, 1.4, PALETTE["tyre_smoke"])

    def _stunt(self, stunt: StuntOutcome, age: float, seed: int) -> None:
        """Draws a stunt's dust, the shards off a damaged car and the sparks on a mended one."""
        particles = self._particles
        particles.cloud(self._where(stunt.car, age), age, seed, 7, 1.7, PALETTE["dust"])
        for harm in stunt.harms:
            particles.shards(self._where(harm.car, age), age, seed, 6, 1.3, self._paint(harm.car))
        for mend in stunt.mends:
            heading = self._moment.playback.drives[mend.car].angle(self._moment.seconds)
            at = self._where(mend.car, 0)
            incidents.draw_pit_stop(particles, at, heading, age, self._paint(mend.car), seed)

    def _clear(self, event: WreckCleared, at: complex, age: float, seed: int) -> None:
        if event.how == "shot":
            crashes.draw_wrecking(self._particles, at, age, PALETTE["smoke"], seed)
        elif event.how == "towed" and (wreck := self._mounts(event.car)):
            way = to_verge(self._moment.view.track, wreck.token.car.pose)
            incidents.draw_towing(self._particles, wreck, way, age)

    def _fire(self, shot: OpenShot, age: float, seed: int) -> None:
        start, target = (complex(*self._camera.cell_centre(c)) for c in (shot.cell, shot.toward))
        if not (shooter := self._mounts(shot.car)) or not self._sight.clipline(
            xy(start), xy(target)
        ):
            return
        hit, way = bool(shot.harm.damage), way_of(self._geometry, shot)
        wide = 1.1 + (0.75j if seed // 10 % 2 else -0.75j)
        mark = target + way * (-0.28 if hit else wide) * self._camera.cell_px
        for index, muzzle in enumerate(shooter.muzzles(shot, mark)[:_MOST_MUZZLES]):
            fire = gunfire.Salvo(muzzle, mark, hit, seed + index)
            gunfire.GUNFIRE[shot.gun](self._particles, fire, age)

    def _tear_off(self, harm: Harm, age: float, seed: int) -> None:
        lost = [hit[:2] for hit in harm.hits if hit.destroyed][:_MOST_TORN_OFF]
        if not lost or not (car := self._mounts(harm.car)):
            return
        moved, size = car.at - self._where(harm.car, age), PART_SIZE / car.assembly.span
        for index, part in enumerate(p for p in car.assembly.parts if p.slot in lost):
            way = None if part.outward is None else car.token.angle + part.outward
            at, paint = car.place(part) - moved, self._paint(harm.car)
            name = f"modules/{part.kind}"
            crashes.draw_flying(self._particles, name, at, age, size, paint, seed + index, way)

    def _celebrate(self, at: complex, age: float, seed: int) -> None:
        life = age / AFTERGLOW
        for piece, (turn, speed, twist) in enumerate(scatter(seed, _CONFETTI)):
            flight = toward(360 * turn) * (0.6 + 2.2 * speed) * slowing(life) + 1j * life**2
            centre = at + flight * self._size
            tip = centre + toward(360 * twist + age * 500) * self._size / 7
            colour = faded(_PAPER[piece % len(_PAPER)], 3 * (1 - life))
            self._particles.streak(centre, tip, colour, 0.08)


def _floating(event: Happening, tr: Translator) -> list[tuple[str, str, Colour]]:
    """Whose words float up, what they are, and their colour."""
    if isinstance(event, LapDone):
        words = tr("Finish") if event.finished else tr("Lap {lap}", lap=event.laps + 1)
        return [(event.car, words, THEME.good)]
    if isinstance(event, PitStop):
        return [(event.car, f"+{event.repaired}", THEME.good)] if event.repaired else []
    if isinstance(event, OpenShot) and not event.harm.damage:
        return [(event.harm.car, tr("miss"), THEME.text)]
    mended = [(m.car, f"+{m.repaired}", THEME.good) for m in mends_of(event) if m.repaired]
    hurt = [(h.car, f"−{h.damage}", PALETTE["damage"]) for h in harms_of(event) if h.damage]
    return hurt + mended
