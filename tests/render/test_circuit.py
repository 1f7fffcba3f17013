"""The picture of a curved track."""

import io
from dataclasses import replace

import pygame
import pytest
from PIL import Image

from board.base.language import translator
from board.render.board import BoardRenderer, Options, empty_view
from board.render.camera import Camera
from board.render.circuit.circuit import CircuitPainter
from board.render.circuit.preview import road_png
from board.render.circuit.road.counts import approaches
from board.render.circuit.scenery.nature import DRAWINGS
from board.render.circuit.themes import landscapes
from board.render.ground.chunks import Ground
from board.render.labels.rulers import inside_rulers
from board.render.timeline.playback import Playback
from board.rules.model.edits import add_car
from board.rules.public.filter import public_view
from board.tiled.load import load_track
from board.tiled.pave.paving import pave
from board.track.track import Track
from tests.tiled.curved.maps import drawn, ring

MAGENTA = (255, 0, 255)


def ground(track, art, centre, cell_px=20, size=(400, 300)):
    surface = pygame.Surface(size, depth=32)
    camera = Camera(track, surface.get_rect())
    camera.look_at(centre, cell_px)
    Ground(track, art).draw(surface, camera, frozenset())
    return surface, lambda point: tuple(surface.get_at(camera.to_pixel(point)))[:3]


def circuit(loaded, theme):
    return CircuitPainter(
        loaded.track, next(x.road for x in loaded.art.scene.layers if x.road), theme
    )


def land(circuit, corner=(0, 0), cell_px=6, size=(330, 230)):
    surface = pygame.Surface(size, depth=32)
    circuit.paint_land(surface, corner, cell_px)
    return surface


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_a_wall_of_cover_shows_on_the_verge(races):
    track, art, *_ = races.loaded("speedway")
    walled = Track(track.plan.but(cover=(((35.0, 23.0), (42.0, 23.0)),)))
    grass, wall = (ground(each, art, (38, 23))[1]((36, 23)) for each in (track, walled))
    assert sum(abs(a - b) for a, b in zip(grass, wall, strict=True)) > 60


def test_every_theme_has_a_look_of_its_own_and_always_the_same(races):
    lagoon = races.loaded("lagoon")
    looks = {theme: pixels(land(circuit(lagoon, theme))) for theme in landscapes()}
    assert {"parkland", "desert", "night city", "snow"} <= looks.keys()
    assert len(set(looks.values())) == len(looks)
    for theme in "snow", "night city":
        again = circuit(lagoon, theme)
        land(again, corner=(90, -70))
        assert pixels(land(again)) == looks[theme]


def test_a_misspelt_theme_is_named(tmp_path):
    path = drawn(tmp_path, ring())
    theme = '<properties><property name="theme" value="dessert"/>'
    path.write_text(path.read_text("utf-8").replace("<properties>", theme, 1), "utf-8")
    pave(path)
    (problem,) = load_track(path).problems
    assert "“dessert”" in str(problem.placed) and "desert, night city" in str(problem.placed)


def test_an_obstacles_own_picture_goes_when_it_is_cleared(tmp_path):
    Image.new("RGB", (40, 40), MAGENTA).save(tmp_path / "rock.png")
    rock = (
        '<tileset firstgid="900" name="r" tilewidth="40" tileheight="40" tilecount="1">'
        '<image source="rock.png" width="40" height="40"/></tileset><objectgroup id="90">'
        '<object id="90" gid="900" x="1300" y="440" width="40" height="40"><properties>'
        '<property name="obstacle" type="bool" value="true"/></properties></object></objectgroup>'
    )
    pave(path := drawn(tmp_path, ring()))
    path.write_text(path.read_text("utf-8").replace("</map>", rock + "</map>"), "utf-8")
    track, art, *_ = load_track(path)
    renderer, surface = BoardRenderer(track, art), pygame.Surface((40, 40), depth=32)
    camera, seen = Camera(track, surface.get_rect()), []
    camera.look_at(track.geometry.centre(*track.plan.obstacles), 40)
    for view in empty_view(track), replace(empty_view(track), obstacles=()):
        renderer.draw(surface, camera, Playback(view).end, translator("en"))
        seen.append(surface.get_at((20, 20))[:3] == MAGENTA)
    assert seen == [True, False]


def test_the_picture_for_tiled_shows_the_road_and_lets_a_traced_one_through(races):
    lagoon = races.loaded("lagoon")
    png, (left, top, width, _) = road_png(lagoon.track, circuit(lagoon, "").road.shape, "island")
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    zoom = image.width / width
    for x, y in map(lagoon.track.geometry.centre, lagoon.track.road.cells):
        assert image.getpixel(((x - left) * zoom, (y - top) * zoom))[3] > 220
    assert image.getpixel((0, 0))[3] == 0
    assert len(png) < 100_000


def test_every_drawing_is_in_some_theme():
    assert {kind.draws for t in landscapes().values() for kind in t.scatter} == DRAWINGS.keys()


@pytest.mark.parametrize("theme", ["parkland", "desert", "island"])
def test_nothing_stands_on_the_road(races, theme):
    lagoon = races.loaded("lagoon")
    dressed, bare = circuit(lagoon, theme), circuit(lagoon, theme)
    bare.theme = bare.theme.but(scatter=(), water="none")
    pictures = land(dressed), land(bare)
    assert pixels(pictures[0]) != pixels(pictures[1])
    for x, y in map(lagoon.track.geometry.centre, lagoon.track.road.cells):
        first, second = (picture.get_at((x * 6, y * 6)) for picture in pictures)
        assert first.r <= second.r + 1 and first.r > second.r * 0.7, "a shadow at most"


def test_chunks_join_without_a_seam(races):
    viaduct = races.loaded("viaduct")
    chunked, _ = ground(viaduct.track, viaduct.art, (60, 25))
    whole, one = pygame.Surface(chunked.size, depth=32), circuit(viaduct, "parkland")
    one.paint_land(whole, (50, 17.5), 20)
    one.paint_road(whole, (50, 17.5), 20)
    apart = [abs(a - b) for a, b in zip(pixels(chunked), pixels(whole), strict=True)]
    assert sum(gap > 40 for gap in apart) < len(apart) / 1000


def test_the_designers_art_lies_under_or_over_the_road_as_its_layers_say(tmp_path):
    Image.new("RGB", (20 * 64, 12 * 64), MAGENTA).save(tmp_path / "traced.png")
    picture = '<imagelayer id="90" name="Traced"><image source="traced.png"/></imagelayer>'
    path = drawn(tmp_path, ring(), layers=picture)
    pave(path)
    _, colour = ground(*load_track(path)[:2], (14, 8))
    assert colour((15, 11)) == MAGENTA, "neither land nor scenery hides it"
    assert max(colour((15.2, 6.2))) < 110
    on_top = picture.replace('"90"', '"91"') + "</map>"
    path.write_text(path.read_text("utf-8").replace("</map>", on_top), "utf-8")
    _, colour = ground(*load_track(path)[:2], (14, 8))
    assert colour((15.2, 6.2)) == MAGENTA


@pytest.mark.parametrize("name", ["viaduct", "midtown", "crossfire"])
def test_the_painted_counts_are_the_rules_own(races, name):
    track = races.loaded(name).track
    painted = list(approaches(track))
    for pose, cells, entry in painted:
        assert (cells, entry) == (
            track.next_corner(pose) if cells else (0, track.corner_entry(pose))
        )
    for index, corner in enumerate(track.plan.corners):
        lanes = {entry.lane for _, cells, entry in painted if entry.corner == index and cells <= 1}
        assert lanes == {track.corner_entry(track.road.poses(c)[0]).lane for c in corner.cells}


def test_a_curved_map_has_no_rulers(races):
    assert inside_rulers(races.loaded("lagoon").track, (0, 0, 90, 90)) == (0, 0, 90, 90)
    assert inside_rulers(races.loaded("oval").track, (0, 0, 90, 90)) != (0, 0, 90, 90)


@pytest.mark.parametrize("name", ["viaduct", "foundry"])
def test_a_car_under_a_bridge_or_in_a_tunnel_shows_only_faintly(races, name):
    track, art, *_ = races.loaded(name)
    geometry, renderer = track.geometry, BoardRenderer(track, art)
    design = races.grid(name, ["Ada"]).cars[0].design

    def contrast(cell):
        state = add_car(races.grid(name, ()), "Ada", design, cell=cell)
        pictures = []
        for view in empty_view(track), public_view(state, state, ()):
            pictures.append(surface := pygame.Surface((64, 64), depth=32))
            camera = Camera(track, surface.get_rect())
            camera.look_at(geometry.centre(cell), 64)
            options = Options(tags=False, labels=False)
            renderer.draw(surface, camera, Playback(view).end, translator("en"), options)
        return sum(abs(a - b) for a, b in zip(*map(pixels, pictures), strict=True))

    deck = [cell for cell in track.road.cells if geometry.level(cell) > 0][13]
    below = [cell for cell in track.road.cells if geometry.is_hidden(cell)][9]
    assert 0.15 < contrast(below) / contrast(deck) < 0.55
