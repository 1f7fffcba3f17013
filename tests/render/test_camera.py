import pygame
import pytest

from board.render.camera import Camera
from board.render.charts.minimap import Minimap
from board.render.labels.rulers import draw_rulers, inside_tile_rulers
from board.track.grid.build import grid_cells
from board.track.plan import TrackPlan
from board.track.track import Track

VIEWPORT = pygame.Rect(30, 70, 1000, 600)


@pytest.fixture
def camera(races):
    return Camera(races.loaded("eight").track, VIEWPORT)


def settle(camera):
    ticks = 0
    while camera.tick(1 / 60):
        ticks += 1
        assert ticks < 120
    return ticks


def test_a_new_camera_sees_all_the_road(races, camera):
    assert all(map(camera.sees, races.loaded("eight").track.road.cells))


def test_cells_and_pixels_map_both_ways_west_of_the_origin_too():
    arrows = (-290, -3, "E"), (0, 0, "E"), (200, 5, "E")
    plan = TrackPlan(title="", origin=(-300, -9), size=(512, 20), cells=grid_cells(arrows))
    camera = Camera(Track(plan), VIEWPORT)
    for cell in plan.cells:
        assert camera.sees(cell)
        assert camera.cells_at(camera.cell_centre(cell)) == [cell]


@pytest.mark.parametrize("glide", [False, True])
def test_zooming_keeps_the_point_under_the_pointer(camera, glide):
    pointer = 700, 200
    point, before = camera.to_point(pointer), camera.cell_px
    camera.zoom(2.5, pointer, glide)
    while camera.tick(1 / 60):
        assert camera.to_pixel(point) == pytest.approx(pointer, abs=1.5)
    assert camera.to_pixel(point) == pytest.approx(pointer, abs=1.5)
    assert camera.cell_px == pytest.approx(2.5 * before, abs=1)


def test_the_smallest_turn_of_the_wheel_still_zooms(camera):
    before = camera.cell_px
    camera.zoom(1.01)
    assert camera.cell_px > before


def test_the_map_cannot_be_lost_by_panning_or_zooming(races, camera):
    camera.pan(10**6, -(10**6))
    for _ in range(50):
        camera.zoom(0.5)
    assert camera.cell_px > 5
    assert any(map(camera.sees, races.loaded("eight").track.road.cells))


def test_a_glide_takes_a_while_and_ends_where_a_jump_does(races, camera):
    jumped = Camera(races.loaded("eight").track, VIEWPORT)
    cells = [(58, 38), (50, 30)]
    jumped.frame(cells)
    camera.frame(cells, glide=True)
    assert settle(camera) > 10
    assert (camera.centre, camera.cell_px) == (jumped.centre, jumped.cell_px)
    assert all(map(camera.area.collidepoint, cells))


def test_a_click_on_the_minimap_gives_the_point_drawn_there(races):
    minimap = Minimap(races.loaded("eight").track)
    card = pygame.Rect((40, 500), minimap.size(220, 220))
    for point in ((3.5, 4.5), (60.5, 40.5)):
        assert card.collidepoint(pixel := minimap.to_pixel(card, point))
        assert minimap.point_at(card, pixel) == pytest.approx(point)


def test_rulers_fill_their_strips_and_leave_the_viewport_alone(camera):
    surface = pygame.Surface((800, 600))
    surface.fill("magenta")
    camera.viewport = inside_tile_rulers(surface.get_rect(), 1.5)
    draw_rulers(surface, camera, 1.5, pointed=(30, 20))
    untouched = pygame.mask.from_threshold(surface, "magenta", (1, 1, 1))
    assert untouched.get_bounding_rects() == [camera.viewport]
    assert untouched.count() == camera.viewport.w * camera.viewport.h


def test_zooming_in_and_out_by_as_many_notches_does_not_drift(races):
    camera = Camera(races.loaded("eight").track, (0, 0, 1000, 700))
    for start in range(12, 50):
        camera.look_at((30, 20), start)
        for factor in (*[1.25] * 5, *[0.8] * 5) * 3:
            camera.zoom(factor)
        assert camera.cell_px == pytest.approx(start, abs=1)
