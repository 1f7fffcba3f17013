"""The start screen's picture: a real turn on a bundled track, standing still."""

import pygame

from board.base.language import Language
from board.render.board import BoardRenderer, Options
from board.render.camera import Camera
from board.render.timeline.playback import Playback
from board.tiled.load import bundled_tracks, load_cached
from board.ui.common.autopilot_race import AutopilotRace
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui

_TURNS = 3
_CELL = 38  # units


class Backdrop:
    def __init__(self) -> None:
        self._loaded = load_cached(bundled_tracks()["viaduct"])
        self._made: dict[tuple[tuple[int, int], Language], pygame.Surface] = {}

    def draw(self, ui: Ui, area: Area) -> None:
        key = area.rect.size, ui.tr.language
        if key not in self._made:
            self._made = {key: self._picture(ui, area.rect.size)}
        ui.surface.blit(self._made[key], area.rect)

    def _picture(self, ui: Ui, size: tuple[int, int]) -> pygame.Surface:
        track, picture = self._loaded.track, pygame.Surface(size)
        race = AutopilotRace(track, ui.tr.language, "poster")
        for _ in range(_TURNS):
            race.advance()
        camera = Camera(track, picture.get_rect())
        camera.frame(
            [camera.geometry.centre(car.cell) for car in race.view.cars],
            margin=4,
            closest=ui.px(_CELL),
        )
        renderer, moment = BoardRenderer(track, self._loaded.art), Playback(race.view).end
        renderer.draw(picture, camera, moment, ui.tr, Options(), ui.scale * 0.9)
        return picture
