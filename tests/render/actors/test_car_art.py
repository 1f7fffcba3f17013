import random
from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.render.actors.art import bodywork
from board.render.actors.art.car import car_in_box, car_picture
from board.render.actors.art.parts import kind_of
from board.render.actors.art.portrait import round_picture
from board.render.paint.memo import PICTURES
from board.rules.model.design import Design
from board.rules.model.house import ModuleType
from board.rules.public.filter import module_grid

RED = "#ff2020"


def grid_of(*layout):
    return module_grid(Design(layout=layout), bundled_house())


def changed(grid, slot, **values):
    return tuple(
        tuple(replace(m, **values) if (r, c) == slot else m for c, m in enumerate(row))
        for r, row in enumerate(grid)
    )


def pixels(picture):
    return pygame.image.tobytes(picture, "RGBA")


def outline(grid, length=120):
    canvas, picture = pygame.Surface((200, 200), pygame.SRCALPHA), car_picture(grid, RED, length)
    canvas.blit(picture, picture.get_rect(center=(100, 100)))
    return pygame.mask.from_surface(canvas)


def test_each_design_has_its_own_outline():
    outlines = [outline(grid_of(*design.layout)) for design in bundled_designs().values()]
    for one, other in combinations(outlines, 2):
        shared = one.overlap_area(other, (0, 0))
        assert one.count() + other.count() - 2 * shared > 0.05 * shared


@pytest.mark.parametrize("seed", range(12))
def test_any_layout_stays_within_its_cell_and_its_box(seed):
    chance = random.Random(seed)
    rows, columns = (
        [(1, 1), (15, 15), (1, 15), (15, 1)][seed] if seed < 4 else (seed - 2, 13 - seed)
    )
    letters = ["C", *chance.choices("AEB<>RGF....", k=rows * columns - 1)]
    chance.shuffle(letters)
    grid = grid_of(*("".join(letters[n * columns : (n + 1) * columns]) for n in range(rows)))
    first, *others = outline(grid, 60).get_bounding_rects()
    drawn = first.unionall(others)
    assert max(drawn.size) > 45 and drawn.w <= 66 and drawn.h <= 60
    boxed = car_in_box(grid, RED, (90, 70)).get_bounding_rect(128)
    assert boxed.w <= 90 and boxed.h <= 70


def test_a_car_of_sixteen_pixels_is_mostly_its_drivers_colour():
    for design in bundled_designs().values():
        picture = car_picture(grid_of(*design.layout), RED, 16)
        colours = [
            picture.get_at((x, y)) for x in range(picture.width) for y in range(picture.height)
        ]
        solid = [colour for colour in colours if colour.a > 200]
        assert sum(c.r > 120 and c.r > 1.6 * c.g for c in solid) > 0.45 * len(solid)


def test_a_gms_own_module_looks_like_what_it_does_whatever_its_letter():
    grid, turbine = grid_of("ACA", "AEA"), ModuleType(name="Turbine", hp=9, max_speed=5)
    own = changed(grid, (1, 1), letter="G", type=turbine, hp=9)
    assert pixels(car_picture(own, RED, 80)) == pixels(car_picture(grid, RED, 80))
    assert kind_of(ModuleType(name="Spiked engine", hp=1, max_speed=1, ram=1)) == "ram"
    assert kind_of(ModuleType(name="Ballast", hp=1, max_speed=-1)) == "armour"


def test_an_outer_module_is_torn_off_and_an_inner_one_is_burnt_out():
    grid = grid_of("AAA", "AAA", "ACA", "AAA")
    whole, torn = outline(grid), outline(changed(grid, (0, 1), hp=0))
    assert torn.count() < 0.97 * whole.count()
    stages = [changed(grid, (1, 1), hp=hp) for hp in (100, 80, 20, 0)]
    assert outline(stages[-1]).count() == pytest.approx(whole.count(), rel=0.01)
    assert len({pixels(car_picture(stage, RED, 120)) for stage in stages}) == 4


def test_a_helmet_is_in_its_drivers_colour_and_stands_in_for_a_damaged_portrait():
    helmet = round_picture(b"", RED, 48)
    red, _, blue, _ = pygame.transform.average_color(helmet, consider_alpha=True)
    assert red > 1.3 * blue
    assert helmet.get_at((1, 1)).a == 0
    assert pixels(round_picture(b"RIFF\0\0\0\0WEBPVP8 ", RED, 48)) == pixels(helmet)


def test_a_car_at_every_angle_does_not_crowd_out_its_master(monkeypatch):
    monkeypatch.setattr(PICTURES, "limit", 1 << 20)
    grid = module_grid(next(iter(bundled_designs().values())), bundled_house())
    car_picture(grid, RED, 180, 1)
    monkeypatch.setattr(bodywork, "from_svg", lambda *_: pytest.fail("it is drawn anew"))
    for angle in range(1, 90, 4):
        car_picture(grid, RED, 180, angle)
    assert car_picture(grid, RED, 170, 1).width > 100
