"""A map saved as JSON."""

import json
from collections.abc import Sequence
from typing import Any

from board.tiled.pave.drawing import MARK
from board.tiled.pave.map_file import LayerPart, MapFile, StretchedImage
from board.tiled.read.plain.layer_data import TileRect

Json = dict[str, Any]

_LAYER_TYPES = ("tilelayer", "objectgroup", "imagelayer", "group")


class TmjFile(MapFile[Json]):
    def layers_in(self, node: Json) -> list[Json]:
        return [layer for layer in _list(node, "layers") if layer.get("type") in _LAYER_TYPES]

    def set(self, node: Json, name: str, value: str | float) -> None:
        node[name] = value

    def set_property(self, node: Json, name: str, value: str) -> None:
        entries = _list(node, "properties")
        others = [entry for entry in entries if entry.get("name") != name]
        entries[:] = [*others, {"name": name, "type": "string", "value": value}]

    def remove(self, parent: Json, layer: Json) -> None:
        parent["layers"] = [other for other in _list(parent, "layers") if other is not layer]

    def put_picture(self, layer: Json, picture: StretchedImage) -> None:
        old = _list(layer, "objects")
        number = old[0].get("id", 0) if old else self.new_id("nextobjectid")
        plain = {"name": "", "rotation": 0, "visible": True}
        layer["objects"] = [{"id": number, **plain, **picture.placing}]
        width, height = picture.size
        tile = {"id": 0, "image": picture.source, "imagewidth": width, "imageheight": height}
        tileset = {"firstgid": picture.gid, "name": picture.tileset, "tiles": [tile]}
        self.remove_tileset(picture.tileset)
        _list(self.root, "tilesets").append({**tileset, **picture.tiling})

    def remove_tileset(self, name: str) -> None:
        self.root["tilesets"] = [t for t in _list(self.root, "tilesets") if t.get("name") != name]

    def insert_layer(self, index: int, tag: str, role: str) -> Json:
        layer = {
            "type": "tilelayer" if tag == "layer" else tag,
            "properties": [{"name": MARK, "type": "string", "value": role}],
            "x": 0,
            "y": 0,
            "opacity": 1,
            "visible": True,
        }
        if tag == "objectgroup":
            layer["objects"] = []
        _list(self.root, "layers").insert(index, layer)
        return layer

    def set_data(self, layer: Json, parts: list[LayerPart], chunked: bool) -> None:
        for key in ("data", "chunks", "encoding", "compression", "startx", "starty"):
            layer.pop(key, None)
        if self.compression is not None:
            layer.update(encoding="base64", compression=self.compression)
        chunks = [
            {**area._asdict(), "data": gids if self.compression is None else self.packed(gids)}
            for area, gids in parts
        ]
        layer.update({"chunks": chunks} if chunked else chunks[0])

    def set_checkpoints(self, layer: Json, boxes: Sequence[TileRect]) -> None:
        objects = _list(layer, "objects")
        ids = [old.get("id", 0) for old in objects if _is_paved(old)]
        objects[:] = [old for old in objects if not _is_paved(old)]
        for order, box in enumerate(boxes, 1):
            number = ids.pop(0) if ids else self.new_id("nextobjectid")
            values = [
                {"name": "order", "type": "int", "value": order},
                {"name": MARK, "type": "string", "value": "checkpoint"},
            ]
            plain = {"name": "", "rotation": 0, "visible": True, **box._asdict()}
            objects.append({"id": number, "type": "checkpoint", "properties": values, **plain})

    def add_tileset(self, first_gid: int, source: str) -> None:
        _list(self.root, "tilesets").append({"firstgid": first_gid, "source": source})

    def to_bytes(self) -> bytes:
        text = json.dumps(self.root, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        return (text + "\n").encode(errors="backslashreplace")


def _list(node: Json, key: str) -> list[Json]:
    """Returns a member as a list.

    The reader takes a lone member for a list of one, and so must this.
    """
    members = node.get(key) or []
    found: list[Json] = members if isinstance(members, list) else [members]
    node[key] = found
    return found


def _is_paved(thing: Json) -> bool:
    return any(entry.get("name") == MARK for entry in _list(dict(thing), "properties"))
