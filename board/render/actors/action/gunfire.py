"""Each kind of gun, from its muzzle to its mark. A shot lands at the age of 0."""

import math
from collections.abc import Callable
from typing import NamedTuple

from board.render.actors.action.particles import Particles, angle_of, scatter
from board.render.paint.palette import PALETTE
from board.render.paint.theme import faded
from board.render.timeline.playback import BEAM

_CHARGING = 0.25
_ROUNDS, _BETWEEN_ROUNDS, _ROUND_FLIGHT = 9, 0.055, 0.13
ROCKET_FLIGHT, _ROCKET_PUFFS = 0.38, 48


class Salvo(NamedTuple):
    muzzle: complex
    mark: complex
    """Where it lands: on the car, or on the road beyond it."""
    hit: bool
    seed: int

    @property
    def way(self) -> complex:
        return (self.mark - self.muzzle) / (abs(self.mark - self.muzzle) or 1)


def _laser(particles: Particles, fire: Salvo, age: float) -> None:
    colour = PALETTE["laser"]
    if -_CHARGING < age < 0:
        particles.glow(fire.muzzle, 0.4, colour, 1 + age / _CHARGING)
    if 0 <= age < BEAM:
        left = min(1, 2.2 * (1 - age / BEAM)) * (0.8 if int(age * 30) % 2 else 1)
        for width, ink in (
            (0.2, faded(colour, 0.2 * left)),
            (0.09, faded(colour, 0.85 * left)),
            (0.035, faded(PALETTE["white_hot"], left)),
        ):
            particles.streak(fire.muzzle, fire.mark, ink, width * left)
        particles.glow(fire.muzzle, 0.5, colour, left * 0.8)
        particles.glow(fire.mark, 0.8 if fire.hit else 0.5, colour, left * 0.6)
    back = angle_of(-fire.way)
    particles.sparks(fire.mark, age, fire.seed, 14 if fire.hit else 4, 1.1, back, 100, colour, 0.35)


def _autocannon(particles: Particles, fire: Salvo, age: float) -> None:
    car_px, way = particles.car_px, fire.way
    for index, (across, along, toss) in enumerate(scatter(fire.seed, _ROUNDS)):
        landed = age - index * _BETWEEN_ROUNDS
        mark = fire.mark + way * complex(along * 0.3, (across - 0.5) * 0.6) * car_px
        if 0 <= (flown := 1 + landed / _ROUND_FLIGHT) < 1:
            tail, tip = (
                fire.muzzle + (mark - fire.muzzle) * n for n in (max(0, flown - 0.3), flown)
            )
            particles.streak(tail, tip, faded(PALETTE["fire"], 0.5), 0.08)
            particles.streak(tail, tip, PALETTE["tracer"], 0.035)
            if flown < 0.3:
                particles.glow(fire.muzzle, 0.55, PALETTE["fire"], 0.5)
                particles.put("effects/muzzle", fire.muzzle, 0.7 + 0.3 * toss, None, angle_of(way))
        if 0 <= (life := (landed + _ROUND_FLIGHT) / 0.5) < 1:
            case = fire.muzzle + way * (-0.15 + (0.3 + 0.4 * toss) * 1j * life**0.5) * car_px
            particles.streak(
                case, case + way * 0.06 * car_px, faded(PALETTE["brass"], 3 - 3 * life), 0.03
            )
        if fire.hit:
            particles.flash(mark, landed * 3.5, 0.26, PALETTE["spark"], index)
            particles.sparks(mark, landed, fire.seed + index, 3, 0.6, angle_of(-way), 100)
        else:
            particles.cloud(mark, landed * 2, fire.seed + index, 1, 0.45, PALETTE["dust"])


def _rockets(particles: Particles, fire: Salvo, age: float) -> None:
    line = fire.mark - fire.muzzle
    bulge = 1j * (0.5 if fire.seed % 2 else -0.5) * min(1, 4 * particles.car_px / (abs(line) or 1))

    def flight(share: float) -> complex:
        gone = math.pow(share, 1.6)
        return fire.muzzle + line * (gone + bulge * gone * (1 - gone))

    puffs = min(_ROCKET_PUFFS, math.ceil(5 * abs(line) / particles.car_px))
    for index in range(puffs):
        share = (index / puffs) ** (1 / 1.6)
        if 0 <= (life := (age + ROCKET_FLIGHT * (1 - share)) / 0.9) < 1:
            particles.puff(
                flight(share), 0.25 + 0.45 * life, PALETTE["tyre_smoke"], 0.8 * (1 - life), index
            )
    if 0 <= (share := 1 + age / ROCKET_FLIGHT) < 1:
        at = flight(share)
        heading = angle_of(flight(share + 0.02) - at)
        particles.glow(at, 0.6, PALETTE["fire"], 0.6)
        particles.put("effects/afterburner", at, 1.2, None, heading + 180)
        particles.put("effects/rocket", at, 0.36, None, heading)
    particles.shock(fire.mark, age, 2 if fire.hit else 1.3, PALETTE["fire"])
    particles.fireball(fire.mark, age, fire.seed, 1.05 if fire.hit else 0.8)
    particles.sparks(fire.mark, age, fire.seed, 12, 1.4)


GUNFIRE: dict[str, Callable[[Particles, Salvo, float], None]] = {
    "laser": _laser,
    "autocannon": _autocannon,
    "rockets": _rockets,
}


def draw_unseen_hit(particles: Particles, at: complex, age: float, seed: int) -> None:
    """The same from every side and for every gun: it tells nothing of the shooter."""
    particles.shock(at, age, 1.6, PALETTE["unseen"])
    particles.flash(at, age, 0.8, PALETTE["unseen"], seed)
    particles.sparks(at, age, seed, 14, 1, colour=PALETTE["unseen"])
