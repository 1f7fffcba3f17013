"""What a turn leaves on the road: trails, skid marks and the lines of its shots."""

from functools import lru_cache

import pygame

from board.render.actors.cars import colour_of
from board.render.camera import Camera, Point
from board.render.options import AFAR, CROWD, Options
from board.render.paint import strokes
from board.render.paint.palette import PALETTE
from board.render.paint.theme import Colour, faded, mix
from board.render.timeline.motion import Drive
from board.render.timeline.playback import BEAM, Moment
from board.rules.public.view import OpenShot

_WHEELS = ((-0.27, -0.24), (-0.27, 0.24), (0.23, -0.24), (0.23, 0.24))
_FEW_TRAILS = 16


def draw_trails(
    surface: pygame.Surface, camera: Camera, moment: Moment, options: Options, scale: float
) -> None:
    cars, drives, seconds = moment.view.cars, moment.playback.drives, moment.seconds
    sight, width = camera.area, max(4 * scale, camera.cell_px * 0.26)
    # Dozens of wide trails would only hide each other and the road.
    crowded = len(cars) > CROWD
    seen = [
        car
        for car in cars
        if drives[car.name].steps and sight.colliderect(drives[car.name].area)
        if car.name not in options.hidden and car.status != "retired"
    ]
    if crowded and options.sparing and camera.cell_px >= AFAR:
        # In a pack they lie on each other, lane by lane. Those of the cars with tags are kept.
        tagged = options.named or ()
        seen.sort(key=lambda car: (car.name != options.selected, car.name not in tagged))
        del seen[_FEW_TRAILS:]
    for car in reversed(seen):
        drive = drives[car.name]
        points = camera.to_pixels(drive.trail(seconds))
        if crowded and car.name != options.selected:
            pygame.draw.lines(surface, _faint(car.colour), False, points)
            continue
        strong = options.selected in (None, car.name)
        colour = faded(colour_of(car.colour), 0.46 if strong else 0.3)
        strokes.ribbon(surface, points, colour, width, width * 0.45)
        _draw_skids(surface, camera, drive, seconds)


@lru_cache(128)
def _faint(colour: str) -> Colour:
    return mix(colour_of(colour), PALETTE["asphalt"], 0.3)


def _draw_skids(surface: pygame.Surface, camera: Camera, drive: Drive, seconds: float) -> None:
    for step in drive.slides:
        if seconds <= step.start:
            continue
        start, end = step.start - 0.04, min(seconds, step.end + 0.02)
        times = [start + (end - start) * n / 8 for n in range(9)]
        poses = [(drive.point(time), drive.angle(time)) for time in times]
        for wheel in map(pygame.Vector2, _WHEELS):
            places = (wheel.rotate(angle) + point for point, angle in poses)
            track = camera.to_pixels((place.x, place.y) for place in places)
            strokes.ribbon(surface, track, PALETTE["skid"], camera.cell_px * 0.08)


def draw_shot_lines(surface: pygame.Surface, camera: Camera, moment: Moment, scale: float) -> None:
    """Who fired at whom stays on the board, faintly for a miss."""
    lines: dict[tuple[Point, Point], bool] = {}
    for age, event in moment.past:
        if isinstance(event, OpenShot) and age >= BEAM:
            ends = camera.cell_centre(event.cell), camera.cell_centre(event.toward)
            lines[ends] = lines.get(ends, False) or event.harm.damage > 0
    sight, crowded = camera.viewport.inflate(8, 8), len(moment.view.cars) > CROWD
    for (start, end), hit in lines.items():
        if not sight.clipline(start, end):
            continue
        colour = faded(PALETTE["laser"], 0.85 if hit else 0.5)
        if hit:
            strokes.line(surface, start, end, colour, 2 * scale)
        elif not crowded:
            strokes.dashed(surface, start, end, colour, scale, 8 * scale)
