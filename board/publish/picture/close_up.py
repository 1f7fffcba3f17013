"""A pack and the road ahead of it, with the numbers that a player counts by."""

import cmath
import math
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace

import pygame
from PIL import Image

from board.base.message import msg, pmsg
from board.publish.picture import road_marks, tags
from board.publish.picture.canvas import Canvas
from board.publish.picture.images import as_image
from board.publish.picture.packs import CROWD, WIDTH, Pack, incidents, lane_ahead
from board.publish.picture.road_marks import pixel, square
from board.publish.show.graphics.graphic import SOFT
from board.render.actors.cars import colour_of
from board.render.actors.traces import draw_shot_lines
from board.render.board import BoardRenderer, Options
from board.render.camera import Camera, Point, bounds
from board.render.labels import plates
from board.render.labels.callouts import RemarkCallout
from board.render.labels.layout import LabelLayout, RoadMask, Stage, rect_of
from board.render.paint import shapes, strokes
from board.render.paint.palette import corner_colour
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, Colour, faded, mix
from board.render.timeline.jolts import contact
from board.render.timeline.playback import Playback
from board.report.wording import corner_numbers
from board.rules.public.view import CarView, Impact, PublicView, StuntOutcome
from board.text.words import HAZARDS
from board.track.terms import SIGN, TUNNEL, Cell, Pose, Side

_DIMMED, _SHADED = 0.26, 0.72
_MOST_INCIDENTS = 3
_EVERY_CELL_COUNTED = 15.5
"""Of smaller cells only every fifth is numbered, so that the figures can be read."""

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
    def __init__(
        self, canvas: Canvas, view: PublicView, pack: Pack, others: frozenset[Cell] = frozenset()
    ) -> None:
        """The canvas is the pack's own. `others` is the road that other close-ups show."""
        self._canvas, self._view, self._pack = canvas, view, pack
        self._track, self._geometry = view.track, view.track.geometry
        self._own, self._others = pack.cells, others - pack.cells
        self._room = pygame.FRect(0, 0, WIDTH, pack.height).inflate(-pack.cell, -pack.cell)
        wrecks = (car for car in view.cars if car.on_road and car.status == "wrecked")
        self._cars = [*pack.cars, *(car for car in wrecks if self._shows(car.cell))]
        self._taken = {car.cell for car in self._cars} | {*dict(road_marks.in_the_way(view))}
        xs = [self._at(car.cell).real for car in pack.cars] or [WIDTH / 2]
        self._middle = sum(xs) / len(xs)
        self._blocked: list[pygame.Rect] = []

    def draw(self, renderer: BoardRenderer) -> dict[object, pygame.Rect]:
        """Draws the close-up, and returns where each label went. A tag's key is its driver."""
        self._draw_ground(renderer)
        self._draw_cells()
        self._draw_trails()
        ruler = self._ruler() if self._pack.cars else []
        others = [*self._incident_tags(), *self._draw_corners(), *self._draw_hazards()]
        if self._pack.cars:
            others += [*self._draw_lanes(), *self._ruler_note(ruler)]
        self._blocked += (self._pixels(self._at(car.cell), 1) for car in self._cars)
        canvas = self._canvas
        blocked = tuple(map(tuple, self._blocked))
        # To the layout, the rotated road is a map of small squares.
        half = self._pack.cell / 2
        spots = (self._at(cell) / half for cell in self._pack.cells)
        road = RoadMask((round(at.real) - x, round(at.imag) - y) for at in spots for x, y in _FOUR)
        sight = tuple(canvas.surface.get_rect()), (0, 0), half * canvas.scale
        stage = Stage(*sight, road, blocked, canvas.scale / 2)
        for brief in (len(self._pack.cars) > CROWD, True):
            car_tags = list(self._tags(brief))
            labels = [*car_tags, *others]
            offsets = LabelLayout(stage).arrange(labels, {})
            if brief or all(tag.key in offsets for tag in car_tags):
                break
        shown = [
            (label, rect_of(label, offsets[label.key])) for label in labels if label.key in offsets
        ]
        for label, rect in shown:
            label.draw_leader(canvas.surface, rect, canvas.scale)
        self._draw_ruler(ruler)
        self._draw_incidents()
        self._draw_cars(set(offsets))
        canvas.surface.blits([(label.image, rect) for label, rect in shown], False)
        return {label.key: rect for label, rect in shown}

    def _at(self, cell: Cell) -> complex:
        return self._pack.place(self._geometry.centre(cell))

    def _sees(self, at: complex) -> bool:
        return self._room.collidepoint(at.real, at.imag)

    def _shows(self, cell: Cell) -> bool:
        """Whether a cell is in the picture, and is not another close-up's to show."""
        return cell not in self._others and self._sees(self._at(cell))

    def _is_under_bridge(self, cell: Cell) -> bool:
        """Whether another road may lie over a cell, whose lines and numbers would confuse it."""
        return self._geometry.is_hidden(cell) and self._geometry.level(cell) != TUNNEL

    def _space(self, at: complex) -> float:
        """Returns how clear a place is of the cars, with their tags, and of the picture's edges."""
        room = self._room
        edges = at.real, room.right - at.real, 3 * at.imag, 3 * (room.bottom - at.imag)
        return min(*edges, *(abs(at - self._at(car.cell)) for car in self._cars))

    def _outline(self, cell: Cell) -> list[Point]:
        return [pixel(self._canvas, self._pack.place(p)) for p in self._geometry.outline(cell)]

    def _pixels(self, at: complex, cells: float) -> pygame.Rect:
        return self._canvas.pixels(square(at, self._pack.cell * cells))

    def _beside(self, pose: Pose, side: Side, cells: float) -> complex:
        along = complex(*self._geometry.direction(pose)) * self._pack.rotation
        return self._at(pose.cell) + along * 1j * SIGN[side] * cells * self._pack.cell

    def _draw_ground(self, renderer: BoardRenderer) -> None:
        """Draws the board's own ground with north up, and then rotates it."""
        pack, canvas, size = self._pack, self._canvas, self._canvas.surface.size
        cell_px = math.ceil(pack.cell * canvas.scale)
        step = 1 / (pack.rotation * pack.cell * canvas.scale)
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
        """Dims all but the pack's road, and shades the road that another close-up shows."""
        surface, scale = self._canvas.surface, self._canvas.scale
        cells, corners = self._pack.cells, self._track.plan.corners
        cells.update(*(corner.cells for corner in corners if not cells.isdisjoint(corner.cells)))
        cells -= self._others
        outlines = [self._outline(c) for c in sorted(cells) if not self._is_under_bridge(c)]
        veil = pygame.Surface(surface.size, pygame.SRCALPHA)
        veil.fill(faded(THEME.backdrop, _DIMMED))
        for cell in self._others:
            pygame.draw.polygon(veil, faded(THEME.backdrop, _SHADED), self._outline(cell))
        for outline in outlines:
            pygame.draw.polygon(veil, faded(THEME.text, 0.02), outline)
        for outline in outlines:
            pygame.draw.polygon(veil, faded(THEME.text, 0.2), outline, round(scale * 0.8))
        surface.blit(veil)

    def _draw_trails(self) -> None:
        """Draws only the trails' ends: whole ones would lie across the road ahead of other cars."""
        canvas, racing = self._canvas, {c.name: c for c in self._cars if c.status == "racing"}
        for trail in self._view.trails:
            if (car := racing.get(trail.car)) and trail.path and trail.path[-1].cell == car.cell:
                steps = [s for s in trail.path[-_TRAIL:] if not self._geometry.is_hidden(s.cell)]
                way = [pixel(canvas, self._at(step.cell)) for step in steps]
                colour, width = faded(colour_of(car.colour), 0.4), self._pack.cell * 0.45
                strokes.ribbon(canvas.surface, way, colour, width * canvas.scale, 1)

    def _draw_corners(self) -> Iterator[RemarkCallout]:
        """Draws each lane's difficulty where it enters a corner, and yields the corner's name."""
        track, canvas, named = self._track, self._canvas, set()
        for pose in dict.fromkeys(lane for row in self._pack.rows for lane in row):
            to = track.road.ahead(pose)
            entry = to and track.reach(to, track.corner_at.get(pose.cell))[0]
            if not (to and entry and entry.corner is not None and self._shows(to.cell)):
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
        side = min(max(12, cell * 0.64), cell * 0.92)
        for row in self._pack.rows:
            places = [self._at(pose.cell) for pose in row]
            busy = any(p.cell in self._taken or p.cell in track.road.junction_at for p in row)
            busy = busy or any(self._is_under_bridge(pose.cell) for pose in row)
            bent = not track.plan.curved and any(p.cell in track.corner_at for p in row)
            # Where the road widens or narrows, its lanes are numbered again sooner.
            near = (
                abs(places[0] - old[0]) / cell < (_LANES_EVERY if len(old) == len(row) else 4)
                for old in numbered
            )
            if busy or bent or any(near):
                continue
            for lane, at in enumerate(places, 1):
                road_marks.draw_lane_number(self._canvas, lane, at, side, SOFT)
                self._blocked.append(self._pixels(at, 0.7))
            numbered.append(places)
        if numbered:
            words = self._canvas.tr(pmsg("picture", "lanes"))
            yield self._note(
                "lanes", words, max((row[0] for row in numbered), key=self._space), THEME.text, 0.35
            )

    def _ruler(self) -> list[_Count]:
        """Counts the cells from each row to the next corner, or to the end of the race."""
        cell = self._pack.cell
        marked: list[_Count] = []
        seen = (own for own in self._own if not self._geometry.is_hidden(own))
        road = [*map(self._at, seen), *(self._at(car.cell) for car in self._cars)]
        for pose, side in (edge for row in self._pack.rows for edge in self._edges(row)):
            found, at = self._count_from(pose), self._beside(pose, side, _RULER_OFF)
            if not found or self._is_under_bridge(pose.cell):
                continue
            if found[0] % 5 and cell < _EVERY_CELL_COUNTED:
                continue
            # Where the pack's road crosses itself, a disc would lie on it.
            busy = [*road, *(other for _, other, _ in marked)]
            if all(abs(at - other) >= cell * 0.7 for other in busy):
                marked.append((found[0], at, found[1]))
        self._blocked += (self._pixels(at, max(0.7, 14 / cell)) for _, at, _ in marked)
        return marked

    def _count_from(self, pose: Pose) -> tuple[int, Colour] | None:
        """Counts to what is ahead, but not in a corner, where each lane has a count of its own."""
        track, found = self._track, self._track.next_corner(pose)
        if not found or found[1].corner is None or track.corner_entry(pose):
            return None
        if any(car.finish_ahead is not None for car in self._pack.cars):
            for cells, to in enumerate(lane_ahead(track, pose, found[0]), 1):
                if to.cell in track.plan.finish:
                    return cells, _FINISH
            ahead = {car.corner_ahead.corner for car in self._pack.cars if car.corner_ahead}
            if found[1].corner not in ahead:
                return None
        return found[0], corner_colour(track.plan.corners[found[1].corner])

    def _edges(self, row: tuple[Pose, ...]) -> list[tuple[Pose, Side]]:
        """Returns where a row is counted: on its free side, or on both if their lanes differ."""
        edges: list[tuple[Pose, Side]] = [(row[-1], "right"), (row[0], "left")]
        free = [edge for edge in edges if not self._track.road.neighbour(*edge)] or edges[:1]
        counts = {found[0] for pose, _ in edges if (found := self._track.next_corner(pose))}
        return free if len(counts) > 1 else free[:1]

    def _draw_ruler(self, marked: list[_Count]) -> None:
        canvas, cell = self._canvas, self._pack.cell
        cell = cell if cell >= _EVERY_CELL_COUNTED else 20
        for cells, at, colour in marked:
            fill = THEME.panel if cells % 5 else colour
            shapes.disc(canvas.surface, pixel(canvas, at), cell * 0.43 * canvas.scale, fill)
            ink = THEME.text if cells % 5 else THEME.ink
            size = cell * (0.56 if cells < 100 else 0.4)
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
        """Draws the hazards and obstacles, and yields a name for one of each kind."""
        named = set()
        for cell, kind in road_marks.in_the_way(self._view):
            if self._shows(cell):
                at = self._at(cell)
                with self._faintly(cell):
                    road_marks.draw_hazard(self._canvas, kind, at, self._pack.cell)
                self._blocked.append(self._pixels(at, 0.9))
                if kind not in named and cell in self._own:
                    named.add(kind)
                    words = self._canvas.tr(HAZARDS[kind] if kind else msg("Obstacle"))
                    yield self._note(kind or "obstacle", words, at, THEME.warning, 0.5)

    def _shown_incidents(self) -> list[tuple[Impact | StuntOutcome, complex]]:
        """Returns the weightiest incidents on the pack's road, each with its place."""
        ours = [each for each in incidents(self._view) if each.cell in self._own][:_MOST_INCIDENTS]
        return [
            (each, self._pack.place(contact(self._geometry, each)))
            if isinstance(each, Impact)
            else (each, self._at(each.cell))
            for each in ours
        ]

    def _incident_tags(self) -> Iterator[RemarkCallout]:
        for index, (incident, at) in enumerate(self._shown_incidents()):
            self._blocked.append(self._pixels(at, 1))
            image = tags.incident_tag(self._canvas, self._view, incident)
            leader = THEME.bad if isinstance(incident, Impact) else THEME.link
            yield self._label(("incident", index), image, at, leader, 0.5)

    def _draw_incidents(self) -> None:
        """Draws a burst where a car was damaged, and a dashed line where one leapt."""
        canvas, side = self._canvas, max(22, 1.4 * self._pack.cell)
        for incident, at in self._shown_incidents():
            if incident.harms:
                stamp(canvas.surface, sprite("burst", side * canvas.scale), pixel(canvas, at))
        for stunt in self._view.happenings:
            if (
                isinstance(stunt, StuntOutcome)
                and stunt.to is not None
                and {stunt.cell, stunt.to} & self._own
            ):
                start, end = (pixel(canvas, self._at(cell)) for cell in (stunt.cell, stunt.to))
                colour = colour_of(self._view.car(stunt.car).colour)
                strokes.dashed(
                    canvas.surface, start, end, colour, 2.5 * canvas.scale, 6 * canvas.scale
                )

    def _faintly(self, cell: Cell) -> AbstractContextManager[None]:
        hidden = self._geometry.is_hidden(cell)
        return road_marks.faintly(self._canvas, self._at(cell), self._pack.cell, hidden)

    def _draw_cars(self, tagged: set[object]) -> None:
        """Draws the cars, each on its lit cell. Those under a bridge are faint, and come first."""
        below = [car for car in self._cars if self._geometry.is_hidden(car.cell)]
        above = [car for car in self._cars if car not in below]
        for car in below:
            with self._faintly(car.cell):
                self._draw_car(car, car.name in tagged)
        for car in above:
            colour = THEME.faint if car.status == "wrecked" else colour_of(car.colour)
            fill = mix(colour, THEME.text, 0.45)
            strokes.polygon(self._canvas.surface, self._outline(car.cell), fill, THEME.ink)
        for car in above:
            self._draw_car(car, car.name in tagged)

    def _draw_car(self, car: CarView, tagged: bool) -> None:
        canvas, cell, at = self._canvas, self._pack.cell, self._at(car.cell)
        angle = self._geometry.angle(car.pose) + math.degrees(cmath.phase(self._pack.rotation))
        road_marks.draw_car(canvas, car, at, cell * 1.22, round(angle))
        if len(self._view.cars) > _TOLD_BY_COLOUR or not tagged:
            tail = at - cmath.rect(cell * 0.3, math.radians(angle))
            canvas.badge(car, (tail.real, tail.imag), max(5, cell * (0.3 if tagged else 0.36)))

    def _tags(self, brief: bool) -> Iterator[RemarkCallout]:
        """Yields the cars' tags, which if `brief` have only names. A large crowd has none."""
        for car in self._cars if len(self._pack.cars) <= _MOST_TAGS else ():
            if car.status == "racing" or car.cell in self._own:
                # On the grid every car stands still, and a name is all that there is to say.
                full = not brief and bool(self._view.turn or car.speed)
                image = tags.car_tag(self._canvas, self._view, car, full)
                leader = mix(colour_of(car.colour), THEME.text, 0.3)
                yield self._label(car.name, image, self._at(car.cell), leader, 0.5, car.name)

    def _note(
        self, key: str, words: str, at: complex, colour: Colour, cells: float
    ) -> RemarkCallout:
        return self._label(("note", key), tags.note(self._canvas, words, colour), at, colour, cells)

    def _label(
        self,
        key: object,
        image: pygame.Surface,
        at: complex,
        leader: Colour,
        cells: float,
        car: str | None = None,
    ) -> RemarkCallout:
        """Makes a label that points at something that reaches so many `cells` from its centre."""
        reach = (self._pack.cell * self._canvas.scale * cells,) * 2
        anchor = pixel(self._canvas, at)
        toward = -1 if at.real < self._middle else 1
        return RemarkCallout(
            key, image, anchor, reach, 260 if car else 190, (toward, 0), leader, car
        )
