"""A map saved as XML."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from board.tiled.pave.drawing import MARK
from board.tiled.pave.map_file import LAYER_TAGS, MapFile, Part
from board.tiled.read.attributes import properties, whole
from board.tiled.read.layer_data import Area


class TmxFile(MapFile[Element]):
    def layers_in(self, node: Element) -> list[Element]:
        return [layer for layer in node if layer.tag in LAYER_TAGS]

    def set(self, node: Element, name: str, value: str | float) -> None:
        node.set(name, str(int(value) if isinstance(value, bool) else value))

    def insert_layer(self, index: int, tag: str, role: str) -> Element:
        layer = Element(tag)
        SubElement(SubElement(layer, "properties"), "property", name=MARK, value=role)
        above = self.layers_in(self.root)[index:]
        self.root.insert(list(self.root).index(above[0]) if above else len(self.root), layer)
        return layer

    def set_data(self, layer: Element, parts: list[Part], chunked: bool) -> None:
        for old in layer.findall("data"):
            layer.remove(old)
        data = SubElement(layer, "data", encoding="csv" if self.compression is None else "base64")
        if self.compression:
            data.set("compression", self.compression)
        for area, gids in parts:
            holder = SubElement(data, "chunk", _attributes(area)) if chunked else data
            if self.compression is None:
                rows = (gids[at : at + area.width] for at in range(0, len(gids), area.width))
                holder.text = "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
            else:
                holder.text = self.packed(gids)

    def set_checkpoints(self, layer: Element, boxes: Sequence[Area]) -> None:
        ids = []
        for old in layer.findall("object"):
            if MARK in properties(old):
                ids.append(whole(old, "id"))
                layer.remove(old)
        for order, box in enumerate(boxes, 1):
            number = ids.pop(0) if ids else self.new_id("nextobjectid")
            attributes = {"id": str(number), "type": "checkpoint", **_attributes(box)}
            values = SubElement(SubElement(layer, "object", attributes), "properties")
            SubElement(values, "property", name="order", type="int", value=str(order))
            SubElement(values, "property", name=MARK, value="checkpoint")

    def add_tileset(self, first_gid: int, source: str) -> None:
        # Tiled reads a layer's tiles only if their tileset comes before it.
        first_layer = list(self.root).index(self.layers_in(self.root)[0])
        self.root.insert(first_layer, Element("tileset", firstgid=str(first_gid), source=source))

    def to_bytes(self) -> bytes:
        return xml_bytes(self.root)


def xml_bytes(root: Element) -> bytes:
    indent(root, " ")
    root.tail = "\n"
    text = tostring(root, encoding="unicode").replace(" />", "/>")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'.encode()


def _attributes(area: Area) -> dict[str, str]:
    return {name: str(value) for name, value in area._asdict().items()}
