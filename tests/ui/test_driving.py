import re
import shutil

import pygame
import pytest

from board.base.files import TRACKS, user_folder
from board.tiled.kit import MAP, PROJECT, make_kit
from board.ui.common.opening import open_file
from board.ui.screens.start.screen import StartScreen
from tests.tiled.geo.sources import CORNERS, overpass, way


@pytest.fixture
def oval(tmp_path):
    shutil.copytree(TRACKS / "tiles", tmp_path / "tiles")
    return shutil.copy(TRACKS / "oval.tmx", tmp_path / "моя.tmx")


def driven(drive, path):
    d = drive()
    open_file(d.app, path)
    d.step()
    return d


def rewrite(d, path, old, new):
    text, changes = re.subn(old, new, path.read_text(encoding="utf-8"), count=1)
    assert changes
    path.write_text(text, encoding="utf-8")
    d.wait(1, frames=3)


def test_autopilots_drive_until_they_are_paused(drive, oval):
    d = driven(drive, oval)
    board = d.app.screen.board
    d.click("pace.4")
    d.until(lambda: board.race.view.turn == 2)
    assert all(car.speed for car in board.race.view.cars)
    d.click("pause")
    turn = board.race.view.turn
    d.wait(20, frames=20)
    assert board.race.view.turn == turn


def test_a_save_is_reloaded_and_the_camera_stays(drive, oval):
    d = driven(drive, oval)
    d.drag((400, 400), (440, 420))
    centre = d.app.screen.board.camera.centre
    rewrite(d, oval, 'value="Oval"', 'value="Renamed"')
    assert d.sees("Renamed")
    assert d.app.screen.board.camera.centre == centre


def test_a_broken_tileset_shows_its_problem_over_the_last_good_map_until_mended(drive, oval):
    d = driven(drive, oval)
    good, tileset = d.app.screen.board, oval.parent / "tiles" / "road.tsx"
    rewrite(d, tileset, "</tileset>", "</broken>")
    assert (d.sees("last good one"), d.sees("road.tsx"), d.blemishes()) == (True, True, [])
    assert d.app.screen.board is good
    assert not d.region("race").enabled
    rewrite(d, tileset, "</broken>", "</tileset>")
    assert d.sees("No problems found")


def test_a_map_that_never_loaded_appears_when_it_is_mended(drive, oval):
    whole = oval.read_bytes()
    oval.write_bytes(whole[:200])
    d = driven(drive, oval)
    assert (d.app.screen.board, d.has("problem.0")) == (None, True)
    oval.write_bytes(whole)
    d.wait(1, frames=3)
    assert d.app.screen.board.race


def test_a_click_on_a_problem_goes_to_its_cell(drive, oval):
    stray = '<objectgroup><object type="chekpoint" x="320" y="320"/></objectgroup></map>'
    oval.write_text(oval.read_text(encoding="utf-8").replace("</map>", stray), encoding="utf-8")
    d = driven(drive, oval)
    camera, cell = d.app.screen.board.camera, d.app.screen.found.problems[0].cell
    far = camera.cell_px
    d.click("problem.0")
    d.until(lambda: not camera.gliding)
    assert camera.cell_px > far
    assert camera.viewport.inflate(-300, -300).collidepoint(camera.to_pixel(cell))


def test_a_starter_track_is_made_by_mouse_and_offered_from_then_on(drive):
    d = drive()
    d.show(StartScreen(d.app))
    d.click("drive")
    d.click("drive.new")
    d.click("dialog.ok")
    d.fill("file.name", "Кольцо 2.0")
    d.click("dialog.ok")
    assert d.sees("raceboard.tiled-project") and d.app.screen.found.ok
    assert (user_folder() / "tracks" / "Кольцо 2.0" / "track.tmx").is_file()
    d.click("dialog.close")
    d.click("back")
    d.click("drive")
    d.click("drive.own.0")
    assert d.sees("Кольцо 2.0") and d.app.screen.found.ok


def test_a_new_track_is_made_from_a_gps_file_by_mouse(drive, tmp_path):
    lap = '{"type": "Polygon", "coordinates": [[[0, 0], [0.02, 0], [0.01, 0.01], [0, 0]]]}'
    (source := tmp_path / "lap.geojson").write_text(lap)
    d = drive()
    d.show(StartScreen(d.app))
    for button in ("drive", "drive.new", "track.kind.gps", "track.file"):
        d.click(button)
    d.fill("file.name", str(source))
    d.click("dialog.ok")
    d.fill("track.lap", "100")
    d.click("dialog.ok")
    d.click("dialog.ok")
    assert d.sees("The track is made") and len(d.app.dialogs) == 1
    assert abs(d.app.screen.found.track.course.lap_length - 100) <= 3


def test_the_test_drive_counts_the_cars_at_a_fork(drive):
    d = driven(drive, TRACKS / "city.tmx")
    board = d.app.screen.board
    board.set_pace(100)
    d.until(lambda: board.usage.ways.total() > 0)
    assert d.sees("Cars at the junction") and d.sees("straight on") and not d.blemishes()


def test_a_dropped_map_offers_its_layouts(drive, tmp_path):
    club = way([p / 2 + 3000 for p in (0, 900, 450 + 900j, 0)], name="Club Circuit")
    (source := tmp_path / "export.json").write_text(overpass(way(CORNERS), club))
    d = drive()
    d.show(StartScreen(d.app))
    d.send(pygame.DROPFILE, file=str(source))
    assert d.sees("3.40 km") and d.sees("Club Circuit") and not d.blemishes()
    d.click("track.layout.1")
    d.fill("track.lap", "80")
    d.click("dialog.ok")
    d.click("dialog.ok")
    assert len(d.app.screen.found.track.plan.corners) == 3


def test_a_track_is_sent_as_one_file_and_dropped_on_a_window(drive, oval, tmp_path):
    d = driven(drive, oval)
    for button, name in (("send", "sent.rbtrack"), ("picture", "oval.jpg")):
        d.click(button)
        d.fill("file.name", str(tmp_path / name))
        d.click("dialog.ok")
        assert (tmp_path / name).stat().st_size
    shutil.rmtree(tmp_path / "tiles")
    d.send(pygame.DROPFILE, file=str(tmp_path / "sent.rbtrack"))
    assert d.app.screen.found.ok and d.sees("No problems found")
    for button in ("back", "drive", "drive.own.0", "race"):
        d.click(button)
    assert d.region("track.file")


def test_a_starter_track_does_not_replace_a_file(drive, tmp_path):
    (tmp_path / "taken").write_text("mine", encoding="utf-8")
    d = drive()
    d.show(StartScreen(d.app))
    d.click("drive")
    d.click("drive.new")
    d.click("dialog.ok")
    d.fill("file.name", str(tmp_path / "taken"))
    d.click("dialog.ok")
    assert d.app.dialogs[-1].refusal
    assert (tmp_path / "taken").read_text(encoding="utf-8") == "mine"


def test_a_starter_track_opens_in_tiled_with_its_project(drive, tmp_path, monkeypatch):
    make_kit(tmp_path / "mine")
    started = []
    monkeypatch.setattr("shutil.which", lambda name: f"/bin/{name}")
    monkeypatch.setattr("subprocess.Popen", lambda command, **_: started.append(command))
    driven(drive, tmp_path / "mine" / MAP).click("tiled")
    assert started == [["/bin/tiled", *(str(tmp_path / "mine" / name) for name in (PROJECT, MAP))]]
