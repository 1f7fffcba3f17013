"""Each way that Tiled 1.8 can draw something, as a change to a small map."""

from PIL import Image

from tests.tiled.map_builder import (
    FINISH,
    FLIP_D,
    FLIP_H,
    FLIP_V,
    Map,
    block,
    element,
    encode,
    tile_picture,
    write,
)

SIZE = (12, 10)
FLIPS = [h | v | d for d in (0, FLIP_D) for v in (0, FLIP_V) for h in (0, FLIP_H)]


def add_layer(parent, cells, **attributes):
    layer = element("layer", parent, width=SIZE[0], height=SIZE[1], **attributes)
    gids = [cells.get((x, y), 0) for y in range(SIZE[1]) for x in range(SIZE[0])]
    encode(element("data", layer, encoding="csv"), gids, "csv")


def add_collection(root, folder, first, **attributes):
    """Its tile 0 is 24×40 px, and its tile 5 is 8×8."""
    tileset = element("tileset", firstgid=first, tilewidth=24, tileheight=40, **attributes)
    tileset.attrib.update(name=f"collection {first}", columns="0")
    root.insert(2, tileset)
    for number, size in ((0, (24, 40)), (5, (8, 8))):
        tile_picture(number + 3, *size).save(folder / f"{number}.png")
        element("image", element("tile", tileset, id=number), source=f"{number}.png")
    return tileset


def flips(root, folder):
    add_layer(root, {(2 + n, 4): 6 | flip for n, flip in enumerate(FLIPS)})


def groups(root, folder):
    outer = element("group", root, opacity=0.8, offsetx=5, offsety=-3, tintcolor="#ffa080")
    add_layer(outer, dict.fromkeys(block(2, 2, 4, 3), 7), opacity=0.6, offsetx=17)
    add_layer(element("group", outer, visible=0), dict.fromkeys(block(1, 1, 9, 8), 8))
    add_layer(outer, dict.fromkeys(block(3, 3, 4, 3), 6), tintcolor="#80ffff")


def large_tiles(root, folder):
    element("tileoffset", add_collection(root, folder, 20), x=3, y=-2)
    cells = {(n % 4 * 3, 3 + n // 4 * 4): 20 | flip for n, flip in enumerate(FLIPS)}
    add_layer(root, {**cells, (1, 9): 25, (1, 4): 20})


def render_order(root, folder):
    root.set("renderorder", "left-up")
    add_collection(root, folder, 30)
    add_layer(root, dict.fromkeys(block(3, 4, 4, 3), 30))


def margins_and_a_colour_key(root, folder):
    sheet = Image.new("RGB", (40, 40), (255, 0, 255))
    for number in range(4):
        picture = tile_picture(number + 2, 16, 16)
        sheet.paste(picture, (3 + number % 2 * 18, 3 + number // 2 * 18), picture)
    sheet.save(folder / "keyed.bmp")
    tileset = element("tileset", firstgid=40, tilewidth=16, tileheight=16, margin=3, spacing=2)
    element("image", tileset, source="keyed.bmp", trans="ff00ff")
    root.insert(2, tileset)
    add_layer(root, {(2 + n, 6): 40 + n for n in range(4)})


def tile_objects(root, folder):
    add_collection(root, folder, 50, objectalignment="center")
    layer = element("objectgroup", root, offsetx=4, offsety=2, opacity=0.9)
    element("object", layer, id=21, gid=50, x=60, y=70, width=48, height=60)
    element("object", layer, id=22, gid=50 | FLIP_H, x=50, y=50)
    element("object", layer, id=23, gid=50 | FLIP_V, x=130, y=50, width=24, height=40, rotation=35)
    element("object", layer, id=24, gid=7, x=100, y=110, width=40, height=32, rotation=90)
    element("object", layer, id=25, gid=7, x=20, y=140, width=40, height=32, visible=0)


def templates(root, folder):
    template = element("template")
    element("tileset", template, firstgid=1, source="../tiles.tsx")
    element("object", template, gid=7 | FLIP_H, width=32, height=32)
    write(template, folder / "kit" / "sign.tx")
    layer = element("objectgroup", root, draworder="index")
    element("object", layer, id=31, template="kit/sign.tx", x=50, y=100)
    element("object", layer, id=32, template="kit/sign.tx", x=40, y=90, width=64, height=16)


def image_layers(root, folder):
    tile_picture(5, 50, 30).save(folder / "photo.png")
    layer = element("imagelayer", root, offsetx=20, offsety=30, opacity=0.7, tintcolor="#c0ffc0")
    element("image", layer, source="photo.png")
    element(
        "image", element("imagelayer", root, offsetx=7, offsety=100, repeatx=1), source="photo.png"
    )


def animation(root, folder):
    tileset = add_collection(root, folder, 60)
    frames = element("animation", tileset.find("tile[@id='5']"))
    element("frame", frames, tileid=5, duration=100)
    element("frame", frames, tileid=0, duration=100)
    add_layer(root, {(5, 5): 65})


FEATURES = [
    flips,
    groups,
    large_tiles,
    render_order,
    margins_and_a_colour_key,
    tile_objects,
    templates,
    image_layers,
    animation,
]


def showcase(folder, features=FEATURES):
    """A small track and its XML, with these features."""
    track = Map(folder, SIZE).road([(1, 1), (10, 1), (10, 8), (1, 8)], 1).paint(FINISH, (6, 1))
    root = track.root()
    for feature in features:
        feature(root, folder)
    return track, root
