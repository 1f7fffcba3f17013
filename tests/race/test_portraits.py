import io

import pytest
from PIL import Image

from board.base.language import Translator
from board.base.message import RefusedError
from board.race.content import portraits
from board.race.content.portraits import load_picture, make_portrait
from board.race.race import Race

RED, BLUE = (220, 30, 30), (30, 30, 220)


def two_colours(size=(300, 400)):
    """Red on the left, blue on the right."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    return picture


def load_portrait(path):
    return make_portrait(load_picture(path))


def opened(stored):
    return Image.open(io.BytesIO(stored)).convert("RGBA")


def refusal(path):
    with pytest.raises(RefusedError) as refused:
        load_portrait(path)
    return Translator("en")(refused.value.message)


@pytest.mark.parametrize(
    ("name", "mode", "size"),
    [
        ("a.png", "RGB", (300, 400)),
        ("a.png", "P", (16, 16)),
        ("a.jpg", "CMYK", (1600, 900)),
        ("a.gif", "P", (300, 400)),
        ("a.bmp", "RGB", (300, 400)),
        ("a.webp", "RGBA", (300, 400)),
        ("a.tif", "RGB", (300, 400)),
    ],
)
def test_any_picture_becomes_the_same_small_square(tmp_path, name, mode, size):
    two_colours(size).convert(mode, dither=Image.Dither.NONE).save(tmp_path / name)
    stored = load_portrait((tmp_path / name).rename(tmp_path / "Вера.jpg"))
    assert opened(stored).size == (256, 256)
    assert opened(stored).getpixel((30, 128))[:3] == pytest.approx(RED, abs=30)
    assert opened(stored).getpixel((226, 128))[:3] == pytest.approx(BLUE, abs=30)
    assert len(stored) < 20_000


def test_a_phones_photograph_is_turned_upright_and_loses_its_notes(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 3, "my street"
    two_colours().save(tmp_path / "a.jpg", exif=exif)
    stored = load_portrait(tmp_path / "a.jpg")
    assert opened(stored).getpixel((30, 128))[:3] == pytest.approx(BLUE, abs=10)
    assert b"my street" not in stored


def test_sixteen_bits_of_grey_stay_grey_and_clear_stays_clear(tmp_path):
    Image.new("I;16", (40, 40), 0x8000).save(tmp_path / "grey.png")
    Image.new("RGBA", (40, 40)).save(tmp_path / "clear.png")
    grey, clear = (opened(load_portrait(tmp_path / f"{n}.png")) for n in ("grey", "clear"))
    assert grey.getpixel((9, 9)) == pytest.approx((128, 128, 128, 255), abs=3)
    assert clear.getpixel((9, 9))[3] == 0


def test_what_is_no_usable_picture_is_refused_with_the_cause(tmp_path, monkeypatch):
    path = tmp_path / "a.png"
    assert "no such file" in refusal(path)
    path.write_text("<html>not found</html>")
    assert "save it as PNG" in refusal(path)
    Image.effect_noise((300, 300), 60).save(path)
    path.write_bytes(path.read_bytes()[:9000])
    assert "incomplete" in refusal(path)
    Image.new("RGB", (9, 9)).save(path, "AVIF")
    path.write_bytes(path.read_bytes().replace(b"iloc", b"ilok"))
    assert "damaged" in refusal(path)
    Image.new("1", (9000, 8000)).save(path)
    assert "64 megapixels" in refusal(path)
    monkeypatch.setattr(portraits, "MAX_MEGABYTES", 1)
    path.write_bytes(bytes(1 << 21))
    assert "larger than 1 MB" in refusal(path)


def test_a_portrait_is_in_every_turn_the_file_and_a_branch_and_undo_passes_it_by(race, play):
    face, shown = make_portrait(two_colours()), race.public_revision
    play(race, 2)
    race.set_portrait("Bo", face)
    assert race.public_revision != shown
    race.undo()
    with Race.open(race.path, read_only=True) as again, race.branch(1) as branch:
        for view in (again.public_view(0), again.gm_view(), branch.public_view()):
            assert (view.car("Ada").portrait, view.car("Bo").portrait) == (b"", face)
    race.set_portrait("Bo", b"")
    assert Race.open(race.path, read_only=True).portrait("Bo") == b""
