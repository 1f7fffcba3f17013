"""Things that stand beside the road, seen from above and lit from the north-west."""

import random

from PIL import Image, ImageFilter

from tools.kit_art.pen import Pen, blob, polar, shade

_CROWD = ("#a8605a", "#b7a267", "#6489ad", "#aab0b8", "#6d9a78", "#8d74a3")


def scenery() -> dict[str, Image.Image]:
    """Maps name these by their place in the list, so add only at its end."""
    return {
        "oak": _tree("#2f5d3a", 1),
        "lime": _tree("#3d6638", 2),
        "maple": _tree("#6b6132", 3),
        "pine": _pine(),
        "bush": _tree("#35603a", 4).resize((64, 64), Image.Resampling.LANCZOS),
        "cactus": _cactus(),
        "rock": boulder(96, "#666c72", 1),
        "red-rock": boulder(128, "#87593c", 2),
        "red-stone": boulder(64, "#7d5a40", 3),
        "light-patch": _patch("#c8d890", 13, 1),
        "dark-patch": _patch("#020806", 30, 2),
        "lake": _lake(),
        "boat": _boat(),
        "grandstand": _grandstand(),
        "pits": _pits(),
        "tyre-wall": _tyre_wall(),
        "red-tent": _tent("#96473f"),
        "blue-tent": _tent("#41678f"),
        "red-truck": _truck("#96473f"),
        "blue-truck": _truck("#41678f"),
        "helipad": _helipad(),
        "office": _flat_roof(256, 256, "#444f60", 1),
        "warehouse": _flat_roof(384, 256, "#4d4a52", 2),
        "tower": _flat_roof(192, 320, "#3b5059", 3),
        "red-house": _house("#70453d"),
        "slate-house": _house("#47536a"),
        "fountain": _fountain(),
        "tank": _tank(),
        "lamp": _lamp(),
        "gravel-trap": _gravel_trap(),
    }


def tyre(pen: Pen, x: float, y: float, radius: float, colour: str) -> None:
    pen.disc(x, y, radius, "#14161a")
    pen.disc(x, y, radius * 0.8, colour)
    pen.disc(x, y, radius * 0.45, "#14161a")


def boulder(size: int, colour: str, seed: int) -> Image.Image:
    pen, dice = Pen(size, size), random.Random(seed)
    middle = size * 0.47
    turns = [(i + dice.uniform(-0.25, 0.25)) / 7 for i in range(7)]
    foot = [polar(middle, middle, size * dice.uniform(0.36, 0.44), turn) for turn in turns]
    top = [(x * 0.55 + middle * 0.37, y * 0.55 + middle * 0.37) for x, y in foot]
    pen.shape(foot, colour)
    for i, light in enumerate((0.7, 0.58, 0.66, 0.82, 1.0, 1.06, 0.88)):
        pen.shape([foot[i - 1], foot[i], top[i], top[i - 1]], shade(colour, light))
    pen.shape(top, shade(colour, 1.14))
    return pen.done(shadow=size // 20)


def _tree(colour: str, seed: int) -> Image.Image:
    pen, dice = Pen(128, 128), random.Random(seed)
    for middle, radius, light in ((58, 34, 0.72), (54, 26, 0.95), (49, 14, 1.18)):
        pen.disc(middle, middle, radius, shade(colour, light))
        start = dice.random()
        for i in range(8):
            x, y = polar(middle, middle, radius, start + i / 8)
            pen.disc(x, y, radius * dice.uniform(0.44, 0.58), shade(colour, light))
    return pen.done(shadow=9)


def _pine() -> Image.Image:
    pen = Pen(112, 112)
    for tier, (radius, light) in enumerate(((47, 0.72), (35, 0.92), (23, 1.12), (11, 1.35))):
        at = 51 - tier
        tips = [polar(at, at, radius * (0.74 if i % 2 else 1), (i + tier) / 22) for i in range(22)]
        pen.shape(tips, shade("#27543f", light))
    return pen.done(shadow=8)


def _cactus() -> Image.Image:
    pen = Pen()
    for turn in range(9):
        x, y = polar(30, 30, 25, turn / 9)
        sides = [polar(30, 30, 11, turn / 9 + lean) for lean in (-0.08, 0.08)]
        pen.shape([(30, 30), sides[0], (x, y), sides[1]], shade("#4d6b45", 0.85 + turn % 3 * 0.15))
    pen.disc(30, 30, 4, "#7b9260")
    return pen.done(shadow=3)


def _patch(colour: str, strength: int, seed: int) -> Image.Image:
    """A soft stain, to be stretched over a field so that it is not one flat colour."""
    pen = Pen(256, 256)
    pen.shape(blob(128, 128, 84, 84, seed, 0.13), "#ffffff")
    alpha = pen.done().getchannel("A").filter(ImageFilter.GaussianBlur(9))
    image = Image.new("RGBA", alpha.size, colour)
    image.putalpha(alpha.point(lambda value: value * strength // 255))
    return image


def _lake() -> Image.Image:
    pen, dice = Pen(768, 512), random.Random(1)
    shores = ((0, "#39492f"), (10, "#575a41"), (24, "#35646c"), (36, "#28525f"), (76, "#214657"))
    for inset, colour in shores:
        pen.shape(blob(384, 256, 325 - inset, 208 - inset, 11, 0.1), colour)
    for _ in range(9):
        x, y = dice.uniform(200, 540), dice.uniform(170, 340)
        pen.line([(x, y), (x + dice.uniform(16, 36), y)], "#2f5c6b", 3)
    return pen.done()


def _boat() -> Image.Image:
    pen = Pen(96, 48)
    pen.shape([(6, 11), (52, 7), (72, 12), (88, 22), (72, 32), (52, 37), (6, 33)], "#a3aab0")
    pen.shape([(11, 15), (50, 12), (58, 22), (50, 32), (11, 29)], "#75593f")
    pen.box(38, 14, 9, 16, "#35566b", 2)
    return pen.done(shadow=3)


def _grandstand() -> Image.Image:
    """Faces south."""
    pen, dice = Pen(512, 192), random.Random(1)
    pen.box(4, 8, 492, 166, "#39404a", 5)
    for row in range(5):
        y = 76 + row * 19
        pen.box(10, y, 480, 15, shade("#535c69", 1 - row * 0.05))
        for seat in range(34):
            if seat % 12 != 11 and dice.random() < 0.72:
                pen.disc(19 + seat * 14, y + 7, 5, dice.choice(_CROWD))
    for aisle in (11, 23):
        pen.box(13 + aisle * 14, 72, 12, 99, "#6b7480")
    pen.box(4, 62, 492, 12, "#23282f")
    for bay in range(12):
        colour = "#8f9aa6" if bay % 2 else "#3f648c"
        pen.box(4 + bay * 41, 4, 41, 56, colour)
        pen.box(4 + bay * 41, 46, 41, 20, shade(colour, 0.8))
    return pen.done(shadow=9)


def _pits() -> Image.Image:
    """Faces north."""
    pen = Pen(640, 192)
    pen.box(4, 4, 620, 100, "#343941", 6)
    pen.box(4, 78, 620, 98, "#616b78", 4)
    pen.box(10, 84, 608, 86, "#4b5461", 2)
    for bay, colour in enumerate(_CROWD):
        x = 20 + bay * 100
        pen.line([(x + 8, 56), (x + 8, 20), (x + 80, 20), (x + 80, 56)], "#6e6a4c", 2.5)
        pen.box(x, 64, 88, 26, shade(colour, 0.82), 3)
        pen.box(x + 18, 112, 52, 34, "#38404b", 2)
        pen.box(x + 21, 115, 46, 28, "#4f6f85", 1)
    return pen.done(shadow=9)


def _tyre_wall() -> Image.Image:
    pen = Pen(192, 32)
    for i in range(8):
        tyre(pen, 14 + i * 23.2, 14, 12, "#8f4039" if i // 2 % 2 else "#8b9096")
    return pen.done(shadow=2)


def _gravel_trap() -> Image.Image:
    """Lies under the road, with its tyres round the north-east."""
    pen = Pen(512, 512)
    pen.disc(256, 256, 252, "#394733")
    for ring, radius in enumerate(range(242, 120, -12)):
        pen.disc(256, 256, radius, shade("#585541", 0.95 if ring % 2 else 1))
    for i in range(26):
        x, y = polar(256, 256, 240, (i - 20.5) / 64)
        tyre(pen, x, y, 12, "#8f4039" if i // 2 % 2 else "#8b9096")
    return pen.done()


def _tent(colour: str) -> Image.Image:
    pen = Pen(96, 96)
    for i in range(12):
        cloth = shade(colour if i % 2 else "#a0a3a3", 0.8 if i < 5 else 1)
        pen.shape([(44, 44), polar(44, 44, 40, i / 12), polar(44, 44, 40, (i + 1) / 12)], cloth)
    pen.disc(44, 44, 3, "#30343b")
    return pen.done(shadow=6)


def _truck(colour: str) -> Image.Image:
    pen = Pen(192, 64)
    pen.box(130, 20, 24, 18, "#1b1e23")
    pen.box(4, 6, 134, 46, "#7f8892", 3)
    pen.box(4, 22, 134, 14, colour)
    pen.box(144, 8, 38, 42, colour, 8)
    pen.box(168, 12, 8, 34, "#1f2c38", 3)
    return pen.done(shadow=5)


def _helipad() -> Image.Image:
    pen = Pen(192, 192)
    for radius, colour in ((90, "#3a4048"), (76, "#8c8352"), (71, "#3a4048")):
        pen.disc(96, 96, radius, colour)
    for bar in ((68, 60, 12, 72), (112, 60, 12, 72), (68, 90, 56, 12)):
        pen.box(*bar, "#8f969e")
    return pen.done()


def _flat_roof(width: int, height: int, colour: str, seed: int) -> Image.Image:
    pen, dice = Pen(width, height), random.Random(seed)
    pen.box(4, 4, width - 24, height - 24, shade(colour, 1.25), 3)
    pen.box(11, 11, width - 38, height - 38, shade(colour, 0.72))
    pen.box(16, 16, width - 43, height - 43, colour)
    for x in range(28, width - 80, 68):
        for y in range(28, height - 80, 68):
            fitting = dice.choice(("fan", "panels", "panels", "hut", "", "", ""))
            if fitting == "fan":
                pen.box(x + 12, y + 12, 34, 34, shade(colour, 0.7), 3)
                pen.box(x + 8, y + 8, 34, 34, shade(colour, 1.4), 3)
                pen.disc(x + 25, y + 25, 12, shade(colour, 0.6))
                pen.disc(x + 25, y + 25, 4, shade(colour, 1.4))
            elif fitting == "panels":
                for row in range(3):
                    pen.box(x, y + row * 20, 58, 16, "#2b3d57", 1)
            elif fitting == "hut":
                pen.box(x + 6, y + 6, 54, 44, shade(colour, 0.7))
                pen.box(x, y, 54, 44, shade(colour, 1.2))
    return pen.done(shadow=15)


def _house(colour: str) -> Image.Image:
    pen = Pen(192, 128)
    left, right = (54, 60), (130, 60)
    pen.box(4, 4, 176, 112, shade(colour, 0.72))
    pen.shape([(4, 4), (180, 4), right, left], shade(colour, 1.15))
    pen.shape([(4, 4), left, (4, 116)], colour)
    pen.shape([(180, 4), right, (180, 116)], shade(colour, 0.84))
    pen.box(112, 24, 16, 16, "#6f747b")
    pen.box(116, 28, 8, 8, "#22252b")
    return pen.done(shadow=9)


def _fountain() -> Image.Image:
    pen = Pen(192, 192)
    rings = (
        *((90, "#454c56"), (66, "#707884"), (59, "#28525f"), (38, "#35646c")),
        *((35, "#28525f"), (17, "#707884"), (12, "#56909b"), (4, "#b5d0d6")),
    )
    for radius, colour in rings:
        pen.disc(96, 96, radius, colour)
    return pen.done()


def _tank() -> Image.Image:
    pen = Pen(128, 128)
    pen.disc(58, 58, 53, "#474d54")
    for i in range(24):
        corners = [(58, 58), polar(58, 58, 48, i / 24), polar(58, 58, 48, (i + 1) / 24)]
        pen.shape(corners, shade("#767d84", 0.78 + abs((i - 15) % 24 - 12) * 0.025))
    pen.disc(58, 58, 8, "#474d54")
    return pen.done(shadow=11)


def _lamp() -> Image.Image:
    glow = Image.new("RGBA", (128, 128), "#ffd98a")
    falloff = Image.radial_gradient("L").resize(glow.size)
    glow.putalpha(falloff.point(lambda away: round(60 * max(0, 1 - away / 175) ** 1.5)))
    pen = Pen(128, 128)
    pen.disc(64, 64, 7, "#22252b")
    pen.disc(64, 64, 4.5, "#e6cf98")
    return Image.alpha_composite(glow, pen.done())
