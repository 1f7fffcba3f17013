"""Where the orders entered so far lead: ways, contacts and lines of fire. No real die is rolled."""

from itertools import product
from typing import NamedTuple

import pygame

from board.render.actors.cars import colour_of, draw_ghost
from board.render.camera import Camera
from board.render.labels.layout import nearest_on
from board.render.paint import shapes, strokes
from board.render.paint.theme import THEME, Colour, faded
from board.rules.forecast.aim import Aim
from board.rules.forecast.foresight import Contact
from board.rules.model.events import Drop, Service
from board.rules.public.odds import percent
from board.text.log import describe_rulable
from board.text.words import COLLISIONS
from board.track.terms import Cell
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.parts.odds import aim_damage, aim_words, fire_words
from board.ui.race.session import RaceSession

_LINE = 16
_Aside = tuple[float, tuple[int, int]]
"""How many cells from its own a flag lies, and which way."""
_WAYS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))
_ASIDES: list[_Aside] = list(product((1.5, 3, 4.5, 6.5), _WAYS))
# More would hide the board. The side panel lists them all once every order is in.
_MOST_FLAGS = 12


class Flag(NamedTuple):
    """A few lines of text that point at a cell."""

    cell: Cell
    lines: tuple[str, ...]
    colour: Colour


class Flags:
    """Places the labels of foreseen contacts and shots.

    While the camera moves, each flag keeps to its side of its cell.
    """

    def __init__(self) -> None:
        self._asides: dict[Flag, _Aside] = {}

    def place(
        self, ui: Ui, session: RaceSession, taken: list[pygame.Rect], at_rest: bool
    ) -> list[tuple[Flag, pygame.Rect]]:
        """Places the flags that are in sight, contacts first."""
        camera, foresight = session.camera, session.forecast.foresight
        flags = [Flag(c.cell, contact_lines(ui, c), THEME.bad) for c in _contacts(session)]
        flags += [Flag(aim.toward, aim_lines(ui, aim), THEME.link) for aim in foresight.aims]
        flags += [_work_flag(ui, session, event) for event in foresight.road_work]
        cells = [car.cell for car in session.state.cars if car.on_road]
        cells += [path[-1].cell for path in foresight.paths.values()]
        busy = [*taken, *camera.cell_rects([*cells, *(flag.cell for flag in flags)])]
        placed: list[tuple[Flag, pygame.Rect]] = []
        if at_rest:
            self._asides = {}
        for flag in [flag for flag in flags if camera.sees(flag.cell)][:_MOST_FLAGS]:
            width = min(400, max(ui.measure(line, SMALL, True) for line in flag.lines))
            size = ui.px(width + 18), ui.px(_LINE * len(flag.lines) + 10)
            rect = pygame.Rect((0, 0), size).move_to(center=camera.cell_centre(flag.cell))
            if flag not in self._asides:
                others = [other.inflate(6, 6) for _, other in placed]
                self._asides[flag] = _clearest(camera, rect, others, busy)
            placed.append((flag, _moved(camera, rect, self._asides[flag])))
        return placed


def draw_foresight(ui: Ui, session: RaceSession) -> None:
    camera, foresight = session.camera, session.forecast.foresight
    surface, width, others = ui.surface, ui.px(2), session.orders.keys() - {session.driver}
    for car in session.player.view.cars:
        if car.name in others and (path := foresight.paths.get(car.name)):
            colour = faded(colour_of(car.colour), 0.8)
            strokes.route(surface, camera, tuple(point.cell for point in path), colour, width)
            draw_ghost(surface, camera, car, path[-1].pose, 0.5)
    for aim in foresight.aims:
        ends = camera.cell_centre(aim.cell), camera.cell_centre(aim.toward)
        strokes.dashed(surface, *ends, THEME.link if aim.in_range else THEME.faint, width)
    for drop in (event for event in foresight.road_work if isinstance(event, Drop)):
        for cell in drop.cells:
            pygame.draw.polygon(surface, THEME.warning, camera.cell_outline(cell), width)
    radius = max(8 * ui.scale, camera.cell_px * 0.55)
    for contact in _contacts(session):
        at = camera.cell_centre(contact.cell)
        shapes.disc(surface, at, radius, faded(THEME.bad, 0.2), THEME.bad, width)


def draw_flags(ui: Ui, camera: Camera, flags: list[tuple[Flag, pygame.Rect]]) -> None:
    for flag, rect in flags:
        at = camera.cell_centre(flag.cell)
        strokes.line(ui.surface, at, nearest_on(rect, at), faded(flag.colour, 0.7), ui.px(1))
    for flag, rect in flags:
        ui.box(ui.area(rect), THEME.tag, 6, flag.colour)
        area = ui.area(rect).inset(8, 5)
        for index, line in enumerate(flag.lines):
            colour = THEME.text if index else flag.colour
            ui.label(area.cut_top(_LINE), line, colour, SMALL, not index, elastic=True)


def _work_flag(ui: Ui, session: RaceSession, event: Drop | Service) -> Flag:
    line = ui.tr(describe_rulable(event, session.state.track))
    if isinstance(event, Drop):
        return Flag(event.cells[0], (line,), THEME.warning)
    return Flag(event.cell, (line,), THEME.good)


def _contacts(session: RaceSession) -> list[Contact]:
    """Lists the foreseen contacts to warn of.

    Two cars with no order yet are not worth a warning.
    """
    return [c for c in session.forecast.foresight.contacts if session.orders.keys() & set(c.cars)]


def _moved(camera: Camera, rect: pygame.Rect, aside: _Aside) -> pygame.Rect:
    cells, (dx, dy) = aside
    gap = cells * max(camera.cell_px, rect.h / 2)
    return rect.move(dx * (gap + rect.w / 2), dy * (gap + rect.h / 2)).clamp(camera.viewport)


def _clearest(
    camera: Camera, rect: pygame.Rect, flags: list[pygame.Rect], busy: list[pygame.Rect]
) -> _Aside:
    """The nearest that hides the fewest other flags, and then the least of the rest."""
    hidden = {}
    for aside in _ASIDES:
        place = _moved(camera, rect, aside)
        hidden[aside] = len(place.collidelistall(flags)), len(place.collidelistall(busy))
        if hidden[aside] == (0, 0):
            break
    return min(hidden, key=hidden.__getitem__)


def contact_lines(ui: Ui, contact: Contact) -> tuple[str, ...]:
    stakes = ", ".join(f"{name} −{damage}" for name, damage in contact.damage.items())
    return f"{ui.tr(COLLISIONS[contact.kind])} · {percent(contact.chance)}%", stakes


def aim_lines(ui: Ui, aim: Aim) -> tuple[str, ...]:
    stake = f" · {aim_damage(aim)}" if aim.in_range else ""
    return ui.tr(fire_words(aim)), ui.tr(aim_words(aim)) + stake
