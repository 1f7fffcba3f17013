"""What a car gives off: flames from its jets, smoke from its tyres and its wounds."""

import math
from collections.abc import Iterator
from functools import lru_cache

from board.render.actors.action.mounts import Mounts
from board.render.actors.action.particles import WIND, Particles, scatter, toward
from board.render.actors.art.parts import CarPart
from board.render.camera import Camera
from board.render.paint.palette import PALETTE
from board.render.timeline.motion import Journey
from board.render.timeline.playback import Moment
from board.render.timeline.tokens import Token

HURT = 0.6
"""A car smokes with less than this share of its health, or of its cockpit's."""

_FLICKER = 30
_FIRES_APART = 1.6
_TYRE_SMOKE_FROM = 0.55
_DETAILED_FROM = 14


def draw_flames(particles: Particles, car: Mounts, seconds: float) -> None:
    token, frame = car.token, int(seconds * _FLICKER)
    flicker = 0.85 + 0.3 * scatter(token.car.number, 16)[frame % 16][0]
    if token.burning:
        tail = car.at - toward(token.angle) * car.length * 0.42
        # A boost typed in by the GM has no module to come from.
        for at in [car.place(p, 0.55j) for p in car.assembly.live("afterburner")] or [tail]:
            particles.glow(at - toward(token.angle) * car.length * 0.35, 1.5, PALETTE["fire"], 0.6)
            size = 2.7 * flicker
            particles.put("effects/afterburner", at, size, None, token.angle + 180, token.opacity)
    if (token.thrust or token.dodge) and not token.wrecked:
        for part in car.assembly.live("thruster"):
            # The jets on the far side push it over.
            power = max(token.dodge, token.thrust * (1 if part.turn == 270 else -1))
            if power > 0:
                at, way = car.place(part, toward(part.turn - 90) * 0.5), token.angle + part.turn
                particles.put("effects/jet", at, 0.95 * flicker, PALETTE["jet"], way, power)


def draw_tyre_smoke(particles: Particles, camera: Camera, car: Mounts, moment: Moment) -> None:
    drive = moment.playback.drives[car.token.car.name]
    if car.length < _DETAILED_FROM or moment.seconds > drive.stops + 0.5 or not drive.steps:
        return
    # None is left hanging over a board at rest.
    thick = 0.55 * min(1, (moment.playback.duration - moment.seconds) / 0.3)
    origin = complex(*camera.origin)
    for index, born, life in _births(moment.seconds, 0.035, 0.5):
        if born > 0 and (skid := _skid(drive, born)):
            load, point, heading = skid
            wheel = heading * (-0.3 + (0.26j if index % 2 else -0.26j))
            at = origin + point * camera.cell_px + wheel * car.length
            particles.puff(
                at, 0.3 + 0.6 * life, PALETTE["tyre_smoke"], thick * load * (1 - life), index
            )


@lru_cache(1024)
def _skid(drive: Journey, seconds: float) -> tuple[float, complex, complex] | None:
    """The load, place and heading, if the tyres smoke. A puff asks in each frame of its life."""
    if (load := abs(drive.lean(seconds))) <= _TYRE_SMOKE_FROM:
        return None
    return load, complex(*drive.point(seconds)), toward(drive.angle(seconds))


def draw_smoke(particles: Particles, camera: Camera, car: Mounts, moment: Moment) -> None:
    """A badly hurt car trails smoke, and a wreck burns."""
    token, health = car.token, _health(car.token)
    if health >= HURT:
        return
    wounds = sorted(car.assembly.parts, key=lambda p: (-p.wear, abs(complex(*p.at))))
    drive, seconds = moment.playback.drives[token.car.name], moment.seconds
    here, dense = complex(*drive.point(seconds)), health < HURT / 2
    colour, noise = PALETTE["black_smoke" if dense else "smoke"], scatter(token.car.number, 16)
    for index, born, life in _births(seconds, 0.13, 1.5 if token.wrecked else 1.0):
        left = (complex(*drive.point(born)) - here) * camera.cell_px
        wander = complex(noise[index % 16][0] - 0.5, noise[index % 16][1] - 0.5) * 0.4
        at = car.place(wounds[0]) + left + (WIND + wander) * (seconds - born) * car.length
        opacity = min(life * 2, 1 - life) * (0.95 if dense else 0.65) * token.opacity
        particles.puff(at, 0.22 + 0.85 * life, colour, opacity, index)
    if token.wrecked:
        others = [part for part in wounds if math.dist(part.at, wounds[0].at) > _FIRES_APART]
        for part, size in zip([wounds[0], *others], (1, 0.7), strict=False):
            _draw_fire(particles, car, part, seconds, size)
    elif dense:
        _draw_fire(particles, car, wounds[0], seconds, 0.6)


def _health(token: Token) -> float:
    modules = (module for row in token.modules for module in row if module)
    cockpit = [module.hp / module.type.hp for module in modules if module.type.cockpit]
    return 0 if token.wrecked else min([token.hp / max(1, token.car.full_hp), *cockpit])


def _draw_fire(
    particles: Particles, car: Mounts, part: CarPart, seconds: float, size: float
) -> None:
    at, noise = car.place(part), scatter(part.slot[0] * 16 + part.slot[1], 8)
    flicker, opacity = noise[int(seconds * 12) % 8][2], car.token.opacity
    particles.glow(at, size, PALETTE["fire"], (0.2 + 0.2 * flicker) * opacity)
    for index, _, life in _births(seconds + noise[0][0], 0.11, 0.44):
        x, y, _ = noise[index % 8]
        tongue = at + (complex(x - 0.5, y - 0.5) * 0.14 + WIND * life * 0.35) * car.length
        width, bright = size * 0.38 * (1 - 0.6 * life), min(1, life * 7, 2 - 2 * life)
        particles.put("effects/fire", tongue, width, None, index % 2 * 180, bright * opacity)


def _births(seconds: float, every: float, lasting: float) -> Iterator[tuple[int, float, float]]:
    """Of a steady stream: each live particle's number, birth and share of life, oldest first."""
    dead, newest = math.floor((seconds - lasting) / every), math.floor(seconds / every)
    for index in range(dead + 1, newest + 1):
        yield index, index * every, (seconds - index * every) / lasting
