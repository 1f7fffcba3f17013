from dataclasses import replace
from itertools import combinations, pairwise

import pygame
import pytest

from board.base.language import translator
from board.render.actors.cars import draw_ghost
from board.render.board import BoardRenderer, Options, ViewCache, empty_view
from board.render.camera import Camera, middle
from board.render.paint import memo
from board.render.paint.palette import PALETTE
from board.render.timeline.playback import Playback
from board.rules.model.orders import Order
from board.rules.public.view import Impact, RadioLine, UnseenHit
from board.track.grid.build import grid_cells
from board.track.plan import TrackPlan
from board.track.track import Track
from tests.rules.roads import at, pose, square

TRACKS = ("oval", "eight", "city", "canyon")


class Board:
    def __init__(self, track, art=None, size=(1000, 720), language="en"):
        self.renderer = BoardRenderer(track, art)
        self.surface = pygame.Surface(size, depth=32)
        self.camera = Camera(track, self.surface.get_rect())
        self.tr = translator(language)

    def draw(self, shown, **how):
        moment = shown if hasattr(shown, "tokens") else Playback(shown).end
        return self.renderer.draw(self.surface, self.camera, moment, self.tr, **how)

    def pixels(self, cell=None):
        part = self.surface.subsurface(self.camera.cell_rect(cell)) if cell else self.surface
        return pygame.image.tobytes(part, "RGB")


def board_of(races, name="eight", **how):
    return Board(races.loaded(name).track, races.loaded(name).art, **how)


def assert_nothing_is_covered(frame, viewport, avoid=()):
    assert not [pair for pair in combinations(frame.plates, 2) if pair[0].colliderect(pair[1])]
    for plate in frame.plates:
        assert viewport.contains(plate)
        assert plate.collidelist([*frame.cars.values(), *avoid]) < 0


@pytest.mark.parametrize("track", TRACKS)
def test_on_a_whole_track_at_forum_width_every_tag_and_label_has_a_place(races, track):
    board = board_of(races, track, language="ru")
    for view in races.brawling(track):
        frame = board.draw(view, options=Options(distances=True))
        assert_nothing_is_covered(frame, board.camera.viewport)
        assert frame.tags.keys() == {c.name for c in view.cars if c.status != "finished"}
        radio = sum(isinstance(h, RadioLine) and h.car in frame.tags for h in view.happenings)
        labels = len(frame.plates) - len(frame.tags) - len(frame.markers) - radio
        assert labels == len(view.track.plan.corners)


@pytest.mark.parametrize(
    ("size", "scale"), [((1000, 560), 1), ((1280, 720), 1.3), ((3840, 2160), 2.4)]
)
@pytest.mark.parametrize("close_up", [False, True])
def test_an_eight_car_pile_up_shows_every_name_and_collision(races, size, scale, close_up):
    board, view = board_of(races, size=size), races.piling_up()
    if close_up:
        board.camera.frame([middle(square(car)) for car in view.cars], closest=48 * scale)
    avoid = [pygame.Rect(0, 0, size[0] // 4, size[1] // 5)]
    frame = board.draw(view, scale=scale, avoid=avoid)
    assert_nothing_is_covered(frame, board.camera.viewport, avoid)
    assert set(frame.tags) == set(races.names)
    marked = [h for h in view.happenings if isinstance(h, Impact | UnseenHit)]
    assert [frame.happening_at(rect.center) for rect, _ in frame.markers] == marked


def test_a_click_on_a_car_or_its_tag_finds_the_car(races):
    board, view = board_of(races), races.piling_up()
    frame = board.draw(view)
    for car in view.cars:
        assert frame.car_at(board.camera.cell_centre(car.cell)) == car.name
        assert frame.car_at(frame.tags[car.name].center) == car.name
    assert frame.car_at(board.camera.to_pixel((58.5, 30.5))) is None


def test_tags_ride_with_their_cars_and_seldom_move_aside(races):
    board, moves, steps = board_of(races), [], 0
    for view in races.brawling("eight")[3:5]:
        playback, cache = Playback(view), ViewCache()
        times = range(int(playback.duration * 30))
        frames = [board.draw(playback.at(n / 30), cache=cache) for n in times]
        for before, after in pairwise(frames):
            for name in before.tags.keys() & after.tags.keys():
                was, now = (
                    pygame.Vector2(f.tags[name].center) - f.cars[name].center
                    for f in (before, after)
                )
                moves += [was.distance_to(now)] * (was.distance_to(now) > 3)
                steps += 1
    assert len(moves) < 0.15 * steps


def test_a_picture_does_not_depend_on_what_was_drawn_before(races):
    view, used = races.piling_up(), board_of(races)
    moments = Playback(view).at(1.5), Playback(view).end
    cache = ViewCache(live=True)
    for other in races.brawling("eight")[:3]:
        used.camera.zoom(1.3, glide=True)
        used.camera.tick(0.05)
        used.draw(Playback(replace(other, obstacles=(at(20, 5),))).at(1), cache=cache)
    used.camera.fit()
    fresh = board_of(races)
    for moment in moments:
        used.draw(moment)
        for kept in (memo.PICTURES, memo.MASTERS):
            kept.__init__(kept.limit)
        fresh.draw(moment)
        assert used.pixels() == fresh.pixels()


def test_a_live_window_settles_into_the_exported_picture(races):
    window, export, cache = board_of(races), board_of(races), ViewCache(live=True)
    playback = Playback(races.piling_up())
    for board in (window, export):
        board.camera.frame([(20, 5)], glide=board is window)
    for frame in range(600):
        gliding = window.camera.tick(1 / 30)
        moment = playback.at(frame / 5)
        cache.sharpen()
        if window.draw(moment, cache=cache).settled and moment.ended and not gliding:
            break
    export.draw(playback.end)
    assert frame < 599
    assert window.pixels() == export.pixels()


def test_a_window_with_no_time_to_bake_still_shows_the_road_where_it_jumps_to(races):
    board, cache = board_of(races), ViewCache(live=True)
    view = empty_view(races.loaded("eight").track)
    for cell in ((10.5, 5.5), (45.5, 38.5)):
        board.camera.look_at(cell, 60)
        board.draw(view, cache=cache)
    assert board.surface.get_at(board.camera.viewport.center) == pygame.Color(PALETTE["asphalt"])


def test_a_live_ground_keeps_up_with_pans_zooms_and_cleared_obstacles(races):
    window, export = board_of(races, "canyon"), board_of(races, "canyon")
    view, cache = empty_view(races.loaded("canyon").track), ViewCache(live=True)
    bare, rock = Options(labels=False), view.obstacles[0]
    export.camera = camera = window.camera
    camera.look_at(view.track.geometry.centre(rock), 20)
    for change, obstacles in (
        (lambda: camera.pan(-150, 90), view.obstacles),
        (lambda: camera.pan(100, 3), view.obstacles),
        (lambda: None, view.obstacles[1:]),
        (lambda: camera.zoom(0.4, glide=True), view.obstacles),
    ):
        shown = replace(view, obstacles=obstacles)
        window.draw(shown, options=bare, cache=cache)
        change()
        while camera.tick(0.1) | (not window.draw(shown, options=bare, cache=cache).settled):
            cache.sharpen()
        export.draw(shown, options=bare)
        assert window.pixels() == export.pixels()


def test_nothing_is_drawn_outside_the_viewport(races):
    board, playback = board_of(races), Playback(races.piling_up())
    board.surface.fill("magenta")
    board.camera.viewport = inside = pygame.Rect(200, 150, 300, 200)
    board.camera.frame([(21.5, 5.5)], closest=90, margin=0)
    for step in range(12):
        board.draw(playback.at(playback.duration * step / 11))
    untouched = pygame.mask.from_threshold(board.surface, "magenta", (1, 1, 1))
    assert untouched.count() == 1000 * 720 - inside.w * inside.h
    assert board.surface.get_clip() == board.surface.get_rect()


def test_the_gm_can_put_down_and_clear_obstacles(races):
    board, view = board_of(races, "canyon"), empty_view(races.loaded("canyon").track)
    rock, *others = view.obstacles
    free = next(cell for cell in view.track.road.cells if cell not in view.obstacles)
    looks = []
    for obstacles in (view.obstacles, (*others, free), view.obstacles):
        board.draw(replace(view, obstacles=obstacles))
        looks.append((board.pixels(rock), board.pixels(free)))
    assert looks[0] == looks[2]
    assert all(a != b for a, b in zip(looks[0], looks[1], strict=True))


def test_an_overlay_lies_on_the_road_but_under_the_cars(races):
    board, view = board_of(races), races.piling_up()
    board.camera.frame([middle(square(view.cars[0]))])
    board.draw(view, options=Options(tags=False), under=lambda surface, _: surface.fill("blue"))
    x, y = board.camera.cell_centre(view.cars[0].cell)
    assert board.surface.get_at((x, y)) != pygame.Color("blue")
    assert board.surface.get_at((0, 719)) == pygame.Color("blue")


def test_a_hidden_car_leaves_its_cell_empty_and_its_ghost_can_be_put_elsewhere(races):
    board = board_of(races)
    view = races.played(races.grid("eight", ["Ada"]), {})[1]
    board.draw(empty_view(view.track))
    bare, cell_before = board.pixels(), board.pixels(at(10, 22))
    assert not board.draw(view, options=Options(hidden=frozenset({"Ada"}))).cars
    assert board.pixels() == bare
    draw_ghost(board.surface, board.camera, view.cars[0], pose(10, 22, "W"))
    assert board.pixels(at(10, 22)) != cell_before


def test_only_a_two_way_road_gets_a_centre_line():
    arrows = tuple((x, y, "WWEE"[y]) for x in range(8) for y in range(4))
    track = Track(TrackPlan(title="", size=(8, 4), arrows=arrows, cells=grid_cells(arrows)))
    board = Board(track)
    board.draw(empty_view(track))

    def paint(x, y):
        return board.surface.get_at([int(n) for n in board.camera.to_pixel((x, y))])

    asphalt = pygame.Color(PALETTE["asphalt"])
    assert paint(3.5, 1.5) == asphalt
    assert all(paint(x, 2).r > paint(x, 2).b + 80 for x in (3.1, 3.5))
    assert paint(3.5, 1).b > asphalt.b + 40 > paint(3.1, 1).b


def test_odd_names_and_long_radio_lines_stay_small_plates(races):
    names = ("<img src=x>", "{0} %s", "🏎️💥", "赛车手", "سائق", "W" * 40, "\u200b.")
    orders = {name: Order(speed=3, say=(name + " \n") * (450 // (len(name) + 2))) for name in names}
    view = races.played(races.grid("eight", names), orders)[1]
    board = board_of(races, language="ru")
    frame = board.draw(view)
    assert len(frame.tags) == len(names)
    assert all(plate.w < 270 and plate.h < 100 for plate in frame.plates)
    assert_nothing_is_covered(frame, board.camera.viewport)


@pytest.mark.parametrize("size", [(1, 1), (40, 30), (1280, 720)])
def test_the_largest_map_draws_at_any_zoom_in_any_viewport(races, size):
    arrows = tuple((x, y, "E") for x in range(-256, 256) for y in (-256, 255))
    track = Track(
        TrackPlan(
            title="", origin=(-256, -256), size=(512, 512), arrows=arrows, cells=grid_cells(arrows)
        )
    )
    board, cache = Board(track, size=size), ViewCache(live=True)
    board.draw(empty_view(track), cache=cache)
    board.camera.look_at((-255.5, 255.5), 1000, glide=True)
    while board.camera.tick(0.1):
        board.draw(empty_view(track), cache=cache)
    board.draw(empty_view(track))
    assert board.surface.get_at(board.camera.viewport.center) == pygame.Color(PALETTE["asphalt"])


def test_a_cache_of_surfaces_keeps_within_its_bytes_by_dropping_the_least_used():
    cache = memo.SurfaceCache(200_000)
    for key in range(50):
        cache.keep(key, pygame.Surface((100, 100)))
        assert cache.find(0) is not None
        assert cache.size <= 200_000
    assert cache.find(1) is None


def test_in_a_crowd_tags_go_to_the_leaders_or_to_the_cars_round_the_selected_one(races):
    names = [f"Driver {number}" for number in range(40)]
    view = races.played(races.grid("oval", names), dict.fromkeys(names, Order(speed=3)))[1]
    board, order = board_of(races, "oval", size=(1280, 720)), [car.name for car in view.cars]
    assert set(board.draw(view).tags) == set(order[:16])
    frame = board.draw(view, options=Options(selected=order[-1]))
    assert set(order[-4:]) < set(frame.tags) < set(order[16:])
    assert_nothing_is_covered(frame, board.camera.viewport)
    assert len(board.draw(view, options=Options(most_tags=None)).tags) == 40
