"""One clean lap is taken from a GPS log."""

import random

import numpy as np
import pytest

from tests.tiled.geo.sources import area, circuits_in, ellipse, gpx, notes, traced

LAP = ellipse()
ROAD = traced([3000 - 2000j, 2000, 550], 30)
OTHER_ROAD = traced([550, 1500 + 1500j, 4000, 3000 - 2000j, 2900 - 1800j], 30)
BLOCK = traced([1500, 1500 + 150j, 1650 + 150j, 1650, 550], 15)


def standing(at, spread, count=300):
    luck = random.Random(spread)
    return [at + complex(luck.gauss(0, spread), luck.gauss(0, spread)) for _ in range(count)]


def drifting(at):
    return list(at + np.cumsum(standing(0, 0.7)))


def through_the_pits(lap):
    return [p * (0.9 if 20 < n < 50 else 1) for n, p in enumerate(lap)]


LOGS = {
    "runs on past the line": [ellipse(1.07)],
    "stops short of it": [LAP[:-6]],
    "begins with no fix": [[-1.6e6 - 6.6e6j, *LAP]],
    "loses its fix": [[*LAP[:40], 9000 + 9000j, *LAP[40:]]],
    "is paused": [LAP[:60], LAP[61:]],
    "stands first": [[*standing(550, 3), *LAP]],
    "stands with a poor fix": [[*standing(550, 8), *LAP, *standing(550, 1)]],
    "stands half way": [[*LAP[:70], *standing(LAP[70], 4), *LAP[70:]]],
    "drifts": [[*drifting(550), *LAP]],
    "is driven there": [[*ROAD, *LAP]],
    "is driven there and back": [[*ROAD, *LAP, *ROAD[::-1]]],
    "goes home another way": [[*ROAD, *ellipse(3), *OTHER_ROAD]],
    "goes round a block first": [[*traced([2500, 1500], 15), *BLOCK, *ellipse(1.2)]],
    "has many laps": [ellipse(12.4, 61)],
    "goes through the pits": [[*through_the_pits(LAP), *ellipse(3), *through_the_pits(LAP)]],
    "has a far segment": [traced([9e4, 9.9e4 + 4e3j]), LAP],
    "jumps to a far place": [[*LAP, *traced([9e4, 9.9e4 + 4e3j])]],
}


@pytest.mark.parametrize("name", LOGS)
def test_a_log_gives_one_clean_lap_though_it(tmp_path, name):
    circuit, *_ = circuits_in(tmp_path, gpx(*LOGS[name]))
    assert (circuit.lap.length, area(circuit)) == pytest.approx((2650, 46.6), rel=0.015)


def test_it_says_when_more_was_driven(tmp_path):
    assert "one lap is taken" in notes(circuits_in(tmp_path, gpx(ellipse(2)))[0])
    assert not circuits_in(tmp_path, gpx(ellipse(1.05)))[0].notes


@pytest.mark.parametrize("last", [146, 150, 400])
def test_a_figure_of_eight_is_taken_whole(tmp_path, last):
    angles = np.arange(last + 1) * np.pi / 75 + 1
    (circuit,) = circuits_in(tmp_path, gpx(600 * np.sin(angles) + 250j * np.sin(2 * angles)))
    assert circuit.lap.length == pytest.approx(3370, rel=0.02)


def test_each_circuit_of_a_log_is_a_layout_and_the_most_driven_is_first(tmp_path):
    small = [p / 2 for p in ellipse(5, centre=8e4)]
    lengths = [circuit.lap.length for circuit in circuits_in(tmp_path, gpx(LAP, small))]
    assert lengths == pytest.approx([1325, 2650], rel=0.02)
