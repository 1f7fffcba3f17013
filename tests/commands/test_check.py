import json

import pytest
from PIL import Image

from board.cli import main
from board.render.paint.theme import THEME
from board.tiled.load import find_track, load_track
from tests.tiled.map_builder import column, marked_oval


def check(capsys, *words):
    status = main(["check", *map(str, words)])
    return status, *capsys.readouterr()


def test_a_sound_track_is_described_as_json(tmp_path, capsys):
    status, out, err = check(capsys, marked_oval(tmp_path).erase((37, 14)).save(), "--json")
    report = json.loads(out)
    assert (status, err) == (0, "")
    assert (report["ok"], report["road_cells"], report["crossings"]) == (True, 299, 0)
    assert report["corners"][:2] == [
        {"name": "Шпилька", "base": 45, "extra": 2, "cells": 9},
        {"name": "Corner 2", "base": 10, "extra": 2, "cells": 9},
    ]
    assert [(p["level"], p["cell"]) for p in report["problems"]] == [("warning", [37, 13])]


def test_a_refused_track_is_json_too(tmp_path, capsys):
    status, out, _ = check(capsys, marked_oval(tmp_path).erase(*column(25, 2)).save(), "--json")
    assert (status, json.loads(out)["ok"]) == (1, False)
    assert [(p["level"], p["cell"]) for p in json.loads(out)["problems"]] == [("error", [24, 2])]
    status, out, _ = check(capsys, tmp_path / "gone.tmx", "--json")
    assert (status, json.loads(out)["problems"][0]["cell"]) == (1, None)
    assert "gone.tmx" in json.loads(out)["problems"][0]["message"]


def test_the_plain_report_names_file_cell_and_cause_in_either_language(
    tmp_path, capsys, monkeypatch
):
    path = marked_oval(tmp_path).erase(*column(25, 2)).save()
    status, out, err = check(capsys, path)
    assert status == 1
    assert f"{path}: error: (24, 2) The road breaks off" in out + err
    monkeypatch.setenv("LANGUAGE", "ru")
    assert "ошибка: (24, 2) Дорога обрывается" in "".join(check(capsys, path)[1:])


def test_a_bundled_track_is_checked_by_its_name(capsys):
    status, out, _ = check(capsys, "oval")
    assert status == 0
    assert "4 corners" in out
    assert "Ready to race" in out


def test_the_picture_outlines_a_problem_on_the_map(tmp_path, capsys):
    def red_on_the_map(track):
        check(capsys, track.save(), "--image", tmp_path / "out.png")
        with Image.open(tmp_path / "out.png") as picture:
            colours = picture.crop((0, 100, picture.width, 400)).getcolors(10**6)
        return sum(count for count, colour in colours if colour == THEME.bad[:3])

    track = marked_oval(tmp_path)
    assert red_on_the_map(track) == 0
    assert red_on_the_map(track.erase(*column(25, 2))) > 400


@pytest.mark.parametrize("lost", ["track.tmx", "tiles.tsx", "tiles.png"])
def test_a_map_that_cannot_be_read_still_gets_its_picture(tmp_path, capsys, lost):
    path = marked_oval(tmp_path).save()
    (tmp_path / lost).unlink()
    assert check(capsys, path, "--image", tmp_path / "out.jpg")[0] == 1
    with Image.open(tmp_path / "out.jpg") as picture:
        assert picture.format == "JPEG"


@pytest.mark.parametrize("name", ["tiles.png", "track.tmx", "no/folder.png"])
def test_the_picture_never_replaces_the_map_or_its_art(tmp_path, capsys, name):
    path = marked_oval(tmp_path).save()
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, _, err = check(capsys, path, "--image", tmp_path / name)
    assert status == 1
    assert str(tmp_path / name) in err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_an_objects_bad_value_blames_no_cell_but_says_where_the_object_is(tmp_path, capsys):
    track = marked_oval(tmp_path)
    track.mark("corner", (2, 2), (3, 3), name="Hook", base="steep")
    problem = json.loads(check(capsys, track.save(), "--json")[1])["problems"][0]
    assert problem["cell"] is None
    assert problem["message"].startswith("(3, 3) The corner “Hook”: the property base")


def test_the_json_counts_what_is_on_the_road(capsys):
    report = json.loads(check(capsys, "viaduct", "--json")[1])
    counts = {key: report[key] for key in ("pit_boxes", "bridges", "tunnels", "hazards", "covers")}
    assert counts == {"pit_boxes": 8, "bridges": 1, "tunnels": 0, "hazards": 0, "covers": 0}


def test_the_clean_picture_is_the_whole_map_at_full_size(tmp_path, capsys):
    picture = tmp_path / "oval.jpg"
    assert check(capsys, "oval", "--picture", picture)[0] == 0
    width, height = load_track(find_track("oval")).track.plan.size
    with Image.open(picture) as image:
        assert image.size == (48 * width, 48 * height)


@pytest.mark.parametrize(
    ("layout", "status", "price", "problems"),
    [
        ('["<C>", "EAE"]', 0, 56, []),
        ('["<<<", "<C<"]', 1, 80, ["Left thruster: 5, but at most 3"]),
        ('["C", "Q"]', 1, 0, ["No module has the letter “Q”"]),
    ],
)
def test_a_car_is_checked_by_the_house_rules(tmp_path, capsys, layout, status, price, problems):
    (car := tmp_path / "car.toml").write_text(f'name = "Mine"\nlayout = {layout}')
    assert main(["check", str(car), "--house", "league", "--json"]) == status
    report = json.loads(capsys.readouterr().out)
    assert report["price"] == price
    assert [problem.split(".")[0] for problem in report["problems"]] == problems
    assert main(["check", str(car)]) == status
    assert f"“Mine” {'costs' if status else 'is legal'}" in capsys.readouterr().out
