"""The road on a driver's card: straight, with the cell where each speed ends."""

from pygame import FRect

from board.base.message import pmsg
from board.publish.picture import road_marks
from board.publish.picture.canvas import Canvas
from board.publish.picture.packs import lane_ahead, sight
from board.publish.picture.road_marks import pixel
from board.publish.picture.straight_road import Slot, straightened
from board.publish.show.graphics.graphic import RED, draw_chequers, draw_dot
from board.render.actors.art.car import NOSE_UP
from board.render.actors.cars import colour_of
from board.render.paint import shapes, strokes
from board.render.paint.palette import PALETTE, corner_colour
from board.render.paint.theme import THEME, faded, mix
from board.rules.public.odds import Choices
from board.rules.public.view import CarView, PublicView
from board.track.lane_numbers import lanes_of
from board.track.terms import SIDES, Pose
from board.track.track import Track

_BEHIND, _BEYOND = 3, 1
_RULER, _FOOT, _KERB = 19, 36, 3.5
_WIDEST_LANE, _LONGEST_CELL, _USUAL_CELL = 40, 48, 27


def usual_height(track: Track, car: CarView) -> float:
    return (_BEHIND + _laid_out(track, car)[2]) * _USUAL_CELL + _FOOT


def _laid_out(track: Track, car: CarView) -> tuple[list[Pose], list[Slot], float]:
    """The car's lane ahead, all the road, and where that lane ends."""
    lane = [*lane_ahead(track, car.pose, sight(car) + _BEYOND)]
    slots, own = straightened(track, car.pose, _BEHIND, len(lane)), {car.pose, *lane}
    return lane, slots, max(slot.start + slot.length for slot in slots if slot.pose in own)


class CardRoad:
    def __init__(
        self, canvas: Canvas, view: PublicView, car: CarView, choices: Choices, area: FRect
    ) -> None:
        self._ends = {speed: row[0].path[-1] for speed, row in choices.table(range(1)).items()}
        """Where each speed ends, with no lane change ordered."""
        self._canvas, self._view, self._car, self._track = canvas, view, car, view.track
        self._lane, slots, end = _laid_out(view.track, car)
        self._area = FRect(area.x + _RULER, area.y, area.w - _RULER - _KERB, area.h - _FOOT)
        self._length = min(_LONGEST_CELL, self._area.h / (end + _BEHIND))
        self._slots = [s for s in slots if s.start + s.length > -_BEHIND and s.start < end]
        self._by_cell = {slot.pose.cell: slot for slot in reversed(self._slots)}
        columns = [slot.column for slot in self._slots]
        across = max(columns) - min(columns) + 1
        self._width = min(_WIDEST_LANE, self._area.w / across)
        self._left = self._area.centerx - (across / 2 + min(columns)) * self._width
        self._edge = self._area.centerx - across / 2 * self._width
        self._size = min(self._width, self._length)

    def draw(self) -> None:
        canvas = self._canvas
        canvas.surface.set_clip(canvas.pixels(self._area.inflate(2 * _RULER, 0)))
        for slot in self._slots:
            self._draw_kerbs(slot)
        for slot in self._slots:
            self._draw_cell(slot)
        self._draw_numbers(self._draw_things())
        canvas.surface.set_clip(None)
        self._draw_lanes()

    def _rect(self, slot: Slot) -> FRect:
        top = self._area.bottom - (slot.start + slot.length + _BEHIND) * self._length
        left = self._left + slot.column * self._width
        return FRect(left, top, self._width, slot.length * self._length)

    def _at(self, slot: Slot) -> complex:
        return complex(*self._rect(slot).center)

    def _draw_kerbs(self, slot: Slot) -> None:
        rect, road = self._rect(slot), self._track.road
        for side, x in zip(SIDES, (rect.x - _KERB, rect.right), strict=True):
            if road.neighbour(slot.pose, side):
                continue
            self._canvas.box((x, rect.y, _KERB, rect.h), mix(THEME.text, THEME.line, 0.2))
            if slot.pose.cell in self._track.corner_at:
                self._canvas.box((x, rect.y, _KERB, rect.h / 2), RED)

    def _draw_cell(self, slot: Slot) -> None:
        canvas, track, rect, cell = self._canvas, self._track, self._rect(slot), slot.pose.cell
        asphalt = mix(PALETTE["asphalt"], THEME.backdrop, 0.25)
        fill, line = asphalt, mix(asphalt, THEME.text, 0.16)
        if (index := track.corner_at.get(cell)) is not None:
            colour = corner_colour(track.plan.corners[index])
            fill, line = mix(asphalt, colour, 0.2), mix(asphalt, colour, 0.7)
        elif cell in track.plan.pits:
            fill, line = mix(asphalt, THEME.link, 0.3), THEME.link
        if slot.pose in self._lane:
            fill = mix(fill, THEME.text, 0.07)
        shapes.box(canvas.surface, canvas.pixels(rect), fill, 0, line, canvas.scale * 0.5)
        if cell in track.plan.finish:
            draw_chequers(canvas, rect.scale_by(1, 0.5), 2)
        if cell in track.road.junction_at:
            for a, b in ((rect.topleft, rect.bottomright), (rect.topright, rect.bottomleft)):
                ends = (pixel(canvas, complex(*end)) for end in (a, b))
                strokes.ribbon(canvas.surface, [*ends], PALETTE["hatch"], canvas.scale)
        elif track.road.wrong_way(slot.pose):
            # Traffic comes the other way here.
            at, arm = self._at(slot), self._size * 0.16
            points = [pixel(canvas, at + arm * step) for step in (-1 - 0.5j, 0.5j, 1 - 0.5j)]
            strokes.ribbon(canvas.surface, points, faded(THEME.bad, 0.7), 1.6 * canvas.scale)

    def _draw_things(self) -> set[Slot]:
        """Returns the slots that they take."""
        canvas, view, size, taken = self._canvas, self._view, self._size, set()
        for cell, kind in road_marks.in_the_way(view):
            if slot := self._by_cell.get(cell):
                road_marks.draw_hazard(canvas, kind, self._at(slot), size)
                taken.add(slot)
        for car in view.cars:
            if not (car.on_road and (slot := self._by_cell.get(car.cell))):
                continue
            if car is self._car:
                colour, rect = colour_of(car.colour), canvas.pixels(self._rect(slot).inflate(3, 3))
                fill = mix(colour, THEME.text, 0.45)
                shapes.box(
                    canvas.surface, rect, fill, 4 * canvas.scale, THEME.text, 1.5 * canvas.scale
                )
            angle, at = NOSE_UP + self._track.road.turn(slot.pose, car.pose), self._at(slot)
            road_marks.draw_car(canvas, car, at, size * 1.12, round(angle))
            if car is not self._car:
                radius = max(5.5, size * 0.23)
                canvas.badge(car, (at.real + size * 0.34, at.imag + size * 0.28), radius)
            taken.add(slot)
        return taken

    def _draw_numbers(self, taken: set[Slot]) -> None:
        """Counts the cells of the car's lane, and marks the cell where each speed ends."""
        canvas, car, track, size = self._canvas, self._car, self._track, self._size
        by_pose, colour = {slot.pose: slot for slot in self._slots}, colour_of(car.colour)
        for cells, slot in enumerate(map(by_pose.get, self._lane), 1):
            if slot is None:
                continue
            at, chosen = self._at(slot), cells in self._ends
            ink = THEME.text if chosen else THEME.muted
            beside = self._edge - _KERB - 3, at.imag
            canvas.write(str(cells), beside, min(11.5, self._length * 0.8), ink, chosen, "midright")
        for speed, end in sorted(self._ends.items()):
            if (slot := by_pose.get(end)) and slot not in taken:
                taken.add(slot)
                at, ink = self._at(slot), THEME.text_on(colour)
                draw_dot(canvas, (at.real, at.imag), size * 0.42, colour)
                canvas.write(str(speed), (at.real, at.imag), size * 0.52, ink, True, "center")
        for slot in self._slots:
            to = track.road.ahead(slot.pose)
            entry = to and track.reach(to, track.corner_at.get(slot.pose.cell))[0]
            if entry and to in by_pose and by_pose[to] not in taken and slot.start >= 0:
                at = complex(*self._rect(by_pose[to]).midbottom) - self._length / 2 * 1j
                road_marks.draw_difficulty(canvas, track, entry, at, size)

    def _draw_lanes(self) -> None:
        canvas, car, y = self._canvas, self._car, self._area.bottom + 13
        columns = {pose: n for n, pose in self._track.road.row(car.pose).items()}
        for lane, pose in enumerate(lanes_of(self._track, car.pose), 1):
            fill = THEME.text if pose == car.pose else THEME.line
            x = self._left + (columns[pose] + 0.5) * self._width
            road_marks.draw_lane_number(canvas, lane, complex(x, y), min(17, self._width - 2), fill)
        words = canvas.tr(pmsg("picture", "lanes"))
        canvas.write(words, (self._area.centerx, y + 17), 11, THEME.muted, anchor="center")
