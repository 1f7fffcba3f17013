"""What the road does to a car, and what the crews do: hazards, pit stops and towing."""

from collections.abc import Callable

from board.render.actors.action.mounts import Mounts
from board.render.actors.action.particles import Particles, angle_of, scatter, slowing, toward
from board.render.paint import shapes
from board.render.paint.palette import PALETTE
from board.render.paint.theme import Colour, faded
from board.render.timeline.playback import AFTERGLOW


def _oil(particles: Particles, at: complex, heading: float, age: float, seed: int) -> None:
    if not 0 <= (life := age / 0.8) < 1:
        return
    particles.shock(at, age * 0.7, 1.5, PALETTE["oil_sheen"])
    for turn, speed, size in scatter(seed, 22):
        flight = toward(heading + 260 * (turn - 0.5)) * (0.4 + speed) * slowing(life)
        drop, radius = at + flight * particles.car_px, (0.03 + 0.05 * size) * particles.car_px
        left = min(1, round(12 * (1 - life)) / 4)
        ink, sheen = faded(PALETTE["outline"], left), faded(PALETTE["oil_sheen"], left)
        shapes.disc(particles.surface, (drop.real, drop.imag), round(radius) + 1, ink, sheen)


def _rough(particles: Particles, at: complex, heading: float, age: float, seed: int) -> None:
    particles.cloud(at, age, seed, 7, 1.7, PALETTE["dust"])
    particles.shards(at, age, seed, 12, 1.5, PALETTE["dust"], heading + 180, 50)


def _mine(particles: Particles, at: complex, heading: float, age: float, seed: int) -> None:
    particles.cloud(at, age, seed + 4, 8, 2.6, PALETTE["dust"])
    particles.shock(at, age, 3, PALETTE["tail_light"])
    particles.fireball(at, age * 1.5, seed, 1.1)
    particles.flash(at, age, 1.8, PALETTE["tracer"], seed)
    particles.shards(at, age, seed, 16, 2.3, PALETTE["asphalt"])


HAZARDS: dict[str, Callable[[Particles, complex, float, float, int], None]] = {
    "oil": _oil,
    "rough": _rough,
    "mine": _mine,
}


def draw_pit_stop(
    particles: Particles, at: complex, heading: float, age: float, paint: Colour, seed: int
) -> None:
    """A mechanic runs up to each wheel."""
    life, forward = age / AFTERGLOW, toward(heading) * particles.car_px
    near = min(1, life * 5, (1 - life) * 5)
    for index, wheel in enumerate((0.3 + 0.3j, 0.3 - 0.3j, -0.3 + 0.3j, -0.3 - 0.3j)):
        stands = complex(wheel.real, wheel.imag * (3.2 - 1.4 * near))
        facing = heading + (0 if wheel.imag > 0 else 180)
        particles.put("road/mechanic", at + stands * forward, 0.42, paint, facing, near * 2)
        weld = at + wheel * forward
        particles.sparks(weld, age - 0.2, seed + index, 7, 0.45, colour=PALETTE["jet"], lasting=0.4)
    for index, (x, _, _) in enumerate(scatter(seed, 3)):
        if 0 <= (risen := (age - 0.2 - 0.15 * index) / 0.55) < 1:
            place = at + complex((index + x - 1.5) * 0.35, -0.8 * risen) * particles.car_px
            particles.put("effects/repair", place, 0.3, opacity=3 * (1 - risen))


def draw_towing(particles: Particles, wreck: Mounts, way: complex, age: float) -> None:
    """A truck backs up from the verge, and hauls the wreck off that `way`."""
    arriving = max(0, 1 - age * 4)
    truck = wreck.at + way * (1.05 + arriving**2) * particles.car_px
    opacity = min(1 - arriving, wreck.token.opacity)
    particles.streak(wreck.at, truck, faded(PALETTE["concrete"], opacity * (not arriving)), 0.04)
    particles.put("road/tow-truck", truck, 1.15, None, angle_of(way), opacity)
    beacon = truck + way * 0.25 * particles.car_px
    particles.glow(beacon, 0.9, PALETTE["fire"], opacity * (0.7 if int(age * 8) % 2 else 0.2))
