"""Paves a map's file."""

import math
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from board.base.files import write_whole
from board.base.message import Message, RefusedError, msg
from board.tiled.pave import tiles, tileset
from board.tiled.pave.drawing import Drawing, lines_with_no_class, read_drawing
from board.tiled.pave.grid import paint
from board.tiled.pave.grid.paving import GridPaving
from board.tiled.pave.map_file import MapFile
from board.tiled.pave.saved_map import Painter, SavedMap
from board.tiled.read import limits
from board.tiled.read.files.documents import read_bytes
from board.tiled.read.paving import is_curved
from board.tiled.read.plain.layer_data import TileRect
from board.tiled.read.plain.tilesets import PAVED_PICTURE
from board.track.grid.compass import patches
from board.track.plan import Square


class Paved(NamedTuple):
    changed: bool
    notes: list[Message]
    """Where the paving is not just as it was drawn."""
    doubts: list[Message]
    """What in the drawing may be to blame if the track fails its check."""


def pave(path: Path, painter: Painter | None = None) -> Paved:
    """A refusal leaves the map as it was."""
    try:
        saved = SavedMap(read_bytes(path, limits.DOCUMENT_BYTES), path.absolute())
        pictures: dict[Path, bytes] = {}
        doubts: list[Message] = []
        if is_curved(saved.content):
            # Late, since it imports numpy and shapely.
            from board.tiled.pave.curved.writing import pave_curved

            notes, pictures = pave_curved(saved, path, painter)
        else:
            notes, doubts = _pave_grid(saved, path.absolute().parent)
    except RefusedError as refusal:
        raise RefusedError(
            msg("{file} cannot be paved. {cause}", file=path, cause=refusal.message)
        ) from refusal
    # The map is last, as Tiled reads its pictures again when it sees that change.
    files = {**pictures, path: saved.file.to_bytes()}
    changed = [file for file, content in files.items() if not _holds(file, content)]
    for file in changed:
        write_whole(file, files[file])
    return Paved(bool(changed), notes + lines_with_no_class(saved.content), doubts)


def _holds(path: Path, content: bytes) -> bool:
    try:
        return read_bytes(path, len(content)) == content
    except RefusedError:
        return False


def _pave_grid(saved: SavedMap, folder: Path) -> tuple[list[Message], list[Message]]:
    content = saved.content
    drawing = read_drawing(content)
    paving = GridPaving(drawing)
    saved.check_fit(road := set(paving.layout.arrows))
    notes = [*paving.notes(), *saved.stack_above_ground(road)]
    is_there = tileset.first_gid(saved.tree, folder, content.tile_size)
    first = is_there or saved.free_gid()
    old = {cell: gid for cell, (gid, _, _) in drawing.paved.colours.items()}
    kept, lost = _kept_colours(list(paving.corners), old)
    colours = {patch: kept.get(patch, first + tile) for patch, tile in paving.corners.items()}
    corners = {cell: gid for patch, gid in colours.items() for cell in patch}
    _put_layers(saved.file, paving, drawing, corners, first)
    boxes = [_box(cells, content.tile_size) for cells in paving.checkpoints]
    saved.file.set_checkpoints(saved.file.own_layer("objectgroup", "checkpoints"), boxes)
    if not is_there:
        saved.file.add_tileset(first, tileset.install(folder, content.tile_size))
    if saved.file.remove_layers(("cells", "picture")):
        saved.file.remove_tileset(PAVED_PICTURE)
        notes.append(msg("The map is not curved now, so its curved roads are removed."))
    if lost:
        notes.append(
            msg(
                "The corners have changed too much for their colours to follow them, as at "
                "({x}, {y}). The new ones have suggested colours.",
                x=lost[0][0],
                y=lost[0][1],
            )
        )
    return notes, list(paving.doubts())


def _put_layers(
    file: MapFile[Any], paving: GridPaving, drawing: Drawing, corners: dict[Square, int], first: int
) -> None:
    arrows = paint.arrow_tiles(paving.layout)
    kerbs = paint.kerb_tiles(set(arrows), set(drawing.by_hand.arrows), paving.coloured)
    file.put_tiles("lanes", {cell: first + tile for cell, tile in arrows.items()}, locked=True)
    file.put_tiles("corners", corners, locked=False)
    file.put_tiles("finish", dict.fromkeys(paving.line, first + tiles.FINISH), locked=True)
    file.put_tiles("kerbs", {cell: first + tile for cell, tile in kerbs.items()}, locked=True)


def _kept_colours(
    corners: list[paint.Patch], old: dict[Square, int]
) -> tuple[dict[paint.Patch, int], list[Square]]:
    """The tile that each corner had, there or before it moved, and the old corners left over."""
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
    return kept, left if moved else []


def _box(cells: tuple[Square, ...], tile_size: tuple[int, int]) -> TileRect:
    (left, top), (right, bottom), (width, height) = min(cells), max(cells), tile_size
    return TileRect(
        left * width, top * height, (right - left + 1) * width, (bottom - top + 1) * height
    )
