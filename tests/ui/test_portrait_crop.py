import io
import random

import pytest
from PIL import Image, ImageDraw

from board.race.content.crop import Crop, head_crop
from board.race.content.portraits import make_portrait
from board.ui.common.portraits import PortraitDialog

SKIN, COAT = (240, 200, 160), (20, 90, 30)


def figure(size, head, ground):
    """Somebody who stands, seven heads tall."""
    picture = Image.new("RGBA", size, ground or 0)
    if ground is None:
        picture = Image.frombytes("RGB", (8, 8), random.Random(1).randbytes(192)).resize(size)
    draw, (x, y) = ImageDraw.Draw(picture), head
    draw.ellipse((x - 50, y - 60, x + 50, y + 60), SKIN)
    draw.rectangle((x - 110, y + 70, x + 110, y + 780), COAT)
    return picture


@pytest.mark.parametrize(
    ("size", "head", "ground"),
    [
        ((400, 1000), (200, 130), "skyblue"),
        ((1000, 1000), (300, 200), "white"),
        ((1900, 1300), (1500, 450), (0, 0, 0, 0)),
        ((450, 1000), (225, 140), None),
    ],
)
def test_the_crop_starts_with_the_whole_head_in_it(size, head, ground):
    x, y, side = head_crop(figure(size, head, ground))
    assert ((x - head[0]) ** 2 + (y - head[1]) ** 2) ** 0.5 + 60 < side / 2 <= 225


@pytest.mark.parametrize("size", [(1, 1), (1, 900), (901, 3), (333, 334)])
def test_a_crop_never_leaves_its_picture(size):
    picture = Image.new("RGB", size)
    for crop in (None, Crop(-5, 9999, 0.1).within(size), Crop(7.3, 0, 9999).within(size)):
        assert Image.open(io.BytesIO(make_portrait(picture, crop))).size == (256, 256)


def test_the_crop_is_dragged_and_resized(drive, tmp_path):
    d, portraits = drive(language="ru"), []
    figure((400, 1000), (200, 130), "skyblue").save(tmp_path / "ada.png")
    d.app.open(dialog := PortraitDialog(d.app, "Ада", b"", "#ff0000", portraits.append))
    dialog.take_file(tmp_path / "ada.png")
    d.step()
    x, y = d.point("crop")
    d.drag((x, y - 90), (x, y - 40), (x, y + 20))
    d.wheel("crop", 4)
    assert not d.blemishes()
    first, _, last = (Image.open(io.BytesIO(p)).convert("RGB") for p in portraits)
    assert first.getpixel((128, 100)) == pytest.approx(SKIN, abs=12)
    assert [last.getpixel((n, n)) for n in (5, 250)] == [pytest.approx(COAT, abs=12)] * 2
