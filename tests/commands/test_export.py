import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from board.cli import main
from tests.publish.races import fight, play

MAIN = Path(__file__).parents[2] / "main.py"


@pytest.fixture
def race(tmp_path, monkeypatch):
    """Two published turns and a draft, in a file that a window still has open."""
    monkeypatch.chdir(tmp_path)
    with play(fight()) as race:
        race.resolve()
        race.save_as(tmp_path / "cup.race")
        yield race


def export(*words):
    return main(["export", "cup.race", *words])


def read(name):
    return Path(name).read_text(encoding="utf-8")


def test_everything_is_written_with_no_screen(race):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    names = ["a.jpg", "m.webp", "d.png", "a.gif", "a.txt", "h.txt"]
    flags = ["--image", "--map", "--damage", "--animation", "--post", "--house-rules"]
    words = [word for pair in zip(flags, names, strict=True) for word in pair]
    done = subprocess.run(
        [sys.executable, MAIN, "export", "cup.race", "--lang", "ru", *words],
        env={key: value for key, value in os.environ.items() if key not in hidden},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr, done.stdout.split()) == (0, "", names)
    for name, kind in zip(names, ("JPEG", "WEBP", "PNG", "GIF"), strict=False):
        with Image.open(name) as image:
            assert image.format == kind
    assert "Ход 2 · Круг 1 из 2" in read("a.txt")
    assert "правила гонки" in read("h.txt")


def test_each_driver_gets_a_card_and_a_file_is_no_folder_for_them(race, capsys):
    assert export("--cards", "out/cards", "--forum") == 0
    names = ["01-Ada.jpg", "02-Boris.jpg", "03-Cleo.jpg", "04-Ёж.jpg"]
    assert capsys.readouterr().out.split() == [str(Path("out/cards", name)) for name in names]
    assert len({Path("out/cards", name).read_bytes() for name in names}) == 4
    assert export("--cards", "out/cards/01-Ada.jpg") != 0
    assert "01-Ada.jpg: cannot be written" in capsys.readouterr().err


def test_any_published_turn_can_be_chosen(race):
    assert export("--turn", "0", "--post", "grid.txt") == 0
    assert "Starting grid" in read("grid.txt")
    assert race.dice_hash in read("grid.txt")


def test_the_markup_follows_the_flag_or_else_the_suffix(race):
    export("--post", "a.md")
    export("--post", "b.txt")
    export("--post", "c.txt", "--markup", "text")
    assert [read(name)[:3] for name in ("a.md", "b.txt", "c.txt")] == ["**N", "[b]", "Nig"]
    assert "For Ada only" in read("c-private-1-Ada.txt")


def test_the_venue_sets_the_markup_the_advice_and_the_pictures_size(race):
    export(
        "--venue", "telegram", "--turn", "0", "--lang", "en", "--post", "t.md", "--image", "t.png"
    )
    assert "direct message" in read("t.md") and "\\" not in read("t.md")
    with Image.open("t.png") as picture:
        assert picture.width == max(picture.size) == 1280
    export("--venue", "elsewhere", "--markup", "bbcode", "--post", "e.txt")
    assert "[b]" in read("e.txt") and "[private" not in read("e.txt")


def test_the_byte_caps_are_met(race):
    assert export("--image", "a.jpg", "--max-bytes", "150000") == 0
    assert export("--map", "b.jpg", "--forum") == 0
    assert Path("a.jpg").stat().st_size <= 150_000
    assert Path("b.jpg").stat().st_size <= 500_000


def test_the_whole_race_runs_from_the_grid(race):
    assert export("--animation", "race.webp", "--whole-race") == 0
    with Image.open("race.webp") as film:
        assert film.n_frames > 30


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--turn", "3", "--image", "a.png"], "cup.race: Turn 3 is not published"),
        (["--image", "a.bmp"], "a.bmp: the name must end in"),
        (["--animation", "a.mp4"], "a.mp4: the name must end in"),
        (["--video", "a.gif"], "a.gif: the name must end in one of .mp4"),
        (["--video", "nowhere/a.mp4"], "a.mp4: cannot be written"),
        (["--post", "nowhere/a.txt"], "a.txt: cannot be written"),
        (["--animation", "nowhere/a.gif"], "a.gif: cannot be written"),
        (["--image", "a.jpg", "--max-bytes", "999"], "cannot fit in 999 bytes"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(race, capsys, words, cause):
    assert export(*words) == 1
    assert cause in capsys.readouterr().err
    assert not list(Path().glob("a.*"))


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["--post", "cup.race"],
        ["--animation", "a.gif", "--highlights"],
        ["--video", "a.mp4", "--height", "600"],
        ["--image", "a.png", "--map", "a.png"],
        ["--image", "a.png", "--forum"],
        ["--image", "a.png", "--max-bytes", "0"],
        ["--image", "a.png", "--whole-race"],
    ],
)
def test_wrong_usage_exits_with_two(race, words):
    with pytest.raises(SystemExit, match="2"):
        export(*words)
