"""Files whose checksums hold but whose records were written by someone else."""

import json
import random
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress

import pygame
import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.race import edits
from board.race.audit.disclosure import disclosure
from board.race.audit.transcript import log_lines
from board.race.file import database
from board.race.file.database import UnreadableRaceError
from board.race.race import Race
from board.render.board import BoardRenderer
from board.render.camera import Camera
from board.render.timeline.playback import Playback
from board.rules.model.orders import Order
from board.rules.model.rulings import EventKey, Overrule

ODD_VALUES = [-1, 0, 7, 10**6, 10**400, 1e308, "", "Nobody", "{x.y}", [], None, True]


@pytest.fixture
def path(race, play):
    race.edit(*edits.move_car(race.track, "Bo", (55, 21)))
    play(race, Ada=Order(speed=4, ram="Bo", fire=("Bo",), say="Hi"), Bo=Order(dodge=False))
    race.set_order("Ada", Order(match="Bo", fire=("Bo",), guns={"Bo": 1}))
    race.resolve()
    race.add_ruling(Overrule(on=EventKey(car="Ada", kind="fire"), damage={"Bo": 9}))
    race.close()
    return race.path


def forge(path, number, column, change):
    """Changes a step's JSON, or with number 0 the track's."""
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("PRAGMA synchronous = OFF")
        if not number:
            plan = json.loads(zlib.decompress(database.read_part(file, "track")))
            change(plan)
            return database.write_part(file, "track", zlib.compress(json.dumps(plan).encode()))
        rows = list(database.read_rows(file, number, 99))
        column = column if rows[0].body else "step"
        record = json.loads(zlib.decompress(rows[0].body) if column == "body" else rows[0].step)
        change(record)
        content = json.dumps(record).encode()
        rows[0] = rows[0]._replace(
            **{column: zlib.compress(content) if column == "body" else content}
        )
        for row in rows:
            database.write_row(file, row)
    return None


def first_car(**changes):
    return lambda body: body["position"]["cars"][0].update(changes)


def first_design(**changes):
    return lambda body: body["position"]["cars"][0]["design"].update(changes)


@pytest.mark.parametrize(
    ("number", "column", "change"),
    [
        (4, "body", first_car(pose=["0,0", 1])),
        (4, "body", first_car(pose=["55,20", 7])),
        (4, "body", first_car(name="Bo")),
        (4, "body", first_car(hp=[[1]])),
        (4, "body", lambda body: body["position"]["cars"][0].pop("pose")),
        (4, "body", first_design(layout=["??"])),
        (4, "body", first_design(layout=[])),
        (4, "body", lambda body: body["position"]["cars"].pop()),
        (4, "body", lambda body: body.update(padding=" " * 40_000_000)),
        (2, "step", lambda step: step["edit"].update(kind="{name.__class__}")),
        (2, "step", lambda step: step["edit"].update(values={})),
        (4, "body", lambda body: body["ranking"].pop()),
        (0, "body", lambda plan: plan.update(size=[10**6, 10**6])),
        (0, "body", lambda plan: plan.update(cells={})),
        (0, "body", lambda plan: plan["cells"].pop("30,20")),
    ],
)
def test_a_forged_record_is_refused_as_damage(path, number, column, change):
    forge(path, number, column, change)
    with pytest.raises(UnreadableRaceError, match="damaged"):
        Race.open(path)


def places(value):
    """Each container and key, with long lists cut short so that they do not drown the rest."""
    keys = value if isinstance(value, dict) else range(len(value))[:12]
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def use(race, renderer):
    tr = translator("ru")
    surface = pygame.Surface((160, 120))
    for view in (race.public_view(), race.gm_view()):
        playback, camera = Playback(view), Camera(race.track, surface.get_rect())
        for moment in (playback.at(playback.duration / 2), playback.end):
            renderer.draw(surface, camera, moment, tr)
    race.private_reports()
    race.back_to_orders()
    race.resolve()
    race.publish()
    assert list(log_lines(race, tr))
    assert disclosure(race)
    while label := race.undo():
        tr(label)


def test_any_changed_value_gives_a_race_or_a_refusal(path, tmp_path, eight):
    chance, refused, renderer = random.Random(1), 0, BoardRenderer(eight.track, None)

    def change(record):
        container, key = chance.choice(list(places(record)))
        container[key] = chance.choice(ODD_VALUES)

    for _ in range(rounds := 60):
        shutil.copy(path, tmp_path / "forged.race")
        forge(
            tmp_path / "forged.race", chance.randrange(9), chance.choice(("step", "body")), change
        )
        refused += 1
        with suppress(RefusedError):
            use(Race.open(tmp_path / "forged.race", read_only=True), renderer)
            refused -= 1
    assert 0 < refused < rounds
