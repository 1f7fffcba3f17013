"""Writes a tileset: its pictures and its .tsx."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from PIL import Image

from tools.kit_art.pen import TILE


class Sheet:
    """A tileset cut from one picture."""

    def __init__(self, name: str, columns: int, count: int) -> None:
        self._columns = columns
        self._image = Image.new("RGBA", (columns * TILE, count // columns * TILE))
        self._root = _tileset(name, (TILE, TILE), count, columns)
        self._terrains = Element("wangsets")

    def put(self, tile: int, image: Image.Image, chance: float = 1, **values: str | int) -> None:
        self._image.paste(image, (tile % self._columns * TILE, tile // self._columns * TILE))
        if chance == 1 and not values:
            return
        element = SubElement(self._root, "tile", id=str(tile))
        if chance != 1:
            element.set("probability", str(chance))
        properties = SubElement(element, "properties") if values else element
        for name, value in values.items():
            kind = {} if isinstance(value, str) else {"type": type(value).__name__}
            text = str(value).lower() if isinstance(value, bool) else str(value)
            SubElement(properties, "property", {"name": name, **kind, "value": text})

    def terrain(
        self, name: str, kind: str, colours: Mapping[str, str], tiles: Mapping[int, Sequence[int]]
    ) -> None:
        icon = str(sorted(tiles)[len(tiles) // 4])
        terrain = SubElement(self._terrains, "wangset", name=name, type=kind, tile=icon)
        for label, colour in colours.items():
            SubElement(terrain, "wangcolor", name=label, color=colour, tile="-1", probability="1")
        for tile, marks in sorted(tiles.items()):
            SubElement(terrain, "wangtile", tileid=str(tile), wangid=",".join(map(str, marks)))

    def save(self, path: Path) -> None:
        picture = path.with_suffix(".png")
        self._image.save(picture, optimize=True)
        self._root.insert(0, _image(picture.name, self._image))
        self._root.append(self._terrains)
        _write(self._root, path)


def save_collection(name: str, pictures: Mapping[str, Image.Image], path: Path) -> None:
    """A tileset with one file for each picture, in a folder named as the .tsx is."""
    folder = path.with_suffix("")
    folder.mkdir(exist_ok=True)
    width, height = map(max, zip(*(picture.size for picture in pictures.values()), strict=True))
    root = _tileset(name, (width, height), len(pictures), 0)
    for tile, (label, picture) in enumerate(pictures.items()):
        picture.save(folder / f"{label}.png", optimize=True)
        SubElement(root, "tile", id=str(tile)).append(_image(f"{folder.name}/{label}.png", picture))
    _write(root, path)


def _tileset(name: str, size: tuple[int, int], count: int, columns: int) -> Element:
    numbers = {"tilewidth": size[0], "tileheight": size[1], "tilecount": count, "columns": columns}
    return Element(
        "tileset", {"version": "1.8", "name": name} | {k: str(v) for k, v in numbers.items()}
    )


def _image(source: str, image: Image.Image) -> Element:
    return Element("image", source=source, width=str(image.width), height=str(image.height))


def _write(root: Element, path: Path) -> None:
    indent(root, " ")
    root.tail = "\n"
    ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)
