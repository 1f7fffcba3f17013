import pygame

from board.render.actors.modules import draw_modules, hits_on, slot_at, slot_rect

RECT = pygame.Rect(10, 20, 200, 260)


def slots(grid):
    return [(row, column) for row, line in enumerate(grid) for column in range(len(line))]


def test_each_slot_is_found_where_it_is_drawn(races):
    grid = races.piling_up().cars[0].modules
    for slot in slots(grid):
        assert RECT.contains(slot_rect(RECT, grid, slot))
        assert slot_at(RECT, grid, slot_rect(RECT, grid, slot).center) == slot
    assert slot_at(RECT, grid, (0, 0)) is None


def test_the_hits_of_a_turn_add_up_to_the_health_lost(races):
    view = races.piling_up()
    for car in view.before:
        assert sum(hit.damage for hit in hits_on(view, car.name)) == car.hp - view.car(car.name).hp


def test_just_the_modules_that_were_hit_are_marked(races):
    view = races.piling_up()
    grid, hits = view.car("Ada").modules, hits_on(view, "Ada")
    plain, marked = pygame.Surface((220, 300)), pygame.Surface((220, 300))
    draw_modules(plain, RECT, grid)
    draw_modules(marked, RECT, grid, hits)

    def look(surface, slot):
        return pygame.image.tobytes(surface.subsurface(slot_rect(RECT, grid, slot)), "RGB")

    changed = {slot for slot in slots(grid) if look(plain, slot) != look(marked, slot)}
    assert changed == {(hit.row, hit.column) for hit in hits} != set()
