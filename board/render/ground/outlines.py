"""A road of any shape in flat colours, from the outlines of its cells."""

import pygame

from board.render.paint.palette import PALETTE, corner_colour
from board.render.paint.theme import THEME, Colour, mix
from board.track.plan import Point
from board.track.terms import DECK, LEVELS, TUNNEL
from board.track.track import Track

_FINER = 3
_DECK_EDGE = 0.9


def flat_road(
    track: Track, corner: Point, size: tuple[int, int], cell_px: float, asphalt: Colour
) -> pygame.Surface:
    """Draws the road from its cells' outlines. `corner` is the place at the picture's top left."""
    plan, geometry, zoom = track.plan, track.geometry, cell_px * _FINER
    colours = dict.fromkeys(track.road.cells, asphalt)
    for bend in plan.corners:
        colours.update(dict.fromkeys(bend.cells, corner_colour(bend)))
    colours.update(dict.fromkeys(plan.pits, THEME.link))
    colours.update(dict.fromkeys(plan.finish, PALETTE["finish_light"]))
    image = pygame.Surface((size[0] * _FINER, size[1] * _FINER), pygame.SRCALPHA)
    image.fill((*asphalt[:3], 0))
    for level in LEVELS:
        outlines = {
            cell: [
                ((x - corner[0]) * zoom, (y - corner[1]) * zoom) for x, y in geometry.outline(cell)
            ]
            for cell in colours
            if geometry.level(cell) == level
        }
        for cell in outlines if level == DECK else ():
            # A gap at each side of a deck shows which road is on top.
            x, y = geometry.direction(track.road.poses(cell)[0])
            for reach in _DECK_EDGE * zoom, -_DECK_EDGE * zoom:
                beside = [(u - y * reach, v + x * reach) for u, v in outlines[cell]]
                pygame.draw.polygon(image, (*THEME.tag[:3], 255), beside)
        for cell, outline in outlines.items():
            pygame.draw.polygon(
                image, mix(colours[cell], THEME.tag, 0.55 * (level == TUNNEL)), outline
            )
    return pygame.transform.smoothscale(image, size)
