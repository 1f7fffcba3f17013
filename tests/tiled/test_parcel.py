"""A track sent as one file opens whole, and a bad file changes nothing."""

import json
import shutil
import zipfile

import pytest
from PIL import Image

from board.base.files import user_folder
from board.base.message import RefusedError
from board.cli import main
from board.tiled.load import find_track, load_track
from board.tiled.parcel import INDEX, pack, unpack, unpacked_maps

MAP = """<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">{}</map>"""


def showing(picture):
    return MAP.format(f'<imagelayer><image source="{picture}"/></imagelayer>')


def parcel_of(folder, files, first="map.tmx", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path := folder / "sent.rbtrack", "w", method, compresslevel=1) as archive:
        for name, content in ({INDEX: first} | files).items():
            archive.writestr(name, content)
    return path


def unpacked():
    return sorted(path.name for path in (user_folder() / "tracks").rglob("*") if path.is_file())


def test_a_track_arrives_with_art_from_outside_its_folder(tmp_path, capsys):
    folder, sent = tmp_path / "work" / "Трасса", tmp_path / "Трасса.rbtrack"
    assert main(["new-track", str(folder), "--grid"]) == 0
    Image.new("RGB", (9, 9), "red").save(tmp_path / "work" / "Logo.png")
    text = (path := folder / "track.tmx").read_text(encoding="utf-8")
    layer = '<imagelayer id="90"><image source="..\\logo.png"/></imagelayer></map>'
    path.write_text(text.replace("</map>", layer), encoding="utf-8")
    before = load_track(path)
    assert main(["pack", str(path), str(sent)]) == 0
    shutil.rmtree(tmp_path / "work")
    after = load_track(find_track(sent))
    assert (after.track.plan, after.art, after.problems) == (before.track.plan, before.art, [])
    capsys.readouterr()
    assert main(["check", str(sent), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["title"] == "Трасса"
    assert list(unpacked_maps()) == [user_folder() / "tracks/Трасса/Трасса/track.tmx"]


def test_a_hidden_picture_is_not_sent(tmp_path):
    layer = '<imagelayer visible="{}"><image source="{}.png"/></imagelayer>'
    layers = layer.format(1, "shown") + layer.format(0, "traced")
    layers += f'<group visible="0">{layer.format(1, "grouped")}</group>'
    (tmp_path / "map.tmx").write_text(MAP.format(layers))
    for name in ("shown", "traced", "grouped"):
        (tmp_path / f"{name}.png").write_bytes(b"picture")
    pack(tmp_path / "map.tmx", sent := tmp_path / "sent.rbtrack")
    assert sorted(zipfile.ZipFile(sent).namelist()) == ["map.tmx", INDEX, "shown.png"]


def test_a_new_version_does_not_replace_the_one_that_was_sent_before(tmp_path):
    maps = [unpack(parcel_of(tmp_path, {"map.tmx": MAP.format(n)})) for n in (1, 2, 1)]
    assert [path.parent.name for path in maps] == ["sent", "sent 2", "sent"]


def test_only_what_the_map_shows_is_unpacked(tmp_path):
    others = {"run.bat": "", "../up.png": "", "raceboard.tiled-project": "{}", "spare.png": ""}
    unpack(parcel_of(tmp_path, {"map.tmx": showing("art/a.png"), "art/a.png": "", **others}))
    assert unpacked() == ["a.png", "map.tmx", INDEX]


@pytest.mark.parametrize(
    "name", ["../a.png", "b/../../a.png", "/a.png", "C:/a.png", "..\\a.png", "nul.png", "a.exe"]
)
def test_a_file_that_refers_outside_itself_is_refused(tmp_path, name):
    tileset = f'<tileset><image source="{name}"/></tileset>'
    for files, first in (
        ({"map.tmx": showing(name), name: "x"}, "map.tmx"),
        ({"map.tmx": MAP.format('<tileset source="t.png"/>'), "t.png": tileset}, "map.tmx"),
        ({name: MAP}, name),
    ):
        with pytest.raises(RefusedError, match="cannot go with a track"):
            unpack(parcel_of(tmp_path, files, first))
    assert unpacked() == []


def test_a_damaged_huge_or_foreign_file_is_refused(tmp_path):
    def refusal(path):
        with pytest.raises(RefusedError) as refused:
            unpack(path)
        return str(refused.value)

    assert "holds no track" in refusal(parcel_of(tmp_path, {"other.tmx": MAP}))
    assert "damaged" in refusal(parcel_of(tmp_path, {"map.tmx": MAP}, method=zipfile.ZIP_BZIP2))
    huge = parcel_of(tmp_path, {"map.tmx": showing("a.png"), "a.png": bytes(97 * 2**20)})
    assert "past the limit of 96 MB" in refusal(huge)
    huge.write_bytes(huge.read_bytes()[:-30])
    assert "damaged or cut short" in refusal(huge)
    assert unpacked() == []


def test_a_track_that_would_not_open_elsewhere_is_not_packed(tmp_path, capsys):
    (path := tmp_path / "map.tmx").write_text(showing("D:/art/a.png"))
    with pytest.raises(RefusedError, match="D:/art/a"):
        pack(path, tmp_path / "sent.rbtrack")
    assert main(["pack", str(path), str(tmp_path / "sent.rbtrack")]) == 1
    assert main(["pack", "oval", str(path)]) == 1
    assert "name the file .rbtrack" in capsys.readouterr().err
    assert not (tmp_path / "sent.rbtrack").exists()
