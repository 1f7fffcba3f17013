"""A small board that shows where proposed orders lead."""

from collections.abc import Mapping
from functools import partial

import pygame

from board.race.race import Race
from board.render.actors.cars import colour_of, draw_ghost
from board.render.board import BoardRenderer, Options, ViewCache
from board.render.camera import Camera
from board.render.paint import shapes, strokes
from board.render.paint.theme import THEME, faded
from board.render.timeline.playback import Playback
from board.rules.forecast.foresight import Foresight
from board.rules.model.events import Drop
from board.rules.model.orders import Order
from board.track.terms import Cell
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui
from board.workflow.planning import ForecastCache

_CLOSEST = 34


class MoveView:
    def __init__(self, race: Race, renderer: BoardRenderer) -> None:
        self._race, self._renderer = race, renderer
        self._camera, self._cache = Camera(race.track, (0, 0, 1, 1)), ViewCache(live=True)
        playback = Playback(race.gm_view(race.published))
        self._moment = playback.at(playback.duration)
        self._forecast: tuple[object, ForecastCache] | None = None

    def draw(self, ui: Ui, area: Area, proposed: Mapping[str, Order]) -> None:
        """Draws the moves of these drivers. The other cars follow the orders on the board."""
        foresight, camera, names = self._foresight(proposed), self._camera, set(proposed)
        cells, others = _cells_and_cars(foresight, names)
        camera.viewport = area.rect
        cells = cells or [car.cell for car in self._race.state.racing]
        camera.frame(map(camera.geometry.centre, cells), margin=2.5, closest=_CLOSEST * ui.scale)
        options = Options(
            trails=False,
            markers=False,
            numbers=False,
            radio=False,
            labels=False,
            selected=min(names) if len(names) == 1 else None,
            named=frozenset(names | others) or None,
        )
        under = partial(self._draw_moves, ui, foresight, names, others)
        recorded, avoid = len(ui.captions), camera.cell_rects(cells)
        frame = self._renderer.draw(
            ui.surface, camera, self._moment, ui.tr, options, ui.scale, under, avoid, self._cache
        )
        del ui.captions[recorded:]
        ui.box(area, None, 0, THEME.line)
        ui.meanwhile(self._cache.sharpen)
        if not frame.settled:
            ui.animate()

    def _foresight(self, proposed: Mapping[str, Order]) -> Foresight:
        orders = {**self._race.orders, **proposed}
        turn = orders, self._race.rulings
        if not self._forecast or self._forecast[0] != turn:
            self._forecast = turn, ForecastCache(self._race.state, *turn)
        return self._forecast[1].foresight

    def _draw_moves(
        self,
        ui: Ui,
        foresight: Foresight,
        names: set[str],
        others: set[str],
        surface: pygame.Surface,
        camera: Camera,
    ) -> None:
        for car in self._moment.view.cars:
            if car.name in names | others and (path := foresight.paths.get(car.name)):
                own = car.name in names
                colour = faded(colour_of(car.colour), 1 if own else 0.45)
                cells = tuple(point.cell for point in path)
                strokes.route(surface, camera, cells, colour, ui.px(3.5 if own else 1.5))
                draw_ghost(surface, camera, car, path[-1].pose, 0.75 if own else 0.35)
        for aim in (aim for aim in foresight.aims if aim.car in names):
            ends = camera.cell_centre(aim.cell), camera.cell_centre(aim.toward)
            strokes.dashed(surface, *ends, THEME.link if aim.in_range else THEME.faint, ui.px(2))
        for cell in _dropped_on(foresight, names):
            pygame.draw.polygon(surface, THEME.warning, camera.cell_outline(cell), ui.px(2))
        radius = max(8 * ui.scale, camera.cell_px * 0.55)
        for contact in (contact for contact in foresight.contacts if names & set(contact.cars)):
            at = camera.cell_centre(contact.cell)
            shapes.disc(surface, at, radius, faded(THEME.bad, 0.2), THEME.bad, ui.px(2))


def _dropped_on(foresight: Foresight, names: set[str]) -> list[Cell]:
    drops = (event for event in foresight.road_work if isinstance(event, Drop))
    return [cell for drop in drops if drop.car in names for cell in drop.cells]


def _cells_and_cars(foresight: Foresight, names: set[str]) -> tuple[list[Cell], set[str]]:
    """The cells that must be in sight, and the other cars that these fire at or run into."""
    aims = [aim for aim in foresight.aims if aim.car in names]
    met = {car for c in foresight.contacts if names & set(c.cars) for car in c.cars}
    cells = [point.cell for name in names for point in foresight.paths.get(name, ())]
    return [*cells, *(aim.toward for aim in aims)], (met | {aim.target for aim in aims}) - names
