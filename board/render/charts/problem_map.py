"""The picture that `raceboard check` draws: the map, its lanes and corners, and its problems."""

from collections.abc import Sequence

import pygame
import pygame.gfxdraw

from board.base.language import Translator
from board.render.board import BoardRenderer, empty_view
from board.render.camera import Camera, middle
from board.render.labels.rulers import draw_tile_rulers, whole_map_camera
from board.render.paint import shapes, strokes, text
from board.render.paint.theme import THEME, Colour, faded
from board.render.timeline.playback import Playback
from board.tiled.art import TrackArt
from board.track.grid.compass import HEADINGS, beyond
from board.track.plan import Square
from board.track.problems import Problem, tally
from board.track.terms import Cell
from board.track.track import Track

_CELL_PX = 26
_LONGEST_SIDE = 4096
_LEAST_WIDTH = 900
_LISTED = 40
_PAD = 16
_TEXT = 16
_BADGE = 12
_LEGIBLE_CELL_PX = 14


def draw_problem_map(
    file: str,
    track: Track | None,
    art: TrackArt | None,
    problems: Sequence[Problem],
    tr: Translator,
) -> pygame.Surface:
    """A map that could not be read at all gives the list of problems alone."""
    chart = _chart(track, art, problems, tr) if track else pygame.Surface((_LEAST_WIDTH, 0))
    width, line = chart.get_width(), text.height(_TEXT)
    indent = _PAD + 2 * _BADGE + 10
    entries = [
        text.wrap(tr(problem.placed), _TEXT, min(width, 1400) - indent - _PAD)[:6]
        for problem in problems[:_LISTED]
    ]
    rest = [tr("“raceboard check” lists the rest.")] * (len(problems) > _LISTED)
    listing = sum(len(lines) * line + 8 for lines in entries) + len(rest) * line
    top = 2 * _PAD + line
    key = tr("In a circle: the lane's number in that corner. In a green square: the grid slot.")
    listing += line * bool(track)
    surface = pygame.Surface((width, top + chart.get_height() + listing + 2 * _PAD))
    surface.fill(THEME.backdrop)
    at, colour = (width - _PAD, top / 2), _colour(problems[0]) if problems else THEME.good
    verdict = text.draw(surface, tr(tally(problems)), at, _TEXT, colour, True, "midright")
    title = f"{track.plan.title} · {file}" if track else file
    title = text.fit(title, 20, verdict.x - 2 * _PAD, True)
    text.draw(surface, title, (_PAD, top / 2), 20, THEME.text, bold=True, anchor="midleft")
    y = surface.blit(chart, (0, top)).height + top + _PAD // 2
    if track:
        y += text.draw(surface, key, (_PAD, y), 14, THEME.muted).height + _PAD // 2
    for number, (problem, lines) in enumerate(zip(problems, entries, strict=False), 1):
        _badge(surface, (_PAD + _BADGE, y + line / 2), number, problem)
        for words in lines:
            y += text.draw(surface, words, (indent, y), _TEXT, THEME.text).height
        y += 8
    for words in rest:
        text.draw(surface, words, (indent, y), _TEXT, THEME.muted)
    return surface


def _chart(
    track: Track, art: TrackArt | None, problems: Sequence[Problem], tr: Translator
) -> pygame.Surface:
    camera = whole_map_camera(track, _CELL_PX, _LONGEST_SIDE, _LEAST_WIDTH)
    surface = pygame.Surface(camera.viewport.bottomright)
    badges = _place_badges(camera, problems[:_LISTED])

    def under(surface: pygame.Surface, camera: Camera) -> None:
        _draw_lanes(surface, camera, track)
        _draw_course(surface, camera, track, tr)

    moment = Playback(empty_view(track)).end
    BoardRenderer(track, art).draw(
        surface, camera, moment, tr, under=under, avoid=[*badges.values()]
    )
    surface.set_clip(camera.viewport)
    for problem in reversed(problems):
        _outline(surface, camera, problem.cells, _colour(problem))
    for index, rect in badges.items():
        problem = problems[index]
        strokes.line(
            surface, rect.center, camera.to_pixel(middle(problem.cells[0])), _colour(problem), 2
        )
        _badge(surface, rect.center, index + 1, problem)
    surface.set_clip(None)
    draw_tile_rulers(surface, camera)
    return surface


def _draw_lanes(surface: pygame.Surface, camera: Camera, track: Track) -> None:
    """An arrow on each road cell, but a lane's number where it enters a corner."""
    road = track.road
    numbers = {
        cell: entry.lane
        for cell, corner in track.corner_at.items()
        for pose in road.poses(cell)
        if all(
            track.corner_at.get(p.cell) != corner for p in road.follow(road.turned_round(pose), 1)
        )
        and camera.cell_px >= _LEGIBLE_CELL_PX
        and (entry := track.corner_entry(pose))
    }
    reach = camera.cell_px * 0.17
    for cell in road.cells:
        centre = camera.cell_centre(cell)
        if cell in numbers:
            shapes.disc(surface, centre, camera.cell_px * 0.36, THEME.tag)
            size = round(camera.cell_px * 0.5)
            text.draw(surface, str(numbers[cell]), centre, size, THEME.text, True, "center")
            continue
        poses = road.poses(cell)
        ways = {track.geometry.direction(to) for p in poses for to in road.branches(p) or [p]}
        for way in ways:
            along = pygame.Vector2(way) * reach
            at = centre + along * (len(ways) > 1)
            back, side = at - along / 2, along.rotate(90)
            corners = at + along, back + side, back - side
            pygame.gfxdraw.filled_polygon(surface, corners, faded(THEME.text, 0.7))


def _draw_course(surface: pygame.Surface, camera: Camera, track: Track, tr: Translator) -> None:
    """The checkpoints and the first grid slots."""
    for number, cells in enumerate(track.plan.checkpoints, 1):
        for cell in cells:
            strokes.polygon(surface, camera.cell_outline(cell), faded(THEME.link, 0.35), THEME.link)
        _tag(surface, camera, cells, tr("Checkpoint {number}", number=number), THEME.link)
    if track.course.racing_line and camera.cell_px >= _LEGIBLE_CELL_PX:
        for number, slot in enumerate(track.course.grid[:8], 1):
            rect = camera.cell_rect(slot.cell).inflate(-4, -4)
            shapes.box(surface, rect, THEME.tag, 3, THEME.good)
            size = round(camera.cell_px * 0.5)
            text.draw(surface, str(number), rect.center, size, THEME.good, True, "center")


def _tag(
    surface: pygame.Surface, camera: Camera, cells: Sequence[Cell], words: str, colour: Colour
) -> None:
    xs, ys = zip(*map(camera.geometry.centre, cells), strict=True)
    rect = pygame.Rect(0, 0, text.width(words, 13, bold=True) + 10, text.height(13) + 2)
    rect.center = camera.to_pixel((sum(xs) / len(xs), sum(ys) / len(ys)))
    shapes.box(surface, rect, THEME.tag, 5)
    text.draw(surface, words, rect.center, 13, colour, bold=True, anchor="center")


def _outline(
    surface: pygame.Surface, camera: Camera, cells: Sequence[Square], colour: Colour
) -> None:
    inside = set(cells)
    for cell in inside:
        x, y, w, h = camera.rect_round(middle(cell))
        shapes.box(surface, (x, y, w, h), faded(colour, 0.35))
        edges = (x, y, w, 2), (x + w - 2, y, 2, h), (x, y + h - 2, w, 2), (x, y, 2, h)
        for heading, edge in zip(HEADINGS, edges, strict=True):
            if beyond(cell, heading) not in inside:
                surface.fill(colour, edge)


def _place_badges(camera: Camera, problems: Sequence[Problem]) -> dict[int, pygame.Rect]:
    """Beside each problem's cell, clear of the other badges where there is room."""
    placed: dict[int, pygame.Rect] = {}
    for index, problem in enumerate(problems):
        cell = problem.cell and camera.rect_round(middle(problem.cell))
        if cell and camera.viewport.colliderect(cell):
            places = [
                pygame.Rect(0, 0, 2 * _BADGE, 2 * _BADGE)
                .move_to(center=cell.center + pygame.Vector2(reach, 0).rotate(angle))
                .clamp(camera.viewport)
                for reach in (34, 62)
                for angle in range(225, 585, 45)
            ]
            taken = [cell, *placed.values()]
            placed[index] = next((r for r in places if r.collidelist(taken) < 0), places[0])
    return placed


def _colour(problem: Problem) -> Colour:
    return THEME.bad if problem.level == "error" else THEME.warning


def _badge(surface: pygame.Surface, at: tuple[float, float], number: int, problem: Problem) -> None:
    """Square for an error and round for a warning, so that colour alone tells nothing."""
    rect = pygame.Rect(0, 0, 2 * _BADGE, 2 * _BADGE).move_to(center=at)
    radius = 3 if problem.level == "error" else _BADGE
    shapes.box(surface, rect, _colour(problem), radius, THEME.ink)
    text.draw(surface, str(number), rect.center, 14, THEME.ink, bold=True, anchor="center")
