"""What a turn leaves on the board until the next: trails, and the lines of its shots."""

import pygame

from board.render.actors.cars import colour_of
from board.render.camera import Camera, Point
from board.render.options import Options
from board.render.paint import strokes
from board.render.paint.palette import PALETTE
from board.render.paint.theme import faded
from board.render.timeline.playback import BEAM, Moment
from board.rules.public.view import OpenShot

_SHOT_COLOURS = {"laser": "laser", "autocannon": "tracer", "rockets": "fire"}


def draw_trails(
    surface: pygame.Surface,
    camera: Camera,
    moment: Moment,
    options: Options,
    scale: float,
    level: int,
) -> None:
    cars, drives, seconds = moment.view.cars, moment.playback.drives, moment.seconds
    sight, width = camera.area, max(4 * scale, camera.cell_px * 0.26)
    for car in reversed(cars):
        drive = drives[car.name]
        shown = car.name not in options.hidden and car.status != "retired"
        if not (shown and drive.steps and sight.colliderect(drive.area)):
            continue
        strong = options.selected in (None, car.name)
        colour = faded(colour_of(car.colour), 0.4 if strong else 0.26)
        for index, (its_level, points) in enumerate(drive.trail(seconds)):
            if its_level == level:
                first = width if index else width * 0.2
                strokes.ribbon(surface, camera.to_pixels(points), colour, width, first)


def draw_shot_lines(surface: pygame.Surface, camera: Camera, moment: Moment, scale: float) -> None:
    """Who fired at whom stays on the board, faintly for a miss."""
    lines: dict[tuple[Point, Point, str], bool] = {}
    for age, event in moment.past:
        if isinstance(event, OpenShot) and age >= BEAM:
            ends = camera.cell_centre(event.cell), camera.cell_centre(event.toward), event.gun
            lines[ends] = lines.get(ends, False) or event.harm.damage > 0
    for (start, end, gun), hit in lines.items():
        colour = faded(PALETTE[_SHOT_COLOURS[gun]], 0.85 if hit else 0.5)
        if hit:
            strokes.line(surface, start, end, colour, 2 * scale)
        else:
            strokes.dashed(surface, start, end, colour, scale, 8 * scale)
