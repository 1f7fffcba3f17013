"""What a turn leaves on the road: trails, skid marks and the lines of its shots."""

import pygame

from board.render.actors.cars import colour_of
from board.render.camera import Camera, Point
from board.render.options import Options
from board.render.paint import strokes
from board.render.paint.palette import PALETTE
from board.render.paint.theme import faded
from board.render.timeline.motion import Drive
from board.render.timeline.playback import BEAM, Moment
from board.rules.public.view import OpenShot

_WHEELS = ((-0.27, -0.24), (-0.27, 0.24), (0.23, -0.24), (0.23, 0.24))


def draw_trails(
    surface: pygame.Surface, camera: Camera, moment: Moment, options: Options, scale: float
) -> None:
    cars, drives, seconds = moment.view.cars, moment.playback.drives, moment.seconds
    sight, width = camera.area, max(4 * scale, camera.cell_px * 0.26)
    for car in reversed(cars):
        drive = drives[car.name]
        shown = car.name not in options.hidden and car.status != "retired"
        if not (shown and drive.steps and sight.colliderect(drive.area)):
            continue
        strong = options.selected in (None, car.name)
        colour = faded(colour_of(car.colour), 0.46 if strong else 0.3)
        strokes.ribbon(surface, camera.to_pixels(drive.trail(seconds)), colour, width, width * 0.45)
        _draw_skids(surface, camera, drive, seconds)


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
    for (start, end), hit in lines.items():
        colour = faded(PALETTE["laser"], 0.85 if hit else 0.5)
        if hit:
            strokes.line(surface, start, end, colour, 2 * scale)
        else:
            strokes.dashed(surface, start, end, colour, scale, 8 * scale)
