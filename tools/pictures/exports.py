"""Pictures that need no window."""

from pathlib import Path

import pygame

from board.base.language import Language, translator
from board.cli import main
from board.publish.film.director import Director
from board.publish.film.export import Film
from board.publish.picture.canvas import Canvas
from board.publish.picture.images import as_image
from board.render.board import BoardRenderer, Options, empty_view
from board.render.camera import Camera
from board.render.paint.theme import THEME
from board.render.timeline.playback import Playback
from board.tiled.load import find_track, load_track
from tools.pictures.race import fight, ram_in, track, views_of

_CIRCUITS = "viaduct", "speedway", "lagoon", "pass", "crossfire", "midtown"
_TILE = 700, 452


def stream(language: Language, path: Path) -> None:
    views = views_of(fight(language))
    director = Director(BoardRenderer(track().track, track().art), views, translator(language))
    *_, scene = director.film(range(len(views))[-1:])
    ram = ram_in(views[-1])
    take = next(t for t in scene.takes if t.incident and ram in t.incident.happenings)
    surface = pygame.Surface((1600, 900), depth=32)
    # Late enough for the card to be in, and early enough for the sparks.
    scene.draw(surface, take.when(scene.playback.seconds_of(ram)) + 0.3)
    as_image(surface).save(path, quality=82)


def animation(path: Path) -> None:
    list(Film(track().art, views_of(fight("en")), "en", "turn", path).write())


def circuits(path: Path) -> None:
    (width, height), tr = _TILE, translator("en")
    sheet = Canvas.blank(2 * width, len(_CIRCUITS) // 2 * height, 1, tr)
    for index, name in enumerate(_CIRCUITS):
        loaded = load_track(find_track(name))
        tile = pygame.Rect(index % 2 * width, index // 2 * height, *_TILE).inflate(-2, -2)
        camera, empty = Camera(loaded.track, tile), Playback(empty_view(loaded.track)).end
        renderer = BoardRenderer(loaded.track, loaded.art)
        renderer.draw(sheet.surface, camera, empty, tr, Options(labels=False))
        sheet.box((tile.x + 8, tile.y + 8, sheet.measure(name, 20, True) + 20, 32), THEME.ink, 6)
        sheet.write(name, (tile.x + 18, tile.y + 23), 20, bold=True)
    as_image(sheet.surface).save(path, quality=82)


def heat_map(path: Path) -> None:
    main(["simulate", "canyon", "--races", "100", "--image", str(path)])
