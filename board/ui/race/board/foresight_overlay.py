"""Where the orders entered so far lead: ways, contacts and lines of fire. No real die is rolled."""

from dataclasses import dataclass, field
from itertools import product

import pygame

from board.render.actors.cars import colour_of, draw_ghost
from board.render.camera import Camera
from board.render.labels.layout import nearest_on
from board.render.options import CROWD
from board.render.paint import shapes, strokes
from board.render.paint.theme import THEME, Colour, faded
from board.rules.forecast.aim import Aim
from board.rules.forecast.foresight import Contact
from board.text.words import COLLISIONS
from board.track.grid.compass import Cell
from board.ui.kit.area import Area
from board.ui.kit.cards import Card
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.parts.odds import aim_words, fire_words, percent
from board.ui.race.session import RaceSession

_LINE = 16
_Aside = tuple[float, tuple[int, int]]
"""How many cells from its own a flag lies, and which way."""
_WAYS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))
_ASIDES: list[_Aside] = list(product((1.5, 3, 4.5, 6.5), _WAYS))
# In a crowd more would hide the board. The side panel lists them all once every order is in.
_MOST_FLAGS = 8


@dataclass(eq=False)
class Flag:
    """A few lines of text that point at a cell."""

    cell: Cell
    lines: tuple[str, ...]
    colour: Colour
    rect: pygame.Rect
    card: Card = field(default_factory=Card)
    aside: _Aside | None = None

    def lying(self, aside: _Aside, camera: Camera) -> pygame.Rect:
        (x, y), (cells, (dx, dy)), rect = camera.cell_centre(self.cell), aside, self.rect
        gap = cells * max(camera.cell_px, rect.h / 2)
        centre = x + dx * (gap + rect.w / 2), y + dy * (gap + rect.h / 2)
        return rect.move_to(center=centre).clamp(camera.viewport)

    def paint(self, ui: Ui, area: Area) -> None:
        ui.box(area, THEME.tag, 6, self.colour)
        area = area.inset(8, 5)
        for index, line in enumerate(self.lines):
            colour = THEME.text if index else self.colour
            ui.label(area.cut_top(_LINE), line, colour, SMALL, not index, elastic=True)


class ForesightOverlay:
    """Of one revision of the race, in one language and scale."""

    def __init__(self, ui: Ui, session: RaceSession) -> None:
        self._session, self._scale, self._foresight = session, ui.scale, session.forecast.foresight
        # Two cars with no order yet are not worth a warning.
        self._contacts = [
            c for c in self._foresight.contacts if session.orders.keys() & set(c.cars)
        ]
        self._flags = [_flag(ui, c.cell, contact_lines(ui, c), THEME.bad) for c in self._contacts]
        self._flags += [
            _flag(ui, a.toward, aim_lines(ui, a), THEME.link) for a in self._foresight.aims
        ]
        self._most = _MOST_FLAGS if len(session.state.cars) > CROWD else None
        self._cells = [car.cell for car in session.state.cars if car.on_road]
        self._cells += [path[-1].cell for path in self._foresight.paths.values()]
        self._cells += [flag.cell for flag in self._flags]
        self._placed_for: object = None
        self._ways = {
            name: tuple(point.cell for point in path)
            for name, path in self._foresight.paths.items()
            if name in session.orders
        }

    def draw_ways(self, surface: pygame.Surface, camera: Camera) -> None:
        session, driver, width = self._session, self._session.driver, round(2 * self._scale)
        cars = session.player.view.cars
        crowded = len(cars) > CROWD
        stroke = 1 if crowded else width
        for car in cars:
            if (cells := self._ways.get(car.name)) and car.name != driver:
                colour = faded(colour_of(car.colour), 0.8)
                strokes.route(surface, camera, cells, colour, stroke)
                end = self._foresight.paths[car.name][-1]
                if crowded:
                    shapes.disc(surface, camera.cell_centre(end.cell), 2 * width, colour)
                else:
                    draw_ghost(surface, camera, car, end.cell, end.heading, 0.5)
        for aim in self._foresight.aims:
            ends = camera.cell_centre(aim.cell), camera.cell_centre(aim.toward)
            if camera.viewport.clipline(*ends):
                strokes.dashed(surface, *ends, THEME.link if aim.in_range else THEME.faint, stroke)
        radius = max(8 * self._scale, camera.cell_px * 0.55)
        for contact in self._contacts:
            at = camera.cell_centre(contact.cell)
            shapes.disc(surface, at, radius, faded(THEME.bad, 0.2), THEME.bad, width)

    def place_flags(self, camera: Camera, taken: list[pygame.Rect], at_rest: bool) -> list[Flag]:
        """Those in sight, contacts first. While the camera moves, they keep to their sides."""
        flags = [flag for flag in self._flags if camera.sees(flag.cell)][: self._most]
        scene, busy = (camera.area, taken) if at_rest else None, list[pygame.Rect]()
        afresh, self._placed_for = scene not in (None, self._placed_for), scene
        for index, flag in enumerate(flags):
            if afresh or not flag.aside:
                busy = busy or [*taken, *camera.cell_rects(self._cells)]
                others = [other.rect.inflate(6, 6) for other in flags[:index]]
                flag.aside = _clearest(camera, flag, others, busy)
            flag.rect = flag.lying(flag.aside, camera)
        return flags


def _flag(ui: Ui, cell: Cell, lines: tuple[str, ...], colour: Colour) -> Flag:
    width = min(300, max(ui.measure(line, SMALL, True) for line in lines))
    size = ui.px(width + 18), ui.px(_LINE * len(lines) + 10)
    return Flag(cell, lines, colour, pygame.Rect((0, 0), size))


def _clearest(
    camera: Camera, flag: Flag, flags: list[pygame.Rect], busy: list[pygame.Rect]
) -> _Aside:
    """The nearest that hides the fewest other flags, and then the least of the rest."""
    hidden = {}
    for aside in _ASIDES:
        place = flag.lying(aside, camera)
        hidden[aside] = len(place.collidelistall(flags)), len(place.collidelistall(busy))
        if hidden[aside] == (0, 0):
            break
    return min(hidden, key=hidden.__getitem__)


def draw_flags(ui: Ui, camera: Camera, flags: list[Flag]) -> None:
    for flag in flags:
        at = camera.cell_centre(flag.cell)
        strokes.line(ui.surface, at, nearest_on(flag.rect, at), faded(flag.colour, 0.7), ui.px(1))
    for flag in flags:
        flag.card.draw(ui, flag.rect, None, flag.paint)


def contact_lines(ui: Ui, contact: Contact) -> tuple[str, ...]:
    stakes = ", ".join(f"{name} −{damage}" for name, damage in contact.damage.items())
    return f"{ui.tr(COLLISIONS[contact.kind])} · {percent(contact.chance)}%", stakes


def aim_lines(ui: Ui, aim: Aim) -> tuple[str, ...]:
    stake = f" · {aim.guns} × {aim.damage}" if aim.in_range else ""
    return ui.tr(fire_words(aim)), ui.tr(aim_words(aim)) + stake
