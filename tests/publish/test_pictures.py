from dataclasses import replace
from itertools import pairwise

import pygame
import pytest
from PIL import Image, ImageChops, ImageStat

from board.base.message import RefusedError
from board.publish.film.encoders import GifEncoder, WebpEncoder
from board.publish.film.export import Film
from board.publish.picture import road_marks
from board.publish.picture.canvas import Canvas
from board.publish.picture.card import draw_card
from board.publish.picture.close_up import CloseUp
from board.publish.picture.damage_sheet import draw_damage_sheet
from board.publish.picture.images import as_image, save_image
from board.publish.picture.packs import WIDTH, lane_ahead
from board.publish.picture.straight_road import straightened
from board.publish.picture.track_map import TrackMap, map_height
from board.publish.picture.turn import draw_map, draw_picture, shown_packs
from board.race import edits
from board.race.demo import demo_race
from board.render.board import BoardRenderer, empty_view
from board.report.post.venues import FORUM_BYTES
from board.rules.model.events import Check
from board.rules.model.orders import Order
from board.rules.public.view import Impact
from board.tiled.load import find_track, load_track
from board.track.lane_numbers import lanes_of
from board.workflow.exports.odds import outlook_after
from tests.publish.races import EN, NAMES, RU, eight, fight, play, race_of, renderer, views_of
from tests.rules.roads import at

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


def on_a_curved_track():
    return demo_race(RU)


@pytest.mark.parametrize("make", [lambda: fight(race_of(EIGHT)), spread_out, on_a_curved_track])
def test_eight_cars_take_three_widths_and_each_is_named_with_road_ahead_that_is_shown_once(make):
    race = make()
    view, board = race.public_view(), BoardRenderer(race.track, race.art)
    shown, track = shown_packs(view), view.track
    assert sorted(car.name for pack in shown for car in pack.cars) == sorted(
        car.name for car in race.state.racing
    )
    assert draw_picture(board, view, RU).height <= 3000
    rows = [frozenset(pose.cell for pose in row) for pack in shown for row in {*pack.rows}]
    assert len(rows) == len(set(rows))
    for pack in shown:
        canvas = Canvas.blank(WIDTH, pack.height, 1, RU)
        labels = CloseUp(canvas, view, pack).draw(board)
        assert pack.cell >= 10
        for car in pack.cars:
            places = [
                pack.place(track.geometry.centre(pose.cell))
                for lane in lanes_of(track, car.pose)
                for pose in (lane, *track.road.follow(lane, 2))
            ]
            assert all(0 < at.real < WIDTH and 0 < at.imag < pack.height for at in places)
            own = pack.place(track.geometry.centre(car.cell))
            assert car.name in labels
            assert not any(label.collidepoint(own.real, own.imag) for label in labels.values())
        assert all(len(label.collidelistall([*labels.values()])) == 1 for label in labels.values())


def test_tags_keep_only_the_names_where_full_ones_have_no_room(monkeypatch):
    def car_tag(canvas, view, car, full):
        return pygame.Surface((WIDTH if full else 40, 19))

    monkeypatch.setattr("board.publish.picture.tags.car_tag", car_tag)
    view = fight().public_view()
    (pack,) = shown_packs(view)
    labels = CloseUp(Canvas.blank(WIDTH, pack.height, 1, EN), view, pack).draw(renderer())
    assert {car.name for car in pack.cars} <= labels.keys()


def test_a_close_field_has_a_whole_turn_of_road_ahead_in_large_cells():
    view = fight(race_of(EIGHT)).public_view()
    (pack,) = shown_packs(view)
    assert pack.cell >= 18
    for car in view.cars:
        assert {pose.cell for pose in lane_ahead(view.track, car.pose, car.speeds[1])} <= pack.cells


def test_a_crash_that_the_cars_have_left_far_behind_is_shown():
    view = fight().public_view()
    crash = next(h for h in view.happenings if isinstance(h, Impact))
    far = replace(crash, cell=at(58, 30), toward=at(58, 31))
    view = replace(view, happenings=(far,))
    (pack,) = (pack for pack in shown_packs(view) if far.cell in pack.cells)
    labels = CloseUp(Canvas.blank(WIDTH, pack.height, 1, EN), view, pack).draw(renderer())
    assert not pack.cars and ("incident", 0) in labels
    assert draw_picture(renderer(), view, RU).height <= 3000


def test_a_caption_names_the_next_corner_of_every_car_in_the_pack(monkeypatch):
    race, written = race_of(NAMES[:2]), []
    race.edit(*edits.move_car(race.track, "Ada", (32, 9)))
    race.edit(*edits.move_car(race.track, "Boris", (28, 5)))
    monkeypatch.setattr(Canvas, "write", lambda _, words, *a, **k: written.append(words) or 0)
    view = race.public_view()
    draw_picture(renderer(), view, EN)
    boris, ada = (EN(view.track.corner_name(car.corner_ahead.corner)) for car in view.cars[::-1])
    assert boris != ada and f"Ahead: {boris}, {ada}" in written


def test_a_car_under_a_bridge_is_faint():
    loaded = load_track(find_track("viaduct"))
    track, board = loaded.track, BoardRenderer(loaded.track, loaded.art)
    under = next(cell for cell in sorted(track.road.cells) if track.geometry.is_hidden(cell))
    clear = next(
        p.cell
        for p in track.road.follow(track.road.poses(under)[0], 20)
        if not track.geometry.is_hidden(p.cell)
    )
    view = race_of(["Ada"]).public_view()

    def contrast(cell):
        car = replace(view.cars[0], pose=track.road.poses(cell)[0], corner_ahead=None)
        there = replace(view, track=track, cars=(car,), before=(car,), obstacles=(), turn=1)
        (pack,) = shown_packs(there)
        canvas = Canvas.blank(WIDTH, pack.height, 1, EN)
        CloseUp(canvas, there, pack).draw(board)
        spot = road_marks.square(pack.place(track.geometry.centre(cell)), pack.cell * 0.7)
        return ImageStat.Stat(
            as_image(canvas.surface).crop((*spot.topleft, *spot.bottomright)).convert("L")
        ).stddev[0]

    assert 0 < contrast(under) < 0.6 * contrast(clear)


@pytest.mark.parametrize("name", ["city", "viaduct"])
def test_the_map_of_the_grid_names_every_corner(name):
    track = load_track(find_track(name)).track
    canvas = Canvas.blank(WIDTH, map_height(track), 2.5, RU)
    assert TrackMap(canvas, empty_view(track)).draw() >= {"start", *track.corner_numbers}


def test_a_pack_shares_a_close_up_and_a_straggler_has_its_own():
    race = race_of()
    race.edit(*edits.move_car(race.track, "Ёж", (58, 30)))
    found = [{car.name for car in pack.cars} for pack in shown_packs(race.public_view())]
    assert sorted(found, key=len) == [{"Ёж"}, {"Ada", "Boris", "Cleo"}]


@pytest.mark.parametrize(("finish_ahead", "count"), [(None, "11"), (2, "2")])
def test_the_picture_numbers_lanes_from_the_left_and_counts_ahead(monkeypatch, finish_ahead, count):
    view = race_of(["Ada"]).public_view()
    view = replace(view, cars=(replace(view.cars[0], finish_ahead=finish_ahead),))
    (car,), (pack,), written, real = view.cars, shown_packs(view), [], Canvas.write

    def write(canvas, words, at, *more):
        written.append((words, complex(*at)))
        return real(canvas, words, at, *more)

    def beside(square):
        at = pack.place((square[0] + 0.5, square[1] + 0.5))
        return [words for words, place in written if abs(place - at) < pack.cell / 4]

    monkeypatch.setattr(Canvas, "write", write)
    CloseUp(Canvas.blank(WIDTH, pack.height, 1, EN), view, pack).draw(renderer())
    # Ada is at 20, 5 and heads east, so her left is north.
    assert [beside((18, y)) for y in range(4, 8)] == [["1"], ["2"], ["3"], ["4"]]
    assert beside((20, 8)) == [str(finish_ahead or car.corner_ahead.distance)] == [count]


@pytest.mark.parametrize("name", ["crossfire", "midtown", "city", "canyon"])
def test_a_road_made_straight_keeps_the_cars_lane_whole_and_no_cell_lies_on_another(name):
    track = load_track(find_track(name)).track
    for cell in sorted(track.road.cells)[::7]:
        pose = track.road.poses(cell)[0]
        slots = straightened(track, pose, 3, 20)
        by_pose = {slot.pose: slot for slot in slots}
        lane = [by_pose[step] for step in (pose, *lane_ahead(track, pose, 20))]
        assert all(a.start + a.length == pytest.approx(b.start) for a, b in pairwise(lane))
        slots.sort(key=lambda slot: (slot.column, slot.start))
        for a, b in pairwise(slots):
            assert a.column != b.column or a.start + a.length <= b.start + 1e-6


def test_a_card_gives_the_odds_that_the_rules_will_use(monkeypatch):
    race, written, real = race_of(["Ada"], speed=9), [], Canvas.write

    def write(canvas, words, *more, **named):
        written.append(words)
        return real(canvas, words, *more, **named)

    monkeypatch.setattr(Canvas, "write", write)
    view = race.public_view()
    draw_card(view, view.cars[0], outlook_after(race, 0).of("Ada"), EN)
    top = view.cars[0].speeds[1]
    race.set_order("Ada", Order(speed=top))
    (check,) = (event for event in race.resolve().events if isinstance(event, Check))
    row = written.index(str(top))
    # Ada is in lane 2, and each lane has two figures.
    assert written[row + 3] == f"{sum(roll >= check.difficulty for roll in range(1, 101))}%"
    assert "Fastest with no risk: speed 10." in written
    assert "20 (5) · 11 cells away" in written


@pytest.mark.parametrize("count", [0, 1, 40])
def test_any_size_of_field_can_be_drawn_for_a_forum(count, tmp_path):
    view = race_of([f"Driver {n}" for n in range(count)], speed=0).public_view()
    assert save_image(draw_picture(renderer(), view, RU), tmp_path / "a.jpg", FORUM_BYTES, True)
    assert sum(len(pack.cars) for pack in shown_packs(view)) == count
    assert draw_damage_sheet(view, RU).get_width() >= 1000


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
