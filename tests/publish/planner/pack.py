"""A league race on a curved track, in which the planner has something of every kind to offer."""

import re
from functools import cache

from board.cli import main
from board.race.race import Race
from board.rules.model import edits
from board.rules.model.design import Design
from board.tiled.load import find_track, load_track
from tests.rules.roads import league

ARSENAL = Design(layout=("GAM", "<C>", "XFO", "EAE"))
NAMES = ("Ada", "Дикий Кот", "<img src=x>", "Left 2")


@cache
def viaduct():
    return load_track(find_track("viaduct"))


def pack(names=NAMES, title="Night cup"):
    """The first driver is last but one in a pack, just before the fork to the pits."""
    track = viaduct().track
    road, state = track.road, edits.new_race(track, league(), 3)
    fork = road.poses(road.junctions[0][0])[0]
    lane = [road.turned_round(pose) for pose in road.follow(road.turned_round(fork), 40)]
    for index, name in enumerate(names):
        back = (5, 1, 3, 7)[index] if index < 4 else 2 * index + 1
        abreast = [pose for _, pose in sorted(road.row(lane[back]).items())]
        state = edits.add_car(state, name, ARSENAL, cell=abreast[(index + 1) % 4].cell)
        state = edits.set_speed(state, name, 14)
    return Race.create(title, state, viaduct().art, secret="hush", in_memory=True)


def exported(path, address, *flags):
    """The links in a race's post, by driver."""
    post = path.with_name("post.txt")
    assert main(["export", str(path), "--post", str(post), "--planner-at", address, *flags]) == 0
    last_in_block = r'\[private="(.*?)"\].*?\[link="[^"]+"\]([^[]+)\[/link\]\[/private\]'
    return dict(re.findall(last_in_block, post.read_text("utf-8"), re.DOTALL))
