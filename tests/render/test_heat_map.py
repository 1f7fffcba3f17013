import pygame

from board.base.language import translator
from board.render.charts.heat_map import draw_heat_map
from board.tiled.load import find_track, load_track
from tests.rules.roads import at


def test_the_cell_with_more_crashes_is_the_brighter():
    track, art, _, _ = load_track(find_track("oval"))

    def halves(crashes):
        picture = draw_heat_map(track, art, crashes, "Oval", translator("en"))
        width, height = picture.get_size()
        sides = (picture.subsurface(x, 100, width // 2, height - 100) for x in (0, width // 2))
        # Counted, since an average would drown a few cells.
        return [pygame.mask.from_threshold(s, "white", (40, 40, 40)).count() for s in sides]

    west, east = halves({at(12, 21): 90, at(36, 21): 10}), halves({at(12, 21): 10, at(36, 21): 90})
    assert west[0] > east[0] + 100
    assert east[1] > west[1] + 100
