"""The same orders and dice give the same race however the map lies."""

import random

import pytest

from board.rules.model.dice import SecretDice
from board.rules.model.events import Check, Collision
from board.rules.turn.resolve import resolve
from board.tiled.load import find_track, load_track
from board.track.grid.build import cells_at, grid_cells
from board.track.grid.compass import TURNED
from board.track.track import Track
from tests.rules.roads import EIGHT, RING, car, place
from tests.rules.test_whole_races import CANYON, LAYOUTS, random_order

NAMES = "ABCDEFGH"


def turned(track, quarters, shift):
    """The track as it would be read from a turned and shifted map, and where a square goes."""

    def move(square):
        x, y = square
        for _ in range(quarters):
            x, y = -y, x
        return x + shift, y - shift

    def turn(way):
        for _ in range(quarters):
            way = TURNED["right"][way]
        return way

    def cells(old):
        return cells_at(sorted(move(track.geometry.square(cell)) for cell in old))

    plan = track.plan
    arrows = tuple((*move((x, y)), "".join(map(turn, ways))) for x, y, ways in plan.arrows)
    corners = (corner.but(cells=cells(corner.cells)) for corner in plan.corners)
    moved = plan.but(
        cells=grid_cells(arrows),
        arrows=arrows,
        corners=tuple(sorted(corners, key=lambda corner: corner.cells)),
        finish=cells(plan.finish),
        obstacles=cells(plan.obstacles),
        checkpoints=tuple(map(cells, plan.checkpoints)),
        starts=cells_at(move(track.geometry.square(cell)) for cell in plan.starts),
    )
    return Track(moved), move


def story(track, seed, move=lambda square: square):
    luck = random.Random(seed)
    cars = {n: car(0, luck.randrange(3), luck.randrange(3), luck.choice(LAYOUTS)) for n in NAMES}
    state = place(track, laps=1, **cars)
    yield state.ranking()
    while not state.over and state.position.turn < 16:
        orders = {n: random_order(luck, NAMES.replace(n, "")) for n in NAMES if luck.random() < 0.8}
        state, events = resolve(state, orders, (), SecretDice(str(seed)))
        yield state.ranking()
        yield [(move(track.geometry.square(c.cell)), c.speed, c.hp, c.status) for c in state.cars]
        yield [(e.time, e.car, e.kind, e.difficulty) for e in events if isinstance(e, Check)]
        yield [(e.time, e.kind, e.damage) for e in events if isinstance(e, Collision)]


@pytest.mark.parametrize("seed", range(15))
def test_a_race_is_the_same_on_a_turned_or_shifted_map(seed):
    track = (RING, EIGHT, CANYON, "canyon", "city")[seed % 5]
    track = load_track(find_track(track)).track if isinstance(track, str) else track
    other, move = turned(track, seed % 4, 7 * seed + 3)
    assert list(story(other, seed)) == list(story(track, seed, move))
