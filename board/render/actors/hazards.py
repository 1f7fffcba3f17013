"""Oil, rough ground and mines, as they lie on the road at a moment."""

import pygame

from board.render.actors.action.particles import Particles, slowing
from board.render.camera import Camera
from board.render.timeline.playback import Moment
from board.rules.public.view import Dropped, HazardView, Impact, StuntOutcome

_FALLING = _FADING = 0.45
_SMALLEST = 9
"""Pixels: on a very large map a hazard is drawn larger than its cell."""
_SIZES = {"oil": 1.26, "rough": 1.03, "mine": 1.15}
_THINNEST_RIM = 1.8
"""In pixels."""
_ONE_SIZE_UP = 1.145
"""Sprites come in steps of size, and a rim must be a step larger than what it surrounds."""


def draw_hazards(surface: pygame.Surface, camera: Camera, moment: Moment, level: int = 0) -> None:
    """Draws the hazards of one level.

    Each has a bright rim. All rims are drawn first, so that those of a patch run together.
    """
    geometry, seen = camera.geometry, camera.area.inflate(2, 2).collidepoint
    cell_px = max(camera.cell_px, _SMALLEST)
    particles, found = Particles(surface, cell_px), []
    for (cell, kind), (source, share) in lying(moment).items():
        x, y = geometry.centre(cell)
        if geometry.level(cell) == level and seen(x, y):
            at, size = complex(*camera.to_pixel((x, y))), _SIZES[kind]
            if source:
                # It is thrown out behind the car, and spreads as it lands.
                thrown = complex(
                    *camera.to_pixel(moment.playback.drives[source].point(moment.seconds))
                )
                at, size = thrown + (at - thrown) * slowing(share), size * (0.3 + 0.7 * share)
            lane = geometry.angle(moment.view.track.road.all_poses(cell)[0])
            twist = lane + int(x * 7 + y * 3) % 4 * 90
            found.append((kind, at, size, twist, 1 if source else share))
    rim = _THINNEST_RIM / cell_px
    for kind, at, size, twist, opacity in found:
        particles.put(
            f"road/{kind}-rim", at, max(size * _ONE_SIZE_UP, size + 2 * rim), None, twist, opacity
        )
    for kind, at, size, twist, opacity in found:
        particles.put(f"road/{kind}", at, size, None, twist, opacity)


def lying(moment: Moment) -> dict[HazardView, tuple[str, float]]:
    """Each with the car that is dropping it, if any, and how much of it is there, up to 1."""
    view = moment.view
    if moment.ended:
        return dict.fromkeys(view.hazards, ("", 1.0))
    left, lasting = min(1, (moment.playback.duration - moment.seconds) / _FADING), set(view.hazards)
    found = {hazard: ("", 1.0 if hazard in lasting else left) for hazard in view.hazards_before}
    for age, event in moment.past:
        if isinstance(event, Impact) and event.struck == "mine":
            found.pop(HazardView(event.cell, "mine"), None)
        elif isinstance(event, Dropped):
            share = min(1, age / _FALLING)
            found |= {HazardView(cell, event.kind): (event.car, share) for cell in event.cells}
        elif isinstance(event, StuntOutcome) and event.hazard:
            found[event.hazard] = "", min(1, age / _FALLING)
    return found
