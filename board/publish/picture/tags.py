"""The plates that point at things in a close-up: a car's tag, an incident, and a note."""

import pygame

from board.base.message import Message, msg, pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics.graphic import clear_canvas, panel
from board.render.actors.cars import colour_of
from board.render.labels import plates
from board.render.paint import shapes, text
from board.render.paint.theme import THEME, Colour, faded, mix
from board.report.wording import damage_taken
from board.rules.public.view import CarView, Impact, PublicView, StuntOutcome
from board.text.words import COLLISIONS, HAZARDS
from board.track.terms import TUNNEL

_SOLO_CRASHES = {
    "wall": pmsg("show", "Into the wall"),
    "spin": pmsg("show", "Spin"),
    "wreck": pmsg("picture", "Into a wreck"),
    "obstacle": pmsg("picture", "Into an obstacle"),
}


def car_tag(canvas: Canvas, view: PublicView, car: CarView, full: bool) -> pygame.Surface:
    """Draws a car's number and name. A `full` tag adds its speed and the turn's damage."""
    tr, wrecked = canvas.tr, car.status == "wrecked"
    size, left = (13, 25) if full else (12, 21)
    name = text.fit(car.short_name, round(size * canvas.scale), round(104 * canvas.scale), True)
    note = tr("wreck") if wrecked else tr(pmsg("picture", "speed {n}", n=car.speed))
    if view.track.geometry.is_hidden(car.cell):
        tunnel = view.track.geometry.level(car.cell) == TUNNEL
        where = pmsg("picture", "in a tunnel") if tunnel else pmsg("picture", "under the bridge")
        note = f"{note}, {tr(where)}"
    damage = f" −{n}" if full and (n := damage_taken(view, car.name)) else ""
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


def incident_tag(
    canvas: Canvas, view: PublicView, incident: Impact | StuntOutcome
) -> pygame.Surface:
    """Draws the name of a crash or a stunt, with each car's number and its damage."""
    damage = {harm.car: f"−{harm.damage}" for harm in incident.harms}
    if isinstance(incident, StuntOutcome):
        title, fill, damage = msg("Stunt"), THEME.accent, {incident.car: ""} | damage
    else:
        title, fill = _title(incident), THEME.danger
    figures = tuple(
        (plates.Driver(car.number, colour_of(car.colour)), damage[car.name])
        for car in map(view.car, damage)
    )
    return plates.marker(canvas.tr(title), figures, fill, "", canvas.scale * 0.8)


def note(canvas: Canvas, words: str, colour: Colour) -> pygame.Surface:
    lines = canvas.wrap(words, 11, 76)
    width = max(canvas.measure(line, 11, True) for line in lines) + 10
    plate = clear_canvas((width, 13 * len(lines) + 4), canvas.scale, canvas.tr)
    panel(plate, faded(THEME.tag, 0.85), 5)
    for index, line in enumerate(lines):
        plate.write(line, (width / 2, 8 + 13 * index), 11, colour, True, "center")
    return plate.surface


def _title(crash: Impact) -> Message:
    if hazard := next((name for kind, name in HAZARDS.items() if kind == crash.struck), None):
        return hazard
    if (crash.kind, crash.struck) == ("wall", "wall"):
        return COLLISIONS["wall"]
    return _SOLO_CRASHES.get(crash.struck, COLLISIONS[crash.kind])
