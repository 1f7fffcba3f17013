import json
import os
import shlex
import shutil
import subprocess

import pytest

from board.base.files import TRACKS
from board.cli import main
from board.tiled.kit import make_kit
from board.tiled.load import bundled_tracks, load_track
from board.tiled.pave import tiles
from board.tiled.pave.paving import pave
from tests.tiled.pave.roads import finishers

BUNDLED = ["canyon", "city", "eight", "oval"]


@pytest.fixture
def kit(tmp_path):
    folder = tmp_path / "new" / "Моя трасса & Co"
    assert main(["new-track", str(folder)]) == 0
    return folder


@pytest.mark.parametrize("flags", [[], ["--grid"]])
def test_a_new_track_races_at_once_and_needs_nothing_outside_its_folder(tmp_path, flags):
    kit = tmp_path / "Моя трасса & Co"
    assert main(["new-track", str(kit), *flags]) == 0
    track, _, problems, files = load_track(kit / "track.tmx")
    assert (track.plan.title, problems, finishers(track)) == (kit.name, [], 1)
    assert track.plan.curved == (not flags)
    assert all(file.is_relative_to(kit) for file in files)


@pytest.mark.parametrize("mine", ["track.tmx", "tiles/road.png"])
def test_a_new_track_replaces_nothing_and_leaves_nothing_when_refused(tmp_path, capsys, mine):
    (tmp_path / "tiles").mkdir()
    (tmp_path / mine).write_bytes(b"mine")
    assert main(["new-track", str(tmp_path)]) == 1
    assert str(tmp_path / mine) in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.rglob("*.*")] == [b"mine"]


def test_a_file_in_the_folders_place_is_refused(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["new-track", str(tmp_path / "taken")]) == 1
    assert "cannot be written" in capsys.readouterr().err


def test_the_projects_commands_run_this_program_whatever_the_path(kit):
    project = json.loads((kit / "raceboard.tiled-project").read_text(encoding="utf-8"))
    commands = {command["name"]: command for command in project["commands"]}
    assert set(commands) == {"Pave", "Check", "Drive"}
    check = commands["Check"]
    words = shlex.split(check["arguments"].replace("%mapfile", "track.tmx"))
    done = subprocess.run(
        [check["command"], *words], cwd=kit, env={**os.environ, "PATH": ""}, capture_output=True
    )
    assert done.returncode == 0
    assert kit.name.encode() in done.stdout


def test_the_road_template_is_a_loop_that_paves(kit):
    path = kit / "other.tmx"
    path.write_text(
        '<map width="40" height="30" tilewidth="64" tileheight="64"><objectgroup>'
        '<object id="1" template="templates/road.tx" x="384" y="384"/>'
        '<object id="2" template="templates/finish.tx" x="1000" y="384"/>'
        '<object id="3" template="templates/corner.tx" name="First" x="1920" y="384"/>'
        "</objectgroup></map>",
        encoding="utf-8",
    )
    pave(path)
    track, _, problems, _ = load_track(path)
    assert (
        problems,
        track.geometry.square(track.plan.finish[0])[0],
        track.plan.corners[1].name,
    ) == ([], 15, "First")


def test_a_verge_has_a_tile_for_every_way_that_the_road_can_touch_it():
    ways = [{c for bit, c in enumerate(tiles.AROUND) if n >> bit & 1} for n in range(256)]
    assert {tiles.verge_number((0, 0), road) for road in ways} == set(range(47))


def test_the_grid_tracks_are_bundled():
    assert bundled_tracks().keys() >= set(BUNDLED)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_track_is_sound_and_is_as_its_roads_are_drawn(tmp_path, name):
    path = shutil.copytree(TRACKS, tmp_path / "tracks") / f"{name}.tmx"
    track, _, problems, _ = load_track(path)
    # Lanes that end are the canyon's narrowings.
    assert [p for p in problems if name != "canyon" or "steer out" not in str(p.message)] == []
    assert len(track.course.grid) >= 12
    assert finishers(track) == 1
    pave(path)
    assert load_track(path).track.plan == track.plan


def test_the_city_has_crossings_and_a_fork_and_the_canyon_its_hazards():
    city, canyon = (load_track(TRACKS / f"{name}.tmx").track for name in ("city", "canyon"))
    assert len(city.road.junctions) == 5
    road = canyon.road
    poses = [pose for cell in road.cells for pose in road.poses(cell)]
    assert canyon.plan.obstacles
    assert any(road.ahead(pose) is None for pose in poses)
    assert any(road.wrong_way(near) for pose in poses for near in road.across(pose, "left"))


def test_the_session_makes_tiled_load_the_project_and_the_map(tmp_path):
    make_kit(tmp_path / "new")
    session = json.loads((tmp_path / "new/raceboard.tiled-session").read_text(encoding="utf-8"))
    assert (tmp_path / "new" / session["project"]).suffix == ".tiled-project"
    assert all((tmp_path / "new" / session[key]).is_file() for key in ("project", "activeFile"))
