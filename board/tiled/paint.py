"""What the tiles of a map say about its cells."""

from collections import defaultdict
from dataclasses import dataclass, field

from board.base.message import msg, nmsg
from board.tiled.read.content import Brush, Flips, MapContent
from board.tiled.read.values import Values, unset
from board.track.grid.compass import OFFSET, Heading, patches
from board.track.plan import Square
from board.track.problems import Problem, error, warning

TILE_PROPERTIES = ("dir", "base", "extra", "finish", "obstacle")
_HEADING_OF = {offset: heading for heading, offset in OFFSET.items()}


@dataclass
class Paint:
    arrows: dict[Square, set[Heading]] = field(default_factory=lambda: defaultdict(set))
    colours: dict[Square, tuple[int, int, int]] = field(default_factory=dict)
    """The gid, base and extra of the topmost corner tile."""
    finish: set[Square] = field(default_factory=set)
    obstacles: set[Square] = field(default_factory=set)
    doubtful: set[Square] = field(default_factory=set)
    """Cells with a tile whose meaning could not be read."""


@dataclass(frozen=True)
class _Meaning:
    ways: list[Heading]
    colour: tuple[int, int, int] | None
    finish: bool
    obstacle: bool
    doubtful: bool


def read_paint(content: MapContent, problems: list[Problem]) -> Paint:
    paint = Paint()
    meanings: dict[int, _Meaning] = {}
    unknown: set[Square] = set()
    telling = {
        index: brush
        for index, brush in content.brushes.items()
        if brush.properties or not brush.tile or brush.tile.kind
    }
    for layer in content.layers:
        _check_layer(layer.name, layer.properties, problems)
        for place, index in enumerate(layer.brushes):
            if index not in telling:
                continue
            cell, brush = content.cell(place), telling[index]
            if not brush.tile:
                (paint.doubtful if brush.is_lost else unknown).add(cell)
                continue
            if brush.gid not in meanings:
                meanings[brush.gid] = _meaning(brush, cell, problems)
            _apply(meanings[brush.gid], brush.flips, cell, paint)
    for patch in patches(unknown):
        message = nmsg(
            "{n} cell has a tile that no tileset has. Erase it or paint over it.",
            "{n} cells have a tile that no tileset has. Erase them or paint over them.",
            len(patch),
        )
        problems.append(error(message, patch))
    paint.doubtful |= unknown
    return paint


def _apply(meaning: _Meaning, flips: Flips, cell: Square, paint: Paint) -> None:
    for way in meaning.ways:
        paint.arrows[cell].add(_flipped(way, flips))
    if meaning.colour:
        paint.colours[cell] = meaning.colour
    if meaning.finish:
        paint.finish.add(cell)
    if meaning.obstacle:
        paint.obstacles.add(cell)
    if meaning.doubtful:
        paint.doubtful.add(cell)


def _flipped(way: Heading, flips: Flips) -> Heading:
    x, y = OFFSET[way][::-1] if flips.diagonal else OFFSET[way]
    return _HEADING_OF[-x if flips.horizontal else x, -y if flips.vertical else y]


def _meaning(brush: Brush, cell: Square, problems: list[Problem]) -> _Meaning:
    assert brush.tile
    owner = msg("Tile {id} of “{tileset}”", id=brush.tile.id, tileset=brush.tile.tileset.name)
    values = Values(brush.properties, owner, cell, problems)
    values.check_spelling(TILE_PROPERTIES)
    ways, finish, obstacle = values.headings("dir"), values.flag("finish"), values.flag("obstacle")
    doubtful = values.has_faults
    base, extra = values.number("base"), values.number("extra")
    is_corner = "base" in values or "extra" in values
    needed = {"finish": "finish", "obstacle": "obstacle", "corner": "base"}.get(brush.tile.kind)
    needed = "base" if is_corner else needed
    if needed and needed not in values:
        values.warn(unset(owner, needed))
    colour = (brush.gid, base or 0, extra or 0) if is_corner else None
    return _Meaning(ways, colour, finish, obstacle, doubtful)


def _check_layer(name: str, properties: dict[str, str], problems: list[Problem]) -> None:
    for key in TILE_PROPERTIES:
        if key in properties:
            message = msg(
                "The property “{name}” means nothing on the layer “{layer}”. Set it on tiles, in "
                "the tileset.",
                name=key,
                layer=name,
            )
            problems.append(warning(message))
