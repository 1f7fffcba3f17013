"""Each kind of collision, and the end of a car."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from board.render.actors.action.particles import Particles, angle_of, scatter, slowing, toward
from board.render.paint.palette import PALETTE
from board.render.paint.theme import Colour
from board.rules.public.view import Impact


class Crash(NamedTuple):
    at: complex
    way: float
    """From the car that struck toward what it met, in degrees."""
    heading: float
    """Of that car."""
    paints: Sequence[Colour]
    seed: int


def draw_impact(particles: Particles, impact: Impact, crash: Crash, age: float) -> None:
    force = min(1.5, 0.8 + sum(harm.damage for harm in impact.harms) / 700)
    _draw_struck(particles, impact.struck, crash, age, force)
    at, way, heading, paints, seed = crash
    for index, paint in enumerate(paints):
        particles.shards(at, age, seed + 5 * index, round(5 * force), 1.3 * force, paint)
    match impact.kind:
        case "side":
            # Flanks grind: a fan each way along the seam.
            particles.flash(at, age, 0.65 * force, PALETTE["spark"], seed)
            particles.sparks(at, age, seed, 22, 1.7 * force, heading + 180, 22, lasting=0.3)
            particles.sparks(at, age, seed + 1, 10, 1.2 * force, heading, 26, lasting=0.15)
        case "wall":
            particles.glow(at, 1.3, PALETTE["fire"], min(1, 2 - age * 4) * (age >= 0))
            away = toward(heading + 180) * 3 - toward(way)
            particles.sparks(at, age, seed, 34, 2.3 * force, angle_of(away), 16, lasting=0.45)
        case "rear":
            particles.flash(at, age, 0.8 * force, PALETTE["tail_light"], seed)
            particles.shards(at, age, seed + 2, 6, 1.2, PALETTE["tail_light"])
            for side in (90, -90):
                particles.sparks(at, age, seed + side, 11, 1.4 * force, way + side, 28)
        case "head_on":
            particles.shock(at, age, 2.8 * force, PALETTE["tyre_smoke"])
            particles.fireball(at, age, seed, 1.15 * force)
            particles.sparks(at, age, seed, 26, 2 * force)
        case "crossing":
            particles.shock(at, age, 2.2 * force, PALETTE["glass"])
            particles.flash(at, age, force, PALETTE["glass"], seed)
            particles.shards(at, age, seed + 2, 12, 2.2 * force, PALETTE["glass"], way, 40)
            particles.sparks(at, age, seed, 18, 2 * force, way, 55)
        case "shove":
            particles.shock(at, age, 1.6, PALETTE["smoke"])
            particles.sparks(at, age, seed, 20, 1.3, way, 75, PALETTE["fire"], 0.4)
        case "hazard":
            pass  # Each has its own look, whether it does harm or not.
        case unknown:
            assert_never(unknown)


def _draw_struck(particles: Particles, struck: str, crash: Crash, age: float, force: float) -> None:
    """What comes off anything solid but a racing car."""
    if struck not in ("wall", "wreck", "obstacle"):
        return
    dust, chips = {
        "wall": ("concrete", "concrete"),
        "wreck": ("black_smoke", "fire"),
    }.get(struck, ("dust", "dust"))
    particles.cloud(crash.at, age, crash.seed, 5, 1.3 * force, PALETTE[dust])
    particles.shards(crash.at, age, crash.seed + 3, 7, 1.2, PALETTE[chips], crash.way + 180, 110)


def draw_wrecking(particles: Particles, at: complex, age: float, paint: Colour, seed: int) -> None:
    particles.shock(at, age * 0.8, 4.2, PALETTE["fire"])
    particles.fireball(at, age * 0.96, seed, 2.1)
    particles.shards(at, age, seed, 12, 2.6, paint)
    particles.sparks(at, age * 0.7, seed, 26, 2.8, colour=PALETTE["fire"])
    draw_flying(particles, "car/wheel", at, age, 0.3, None, seed)


def draw_flying(
    particles: Particles,
    name: str,
    at: complex,
    age: float,
    size: float,
    colour: Colour | None,
    seed: int,
    way: float | None = None,
) -> None:
    """A part that is torn off tumbles away, and looks larger while it is high."""
    if 0 <= (life := age / 1.05) < 1:
        turn, speed, twist = scatter(seed, 1)[0]
        flight = toward(360 * turn if way is None else way + 80 * (turn - 0.5)) * (0.9 + speed)
        place = at + flight * slowing(life) * particles.car_px
        angle = slowing(life) * (300 + 500 * twist) // 15 * 15
        particles.put(
            name, place, size * (1.45 if 0.05 < life < 0.5 else 1.15), colour, angle, 5 - 5 * life
        )
