"""A map saved as XML."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from board.tiled.pave.drawing import MARK
from board.tiled.pave.map_file import LAYER_TAGS, LayerPart, MapFile, StretchedImage
from board.tiled.read.plain.attributes import properties, whole
from board.tiled.read.plain.layer_data import TileRect


class TmxFile(MapFile[Element]):
    def layers_in(self, node: Element) -> list[Element]:
        return [layer for layer in node if layer.tag in LAYER_TAGS]

    def set(self, node: Element, name: str, value: str | float) -> None:
        node.set(name, str(int(value) if isinstance(value, bool) else value))

    def set_property(self, node: Element, name: str, value: str) -> None:
        old = node.find(f"properties/property[@name='{name}']")
        entry = SubElement(node.findall("properties")[0], "property") if old is None else old
        entry.attrib.update(name=name, value=value)

    def remove(self, parent: Element, layer: Element) -> None:
        parent.remove(layer)

    def put_picture(self, layer: Element, picture: StretchedImage) -> None:
        old = layer.findall("object")
        number = whole(old[0], "id") if old else self.new_id("nextobjectid")
        layer[:] = [child for child in layer if child.tag != "object"]
        SubElement(layer, "object", _texts({"id": number, **picture.placing}))
        tileset = Element("tileset", firstgid=str(picture.gid), name=picture.tileset)
        tileset.attrib.update(_texts(picture.tiling))
        size = _texts({"width": picture.size[0], "height": picture.size[1]})
        SubElement(SubElement(tileset, "tile", id="0"), "image", size, source=picture.source)
        self.remove_tileset(picture.tileset)
        self._add_last_tileset(tileset)

    def remove_tileset(self, name: str) -> None:
        self.root[:] = [e for e in self.root if (e.tag, e.get("name")) != ("tileset", name)]

    def insert_layer(self, index: int, tag: str, role: str) -> Element:
        layer = Element(tag)
        SubElement(SubElement(layer, "properties"), "property", name=MARK, value=role)
        above = self.layers_in(self.root)[index:]
        self.root.insert(list(self.root).index(above[0]) if above else len(self.root), layer)
        return layer

    def set_data(self, layer: Element, parts: list[LayerPart], chunked: bool) -> None:
        for old in layer.findall("data"):
            layer.remove(old)
        data = SubElement(layer, "data", encoding="csv" if self.compression is None else "base64")
        if self.compression:
            data.set("compression", self.compression)
        for area, gids in parts:
            holder = SubElement(data, "chunk", _texts(area._asdict())) if chunked else data
            if self.compression is None:
                rows = (gids[at : at + area.width] for at in range(0, len(gids), area.width))
                holder.text = "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
            else:
                holder.text = self.packed(gids)

    def set_checkpoints(self, layer: Element, boxes: Sequence[TileRect]) -> None:
        ids = []
        for old in layer.findall("object"):
            if MARK in properties(old):
                ids.append(whole(old, "id"))
                layer.remove(old)
        for order, box in enumerate(boxes, 1):
            number = ids.pop(0) if ids else self.new_id("nextobjectid")
            attributes = {"id": str(number), "type": "checkpoint", **_texts(box._asdict())}
            values = SubElement(SubElement(layer, "object", attributes), "properties")
            SubElement(values, "property", name="order", type="int", value=str(order))
            SubElement(values, "property", name=MARK, value="checkpoint")

    def add_tileset(self, first_gid: int, source: str) -> None:
        self._add_last_tileset(Element("tileset", firstgid=str(first_gid), source=source))

    def _add_last_tileset(self, tileset: Element) -> None:
        # Tiled reads a layer's tiles only if their tileset comes before it.
        first_layer = list(self.root).index(self.layers_in(self.root)[0])
        self.root.insert(first_layer, tileset)

    def to_bytes(self) -> bytes:
        return xml_bytes(self.root)


def xml_bytes(root: Element) -> bytes:
    indent(root, " ")
    root.tail = "\n"
    text = tostring(root, encoding="unicode").replace(" />", "/>")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'.encode()


def _texts(numbers: dict[str, int]) -> dict[str, str]:
    return {name: str(value) for name, value in numbers.items()}
