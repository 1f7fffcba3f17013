"""Turns Tiled's JSON (.tmj, .tsj, .tj) into the tree that its XML would have had."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from board.base.message import RefusedError, msg
from board.tiled.read import limits

Json = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_SURROGATES = re.compile("[\ud800-\udfff]")


def tree_of(document: Json, file: str) -> Element:
    return _Converter(file).document(document)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "1" if value else "0"
    text = str(value)
    # JSON can spell half of a character, which nothing could print.
    return text if text.isascii() else _SURROGATES.sub("\ufffd", text)


def _element(tag: str, source: Json, *without: str) -> Element:
    plain = {k: v for k, v in source.items() if isinstance(v, str | int | float)}
    return Element(tag, {k: _text(v) for k, v in plain.items() if k not in without})


class _Converter:
    """Gives `extend` lists, since it turns an error raised in a generator into a TypeError."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._objects = 0

    def document(self, source: Json) -> Element:
        kind = source.get("type")
        if kind == "template" or "object" in source:
            root = Element("template")
            root.extend([self._tileset(t) for t in self._parts(source, "tileset")])
            root.extend([self._object(o) for o in self._parts(source, "object")])
        elif kind == "map" or "layers" in source:
            root = self._described("map", source, "type")
            root.extend([self._tileset(t) for t in self._parts(source, "tilesets")])
            root.extend([self._layer(layer, 0) for layer in self._parts(source, "layers")])
        else:
            root = self._tileset(source) if "tilewidth" in source else Element("json")
        return root

    def _parts(self, source: Json, key: str) -> list[Json]:
        value = source.get(key) or []
        parts = value if isinstance(value, list) else [value]
        if not all(isinstance(part, dict) for part in parts):
            raise RefusedError(
                msg(
                    "{file} is damaged: “{key}” is not as Tiled writes it. Save it again in Tiled.",
                    file=self._file,
                    key=key,
                )
            )
        return parts

    def _described(self, tag: str, source: Json, *without: str) -> Element:
        element = _element(tag, source, "image", "imagewidth", "imageheight", *without)
        if properties := self._parts(source, "properties"):
            SubElement(element, "properties").extend(
                [self._value("property", p, 1) for p in properties]
            )
        if source.get("image"):
            names = {"source": "image", "width": "imagewidth", "height": "imageheight"}
            image = {name: source.get(key) for name, key in names.items()}
            element.append(_element("image", {**image, "trans": source.get("transparentcolor")}))
        return element

    def _value(self, tag: str, source: Json, depth: int) -> Element:
        limits.check_nesting(depth, self._file)
        element, value = _element(tag, source), source.get("value")
        if isinstance(value, bool):
            element.set("value", str(value).lower())
        elif isinstance(value, dict):
            members = ({"name": name, "value": member} for name, member in value.items())
            SubElement(element, "properties").extend(
                [self._value("property", member, depth + 1) for member in members]
            )
        elif isinstance(value, list):
            items = (item if isinstance(item, dict) else {"value": item} for item in value)
            element.extend([self._value("item", item, depth + 1) for item in items])
        return element

    def _tileset(self, source: Json) -> Element:
        tileset = self._described("tileset", source, "type", "transparentcolor")
        tileset.extend([_element("tileoffset", o) for o in self._parts(source, "tileoffset")])
        for tile in self._parts(source, "tiles"):
            tileset.append(element := self._described("tile", tile))
            if frames := self._parts(tile, "animation"):
                SubElement(element, "animation").extend([_element("frame", f) for f in frames])
        return tileset

    def _layer(self, source: Json, depth: int) -> Element:
        tag = _LAYER_TAGS.get(str(source.get("type")), "unknown")
        limits.check_nesting(depth + (tag == "group"), self._file)
        layer = self._described(
            tag, source, "type", "data", "encoding", "compression", "transparentcolor"
        )
        if tag == "layer":
            encoding = source.get("encoding") or "csv"
            data = _element(
                "data", {"encoding": encoding, "compression": source.get("compression")}
            )
            data.text = _cells(source)
            for chunk in self._parts(source, "chunks"):
                data.append(element := _element("chunk", chunk, "data"))
                element.text = _cells(chunk)
            layer.append(data)
        objects = self._parts(source, "objects")
        self._objects += len(objects)
        limits.check_objects(self._objects)
        layer.extend([self._object(o) for o in objects])
        layer.extend([self._layer(inner, depth + 1) for inner in self._parts(source, "layers")])
        return layer

    def _object(self, source: Json) -> Element:
        shapes = ("ellipse", "point", "capsule")
        element = self._described("object", source, *shapes)
        element.extend([Element(shape) for shape in shapes if source.get(shape)])
        for shape in ("polygon", "polyline"):
            if points := self._parts(source, shape):
                pairs = (_text(f"{p.get('x')},{p.get('y')}") for p in points)
                SubElement(element, shape, points=" ".join(pairs))
        for text in self._parts(source, "text"):
            element.append(lettering := _element("text", text, "text"))
            lettering.text = _text(text.get("text", ""))
        return element


def _cells(source: Json) -> str:
    """A sound list of cells is text by now, and any other list reads as damaged."""
    return _text(source.get("data", ""))
