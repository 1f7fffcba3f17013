"""Pictures that need no window."""

from pathlib import Path

import pygame

from board.base.language import Language, translator
from board.cli import main
from board.publish.film.director import Director
from board.publish.film.export import Film
from board.publish.picture.canvas import Canvas
from board.publish.picture.card import draw_card
from board.publish.picture.images import as_image
from board.publish.picture.turn import draw_picture
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.script.framing import CLOSE
from board.render.board import BoardRenderer, Options, empty_view
from board.render.camera import Camera
from board.render.paint.theme import THEME
from board.render.timeline.playback import Playback
from board.rules.public.view import harms_of
from board.tiled.load import find_track, load_track
from board.workflow.exports.odds import outlook_after
from tools.pictures.race import TURNS, fight, played, track, views_of

_CIRCUITS = "viaduct", "speedway", "lagoon", "pass", "crossfire", "midtown", "foundry", "ruins"
_TILE = 700, 452
_RACES = 8
_AFTER_A_BLOW = 0.3  # seconds: the card is in, and the sparks still fly


def stream(language: Language, path: Path) -> None:
    """The fullest frame from the openings of some races."""
    renderer, frames = BoardRenderer(track().track, track().art), []
    for attempt in range(_RACES):
        views = views_of(played(language, attempt, TURNS))
        for scene in Director(renderer, views, translator(language)).film(range(2, len(views))):
            blows = ((t, at) for t in scene.takes if t.incident for at, _ in t.incident.cues)
            frames += [(scene, take.when(at) + _AFTER_A_BLOW) for take, at in blows]
    scene, seconds = max(frames, key=lambda frame: _fullness(*frame))
    surface = pygame.Surface((1600, 900), depth=32)
    scene.draw(surface, seconds)
    as_image(surface).save(path, quality=82)


def _fullness(scene: ShowClip, seconds: float) -> float:
    take = scene.take_at(seconds)
    panels = [g for g in scene.graphics if g.at < seconds < g.until]
    settled = all(g.at + g.entering < seconds < g.until - 0.2 for g in panels)
    if take.kind != "close" or not settled or take.sight(seconds).zoom < CLOSE:
        return 0
    now = take.shown(seconds)
    blows = [h for at, h in scene.playback.cues if now - 0.4 < at <= now and harms_of(h)]
    cars = scene.crowd(take, seconds).cars
    seen = [h for h in blows if all(harm.car in cars for harm in harms_of(h))]
    looks = {getattr(blow, "gun", None) for blow in seen}
    return len(cars) + 3 * len(panels) + 6 * len(looks - {None}) + len(scene.labels_at(seconds))


def picture_and_card(path: Path) -> None:
    """The top of the turn's picture, beside the leader's card."""
    race, tr = fight("en"), translator("en")
    view = race.public_view()
    picture = draw_picture(BoardRenderer(track().track, track().art), view, tr)
    card = draw_card(view, view.cars[0], outlook_after(race, view.turn).of(view.cars[0].name), tr)
    sheet = Canvas.blank(picture.width + 24 + card.width, card.height, 1, tr).surface
    sheet.blits([(picture, (0, 0)), (card, (picture.width + 24, 0))])
    as_image(pygame.transform.smoothscale_by(sheet, 0.65)).save(path, quality=82)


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
