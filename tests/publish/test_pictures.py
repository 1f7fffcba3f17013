import pytest
from PIL import Image, ImageChops, ImageStat

from board.base.message import RefusedError
from board.publish.action import spots
from board.publish.film.encoders import GifEncoder, WebpEncoder
from board.publish.film.export import Film
from board.publish.picture.damage_sheet import draw_damage_sheet
from board.publish.picture.images import as_image, save_image
from board.publish.picture.turn import draw_map, draw_picture
from board.race import edits
from board.render.board import BoardRenderer
from tests.publish.races import EN, NAMES, RU, eight, fight, play, race_of, renderer, views_of

EIGHT = (*NAMES, "Eva", "Fox", "Gus", "Hal")
APART = [(10, 5), (32, 14), (32, 30), (45, 38), (58, 30), (45, 21), (15, 21), (4, 13)]


@pytest.fixture(scope="module")
def picture():
    return draw_picture(renderer(), fight().public_view(), EN)


def spread_out():
    race = race_of(EIGHT, speed=3)
    for name, cell in reversed(list(zip(EIGHT, APART, strict=True))):
        race.edit(*edits.move_car(race.track, name, cell))
    return play(race)


def frames_of(draw, view, monkeypatch):
    """What the renderer laid out for each of its viewports."""
    frames, real = [], BoardRenderer.draw
    monkeypatch.setattr(BoardRenderer, "draw", lambda *a, **k: frames.append(real(*a, **k)))
    draw(renderer(), view, RU)
    return frames


@pytest.mark.parametrize("make", [lambda: fight(race_of(EIGHT)), spread_out])
def test_the_picture_tags_every_car_and_no_tag_covers_another(make, monkeypatch):
    whole, *close_ups = frames_of(draw_picture, make().public_view(), monkeypatch)
    assert set(whole.tags) == set(EIGHT)
    assert close_ups
    for frame in (whole, *close_ups):
        assert all(len(plate.collidelistall(frame.plates)) == 1 for plate in frame.plates)


def test_a_collision_gets_the_first_close_up_and_a_marker_in_it(monkeypatch):
    race = race_of()
    race.edit(*edits.move_car(race.track, "Ёж", (45, 21)))
    view = fight(race).public_view()
    pack, straggler = spots(view)
    assert (pack.collisions, [car.name for car in straggler.cars]) == (1, ["Ёж"])
    assert frames_of(draw_picture, view, monkeypatch)[1].markers


@pytest.mark.parametrize("count", [0, 1, 40])
def test_any_size_of_field_can_be_drawn(count):
    view = race_of([f"Driver {n}" for n in range(count)], speed=0).public_view()
    for surface in (draw_picture(renderer(), view, RU), draw_damage_sheet(view, RU)):
        assert surface.get_width() >= 1000


def test_the_bare_map_is_the_whole_map_at_full_size():
    width, height = draw_map(renderer(), race_of().public_view(), EN).get_size()
    assert (width // 32, height // 32) == eight().track.plan.size


@pytest.mark.parametrize(("suffix", "kind"), [(".png", "PNG"), (".JPG", "JPEG"), (".webp", "WEBP")])
def test_a_cap_is_met_in_every_format(picture, tmp_path, suffix, kind):
    path = tmp_path / f"turn{suffix}"
    cap = save_image(picture, path) // 2
    save_image(picture, path, cap)
    assert path.stat().st_size <= cap
    with Image.open(path) as image:
        assert (image.format, image.width >= 800) == (kind, True)


def test_a_cap_that_cannot_be_met_is_refused_and_the_old_file_stays(picture, tmp_path):
    path = tmp_path / "turn.jpg"
    path.write_bytes(b"old")
    with pytest.raises(RefusedError, match=r"turn\.jpg.*cannot fit in 5000 bytes"):
        save_image(picture, path, 5000)
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize("encoder_type", [GifEncoder, WebpEncoder])
def test_an_encoder_plays_back_the_frames_that_went_in(picture, tmp_path, encoder_type):
    ground = as_image(picture).crop((0, 0, 301, 201))
    frames = [ground.copy() for _ in range(4)]
    for frame, x in zip(frames, (11, 58, 58, 270), strict=True):
        frame.paste("#ff0000", (x, 33, x + 31, 64))
    with (tmp_path / "encoder").open("wb") as file:
        encoder = encoder_type(file, frames[:1])
        for frame in frames:
            encoder.add(frame, 60)
        encoder.finish()
    with Image.open(tmp_path / "encoder") as film:
        assert (film.n_frames, film.info["loop"]) == (4, 0)
        for index, frame in enumerate(frames):
            film.seek(index)
            error = ImageStat.Stat(ImageChops.difference(film.convert("RGB"), frame))
            assert max(error.mean) < 4
            assert max(high for _, high in error.extrema) < 60
            assert film.info["duration"] == 60


def test_a_turn_as_a_gif_is_small_and_reports_its_progress(tmp_path):
    path = tmp_path / "turn.gif"
    shares = list(Film(eight().art, views_of(fight(race_of(EIGHT))), "en", "turn", path).write())
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert path.stat().st_size <= 2_000_000
    with Image.open(path) as film:
        assert film.n_frames > 30


def test_a_cancelled_animation_leaves_nothing_behind(tmp_path):
    folder = tmp_path / "films"
    folder.mkdir()
    work = Film(eight().art, views_of(fight()), "en", "race", folder / "race.webp").write()
    while next(work) < 0.55:
        assert not (folder / "race.webp").exists()
    work.close()
    assert list(folder.iterdir()) == []
