"""Makes a track's plan out of a map's tiles and objects."""

from collections import Counter, defaultdict
from typing import NamedTuple

from board.base.message import Message, msg
from board.tiled.paint import Paint, read_paint
from board.tiled.read import limits
from board.tiled.read.content import MapContent, MapObject
from board.tiled.read.shapes import centre_cell, cost_of_covering, covered_cells
from board.tiled.read.values import Values, nearest, unset
from board.track.grid.build import cells_at, grid_cells
from board.track.grid.compass import HEADINGS, patches
from board.track.plan import Corner, Square, TrackPlan
from board.track.problems import Problem, error

_CORNER = ("base", "extra", "outer")
CLASSES = {
    "corner": _CORNER,
    "turn": _CORNER,
    "checkpoint": ("order",),
    "start": ("order",),
    "road": ("lanes", "reverse"),
    "finish": (),
}
# These only tell `pave` what to paint.
_SKETCHES = ("road", "finish")
_NAME_LENGTH = 80
# Folders made by version 0.1 have these in the template that is used to name a corner.
_OLD_TEMPLATE = {"base": 20, "extra": 5}


class Meaning(NamedTuple):
    plan: TrackPlan
    problems: list[Problem]
    doubtful: set[Square]
    """Cells with a tile whose meaning could not be read."""


class _Marker(NamedTuple):
    thing: MapObject
    values: Values
    cells: list[Square]
    """The road cells under it."""


def read_meaning(content: MapContent, default_title: str) -> Meaning:
    problems: list[Problem] = []
    values = Values(content.properties, msg("The map"), None, problems)
    values.check_spelling(("title", "laps"))
    laps = values.number("laps")
    paint = read_paint(content, problems)
    markers = _markers(content, paint, problems)
    obstacles = paint.obstacles.intersection(paint.arrows)
    arrows = tuple(
        (x, y, "".join(h for h in HEADINGS if h in ways))
        for (x, y), ways in sorted(paint.arrows.items())
    )
    # Validating would build the whole graph a second time.
    plan = TrackPlan.model_construct(
        title=(values.text("title") or default_title)[:_NAME_LENGTH],
        origin=content.area[:2],
        size=content.area[2:],
        cells=grid_cells(arrows),
        arrows=arrows,
        corners=_corners(paint, markers["corner"] + markers["turn"]),
        finish=cells_at(sorted(paint.finish.intersection(paint.arrows))),
        obstacles=cells_at(sorted(obstacles)),
        checkpoints=tuple(map(cells_at, _checkpoints(markers["checkpoint"], problems))),
        starts=cells_at(_starts(markers["start"], paint)),
    )
    return Meaning(plan.but(laps=laps or plan.laps), problems, paint.doubtful)


def _markers(
    content: MapContent, paint: Paint, problems: list[Problem]
) -> dict[str, list[_Marker]]:
    """The objects of our classes. Objects that are obstacles are added to the paint."""
    markers: dict[str, list[_Marker]] = defaultdict(list)
    things = [thing for layer in content.layers for thing in layer.objects]
    marking = (
        thing
        for thing in things
        if "obstacle" in thing.properties or (thing.kind in CLASSES and thing.kind not in _SKETCHES)
    )
    limits.check_marked_cells(sum(cost_of_covering(thing, content.area) for thing in marking))
    for thing in sorted(things, key=lambda thing: thing.id):
        values = Values(
            thing.properties, _owner(thing), centre_cell(thing), problems, of_object=True
        )
        brush = content.brushes.get(thing.brush)
        if brush and not brush.tile and not brush.is_lost:
            message = msg(
                "{owner} shows a tile that no tileset has. Delete it.", owner=values.owner
            )
            problems.append(error(message, [centre_cell(thing)]))
        if values.flag("obstacle"):
            paint.obstacles.update(covered_cells(thing, content.area))
        if thing.kind not in CLASSES:
            _check_class(thing, values)
            continue
        values.check_spelling(CLASSES[thing.kind])
        if thing.kind not in _SKETCHES:
            cells = [cell for cell in covered_cells(thing, content.area) if cell in paint.arrows]
            markers[thing.kind].append(_Marker(thing, values, cells))
    if not paint.arrows:
        # With no road, that each marker is off the road would say nothing new.
        markers.clear()
    return markers


def _owner(thing: MapObject) -> Message:
    name = thing.name[:_NAME_LENGTH]
    if not name:
        return msg("The object with ID {id}", id=thing.id)
    if thing.kind in ("corner", "turn"):
        return msg("The corner “{name}”", name=name)
    return msg("The object “{name}”", name=name)


def _check_class(thing: MapObject, values: Values) -> None:
    if thing.kind == "obstacle" and "obstacle" not in values:
        values.warn(unset(values.owner, "obstacle"))
    elif right := nearest(thing.kind, CLASSES):
        values.warn(
            msg(
                "{owner}: the class “{name}” means nothing to the board. Change it to “{right}” "
                "if that is what you meant.",
                owner=values.owner,
                name=thing.kind,
                right=right,
            )
        )
    elif not thing.kind and thing.name.lower() in CLASSES:
        values.warn(
            msg(
                "{owner} has a name but no class. Set its class to “{right}”.",
                owner=values.owner,
                right=thing.name.lower(),
            )
        )


def _corners(paint: Paint, markers: list[_Marker]) -> tuple[Corner, ...]:
    by_tile = defaultdict(set)
    for cell, colour in paint.colours.items():
        by_tile[colour].add(cell)
    painted = [
        (on_road, base, extra)
        for (_, base, extra), squares in by_tile.items()
        for patch in patches(squares)
        if (on_road := [cell for cell in patch if cell in paint.arrows])
    ]
    painted.sort(key=lambda found: min(cell[::-1] for cell in found[0]))
    corners = [Corner(base=base, extra=extra, cells=cells_at(on)) for on, base, extra in painted]
    corner_at = {cell: index for index, found in enumerate(painted) for cell in found[0]}
    marked = set()
    for thing, values, cells in markers:
        given = {name: values.number(name) for name in ("base", "extra")}
        changes = {
            **given,
            "outer": values.side("outer"),
            "name": thing.name[:_NAME_LENGTH] or None,
        }
        under = Counter(corner_at[cell] for cell in cells if cell in corner_at)
        if not under:
            if paint.doubtful.isdisjoint(cells):
                values.warn(
                    msg(
                        "{owner} is not on coloured road cells, so it does nothing. Move it, or "
                        "paint the corner.",
                        owner=values.owner,
                    )
                )
            continue
        index = under.most_common(1)[0][0]
        if index in marked:
            values.warn(
                msg("{owner} shares its corner with another object. Keep one.", owner=values.owner)
            )
        marked.add(index)
        _check_template(thing, values, given, corners[index])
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


def _checkpoints(markers: list[_Marker], problems: list[Problem]) -> tuple[tuple[Square, ...], ...]:
    """Rectangles with the same order are one checkpoint, as on the two branches of a fork."""
    gates: dict[int, set[Square]] = defaultdict(set)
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
            problems.append(error(message, cells))
        elif not values.has_faults:
            gates[-(10**6) if order is None else order].update(cells)
    if len(gates) > limits.CHECKPOINTS:
        message = msg(
            "The map is past the limit of {limit} checkpoints. Remove some.",
            limit=limits.CHECKPOINTS,
        )
        problems.append(error(message))
        return ()
    return tuple(tuple(sorted(gates[order])) for order in sorted(gates))


def _starts(markers: list[_Marker], paint: Paint) -> tuple[Square, ...]:
    slots: dict[Square, None] = {}
    for thing, values, _ in sorted(markers, key=lambda marker: marker.values.number("order") or 0):
        cell = centre_cell(thing)
        if cell in paint.arrows and cell not in paint.obstacles and cell not in slots:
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
