"""Gathers what Tiled would draw of a map: its visible tiles, images, tile objects and texts."""

import math
from array import array
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from board.base.message import msg
from board.tiled.art import (
    CREDIT_LENGTH,
    RIVER_POINTS,
    RIVERS,
    Layer,
    Lettering,
    River,
    Scene,
    Sprite,
    Stamp,
    TrackArt,
    check_storable,
)
from board.tiled.read.content import Brush, MapContent, MapLayer, MapObject, Point
from board.tiled.read.files.images import Picture
from board.tiled.read.limits import IMAGE_SIDE
from board.tiled.read.paving import cells_layer, theme_of
from board.tiled.read.plain.attributes import colour, flag, number
from board.tiled.read.plain.tilesets import Cutout, Tileset
from board.tiled.read.shapes import centre_of, covered_cells, is_small
from board.tiled.read.values import Values, truth
from board.track.curved.shape import RoadShape
from board.track.geometry import Geometry
from board.track.plan import TrackPlan

_ORDERS = ("right-up", "left-down", "left-up")
_RIVER_WIDTH = 5
_ALIGN = {"center": 0.5, "right": 1, "bottom": 1}


def gather_art(
    content: MapContent, pictures: list[Picture], plan: TrackPlan, road: RoadShape | None
) -> TrackArt:
    # A designer hides the paved layers to see what is under them, not to race on nothing.
    cells = cells_layer(content)
    shown = [
        layer
        for layer in content.layers
        if layer is cells or (layer.style.visible and layer.style.opacity)
    ]
    gatherer = _Gatherer(content, Geometry(plan) if road else None)
    layers = tuple(Layer(road=road) if it is cells else gatherer.layer(it) for it in shown)
    order = content.render_order if content.render_order in _ORDERS else "right-down"
    scene = Scene.model_validate(
        {
            "origin": content.area[:2],
            "size": content.area[2:],
            "background": content.background,
            "theme": theme_of(content) if road else "",
            "rivers": tuple(islice(_rivers(shown), RIVERS)) if road else (),
            "credit": " ".join(content.properties.get("credit", "").split())[:CREDIT_LENGTH],
            "render_order": order,
            "sprites": gatherer.sprites,
            "layers": layers,
        }
    )
    check_storable(scene)
    grids = tuple(layer.brushes if any(layer.brushes) else array("I") for layer in shown)
    return TrackArt(scene, grids, tuple(pictures[index].content for index in gatherer.images))


def _rivers(layers: list[MapLayer]) -> Iterator[River]:
    for thing in (thing for layer in layers for thing in layer.objects):
        if thing.kind == "river" and thing.visible and len(set(thing.outline)) > 1:
            # A bad width is reported with the map's other problems.
            width = Values(thing.properties, msg("The map"), None, []).number("width")
            points = thing.outline[:: math.ceil(len(thing.outline) / RIVER_POINTS)]
            is_line = thing.shape == "polyline" or len(points) < 3
            yield River(points=tuple(points), width=(width or _RIVER_WIDTH) if is_line else 0)


def _drawn_size(cutout: Cutout, tileset: Tileset, box: Point) -> tuple[Point, Point]:
    """A tile's size in a box, and how far its tileset moves it, in pixels."""
    _, _, width, height = cutout.rect
    across, down = box[0] / width, box[1] / height
    if tileset.keeps_aspect:
        across = down = min(across, down)
    return (width * across, height * down), (tileset.offset[0] * across, tileset.offset[1] * down)


class _Gatherer:
    def __init__(self, content: MapContent, curves: Geometry | None) -> None:
        self._content, self._curves = content, curves
        self._spare = max(content.brushes, default=0)
        self.sprites: dict[int, Sprite] = {}
        self.images: dict[int, int] = {}
        """The place of each picture that is drawn, among those that are."""

    def layer(self, layer: MapLayer) -> Layer:
        style = layer.style
        for index in sorted(set(layer.brushes) - {0}):
            self._add_brush(index)
        stamps = [stamp for thing in layer.objects for stamp in self._stamps(thing)]
        offset = self._in_cells(style.offset)
        if style.image:
            self._spare += 1
            self.sprites[self._spare] = self._sprite(style.image)
            width, height = self._in_cells(style.image.rect[2:])
            stamps = [Stamp(shows=self._spare, corner=offset, across=(width, 0), down=(0, height))]
        return Layer(
            opacity=style.opacity,
            tint=style.tint,
            blend=style.blend[:20],
            offset=offset if layer.brushes else (0, 0),
            stamps=tuple(stamps),
            repeat=style.repeat,
        )

    def _in_cells(self, pixels: Point) -> Point:
        return pixels[0] / self._content.tile_size[0], pixels[1] / self._content.tile_size[1]

    def _sprite(self, cutout: Cutout) -> Sprite:
        image = self.images.setdefault(cutout.picture, len(self.images))
        return Sprite(image=image, rect=cutout.rect, key=cutout.key)

    def _add_brush(self, index: int) -> None:
        brush = self._content.brushes[index]
        if index in self.sprites or not brush.tile or not (cutout := brush.tile.cutout):
            return
        tileset, grid = brush.tile.tileset, self._content.tile_size
        box = grid if tileset.fits_grid else cutout.rect[2:]
        size, shift = _drawn_size(cutout, tileset, box)
        if brush.flips.diagonal:
            box, size = (box[1], box[0]), (size[1], size[0])
        # A tile stands on the bottom left of its cell.
        x = shift[0] + (box[0] - size[0]) / 2
        y = shift[1] + grid[1] - (box[1] + size[1]) / 2
        self.sprites[index] = self._sprite(cutout).but(
            flips=tuple(brush.flips),
            offset=self._in_cells((x, y)),
            size=self._in_cells(size),
            obstacle=_is_obstacle(brush),
        )

    def _stamps(self, thing: MapObject) -> Iterator[Stamp]:
        if not thing.visible or len(thing.outline) != 4 or min(thing.pixels) < 1:
            return
        corner, low, _, far = (complex(*point) for point in thing.outline)
        across, down = far - corner, low - corner
        brush = self._content.brushes.get(thing.brush)
        shows: int | Lettering
        if thing.text is not None:
            shows = _lettering(thing.text, thing.pixels)
        elif brush and brush.tile and brush.tile.cutout:
            self._add_brush(shows := thing.brush)
            width, height = thing.pixels
            size, shift = _drawn_size(brush.tile.cutout, brush.tile.tileset, thing.pixels)
            corner += across * (shift[0] + (width - size[0]) / 2) / width
            corner += down * (shift[1] + (height - size[1]) / 2) / height
            across, down = across * size[0] / width, down * size[1] / height
        else:
            return
        blocks = truth(thing.properties.get("obstacle", ""))
        squares = covered_cells(thing, self._content.area)[:16] if blocks else []
        below = truth(thing.properties.get("below", ""))
        if blocks and self._curves and is_small(thing):
            # Nobody can put it exactly on a curved cell, and players must see which one it blocks.
            for cell in self._curves.cells_at(centre_of(thing))[:: -1 if below else 1][:1]:
                corner = complex(*self._curves.centre(cell)) - (across + down) / 2
                squares = [self._curves.square(cell)]
        yield Stamp(
            shows=shows,
            corner=(corner.real, corner.imag),
            across=(across.real, across.imag),
            down=(down.real, down.imag),
            opacity=thing.opacity,
            obstacle_at=tuple(squares),
        )


def _is_obstacle(brush: Brush) -> bool:
    return bool(truth(brush.properties.get("obstacle", "")))


def _lettering(text: Element, pixels: Point) -> Lettering:
    width, height = (min(IMAGE_SIDE, round(side)) for side in pixels)
    return Lettering(
        text=(text.text or "")[:2000],
        box=(width, height),
        height=min(1024, max(1, round(number(text, "pixelsize", 16)))),
        colour=colour(text, "color") or (0, 0, 0, 255),
        bold=flag(text, "bold"),
        italic=flag(text, "italic"),
        underline=flag(text, "underline"),
        strikeout=flag(text, "strikeout"),
        wrap=flag(text, "wrap"),
        align=(_ALIGN.get(text.get("halign", ""), 0), _ALIGN.get(text.get("valign", ""), 0)),
    )
