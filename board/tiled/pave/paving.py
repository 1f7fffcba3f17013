"""Paves a map's file."""

import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from board.base.files import write_whole
from board.base.message import Message, RefusedError, msg
from board.tiled.pave import paint, tiles, tileset
from board.tiled.pave.drawing import MARK, Drawing, is_ground, read_drawing
from board.tiled.pave.gates import Lap
from board.tiled.pave.layout import Layout, lay
from board.tiled.pave.map_file import MapFile
from board.tiled.pave.snap import snap
from board.tiled.pave.tmj_file import TmjFile
from board.tiled.pave.tmx_file import TmxFile
from board.tiled.read import limits
from board.tiled.read.attributes import flag, whole
from board.tiled.read.content import MapContent, read_content
from board.tiled.read.documents import decode, parse_document, read_bytes, read_json
from board.tiled.read.layer_data import Area
from board.tiled.read.normalise import normalise
from board.tiled.read.sources import Sources
from board.track.grid.compass import patches
from board.track.plan import Square


class Paved(NamedTuple):
    changed: bool
    doubts: list[Message]
    """What in the drawing may be to blame if the track fails its check."""


def pave(path: Path) -> Paved:
    """A refusal leaves the map as it was."""
    try:
        saved = read_bytes(path, limits.DOCUMENT_BYTES)
        paved, doubts = _paved(saved, path.absolute())
    except RefusedError as refusal:
        raise RefusedError(
            msg("{file} cannot be paved. {cause}", file=path, cause=refusal.message)
        ) from refusal
    if paved != saved:
        write_whole(path, paved)
    return Paved(paved != saved, doubts)


def _paved(saved: bytes, path: Path) -> tuple[bytes, list[Message]]:
    tree = parse_document(saved, path.name)
    content = _content(tree, path.parent)
    drawing = read_drawing(content)
    layout = lay(snap(drawing.strokes))
    road = set(layout.arrows)
    finite = None if flag(tree, "infinite") else Area(0, 0, *_sides(tree))
    _check_fit(road, finite)

    text = decode(saved)
    file: MapFile[Any] = (
        TmjFile(tree, read_json(text, path.name), finite)
        if text.lstrip().startswith("{")
        else TmxFile(tree, tree, finite)
    )
    for index, layer in enumerate(content.layers):
        if MARK not in layer.properties and is_ground(layer, content, road):
            file.add_above(index)
    first, is_there = tileset.first_gid(tree, path.parent, content.tile_size)
    if not is_there:
        # A tileset that does not say how many tiles it has may still have them on the map.
        first = max(first, *(b.gid + 1 for b in content.brushes.values() if b.gid < 2**27), 1)
    doubts = _put_layers(file, layout, drawing, first, content.tile_size)
    if not is_there:
        file.add_tileset(first, tileset.install(path.parent, content.tile_size))
    return file.to_bytes(), doubts


def _sides(tree: Element) -> tuple[int, int]:
    return whole(tree, "width"), whole(tree, "height")


def _content(tree: Element, folder: Path) -> MapContent:
    if tree.tag != "map" or tree.get("orientation", "orthogonal").lower() != "orthogonal":
        raise RefusedError(msg("It is not an orthogonal map of Tiled's."))
    readable = Element("map", tree.attrib)
    readable.extend(tree)
    if flag(tree, "infinite") and tree.find(".//chunk") is None:
        # An infinite map with no tile has no size, and the reader would refuse it.
        filler = SubElement(readable, "layer")
        SubElement(SubElement(filler, "properties"), "property", name=MARK, value="filler")
        data = SubElement(filler, "data", encoding="csv")
        SubElement(data, "chunk", width="1", height="1").text = "1"
    sources = Sources()
    content = read_content(normalise(readable, folder, sources))
    if sources.problems:
        raise RefusedError(sources.problems[0].placed)
    return content


def _check_fit(road: set[Square], finite: Area | None) -> None:
    if not road:
        raise RefusedError(msg("The road is too short. Draw a longer line."))
    if finite is None:
        xs, ys = zip(*road, strict=True)
        # The kerbs take a cell on each side.
        limits.check_map_size(max(xs) - min(xs) + 3, max(ys) - min(ys) + 3)
    elif outside := [
        (x, y) for x, y in road if not (0 <= x < finite.width and 0 <= y < finite.height)
    ]:
        x, y = min(outside)
        raise RefusedError(
            msg(
                "The road leaves the map at ({x}, {y}). Move its line inward, or enlarge the map "
                "with Map > Resize Map.",
                x=x,
                y=y,
            )
        )


def _put_layers(
    file: MapFile[Any], layout: Layout, drawing: Drawing, first: int, tile_size: tuple[int, int]
) -> list[Message]:
    by_hand = drawing.by_hand
    suggested = {
        patch: first + tile
        for patch, tile in paint.corner_tiles(layout).items()
        if patch.isdisjoint(by_hand.colours)
    }
    colours = suggested | _kept_colours(list(suggested), drawing.corner_gids)
    corners = {cell: gid for patch, gid in colours.items() for cell in patch}
    coloured = {*corners, *by_hand.colours}
    kerbs = paint.kerb_tiles(set(layout.arrows), set(by_hand.arrows), coloured)

    lap = Lap(layout)
    line: tuple[Square, ...] = ()
    if by_hand.finish:
        finish = lap.section_of(sorted(by_hand.finish))
    elif (finish := lap.finish(drawing.finish_mark, coloured | by_hand.obstacles)) is not None:
        line = lap.sections[finish].cells
    gates = [] if finish is None or drawing.has_checkpoints else lap.checkpoints(finish)

    arrows = paint.arrow_tiles(layout)
    file.put_tiles("lanes", {cell: first + tile for cell, tile in arrows.items()}, locked=True)
    file.put_tiles("corners", corners, locked=False)
    file.put_tiles("finish", dict.fromkeys(line, first + tiles.FINISH), locked=True)
    file.put_tiles("kerbs", {cell: first + tile for cell, tile in kerbs.items()}, locked=True)
    boxes = [_box(lap.sections[gate].cells, tile_size) for gate in gates]
    file.set_checkpoints(file.own_layer("objectgroup", "checkpoints"), boxes)
    return list(_doubts(lap, has_finish=bool(line or by_hand.finish)))


def _doubts(lap: Lap, has_finish: bool) -> Iterator[Message]:
    if lap.alongside:
        x, y = lap.alongside[0]
        yield msg(
            "At ({x}, {y}) two roads run the same way with no wall between them, so cars can cut "
            "across. Move their lines farther apart, and pave again.",
            x=x,
            y=y,
        )
    if not has_finish:
        yield msg(
            "The circuit has no clear straight for a finish line. Draw it larger or give it "
            "fewer lanes, and pave again."
        )


def _kept_colours(corners: list[paint.Patch], old: dict[Square, int]) -> dict[paint.Patch, int]:
    """The tile that each corner had: where it lies, or where it lay before it was moved."""
    kept = {
        patch: under.most_common(1)[0][0]
        for patch in corners
        if (under := Counter(old[cell] for cell in sorted(patch) if cell in old))
    }
    still_corners = {cell for patch in kept for cell in patch}
    left = [patch[0] for patch in patches(set(old)) if still_corners.isdisjoint(patch)]
    moved = [patch for patch in corners if patch not in kept]
    if len(left) == len(moved):
        for patch in moved:
            _, nearest = min((math.dist(cell, min(patch)), cell) for cell in left)
            left.remove(nearest)
            kept[patch] = old[nearest]
    return kept


def _box(cells: tuple[Square, ...], tile_size: tuple[int, int]) -> Area:
    (left, top), (right, bottom), (width, height) = min(cells), max(cells), tile_size
    return Area(left * width, top * height, (right - left + 1) * width, (bottom - top + 1) * height)
