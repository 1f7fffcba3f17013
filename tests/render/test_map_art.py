"""What Tiled's own rasterizer cannot judge: areas, scales, cleared obstacles, newer features."""

import pygame
import pytest

from board.render.ground.map_art import paint_art
from board.tiled.art import TrackArt
from tests.tiled.map_builder import OBSTACLE, Map, element, marked_oval, oval, tile_picture
from tests.tiled.showcase import SIZE, add_collection, add_layer, showcase

GREEN = (40, 110, 50, 255)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def drawn(tmp_path, change, cell_px=16):
    track = Map(tmp_path, SIZE)
    root = track.root()
    change(root)
    return paint_art(track.inspect(root).art, cell_px)


def covered(surface):
    """The box round all that is not bare ground."""
    mask = pygame.mask.from_threshold(surface, GREEN, (2, 2, 2, 255))
    mask.invert()
    first, *rest = mask.get_bounding_rects()
    return tuple(first.unionall(rest))


def test_stored_art_is_the_same_art_with_no_path_in_it(tmp_path):
    track, root = showcase(tmp_path)
    art = track.inspect(root).art
    stored = art.to_bytes()
    assert TrackArt.from_bytes(stored) == art
    assert "photo" not in art.scene.model_dump_json()
    assert len(stored) < sum(map(len, art.images)) + 2000


@pytest.mark.parametrize("cell_px", [0.25, 3.7, 16, 41.5])
def test_cells_meet_without_gaps_at_any_scale(tmp_path, cell_px):
    surface = paint_art(oval(tmp_path).inspect().art, cell_px)
    assert surface.get_size() == (round(40 * cell_px), round(24 * cell_px))
    assert min(pixels(surface)[3::4]) == 255


@pytest.mark.parametrize("cell_px", [5.25, 16, 37])
def test_an_area_is_exactly_that_part_of_the_whole(tmp_path, cell_px):
    track, root = showcase(tmp_path)
    art = track.inspect(root).art
    part = paint_art(art, cell_px, (4, 4, 4, 4))
    same = paint_art(art, cell_px).subsurface(part.get_rect().move(4 * cell_px, 4 * cell_px))
    assert pixels(part) == pixels(same)


def test_a_close_up_of_large_sprites_costs_only_its_own_area(tmp_path):
    track, root = showcase(tmp_path)
    assert (
        paint_art(track.inspect(root).art, 100_000, (3, 3, 0.001, 0.001)).get_at((50, 50)).a == 255
    )


def test_beyond_the_map_lies_the_background(tmp_path):
    art = oval(tmp_path).inspect().art
    assert paint_art(art, 4, (-2, -2, 4, 4)).get_at((1, 1)).a == 0
    surface = paint_art(art, 4, (-2, -2, 4, 4), background=(9, 8, 7))
    assert surface.get_at((1, 1)) == (9, 8, 7, 255)
    assert surface.get_at((15, 15))[:3] == pytest.approx(GREEN[:3], abs=25)


def test_tiles_that_are_not_square_are_stretched_to_square_cells(tmp_path):
    surface = paint_art(oval(tmp_path, tile=(32, 8)).inspect().art, 16)
    assert surface.get_size() == (640, 384)
    assert surface.get_at((8, 3)) == tile_picture(1, 16, 16).getpixel((8, 3))
    assert surface.get_at((8, 13)) == GREEN


def test_a_cleared_obstacle_is_left_out_whether_tile_or_object(tmp_path):
    bare = pixels(paint_art(oval(tmp_path).inspect().art, 8))
    track = marked_oval(tmp_path)
    element("object", track.objects, id=9, gid=OBSTACLE, x=160, y=320, width=16, height=16)
    art = track.inspect().art
    assert pixels(paint_art(art, 8, cleared=[(25, 20), (10, 19), (20, 3)])) == bare
    assert pixels(paint_art(art, 8, cleared=[(25, 20)])) != bare
    assert pixels(paint_art(art, 8, cleared=[(10, 19)])) != bare


@pytest.mark.parametrize(
    ("attributes", "part", "box"),
    [
        ({}, {}, (80, 56, 18, 40)),
        ({}, {"x": 0, "y": 20, "width": 6, "height": 10}, (80, 86, 6, 10)),
        ({"tilerendersize": "grid"}, {}, (80, 80, 12, 16)),
        ({"tilerendersize": "grid", "fillmode": "preserve-aspect-fit"}, {}, (83, 80, 8, 16)),
    ],
)
def test_a_tile_is_cut_and_sized_as_its_tileset_says(tmp_path, attributes, part, box):
    def change(root):
        tile = add_collection(root, tmp_path, 20, **attributes).find("tile")
        tile.attrib.update({name: str(value) for name, value in part.items()})
        add_layer(root, {(5, 5): 20})
        root.find("layer").set("visible", "0")
        root.set("backgroundcolor", "#286e32")

    assert covered(drawn(tmp_path, change)) == pytest.approx(box, abs=1)


def test_a_blend_mode_mixes_a_layer_with_what_is_under_it(tmp_path):
    surface = drawn(tmp_path, lambda root: add_layer(root, {(0, 0): 1}, mode="multiply"))
    assert surface.get_at((15, 15))[:3] == pytest.approx([n * n / 255 for n in GREEN[:3]], abs=1)
    assert surface.get_at((31, 15)) == GREEN


def test_an_svg_image_is_drawn(tmp_path):
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="16">'
        '<rect width="32" height="16" fill="#f00"/></svg>',
        encoding="utf-8",
    )
    surface = drawn(
        tmp_path, lambda root: element("image", element("imagelayer", root), source="a.svg")
    )
    assert (surface.get_at((30, 14)), surface.get_at((47, 14))) == ((255, 0, 0, 255), GREEN)


def test_a_text_object_is_lettered_in_its_box(tmp_path):
    def change(root):
        root.find("layer").set("visible", "0")
        root.set("backgroundcolor", "#286e32")
        sign = element("object", root.find("objectgroup"), id=1, x=20, y=40, width=150, height=30)
        element("text", sign, color="#ffffff", halign="right").text = "Боксы"

    box = pygame.Rect(covered(drawn(tmp_path, change)))
    assert pygame.Rect(110, 40, 60, 30).contains(box)
    assert box.width > 35
