"""Where the orders entered so far lead: ways, contacts and lines of fire. No real die is rolled."""

from dataclasses import dataclass

import pygame

from board.render import shapes, strokes
from board.render.cars import draw_ghost
from board.render.theme import THEME, Colour, faded, rgba
from board.rules.aim import Aim
from board.rules.preview import Contact
from board.rules.words import COLLISIONS
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.table.desk import Desk
from board.ui.table.odds import aim_words, percent

_LINE = 16
_STEPS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))


@dataclass(frozen=True)
class Flag:
    """A few lines of text that point at a place on the board."""

    at: tuple[float, float]
    lines: tuple[str, ...]
    colour: Colour
    rect: pygame.Rect


def draw_ways(ui: Ui, desk: Desk) -> None:
    camera, foresight = desk.lens.camera, desk.outlook.foresight
    for car in desk.projector.view.cars:
        path = foresight.paths.get(car.name)
        if path and car.name in desk.orders and car.name != desk.driver:
            cells, colour = [point.cell for point in path], faded(rgba(car.colour), 0.8)
            strokes.route(ui.surface, camera, cells, colour, ui.px(2))
            draw_ghost(ui.surface, camera, car, path[-1].cell, path[-1].heading, 0.5)
    for aim in foresight.aims:
        ends = camera.cell_centre(aim.cell), camera.cell_centre(aim.toward)
        strokes.dashed(ui.surface, *ends, THEME.link if aim.in_range else THEME.faint, ui.px(2))
    for contact in _contacts(desk):
        at, radius = camera.cell_centre(contact.cell), max(ui.px(8), camera.cell_px * 0.55)
        shapes.disc(ui.surface, at, radius, faded(THEME.bad, 0.2), THEME.bad, ui.px(2))


def place_flags(ui: Ui, desk: Desk, taken: list[pygame.Rect]) -> list[Flag]:
    camera, flags = desk.lens.camera, list[Flag]()
    wanted = [(c.cell, contact_lines(ui, c), THEME.bad) for c in _contacts(desk)]
    wanted += [(a.toward, aim_lines(ui, a), THEME.link) for a in desk.outlook.foresight.aims]
    for cell, lines, colour in wanted:
        if not camera.sees(cell):
            continue
        width = min(300, max(ui.measure(line, SMALL, True) for line in lines))
        size = pygame.Rect(0, 0, ui.px(width + 18), ui.px(_LINE * len(lines) + 10))
        x, y = camera.cell_centre(cell)
        places = (
            size.move_to(center=(x + dx * (gap + size.w / 2), y + dy * (gap + size.h / 2)))
            for gap in (camera.cell_px * n for n in (1.5, 3, 4.5, 6.5))
            for dx, dy in _STEPS
        )
        inside = (place.clamp(camera.viewport) for place in places)
        others, busy = [flag.rect.inflate(6, 6) for flag in flags], [*taken, camera.cell_rect(cell)]
        rect = min(
            inside, key=lambda p: (len(p.collidelistall(others)), len(p.collidelistall(busy)))
        )
        flags.append(Flag((x, y), lines, colour, rect))
    return flags


def draw_flags(ui: Ui, flags: list[Flag]) -> None:
    for flag in flags:
        strokes.line(ui.surface, flag.at, flag.rect.center, faded(flag.colour, 0.7), ui.px(1))
    for flag in flags:
        area = ui.area(flag.rect)
        ui.box(area, THEME.tag, 6, flag.colour)
        area = area.inset(8, 5)
        for index, line in enumerate(flag.lines):
            colour = THEME.text if index else flag.colour
            ui.label(area.cut_top(_LINE), line, colour, SMALL, not index, elastic=True)


def _contacts(desk: Desk) -> list[Contact]:
    """Two cars with no order yet are not worth a warning."""
    contacts = desk.outlook.foresight.contacts
    return [contact for contact in contacts if any(name in desk.orders for name in contact.cars)]


def contact_lines(ui: Ui, contact: Contact) -> tuple[str, ...]:
    stakes = ", ".join(f"{name} −{damage}" for name, damage in contact.damage.items())
    return f"{ui.tr(COLLISIONS[contact.kind])} · {percent(contact.chance)}%", stakes


def aim_lines(ui: Ui, aim: Aim) -> tuple[str, ...]:
    stake = f" · {aim.guns} × {aim.damage}" if aim.in_range else ""
    title = ui.tr("{name} fires at {target}", name=aim.car, target=aim.target)
    return title, ui.tr(aim_words(aim)) + stake
