"""Builds small Tiled maps for tests."""

import base64
import gzip
import struct
import zlib
from itertools import pairwise
from xml.etree.ElementTree import Element, ElementTree, SubElement

import zstandard
from PIL import Image, ImageDraw

from board.tiled.load import inspect_track

GRASS, N, E, S, W, EASY, HARD, FINISH, OBSTACLE = range(1, 10)
FLIP_H, FLIP_V, FLIP_D = 1 << 31, 1 << 30, 1 << 29
ARROWS = {(0, -1): N, (1, 0): E, (0, 1): S, (-1, 0): W}
TILES = {
    N: {"dir": "N"},
    E: {"dir": "E"},
    S: {"dir": "S"},
    W: {"dir": "W"},
    EASY: {"base": 10, "extra": 2},
    HARD: {"base": 30, "extra": 4},
    FINISH: {"finish": True},
    OBSTACLE: {"obstacle": True},
}


def element(tag, parent=None, **attributes):
    made = Element(tag, {name.rstrip("_"): str(value) for name, value in attributes.items()})
    if parent is not None:
        parent.append(made)
    return made


def set_properties(holder, **values):
    properties = holder.find("properties")
    if properties is None:
        holder.insert(0, properties := Element("properties"))
    for name, value in values.items():
        kind = {bool: "bool", int: "int"}.get(type(value), "string")
        text = str(value).lower() if kind == "bool" else value
        for old in properties.findall(f"property[@name='{name}']"):
            properties.remove(old)
        element("property", properties, name=name, type=kind, value=text)


def write(root, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)
    return path


def tile_picture(number, width, height):
    """Looks different under every flip. All but the first are partly clear."""
    picture = Image.new("RGBA", (width, height), (40, 110, 50, 255 if number == GRASS else 0))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, width * 3 // 4 - 1, height // 2 - 1), (25 * number, 90, 250 - 25 * number))
    pen.rectangle((0, 0, width // 4 - 1, height - 1), (250, 220, 20 * number))
    return picture


def encode(holder, gids, encoding):
    if encoding == "csv":
        holder.text = ",".join(map(str, gids))
    elif encoding == "xml":
        holder.extend(element("tile", **({"gid": gid} if gid else {})) for gid in gids)
    else:
        pack = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
        raw = struct.pack(f"<{len(gids)}I", *gids)
        holder.text = base64.b64encode(pack.get(encoding, bytes)(raw)).decode()


class Map:
    """`layers` holds {cell: gid} by name; `root()` gives the XML for changes of any other kind."""

    def __init__(self, folder, size=(40, 24), tile=(16, 16)):
        self.folder, self.size, self.tile = folder, size, tile
        cells = [(x, y) for x in range(size[0]) for y in range(size[1])]
        self.layers = {"ground": dict.fromkeys(cells, GRASS), "road": {}, "over": {}, "paint": {}}
        self.objects = element("objectgroup", name="markers")
        self.tileset = element(
            "tileset", name="test", tilewidth=tile[0], tileheight=tile[1], tilecount=9, columns=9
        )
        element("image", self.tileset, source="tiles.png", width=9 * tile[0], height=tile[1])
        for gid, values in TILES.items():
            set_properties(element("tile", self.tileset, id=gid - 1), **values)
        sheet = Image.new("RGBA", (9 * tile[0], tile[1]))
        for number in range(1, 10):
            sheet.paste(tile_picture(number, *tile), ((number - 1) * tile[0], 0))
        folder.mkdir(parents=True, exist_ok=True)
        sheet.save(folder / "tiles.png")

    def tile_element(self, gid):
        return self.tileset.find(f"tile[@id='{gid - 1}']")

    def road(self, points, lanes=3, closed=True):
        """`points` is the leftmost lane; the others lie to the driver's right."""
        legs = list(pairwise([*points, points[0]] if closed else points))
        ways = [tuple((q > p) - (q < p) for p, q in zip(a, b, strict=True)) for a, b in legs]
        into = [ways[-1] if closed else ways[0], *ways]
        out = [*ways, ways[0] if closed else ways[-1]]

        def turning_cell(index, first, second):
            (x, y), a, b = [*points, points[0]][index], into[index], out[index]
            second = second if a != b else 0
            return x - a[1] * first - b[1] * second, y + a[0] * first + b[0] * second

        for index, way in enumerate(ways):
            for lane in range(lanes):
                cell, end = turning_cell(index, lane, lane), turning_cell(index + 1, lane, lane)
                while cell != end:
                    if self.layers["road"].setdefault(cell, ARROWS[way]) != ARROWS[way]:
                        self.layers["over"][cell] = ARROWS[way]
                    cell = cell[0] + way[0], cell[1] + way[1]
                if into[index] != way:
                    self.paint(EASY, *(turning_cell(index, lane, n) for n in range(lanes)))
        return self

    def paint(self, gid, *cells, layer="paint"):
        self.layers[layer].update(dict.fromkeys(cells, gid))
        return self

    def erase(self, *cells, layer="road"):
        return self.paint(0, *cells, layer=layer)

    def mark(self, kind, cell, size=(1, 1), name="", **properties):
        x, y, width, height = (n * self.tile[i % 2] for i, n in enumerate((*cell, *size)))
        marker = element("object", self.objects, id=len(self.objects) + 1, name=name, type=kind)
        marker.attrib.update(x=str(x), y=str(y), width=str(width), height=str(height))
        set_properties(marker, **properties)
        return marker

    def root(self, encoding="csv", infinite=False):
        width, height = self.size
        root = element("map", version="1.8", orientation="orthogonal", width=width, height=height)
        root.attrib.update(tilewidth=str(self.tile[0]), tileheight=str(self.tile[1]))
        root.set("infinite", str(int(infinite)))
        set_properties(root, title="Test", laps=2)
        element("tileset", root, firstgid=1, source="tiles.tsx")
        for name, cells in self.layers.items():
            data = SubElement(element("layer", root, name=name, width=width, height=height), "data")
            if encoding != "xml":
                data.set("encoding", "csv" if encoding == "csv" else "base64")
            if encoding in ("zlib", "gzip", "zstd"):
                data.set("compression", encoding)
            corners = sorted({(x // 16 * 16, y // 16 * 16) for x, y in cells})
            for x, y, w, h in [(*c, 16, 16) for c in corners] if infinite else [(0, 0, *self.size)]:
                holder = element("chunk", data, x=x, y=y, width=w, height=h) if infinite else data
                gids = [cells.get((x + i % w, y + i // w), 0) for i in range(w * h)]
                encode(holder, gids, encoding)
        root.append(self.objects)
        return root

    def save(self, root=None):
        write(self.tileset, self.folder / "tiles.tsx")
        return write(self.root() if root is None else root, self.folder / "track.tmx")

    def inspect(self, root=None):
        return inspect_track(self.save(root))


def column(x, top, count=3):
    return [(x, top + n) for n in range(count)]


def block(x, y, width, height):
    return [(x + i, y + j) for i in range(width) for j in range(height)]


def oval(folder, **options):
    """Clockwise, three lanes: rows 2 to 4 run east, and rows 19 to 21 run west."""
    track = Map(folder, **options).road([(2, 2), (37, 2), (37, 21), (2, 21)])
    return track.paint(FINISH, *column(15, 2))


def marked_oval(folder, **options):
    track = oval(folder, **options).paint(OBSTACLE, (25, 20))
    track.mark("checkpoint", (20, 19), (1, 3), order=1)
    track.mark("corner", (35, 2), (3, 3), name="Шпилька", base=45, outer="left")
    track.mark("start", (12, 3), order=1)
    return track


def eight(folder):
    """Rows 2 to 4 run east, then columns 18 to 20 run south across rows 12 to 14."""
    points = [(2, 2), (20, 2), (20, 25), (35, 25), (35, 14), (2, 14)]
    return Map(folder, (40, 30)).road(points).paint(FINISH, *column(12, 2))
