"""Whatever affects play is drawn, whatever art the designer adds."""

from dataclasses import replace

import pygame
import pytest
from PIL import Image, ImageChops

from board.base.language import translator
from board.publish.picture.images import as_image
from board.publish.picture.turn import draw_picture
from board.render.board import BoardRenderer, Options, empty_view
from board.render.camera import Camera
from board.render.circuit.road.counts import DISC_RADIUS, discs
from board.render.timeline.playback import Playback
from board.rules.public.filter import public_view
from board.rules.public.view import HazardView
from board.tiled.load import load_track
from board.tiled.pave.paving import pave
from board.track.track import Track
from tests.tiled.curved.maps import box, drawn, ring

CLEAR, MAGENTA = (0, 0, 0, 0), (255, 0, 255, 255)
BARE = Options(tags=False, labels=False)


def picture(track, art, centre, cell_px=20, size=(160, 120), view=None):
    surface = pygame.Surface(size, depth=32)
    camera = Camera(track, surface.get_rect())
    camera.look_at(centre, cell_px)
    moment = Playback(view or empty_view(track)).end
    BoardRenderer(track, art).draw(surface, camera, moment, translator("en"), BARE)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


def changed(one, other, by=60):
    """How many pixels differ plainly."""
    apart = [abs(a - b) for a, b in zip(one.tobytes(), other.tobytes(), strict=True)]
    return sum(max(apart[n : n + 3]) > by for n in range(0, len(apart), 3))


@pytest.fixture(scope="module")
def under(tmp_path_factory):
    """Loads a map with cover in its infield, and on top a picture of one colour."""
    folder = tmp_path_factory.mktemp("art")
    pave(path := drawn(folder, ring(), box("cover", 20, 14, 4, 2)))
    plain = path.read_text("utf-8")

    def load(colour, place='x="0" y="3200" width="4480" height="3200"', properties=""):
        Image.new("RGBA", (8, 8), colour).save(folder / "art.png")
        art = (
            '<tileset firstgid="900" name="a" tilewidth="8" tileheight="8" tilecount="1">'
            '<image source="art.png" width="8" height="8"/></tileset><objectgroup id="90">'
            f'<object id="90" gid="900" {place}>{properties}</object></objectgroup></map>'
        )
        path.write_text(plain.replace("</map>", art) if colour else plain, "utf-8")
        return load_track(path)[:2]

    return load


def test_a_clear_picture_hides_neither_cover_nor_scenery(under):
    views = [picture(*under(colour), (22, 15), 10, (300, 120)) for colour in (None, CLEAR)]
    assert changed(*views, by=4) == 0


def test_cover_and_cells_show_over_an_opaque_picture(under):
    track, art = under(MAGENTA)
    blank = Image.new("RGB", (160, 120), MAGENTA[:3])
    assert changed(picture(track, art, (34, 16)), blank) == 0
    assert changed(picture(track, art, (22, 15)), blank) > 400
    assert changed(picture(track, art, (30, 6)), blank) > 400


def test_an_obstacle_with_a_clear_picture_is_drawn(under):
    blocks = '<properties><property name="obstacle" type="bool" value="true"/></properties>'
    track, art = under(CLEAR, 'x="1300" y="410" width="40" height="40"', blocks)
    at, gone = (
        track.geometry.centre(*track.plan.obstacles),
        replace(empty_view(track), obstacles=()),
    )
    assert changed(picture(track, art, at), picture(track, art, at, view=gone)) > 60


def test_a_grid_map_shows_its_cover_and_pit_boxes(races):
    track, art, *_ = races.loaded("oval")
    x, y = at = track.geometry.centre(cell := track.course.grid[0].cell)
    for change in {"pits": (cell,)}, {"cover": (((x, y), (x + 2, y), (x + 2, y + 2)),)}:
        marked = Track(track.plan.but(**change))
        assert changed(picture(track, art, at), picture(marked, art, at), by=30) > 100


@pytest.mark.parametrize("kind", ["oil", "rough", "mine"])
def test_a_hazard_stands_out_on_the_whole_map(races, kind):
    track, art, *_ = races.loaded("speedway")
    cell = track.course.racing_line[8].cell
    hazards = (HazardView(cell, kind),)
    views = empty_view(track), replace(empty_view(track), hazards=hazards)
    pictures = (picture(track, art, track.geometry.centre(cell), 8, view=view) for view in views)
    assert changed(*pictures, by=70) >= 50


def test_no_corners_label_covers_a_disc(races):
    track, art, *_ = races.loaded("lagoon")
    for size in (1600, 1000), (900, 600):
        surface = pygame.Surface(size, depth=32)
        camera, moment = Camera(track, surface.get_rect()), Playback(empty_view(track)).end
        labels = BoardRenderer(track, art).draw(surface, camera, moment, translator("ru")).plates
        side = 2 * DISC_RADIUS * camera.cell_px
        for at in discs(track):
            disc = pygame.Rect(0, 0, side, side).move_to(center=camera.to_pixel((at.real, at.imag)))
            assert len(labels) == 4 and disc.collidelist(labels) < 0


def test_the_credit_is_on_the_board_and_stays_with_the_art(races):
    track, art, *_ = races.loaded("lagoon")
    credited = replace(art, scene=art.scene.but(credit="© OpenStreetMap contributors"))
    stored = type(art).from_bytes(credited.to_bytes())
    assert changed(*(picture(track, a, (20, 20), size=(300, 60)) for a in (art, stored))) > 200


def test_the_credit_is_upright_under_the_last_close_up_of_a_turns_picture(races):
    track, art, *_ = races.loaded("lagoon")
    credited = replace(art, scene=art.scene.but(credit="© OpenStreetMap contributors"))
    state = races.grid("lagoon", ["Ada"])
    view, tr = public_view(state, state, ()), translator("en")
    pictures = (as_image(draw_picture(BoardRenderer(track, a), view, tr)) for a in (art, credited))
    left, top, right, bottom = ImageChops.difference(*pictures).convert("L").getbbox()
    assert right - left > 6 * (bottom - top) > 100
