"""The damage card: where each car was hit, what it has lost, and what is left of it."""

from collections.abc import Sequence

from pygame import FRect

from board.base.message import Message, msg, pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.cards import wrapped
from board.publish.show.graphics.graphic import RED, SOFT, Graphic
from board.render.actors.action.particles import Particles
from board.render.actors.art.car import NOSE_UP, car_picture
from board.render.actors.art.parts import LOST, assemble
from board.render.paint.palette import PALETTE
from board.render.paint.sprites import stamp
from board.render.paint.theme import THEME, mix, rgba
from board.render.timeline.playback import Playback
from board.render.timeline.tokens import Cue, Token, parked
from board.report.wording import modules_lost
from board.rules.public.view import Happening, Harm, Impact, OpenShot, StuntOutcome, harms_of
from board.text.words import COLLISIONS, GUNS, HAZARDS, STATUSES

DAMAGE_CARD = FRect(1000, 24, 256, 268)
_FOR_ONE, _NOTE = 184, 34
_FLOOR = rgba("#59616e")


def damage_card(playback: Playback, cues: Sequence[Cue]) -> Graphic:
    """Makes a card of the two worst hurt cars, with all that these happenings did to them."""
    blows = [(at, blow) for at, blow in cues if harms_of(blow)]
    harms: dict[str, list[Harm]] = {}
    for harm in (harm for _, blow in blows for harm in harms_of(blow)):
        harms.setdefault(harm.car, []).append(harm)
    worst, *others = sorted(harms, key=lambda name: -_total(harms[name]))
    names = [worst, *(name for name in others[:1] if _total(harms[name]))]
    heaviest = max((blow for _, blow in blows), key=lambda blow: _total(harms_of(blow)))
    guns = {blow.gun for _, blow in blows if isinstance(blow, OpenShot)}
    title = pmsg("show", "Under fire") if len(guns) > 1 else _kind_of(heaviest)
    lost = any(hit.destroyed for name in names for harm in harms[name] for hit in harm.hits)
    rect = FRect(0, 0, DAMAGE_CARD.w if names[1:] else _FOR_ONE, DAMAGE_CARD.h - _NOTE * (not lost))

    def paint(canvas: Canvas) -> None:
        graphic.panel(canvas)
        graphic.band(canvas, (0, 0, rect.w, 30), RED)
        canvas.write(canvas.tr(title).upper(), (10, 15), 14, bold=True, room=rect.w - 18)
        moment, width = playback.at(blows[-1][0] + 1e-6), (rect.w - 6) / len(names)
        for index, name in enumerate(names):
            car = playback.view.car(name)
            token = moment.token(name) or parked(playback.view.track.geometry, car, car.pose)
            _paint_column(canvas, FRect(6 + width * index, 36, width - 6, 132), token, harms[name])

    return Graphic(rect.move_to(topright=DAMAGE_CARD.topright), paint, entrance="left")


def _total(harms: Sequence[Harm]) -> int:
    return sum(harm.damage for harm in harms)


def _paint_column(canvas: Canvas, floor: FRect, token: Token, harms: Sequence[Harm]) -> None:
    car, x, room, total = token.car, floor.centerx, floor.w, _total(harms)
    # Wheels and burnt parts would be lost on the dark panel.
    canvas.box(floor, mix(_FLOOR, rgba(car.colour), 0.12), 5)
    _paint_car(canvas, floor.inflate(-6, -6), token, harms)
    bar, full = FRect(floor.x, floor.bottom + 4, room, 6), max(1, car.full_hp)
    canvas.box(bar, THEME.control, 3)
    for hp, colour in ((token.hp + total, THEME.bad), (token.hp, THEME.good)):
        canvas.box((bar.topleft, (room * min(1, hp / full), bar.h)), colour, 3)
    canvas.write(car.short_name, (x, bar.bottom + 13), 15, bold=True, anchor="center", room=room)
    canvas.write(f"−{total}", (x, bar.bottom + 35), 22, THEME.bad, True, "center")
    lost = modules_lost(car, harms, canvas.tr)
    note = lost and canvas.tr(pmsg("show", "lost: {modules}", modules=lost))
    lines = wrapped(canvas.tr(STATUSES["wrecked"]) if token.wrecked else note, 12, room, 2)
    for index, line in enumerate(lines):
        canvas.write(line, (x, bar.bottom + 58 + 15 * index), 12, SOFT, anchor="center", room=room)


def _paint_car(canvas: Canvas, room: FRect, token: Token, harms: Sequence[Harm]) -> None:
    """Draws a car's modules. One that has just been lost burns, and one that was hit sparks."""
    box, assembly = canvas.pixels(room), assemble(token.modules)
    pitch = min(box.w / assembly.size[0], box.h / assembly.size[1])
    length = pitch * assembly.span
    picture = car_picture(token.modules, token.car.colour, length, NOSE_UP, token.wrecked)
    stamp(canvas.surface, picture, box.center)
    struck = {(hit.row, hit.column) for harm in harms for hit in harm.hits}
    particles = Particles(canvas.surface, pitch)
    for part in (part for part in assembly.parts if part.slot in struck):
        at = complex(*box.center) + complex(*part.at) * pitch
        if part.wear == LOST:
            particles.put("effects/fire", at, 1.6)
        else:
            particles.put("effects/flash", at, 1.5, PALETTE["spark"])


def _kind_of(blow: Happening) -> Message:
    if isinstance(blow, OpenShot):
        return GUNS[blow.gun]
    if isinstance(blow, StuntOutcome):
        return msg("Stunt")
    if not isinstance(blow, Impact):
        return pmsg("show", "Secret shot")
    if blow.struck == "spin":
        return pmsg("show", "Spin")
    if (blow.kind, blow.struck) == ("head_on", "wall"):
        return pmsg("show", "Into the wall")
    hazards = (name for kind, name in HAZARDS.items() if kind == blow.struck)
    return next(hazards, COLLISIONS[blow.kind])
