"""A picture is drawn as Tiled draws it, or `check` names it."""

import base64
import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageChops

from board.render.ground.map_art import paint_art
from board.render.ground.map_sprites import to_image
from board.tiled.load import inspect_track
from board.tiled.pave.paving import pave
from tests.tiled.map_builder import element, oval, write
from tests.tiled.pave.roads import LOOP, draw, road
from tests.tiled.test_real_tiled import pytestmark as needs_tiled
from tests.tiled.test_real_tiled import run

SQUARE = '<rect x="4" y="4" width="20" height="20" fill="red" {}/>'.format


def png(colour_type, depth, key=False):
    """Stripes of four values in each channel. The second stripe may be transparent."""
    channels = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour_type]
    top = min(3, 2**depth - 1) if colour_type == 3 else 2**depth - 1
    stripes = [[top * ((n + c) % 4) // 3 for c in range(channels)] for n in range(4)]
    bits = "".join(f"{value:0{depth}b}" for x in range(32) for value in stripes[x // 8])
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", 32, 32, depth, colour_type),
        b"PLTE": bytes(range(0, 240, 20))[: 3 * (top + 1)] if colour_type == 3 else None,
        b"tRNS": key
        and (b"\xff\x40" if colour_type == 3 else struct.pack(f">{channels}H", *stripes[1])),
        b"IDAT": zlib.compress((b"\0" + int(bits, 2).to_bytes(len(bits) // 8)) * 32),
    }
    parts = [name + data for name, data in chunks.items() if data] + [b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(part) - 4) + part + struct.pack(">I", zlib.crc32(part))
        for part in parts
    )


def saved(mode, kind, image=None, **options):
    file = io.BytesIO()
    (image or Image.open(io.BytesIO(png(2, 8)))).convert(mode).save(file, kind, **options)
    return file.getvalue()


def svg(body, box=""):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="32" height="32" {box}>{body}</svg>'
    ).encode()


DEPTHS = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}
EMBEDDED = f"data:image/png;base64,{base64.b64encode(png(2, 8)).decode()}"
ALIKE = {
    **{f"{kind}-{depth}.png": png(kind, depth) for kind in DEPTHS for depth in DEPTHS[kind]},
    **{f"{k}-{depth}-key.png": png(k, depth, key=True) for k in (0, 2, 3) for depth in DEPTHS[k]},
    **{f"{mode}.jpg": saved(mode, "JPEG", quality=95) for mode in ("L", "RGB", "CMYK")},
    **{f"{mode}.bmp": saved(mode, "BMP") for mode in ("1", "L", "P", "RGB")},
    "progressive.jpg": saved("RGB", "JPEG", progressive=True),
    "key.gif": saved("P", "GIF", transparency=0),
    "use.svg": svg(SQUARE('id="a"') + '<use xlink:href="#a" x="8" y="8"/>'),
    "image.svg": svg(f'<image width="32" height="16" xlink:href="{EMBEDDED}"/>'),
    "stretched.svg": svg(SQUARE(""), 'viewBox="0 0 64 32"'),
    "style.svg": svg('<style>.a{fill:blue}</style><rect class="a" width="9" height="9"/>'),
    "dashes.svg": svg(SQUARE('stroke="blue" stroke-width="4" stroke-dasharray="8 4" opacity="1"')),
    "gradient.svg": svg(
        '<linearGradient id="g"><stop offset="0" stop-color="red"/><stop offset="1" '
        'stop-color="blue"/></linearGradient><rect width="32" height="32" fill="url(#g)"/>'
    ),
}
# Tiled 1.8 itself garbles this one.
del ALIKE["2-16-key.png"]


def showing(folder, files):
    root = element("map", width=2 * len(files), height=2, tilewidth=16, tileheight=16)
    root.attrib.update(orientation="orthogonal", backgroundcolor="#20c060")
    for number, (name, content) in enumerate(files.items()):
        (folder / name).write_bytes(content)
        element("image", element("imagelayer", root, offsetx=32 * number), source=name)
    return write(root, folder / "pictures.tmx")


def said_of_files(path):
    found = [(p.level, str(p.message)) for p in inspect_track(path).problems]
    return [(level, message) for level, message in found if "has no road" not in message]


def ours(path):
    return to_image(paint_art(inspect_track(path).art, 16)).convert("RGB")


def theirs(path):
    run(path.parent, "tmxrasterizer", path, path.with_suffix(".png"))
    picture = Image.open(path.with_suffix(".png")).convert("RGBA")
    ground = Image.new("RGBA", picture.size, "#20c060")
    return Image.alpha_composite(ground, picture).convert("RGB")


@needs_tiled
def test_every_bit_depth_and_plain_svg_is_drawn_as_tiled_draws_it(tmp_path):
    path = showing(tmp_path, ALIKE)
    difference = ImageChops.difference(ours(path), theirs(path)).convert("L")
    wrong = {
        name: sum(difference.crop((32 * n, 0, 32 * n + 32, 32)).histogram()[10:])
        for n, name in enumerate(ALIKE)
    }
    assert {name: count for name, count in wrong.items() if count > 40} == {}
    assert said_of_files(path) == []


def test_a_transparent_colour_of_16_bits_is_transparent(tmp_path):
    picture = ours(showing(tmp_path, {"a.png": png(2, 16, key=True)}))
    assert (picture.getpixel((12, 0)), picture.getpixel((0, 0))) == ((32, 192, 96), (0, 85, 170))


@pytest.mark.parametrize("font", ["", 'font-family="No Such Font"'])
def test_text_in_an_svg_is_drawn(tmp_path, font):
    words = svg(f'<text x="2" y="24" font-size="20" fill="red" {font}>Пит</text>')
    red = ours(showing(tmp_path, {"a.svg": words})).getchannel("R").point(lambda n: n > 128)
    assert red.getbbox() == pytest.approx((4, 10, 32, 24), abs=2)


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ('<clipPath id="c"/>' + SQUARE('clip-path="url(#c)"'), "<clipPath>, clip-path"),
        ('<filter id="f"><feTurbulence/></filter>' + SQUARE('filter="url(#f)"'), "<filter>"),
        ('<pattern id="p"/>', "<pattern>"),
        ('<mask id="m"/><marker id="n"/>', "<marker>, <mask>"),
        (f"<svg>{SQUARE('')}</svg>", "<svg>"),
        (SQUARE('style="mix-blend-mode: multiply"'), "mix-blend-mode"),
        (SQUARE('stroke="rgba(0,0,0,.5)"'), "rgba()"),
        (SQUARE('style="fill:blue"'), "fill + style"),
        (f'<g opacity=".5">{SQUARE("")}{SQUARE("")}</g>', "<g opacity>"),
        ('<rect width="50%" height="9"/>', "<rect> %"),
        ('<text><tspan y="20">A</tspan></text>', "<tspan x y>"),
        ('<image width="9" height="9" href="other.png"/>', "linked or unreadable"),
    ],
)
def test_what_tiled_may_draw_otherwise_in_an_svg_is_named(tmp_path, body, named):
    ((level, message),) = said_of_files(showing(tmp_path, {"sign.svg": svg(body)}))
    assert (level, "sign.svg" in message, named in message) == ("warning", True, True)


def test_an_svg_is_drawn_without_its_filters_and_never_reads_another_file(tmp_path):
    (tmp_path / "other.png").write_bytes(png(2, 8))
    linked = f'<image width="32" height="32" xlink:href="{tmp_path / "other.png"}"/>'
    blurred = '<filter id="f"><feGaussianBlur stdDeviation="9"/></filter>'
    body = linked + blurred + SQUARE('style="filter:url(#f)"')
    colours = ours(showing(tmp_path, {"a.svg": svg(body)})).getcolors()
    assert sorted(colours) == [(400, (255, 0, 0)), (624, (32, 192, 96))]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA"])
def test_a_picture_that_is_cut_short_is_named(tmp_path, kind):
    whole = saved("RGB", kind, Image.frombytes("L", (64, 64), random.Random(1).randbytes(4096)))
    ((level, message),) = said_of_files(showing(tmp_path, {"sign": whole[: len(whole) * 2 // 3]}))
    assert (level, "The image sign is damaged" in message) == ("error", True)


@needs_tiled
@pytest.mark.parametrize("style", [{}, {"valign": "bottom"}, {"italic": 1, "underline": 1}])
def test_the_lines_of_a_text_lie_where_tiled_puts_them(tmp_path, style):
    root = element("map", width=10, height=8, tilewidth=16, tileheight=16, orientation="orthogonal")
    root.set("backgroundcolor", "#20c060")
    sign = element("object", element("objectgroup", root), x=8, y=8, width=140, height=96)
    element("text", sign, wrap=1, color="#ff0000", **style).text = "Pit\nlane\nis\non the\nright"
    path = write(root, tmp_path / "text.tmx")
    inks = (draw(path).getchannel("R").point(lambda n: n > 100) for draw in (ours, theirs))
    here, there = (ink.getbbox()[1::2] for ink in inks)
    assert here == pytest.approx(there, abs=2)


def test_a_text_in_a_box_that_suits_a_narrower_font_is_shrunk_and_not_cut(tmp_path):
    root = element(
        "map", width=10, height=4, tilewidth=16, tileheight=16, backgroundcolor="#000000"
    )
    sign = element("object", element("objectgroup", root), width=96, height=19)
    element("text", sign, wrap=1, color="#ff0000").text = "Pit lane ahead"
    assert 86 < ours(write(root, tmp_path / "text.tmx")).getbbox()[2] <= 96


def lost_tileset(root):
    root.insert(2, element("tileset", firstgid=50, source="gone.tsx"))


def lost_sheet(root):
    root.insert(2, sheet := element("tileset", firstgid=50, tilewidth=16, tileheight=16))
    element("image", sheet, source="gone.png")


def lost_tile(root):
    root.insert(2, collection := element("tileset", firstgid=50))
    element("image", element("tile", collection, id=0), source="gone.png")
    element("image", element("tile", collection, id=1), source="tiles.png")
    element("object", root.find("objectgroup"), id=90, gid=51, x=0, y=16)


@pytest.mark.parametrize("lose", [lost_tileset, lost_sheet, lost_tile])
@pytest.mark.parametrize("use", ["none", "tile", "object"])
def test_a_missing_file_is_an_error_only_if_the_map_shows_it(tmp_path, lose, use):
    track = oval(tmp_path).paint(50 if use == "tile" else 0, (10, 10))
    lose(root := track.root())
    if use == "object":
        element("object", root.find("objectgroup"), id=91, gid=50, x=0, y=16)
    (problem,) = track.inspect(root).problems
    assert problem.level == ("warning" if use == "none" else "error")
    assert "The file gone." in str(problem.message)


@pytest.mark.parametrize(("visible", "level"), [(0, "warning"), (1, "error")])
def test_the_picture_of_a_hidden_layer_may_be_missing(tmp_path, visible, level):
    root = (track := oval(tmp_path)).root()
    element("image", element("imagelayer", root, visible=visible), source="gone.png")
    assert [problem.level for problem in track.inspect(root).problems] == [level]


def test_a_map_with_a_missing_tileset_that_it_does_not_use_is_paved(tmp_path):
    pave(path := draw(tmp_path, road(LOOP), layers='<tileset firstgid="1" source="gone.tsx"/>'))
    assert [problem.level for problem in inspect_track(path).problems] == ["warning"]
