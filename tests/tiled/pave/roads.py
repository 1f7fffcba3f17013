"""Maps with roads drawn on them, and random circuits to draw."""

import random
from itertools import pairwise

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.simulation.trial import Trial, run_race
from board.rules.model.edits import new_race
from board.tiled.load import load_track
from board.tiled.pave.paving import pave

LOOP = [(6, 6), (34, 6), (34, 22), (6, 22)]
EIGHT = [(5, 5), (20, 5), (20, 27), (35, 27), (35, 16), (5, 16)]


def road(points, lanes=4, shape="polygon", tile=64, **properties):
    pairs = " ".join(f"{x * tile:.2f},{y * tile:.2f}" for x, y in points)
    return thing("road", 0, 0, f'<{shape} points="{pairs}"/>', lanes=lanes, **properties)


def thing(kind, x, y, shape="<point/>", attributes="", **properties):
    values = "".join(f'<property name="{k}" value="{v}"/>' for k, v in properties.items())
    return (
        f'<object id="ID" type="{kind}" x="{x * 64}" y="{y * 64}" {attributes}>'
        f"<properties>{values}</properties>{shape}</object>"
    )


def draw(folder, *things, size=(40, 32), tile=64, infinite=False, layers=""):
    objects = "".join(t.replace("ID", str(number)) for number, t in enumerate(things, 1))
    path = folder / "track.tmx"
    path.write_text(
        f'<map version="1.8" orientation="orthogonal" width="{size[0]}" height="{size[1]}" '
        f'tilewidth="{tile}" tileheight="{tile}" infinite="{int(infinite)}">{layers}'
        f'<objectgroup id="9" name="Дороги">{objects}</objectgroup></map>',
        encoding="utf-8",
    )
    return path


def paved(folder, *things, **settings):
    path = draw(folder, *things, **settings)
    pave(path)
    return load_track(path)


def finishers(track):
    trial = Trial(new_race(track, bundled_house(), 1), bundled_designs(), ("careful",), 1, "test")
    return run_race(trial, 0).statuses["finished"]


def random_circuit(seed, lanes):
    """The bends of a closed road that may cross itself, and the size of a map that holds it."""
    luck = random.Random(seed)
    count = luck.randint(2, 4)
    # No two legs share a row or a column, so they can only cross.
    xs, ys = (_lines(luck, count, lanes) for _ in "xy")
    points = [p for i in range(count) for p in ((xs[i], ys[i]), (xs[i], ys[(i + 1) % count]))]
    return points, (int(max(xs)) + lanes + 3, int(max(ys)) + lanes + 3)


def _lines(luck, count, lanes):
    lines = [lanes / 2 + 3]
    for _ in range(count - 1):
        lines.append(lines[-1] + lanes + luck.randint(4, 10))
    luck.shuffle(lines)
    return lines


def shaken(points, seed, by=0.45):
    """As a hand would draw it: each point off its mark, and more points on the way."""
    luck = random.Random(seed)
    dense = []
    for (x1, y1), (x2, y2) in pairwise([*points, points[0]]):
        shares = [0, *sorted(luck.uniform(0.3, 0.7) for _ in range(luck.randint(0, 2)))]
        dense += [(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for share in shares]
    return [(x + luck.uniform(-by, by), y + luck.uniform(-by, by)) for x, y in dense]
