"""Paves a curved map: its cells go into one layer, and a picture of them into another."""

import math
from pathlib import Path
from typing import NamedTuple

from board.base.message import Message, msg
from board.tiled.meaning import read_meaning
from board.tiled.pave import stale
from board.tiled.pave.curved.layout import lay_out
from board.tiled.pave.curved.reading import read_sketch
from board.tiled.pave.map_file import StretchedImage
from board.tiled.pave.saved_map import Painter, SavedMap, paved_picture
from board.tiled.read.files.images import measure
from board.tiled.read.paving import SKETCHED, packed, theme_of
from board.tiled.read.plain.layer_data import TileRect
from board.tiled.read.plain.tilesets import PAVED_PICTURE
from board.track.track import Track

_GRID_LAYERS = ("lanes", "corners", "finish", "kerbs", "checkpoints")
# The ground round the road that an infinite map is given.
_MARGIN = 8


class CurvedPaving(NamedTuple):
    notes: list[Message]
    pictures: dict[Path, bytes]
    """To be written beside the map."""


def pave_curved(saved: SavedMap, path: Path, painter: Painter | None) -> CurvedPaving:
    content, file = saved.content, saved.file
    notes: list[Message] = []
    paving, moves = lay_out(read_sketch(content, notes))
    corners = (point for cell in paving.cells for point in cell.outline)
    road = {(math.floor(x), math.floor(y)) for x, y in corners}
    saved.check_fit(road)
    notes += [*moves, *saved.stack_above_ground(road)]

    layer = file.own_layer("objectgroup", "cells", locked=True)
    xs, ys = zip(*road, strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    area = left, top, max(xs) + 1 + _MARGIN - left, max(ys) + 1 + _MARGIN - top
    file.set_property(layer, "area", " ".join(map(str, area)))
    file.set_property(layer, "cells", packed(paving))
    file.set_property(layer, "drawn", stale.record(content, SKETCHED))

    pictures = {}
    if painter:
        track = Track(read_meaning(content, "", paving).plan)
        png, place = painter(track, paving.shape, theme_of(content))
        picture = paved_picture(path)
        pictures[picture] = png
        size, box = measure(png, picture.name), saved.in_pixels(TileRect(*place))
        backdrop = StretchedImage(
            PAVED_PICTURE, saved.free_gid(), picture.name, (size.width, size.height), box
        )
        layer = file.own_layer("objectgroup", "picture", locked=True)
        file.put_picture(layer, backdrop)
        # It is hidden to trace what is under it, and then paving would seem to do nothing.
        if layer.get("visible") in ("0", False):
            file.set(layer, "visible", True)
    if file.remove_layers(_GRID_LAYERS):
        notes.append(msg("The map is curved now, so the layers paved on its grid are removed."))
    return CurvedPaving(notes, pictures)
