"""The objects of a plain map, and the way that its properties pass through pytmx."""

import math
from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from board.tiled.read.files.sources import Sources, locate
from board.tiled.read.limits import COORDINATE
from board.tiled.read.plain.attributes import class_of, damaged, flag, number, properties, whole
from board.tiled.read.plain.layer_data import TILE_BITS
from board.tiled.read.plain.tilesets import Tilesets

# Keeps a designer's `name` or `width` apart from pytmx's own.
_PREFIX = "custom "
_SHAPES = ("polygon", "polyline", "ellipse", "point", "text")
_FLIPS = 0xC0000000


def add_properties(element: Element, values: Mapping[str, str]) -> None:
    holder = SubElement(element, "properties")
    for name, value in values.items():
        SubElement(holder, "property", name=_PREFIX + name, value=value)


def custom_properties(parsed: Mapping[str, object] | None) -> dict[str, str]:
    """What `add_properties` was given, out of what pytmx has read."""
    return {
        name.removeprefix(_PREFIX): str(value or "")
        for name, value in (parsed or {}).items()
        if name.startswith(_PREFIX)
    }


class PlainObjects:
    def __init__(self, folder: Path, sources: Sources, tilesets: Tilesets) -> None:
        self._folder = folder
        self._sources = sources
        self._tilesets = tilesets
        self._templates: dict[str, Element | None] = {}
        self.texts: list[Element] = []

    def of(self, layer: Element, offset: tuple[float, float]) -> list[Element]:
        """A layer's objects in drawing order."""
        objects = layer.findall("object")
        if layer.get("draworder") != "index":
            objects.sort(key=lambda element: number(element, "y"))
        return [self._plain(element, offset) for element in objects]

    def _template(self, source: str | None) -> Element | None:
        if source and source not in self._templates:
            path = locate(source, self._folder)
            root = self._sources.document(path, "template")
            self._templates[source] = model = None if root is None else root.find("object")
            if root is not None and model is not None and (gid := whole(model, "gid")):
                adopted = self._tilesets.adopt(root, path.parent, gid)
                self._templates[source] = own = Element("object", model.attrib, gid=str(adopted))
                own.extend(model)
        return self._templates.get(source or "")

    def _plain(self, element: Element, offset: tuple[float, float]) -> Element:
        model = self._template(element.get("template"))
        parts = [element] if model is None else [model, element]
        merged = Element("object", {k: v for part in parts for k, v in part.items() if v})
        width, height = number(merged, "width", least=0), number(merged, "height", least=0)
        x, y = number(element, "x") + offset[0], number(element, "y") + offset[1]
        kind = next(filter(None, map(class_of, reversed(parts))), "")
        gid, rotation = whole(merged, "gid"), number(merged, "rotation")
        gid = gid & (TILE_BITS | _FLIPS) if gid & TILE_BITS else 0
        if gid and (tile := self._tilesets.tile(gid)):
            kind = kind or tile.kind
            if tile.cutout:
                width, height = width or tile.cutout.rect[2], height or tile.cutout.rect[3]
            anchor = complex(width * tile.tileset.anchor[0], height * tile.tileset.anchor[1])
            anchor *= complex(math.cos(math.radians(rotation)), math.sin(math.radians(rotation)))
            x, y = x - anchor.real, y - anchor.imag
        values = {
            "id": whole(element, "id"),
            "name": merged.get("name", "").strip(),
            "type": kind,
            "gid": gid,
            "x": x,
            "y": y,
            "width": width,
            "height": height,
            "rotation": rotation,
            "visible": flag(merged, "visible", default=True),
            "opacity": min(1, max(0, number(merged, "opacity", 1))),
        }
        plain = Element("object", {name: str(value) for name, value in values.items()})
        add_properties(plain, {k: v for part in parts for k, v in properties(part).items()})
        inherited = properties(parts[0]).keys() - properties(element).keys()
        plain.set("inherited", " ".join(inherited))
        self._add_shape(plain, parts)
        return plain

    def _add_shape(self, plain: Element, parts: list[Element]) -> None:
        """The object's own shape, or else its template's."""
        shapes = [child for part in parts for child in part if child.tag in _SHAPES]
        plain.attrib.update(shape=shapes[-1].tag if shapes else "rectangle", lettering="")
        if plain.get("shape") == "text":
            plain.set("lettering", str(len(self.texts)))
            self.texts.append(shapes[-1])
        elif plain.get("shape") in ("polygon", "polyline"):
            SubElement(plain, shapes[-1].tag, points=_points(shapes[-1]))


def _points(shape: Element) -> str:
    points = shape.get("points", "")
    try:
        pairs = [[float(n) for n in pair.split(",")] for pair in points.split()]
    except ValueError:
        raise damaged(shape, "points") from None
    if not all(len(pair) == 2 and all(abs(n) <= COORDINATE for n in pair) for pair in pairs):
        raise damaged(shape, "points")
    return points
