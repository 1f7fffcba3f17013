"""A pack and the road ahead of it, with the numbers that a player counts by."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace

import pygame
from PIL import Image

from board.base.message import msg, pmsg
from board.publish.picture import road_marks
from board.publish.picture.canvas import Canvas
from board.publish.picture.images import as_image
from board.publish.picture.packs import CROWD, WIDTH, Pack, lane_ahead, road_ahead
from board.publish.picture.road_marks import pixel, square
from board.publish.show.graphics.graphic import SOFT, clear_canvas, panel
from board.render.actors.cars import colour_of
from board.render.actors.traces import draw_shot_lines
from board.render.board import BoardRenderer, Options
from board.render.camera import Camera, Point, bounds
from board.render.labels import plates
from board.render.labels.callouts import RemarkCallout
from board.render.labels.layout import LabelLayout, RoadMask, Stage, rect_of
from board.render.paint import shapes, strokes, text
from board.render.paint.palette import corner_colour
from board.render.paint.theme import THEME, Colour, faded, mix
from board.render.timeline.playback import Playback
from board.report.wording import corner_numbers, damage_taken
from board.rules.public.view import CarView, PublicView
from board.text.words import HAZARDS
from board.track.lane_numbers import lanes_of
from board.track.terms import SIGN, Cell, Pose, Side

_DIMMED = 0.26
_LANES_EVERY, _TRAIL = 13, 4
_RULER_OFF = 1.02
_MOST_TAGS = 20
_FINISH = THEME.text
_TOLD_BY_COLOUR = 8
"""In a larger field some colours are alike, so the cars bear their numbers."""
_BARE = Options(trails=False, markers=False, numbers=False, labels=False, numerals=False)
_Count = tuple[int, complex, Colour]
_FOUR = (0, 0), (0, 1), (1, 0), (1, 1)


class CloseUp:
    def __init__(self, canvas: Canvas, view: PublicView, pack: Pack) -> None:
        """The canvas is the pack's own."""
        self._canvas, self._view, self._pack = canvas, view, pack
        self._track, self._geometry = view.track, view.track.geometry
        self._room = pygame.FRect(0, 0, WIDTH, pack.height).inflate(-pack.cell, -pack.cell)
        self._cars = [car for car in view.cars if car.on_road and self._sees(self._at(car.cell))]
        self._taken = {car.cell for car in self._cars} | {*dict(road_marks.in_the_way(view))}
        self._middle = sum(self._at(car.cell).real for car in pack.cars) / len(pack.cars)
        self._blocked: list[pygame.Rect] = []

    def draw(self, renderer: BoardRenderer) -> dict[object, pygame.Rect]:
        """Returns where each label went; a tag's key is its driver's name."""
        self._draw_ground(renderer)
        self._draw_cells()
        self._draw_trails()
        ruler = self._ruler()
        notes = [*self._draw_corners(), *self._draw_lanes(), *self._ruler_note(ruler)]
        notes += self._draw_hazards()
        labels = [*self._tags(), *notes]
        self._blocked += (self._pixels(self._at(car.cell), 1) for car in self._cars)
        canvas = self._canvas
        blocked = tuple(map(tuple, self._blocked))
        # To the layout, the turned road is a map of small squares.
        half = self._pack.cell / 2
        spots = (self._at(cell) / half for cell in self._pack.cells)
        road = RoadMask((round(at.real) - x, round(at.imag) - y) for at in spots for x, y in _FOUR)
        sight = tuple(canvas.surface.get_rect()), (0, 0), half * canvas.scale
        stage = Stage(*sight, road, blocked, canvas.scale / 2)
        offsets = LabelLayout(stage).arrange(labels, {})
        shown = [
            (label, rect_of(label, offsets[label.key])) for label in labels if label.key in offsets
        ]
        for label, rect in shown:
            label.draw_leader(canvas.surface, rect, canvas.scale)
        self._draw_ruler(ruler)
        self._draw_cars(set(offsets))
        canvas.surface.blits([(label.image, rect) for label, rect in shown], False)
        return {label.key: rect for label, rect in shown}

    def _at(self, cell: Cell) -> complex:
        return self._pack.place(self._geometry.centre(cell))

    def _sees(self, at: complex) -> bool:
        return self._room.collidepoint(at.real, at.imag)

    def _space(self, at: complex) -> float:
        """How clear a place is of the cars, with their tags, and of the picture's edges."""
        room = self._room
        edges = at.real, room.right - at.real, 3 * at.imag, 3 * (room.bottom - at.imag)
        return min(*edges, *(abs(at - self._at(car.cell)) for car in self._cars))

    def _outline(self, cell: Cell) -> list[Point]:
        return [pixel(self._canvas, self._pack.place(p)) for p in self._geometry.outline(cell)]

    def _pixels(self, at: complex, cells: float) -> pygame.Rect:
        return self._canvas.pixels(square(at, self._pack.cell * cells))

    def _beside(self, pose: Pose, side: Side, cells: float) -> complex:
        along = complex(*self._geometry.direction(pose)) * self._pack.turn
        return self._at(pose.cell) + along * 1j * SIGN[side] * cells * self._pack.cell

    def _draw_ground(self, renderer: BoardRenderer) -> None:
        """The board's own, drawn with north up and then turned."""
        pack, canvas, size = self._pack, self._canvas, self._canvas.surface.size
        cell_px = math.ceil(pack.cell * canvas.scale)
        step = 1 / (pack.turn * pack.cell * canvas.scale)
        first = pack.centre - complex(*size) / 2 * step
        corners = [first + complex(x, y) * step for x in (0, size[0]) for y in (0, size[1])]
        area = bounds((corner.real, corner.imag) for corner in corners).inflate(0.2, 0.2)
        upright = pygame.Surface((area.w * cell_px, area.h * cell_px), depth=32)
        camera = Camera(self._track, upright.get_rect())
        camera.hold(area.center, cell_px, cell_px)
        hidden = frozenset(car.name for car in self._view.cars)
        options = replace(_BARE, hidden=hidden, credit=False)
        moment = Playback(self._view).end
        renderer.draw(upright, camera, moment, canvas.tr, options)
        draw_shot_lines(upright, camera, moment, canvas.scale * 0.7)
        (x, y), step = camera.to_pixel((first.real, first.imag)), step * cell_px
        matrix = step.real, -step.imag, x, step.imag, step.real, y
        image = as_image(upright).transform(
            size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
        )
        canvas.surface.blit(pygame.image.frombytes(image.tobytes(), size, "RGB"))

    def _draw_cells(self) -> None:
        """All but the pack's road is dimmed, which shows its way through a crossing."""
        surface, scale = self._canvas.surface, self._canvas.scale
        cells, corners = self._pack.cells, self._track.plan.corners
        cells.update(*(corner.cells for corner in corners if not cells.isdisjoint(corner.cells)))
        outlines = [self._outline(cell) for cell in sorted(cells)]
        veil = pygame.Surface(surface.size, pygame.SRCALPHA)
        veil.fill(faded(THEME.backdrop, _DIMMED))
        for outline in outlines:
            pygame.draw.polygon(veil, faded(THEME.text, 0.02), outline)
        for outline in outlines:
            pygame.draw.polygon(veil, faded(THEME.text, 0.2), outline, round(scale * 0.8))
        surface.blit(veil)

    def _draw_trails(self) -> None:
        """Only their ends: whole ones would lie across the road ahead of other cars."""
        canvas, racing = self._canvas, {c.name: c for c in self._cars if c.status == "racing"}
        for trail in self._view.trails:
            if (car := racing.get(trail.car)) and trail.path and trail.path[-1].cell == car.cell:
                way = [pixel(canvas, self._at(step.cell)) for step in trail.path[-_TRAIL:]]
                colour, width = faded(colour_of(car.colour), 0.4), self._pack.cell * 0.45
                strokes.ribbon(canvas.surface, way, colour, width * canvas.scale, 1)

    def _draw_corners(self) -> Iterator[RemarkCallout]:
        """Each lane's difficulty on its first cell of a corner, and the corner's name."""
        track, canvas, named = self._track, self._canvas, set()
        ahead = dict.fromkeys(pose for car in self._pack.cars for pose in road_ahead(track, car))
        for pose in dict.fromkeys(lane for step in ahead for lane in lanes_of(track, step)):
            to = track.road.ahead(pose)
            entry = to and track.reach(to, track.corner_at.get(pose.cell))[0]
            if not (to and entry and entry.corner is not None and self._sees(self._at(to.cell))):
                continue
            at = self._at(to.cell)
            if to.cell not in self._taken:
                road_marks.draw_difficulty(canvas, track, entry, at, self._pack.cell)
                self._taken.add(to.cell)
                self._blocked.append(self._pixels(at, 0.8))
            if entry.lane == 0 and entry.corner not in named:
                named.add(entry.corner)
                colour = corner_colour(track.plan.corners[entry.corner])
                name = canvas.tr(track.corner_name(entry.corner))
                numbers = corner_numbers(self._view, entry.corner)
                image = plates.corner_label(name, numbers, colour, canvas.scale * 0.86)
                yield self._label(("corner", entry.corner), image, at, colour, 0.5)

    def _draw_lanes(self) -> Iterator[RemarkCallout]:
        numbered: list[list[complex]] = []
        cell, track = self._pack.cell, self._track
        for row in self._pack.rows:
            places = [self._at(pose.cell) for pose in row]
            busy = any(p.cell in self._taken or p.cell in track.road.junction_at for p in row)
            bent = not track.plan.curved and any(p.cell in track.corner_at for p in row)
            # Where the road widens or narrows, its lanes are numbered again sooner.
            near = (
                abs(places[0] - old[0]) / cell < (_LANES_EVERY if len(old) == len(row) else 4)
                for old in numbered
            )
            if busy or bent or any(near):
                continue
            for lane, at in enumerate(places, 1):
                road_marks.draw_lane_number(self._canvas, lane, at, cell * 0.64, SOFT)
                self._blocked.append(self._pixels(at, 0.7))
            numbered.append(places)
        if numbered:
            words = self._canvas.tr(pmsg("picture", "lanes"))
            yield self._note(
                "lanes", words, max((row[0] for row in numbered), key=self._space), THEME.text, 0.35
            )

    def _ruler(self) -> list[_Count]:
        """Beside each row, the cells from it to the next corner, or to the end of the race."""
        cell = self._pack.cell
        marked: list[_Count] = []
        for pose, side in (edge for row in self._pack.rows for edge in self._edges(row)):
            found, at = self._count_from(pose), self._beside(pose, side, _RULER_OFF)
            if not found:
                continue
            if any(abs(at - other) < cell * 0.7 for _, other, _ in marked) or any(
                abs(at - self._at(car.cell)) < cell * 0.8 for car in self._cars
            ):
                continue
            marked.append((found[0], at, found[1]))
        self._blocked += (self._pixels(at, 0.7) for _, at, _ in marked)
        return marked

    def _count_from(self, pose: Pose) -> tuple[int, Colour] | None:
        """Not in a corner, where each lane has a count of its own."""
        track, found = self._track, self._track.next_corner(pose)
        if not found or found[1].corner is None or track.corner_entry(pose):
            return None
        if self._pack.cars[0].finish_ahead is not None:
            for cells, to in enumerate(lane_ahead(track, pose, found[0]), 1):
                if to.cell in track.plan.finish:
                    return cells, _FINISH
            if all(car.finish_ahead is not None for car in self._pack.cars):
                return None
        return found[0], corner_colour(track.plan.corners[found[1].corner])

    def _edges(self, row: tuple[Pose, ...]) -> list[tuple[Pose, Side]]:
        """Where a row is counted: on its free side, or on both if their lanes differ in length."""
        edges: list[tuple[Pose, Side]] = [(row[-1], "right"), (row[0], "left")]
        free = [edge for edge in edges if not self._track.road.neighbour(*edge)] or edges[:1]
        counts = {found[0] for pose, _ in edges if (found := self._track.next_corner(pose))}
        return free if len(counts) > 1 else free[:1]

    def _draw_ruler(self, marked: list[_Count]) -> None:
        canvas, cell = self._canvas, self._pack.cell
        for cells, at, colour in marked:
            fill = THEME.panel if cells % 5 else colour
            shapes.disc(canvas.surface, pixel(canvas, at), cell * 0.43 * canvas.scale, fill)
            ink = THEME.text if cells % 5 else THEME.ink
            size = cell * (0.52 if cells < 100 else 0.4)
            canvas.write(str(cells), (at.real, at.imag), size, ink, True, "center")

    def _ruler_note(self, marked: list[_Count]) -> Iterator[RemarkCallout]:
        if marked:
            _, at, colour = max(marked, key=lambda count: self._space(count[1]))
            corner, finish = (
                pmsg("picture", "cells to the corner"),
                pmsg("picture", "cells to the finish"),
            )
            words = self._canvas.tr(finish if colour == _FINISH else corner)
            yield self._note("ruler", words, at, mix(colour, THEME.text, 0.3), 0.45)

    def _draw_hazards(self) -> Iterator[RemarkCallout]:
        """One of each kind is named."""
        named, ours = set(), self._pack.cells
        for cell, kind in road_marks.in_the_way(self._view):
            if self._sees(at := self._at(cell)):
                road_marks.draw_hazard(self._canvas, kind, at, self._pack.cell)
                self._blocked.append(self._pixels(at, 0.9))
                if kind not in named and cell in ours:
                    named.add(kind)
                    words = self._canvas.tr(HAZARDS[kind] if kind else msg("Obstacle"))
                    yield self._note(kind or "obstacle", words, at, THEME.warning, 0.5)

    def _draw_cars(self, tagged: set[object]) -> None:
        canvas, cell = self._canvas, self._pack.cell
        for car in self._cars:
            colour, outline = colour_of(car.colour), self._outline(car.cell)
            colour = THEME.faint if car.status == "wrecked" else colour
            strokes.polygon(canvas.surface, outline, mix(colour, THEME.text, 0.45), THEME.ink)
        for car in self._cars:
            at = self._at(car.cell)
            angle = self._geometry.angle(car.pose) + math.degrees(cmath.phase(self._pack.turn))
            road_marks.draw_car(canvas, car, at, cell * 1.22, round(angle))
            if len(self._view.cars) > _TOLD_BY_COLOUR or car.name not in tagged:
                tail = at - cmath.rect(cell * 0.3, math.radians(angle))
                canvas.badge(
                    car,
                    (tail.real, tail.imag),
                    max(5, cell * (0.3 if car.name in tagged else 0.36)),
                )

    def _tags(self) -> Iterator[RemarkCallout]:
        """The pack's own cars choose first. In a crowd, and for others on its road, only names."""
        own, crowded = {car.name for car in self._pack.cars}, len(self._pack.cars) > CROWD
        road = self._pack.cells
        near = [car for car in self._cars if car.cell in road]
        if len(near) > _MOST_TAGS:
            near = [*self._pack.cars] if len(own) <= _MOST_TAGS else []
        for car in sorted(near, key=lambda car: car.name not in own):
            image = self._tag(car, car.status == "wrecked" or (car.name in own and not crowded))
            leader = mix(colour_of(car.colour), THEME.text, 0.3)
            yield self._label(car.name, image, self._at(car.cell), leader, 0.5, car.name)

    def _tag(self, car: CarView, full: bool) -> pygame.Surface:
        canvas, tr, wrecked = self._canvas, self._canvas.tr, car.status == "wrecked"
        size, left = (13, 25) if full else (12, 21)
        name = text.fit(car.name, round(size * canvas.scale), round(92 * canvas.scale), True)
        note = tr("wreck") if wrecked else tr(pmsg("picture", "speed {n}", n=car.speed))
        damage = f" −{n}" if full and (n := damage_taken(self._view, car.name)) else ""
        named = canvas.measure(name, size, True)
        width = max(named + canvas.measure(damage, 11, True), full * canvas.measure(note, 11))
        height = 31 if full else 19
        tag = clear_canvas((left + width + 6, height), canvas.scale, tr)
        pixels = tag.surface.get_rect()
        rim = THEME.faint if wrecked else colour_of(car.colour)
        shapes.box(tag.surface, pixels, faded(THEME.tag, 0.94), 6 * tag.scale, rim, tag.scale)
        tag.badge(car, (left / 2 + 0.5, height / 2), left / 2 - 3.5)
        tag.write(name, (left, 9.5), size, THEME.muted if wrecked else THEME.text, True)
        if full:
            tag.write(damage, (left + named, 10), 11, THEME.bad, True)
            tag.write(note, (left, 22), 11, mix(THEME.muted, THEME.text, 0.6))
        return tag.surface

    def _note(
        self, key: str, words: str, at: complex, colour: Colour, cells: float
    ) -> RemarkCallout:
        lines = self._canvas.wrap(words, 11, 76)
        width = max(self._canvas.measure(line, 11, True) for line in lines) + 10
        note = clear_canvas((width, 13 * len(lines) + 4), self._canvas.scale, self._canvas.tr)
        panel(note, faded(THEME.tag, 0.85), 5)
        for index, line in enumerate(lines):
            note.write(line, (width / 2, 8 + 13 * index), 11, colour, True, "center")
        return self._label(("note", key), note.surface, at, colour, cells)

    def _label(
        self,
        key: object,
        image: pygame.Surface,
        at: complex,
        leader: Colour,
        cells: float,
        car: str | None = None,
    ) -> RemarkCallout:
        """It points at something that reaches so many `cells` from its centre."""
        reach = (self._pack.cell * self._canvas.scale * cells,) * 2
        anchor = pixel(self._canvas, at)
        toward = -1 if at.real < self._middle else 1
        return RemarkCallout(
            key, image, anchor, reach, 260 if car else 190, (toward, 0), leader, car
        )
