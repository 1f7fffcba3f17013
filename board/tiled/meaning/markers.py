"""What the objects of a map say of its road: corners, checkpoints, the grid, hazards and so on."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from board.base.message import Message, msg
from board.tiled.meaning.surface import PlacedObject, RoadSurface
from board.tiled.read import limits
from board.tiled.read.content import MapContent, MapObject
from board.tiled.read.paving import SKETCHED
from board.tiled.read.shapes import centre_cell, cost_of_covering
from board.tiled.read.values import Values, nearest, unset
from board.track.plan import Corner, Point, TrackPlan
from board.track.problems import Problem, error
from board.track.terms import HAZARD_KINDS, Cell

NAME_LENGTH = 80
_CORNER = ("base", "extra", "outer", "name_ru", "remove")
CLASSES = {
    "corner": _CORNER,
    "turn": _CORNER,
    "checkpoint": ("order",),
    "start": ("order",),
    "road": ("lanes", "reverse"),
    "finish": (),
    "pit": (),
    "bridge": ("reverse",),
    "tunnel": ("reverse",),
    "two-way": (),
    "oil": ("below",),
    "rough": ("below",),
    "mine": ("below",),
    "cover": (),
    "river": ("width",),
}
# Scenery on a grid map may have had classes like these before they meant anything.
_NEWER = ("pit", "bridge", "tunnel", "two-way", *HAZARD_KINDS, "cover", "river")
# Folders made by version 0.1 have these in the template that is used to name a corner.
_OLD_TEMPLATE = {"base": 20, "extra": 5}
_NO_BOX = msg("{owner} is a pit box, but is not on the road. Move it.")
_NO_HAZARD = msg("{owner} is a hazard, but is not on the road. Move it.")


def marked_plan(content: MapContent, surface: RoadSurface, problems: list[Problem]) -> TrackPlan:
    """The designer's own checkpoints, grid slots and pit boxes replace the paved ones."""
    plan, placed = surface.plan, _placed(content, surface, problems)

    def in_order(cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(sorted(set(cells), key=lambda cell: (surface.geometry.centre(cell), cell)))

    obstacles = {*plan.obstacles, *(cell for found in placed["obstacle"] for cell in found.cells)}
    gates = _checkpoints(placed["checkpoint"], surface, problems)
    starts = _starts(placed["start"], surface, obstacles)
    hazards = {c: kind for kind in HAZARD_KINDS for c in _on_road(placed[kind], _NO_HAZARD)}
    return plan.but(
        corners=_corners(placed["corner"] + placed["turn"], surface) if plan.cells else (),
        obstacles=in_order(obstacles),
        checkpoints=tuple(map(in_order, gates)) or plan.checkpoints,
        pits=in_order(_on_road(placed["pit"], _NO_BOX) or plan.pits),
        hazards=tuple((cell, hazards[cell]) for cell in in_order(hazards)),
        cover=tuple(outline for found in placed["cover"] for outline in _cover(found)),
        starts=starts or tuple(cell for cell in plan.starts if cell not in obstacles),
    )


def _placed(
    content: MapContent, surface: RoadSurface, problems: list[Problem]
) -> dict[str, list[PlacedObject]]:
    """The objects of our classes by their class, and those that block the road as `obstacle`."""
    placed: dict[str, list[PlacedObject]] = defaultdict(list)
    things = [thing for layer in content.layers for thing in layer.objects]
    marks = CLASSES.keys() - {*SKETCHED, "river"}
    marking = (thing for thing in things if "obstacle" in thing.properties or thing.kind in marks)
    limits.check_marked_cells(sum(cost_of_covering(thing, content.area) for thing in marking))
    spelt = [kind for kind in CLASSES if surface.plan.curved or kind not in _NEWER]
    for thing in sorted(things, key=lambda thing: thing.id):
        values = Values(
            thing.properties, _owner(thing), centre_cell(thing), problems, of_object=True
        )
        problems += _unknown_tile(content, thing)
        if values.flag("obstacle"):
            placed["obstacle"].append(PlacedObject(thing, values, surface.cells_under(thing)))
        if thing.kind not in CLASSES:
            _check_class(thing, values, spelt)
            continue
        values.check_spelling(CLASSES[thing.kind])
        if thing.kind in ("bridge", "tunnel"):
            surface.check_span(thing, values)
        elif thing.kind == "river" and surface.plan.curved:
            values.number("width")
        elif thing.kind in marks:
            values.flag("below")
            placed[thing.kind].append(PlacedObject(thing, values, surface.cells_under(thing)))
    if not surface.plan.cells:
        # With no road, that each marker is off the road would say nothing new.
        placed.clear()
    return placed


def _unknown_tile(content: MapContent, thing: MapObject) -> list[Problem]:
    brush = content.brushes.get(thing.brush)
    if not brush or brush.tile or brush.is_lost:
        return []
    message = msg("{owner} shows a tile that no tileset has. Delete it.", owner=_owner(thing))
    return [error(message, [centre_cell(thing)])]


def _owner(thing: MapObject) -> Message:
    name = thing.name[:NAME_LENGTH]
    if not name:
        return msg("The object with ID {id}", id=thing.id)
    if thing.kind in ("corner", "turn"):
        return msg("The corner “{name}”", name=name)
    return msg("The object “{name}”", name=name)


def _check_class(thing: MapObject, values: Values, classes: list[str]) -> None:
    if thing.kind == "obstacle" and "obstacle" not in values:
        values.warn(unset(values.owner, "obstacle"))
    elif right := nearest(thing.kind, classes):
        values.warn(
            msg(
                "{owner}: the class “{name}” means nothing to the board. Change it to “{right}” "
                "if that is what you meant.",
                owner=values.owner,
                name=thing.kind,
                right=right,
            )
        )
    elif not thing.kind and thing.name.lower() in classes:
        values.warn(
            msg(
                "{owner} has a name but no class. Set its class to “{right}”.",
                owner=values.owner,
                right=thing.name.lower(),
            )
        )


def _corners(objects: list[PlacedObject], surface: RoadSurface) -> tuple[Corner, ...]:
    corners, marked = list(surface.plan.corners), set()
    # Read first, so that a bad value is reported wherever its object lies.
    given = {id(o): {name: o.values.number(name) for name in ("base", "extra")} for o in objects}
    outer = {id(placed): placed.values.side("outer") for placed in objects}
    for placed, index in surface.corners_of(objects):
        thing, values, _ = placed
        changes = {
            **given[id(placed)],
            "outer": outer[id(placed)],
            "name": thing.name[:NAME_LENGTH] or None,
            "name_ru": values.text("name_ru")[:NAME_LENGTH] or None,
        }
        if index in marked:
            values.warn(
                msg("{owner} shares its corner with another object. Keep one.", owner=values.owner)
            )
        marked.add(index)
        _check_template(thing, values, given[id(placed)], corners[index])
        corners[index] = corners[index].but(**{k: v for k, v in changes.items() if v is not None})
    return tuple(corners)


def _check_template(
    thing: MapObject, values: Values, given: dict[str, int | None], painted: Corner
) -> None:
    for name, number in _OLD_TEMPLATE.items():
        if name in thing.inherited and given[name] == number != getattr(painted, name):
            values.warn(
                msg(
                    "{owner} has {name} = {number} from its template, though it is painted with "
                    "{painted}. Set {name} on the object, or remove it from the template.",
                    owner=values.owner,
                    name=name,
                    number=number,
                    painted=getattr(painted, name),
                )
            )


def _checkpoints(
    markers: list[PlacedObject], surface: RoadSurface, problems: list[Problem]
) -> list[set[Cell]]:
    """Rectangles with the same order are one checkpoint, as on the two branches of a fork."""
    gates: dict[int, set[Cell]] = defaultdict(set)
    # Tiled leaves out a value that is its class's default, so one may have no order.
    unordered = [marker for marker in markers if "order" not in marker.values]
    for marker in markers:
        thing, values, cells = marker
        order = values.number("order")
        if not cells:
            message = msg(
                "{owner} is a checkpoint, but is not on the road. Lay it across the road.",
                owner=values.owner,
            )
            problems.append(error(message, [centre_cell(thing)]))
        elif "order" not in values and marker is not unordered[0]:
            message = msg(
                "{owner} is a checkpoint that has no order. Give it an int property “order”.",
                owner=values.owner,
            )
            problems.append(error(message, map(surface.geometry.square, cells)))
        elif not values.has_faults:
            gates[-(10**6) if order is None else order].update(cells)
    if len(gates) > limits.CHECKPOINTS:
        message = msg(
            "The map is past the limit of {limit} checkpoints. Remove some.",
            limit=limits.CHECKPOINTS,
        )
        problems.append(error(message))
        return []
    return [gates[order] for order in sorted(gates)]


def _starts(
    markers: list[PlacedObject], surface: RoadSurface, obstacles: set[Cell]
) -> tuple[Cell, ...]:
    slots: dict[Cell, None] = {}
    for thing, values, _ in sorted(markers, key=lambda marker: marker.values.number("order") or 0):
        cell = surface.cell_under_centre(thing)
        if cell and cell not in obstacles and cell not in slots:
            slots[cell] = None
        else:
            values.warn(
                msg(
                    "{owner} is a grid slot, but not on a free road cell, so it is left out. "
                    "Move it.",
                    owner=values.owner,
                )
            )
    return tuple(slots)


def _on_road(markers: list[PlacedObject], warning: Message) -> list[Cell]:
    for _, values, cells in markers:
        if not cells:
            values.warn(Message(warning.text, {"owner": values.owner}))
    return [cell for marker in markers for cell in marker.cells]


def _cover(marker: PlacedObject) -> list[tuple[Point, ...]]:
    """Returns the outlines of a cover object.

    A polyline is a wall: each of its stretches stops a shot.
    """
    outline = tuple(marker.thing.outline)
    if len(set(outline)) < 2:
        message = msg(
            "{owner} is cover, but has no size. Draw it as a shape.", owner=marker.values.owner
        )
        marker.values.warn(message)
        return []
    return list(pairwise(outline)) if marker.thing.shape == "polyline" else [outline]
