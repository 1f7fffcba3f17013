"""Times the board's frames against a bare full-window blit, and reports peak memory.

    uv run benchmarks/frames.py [usual|large|largest] [--minutes N] [--cpu-time]

Frames are drawn on plain surfaces, without the flip and without the window's panels.
The ground is baked between them, as in the window, and that is not timed.
"Both" adds a 720p stream frame whose camera glides after the leader.
"""

import argparse
import itertools
import math
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pygame

from board.files import TRACKS
from board.language import translator
from board.race.designs import bundled_designs
from board.race.house_rules import bundled_house
from board.render.board import BoardRenderer, Memory
from board.render.camera import Camera
from board.render.minimap import Minimap
from board.render.playback import Playback
from board.render.rulers import draw_rulers, inside_rulers
from board.rules.autopilot import brawl
from board.rules.dice import SecretDice
from board.rules.edits import add_car, new_race
from board.rules.filter import public_view
from board.rules.resolve import resolve
from board.tiled.load import find_track, load_track
from board.tiled.pave.paving import pave

SIZES = {"usual": (None, 8), "large": ((200, 160), 64), "largest": ((512, 512), 64)}
FRAME = 1 / 60
CHORES_UNTIL = 0.010
TILE = 64
SCALE = 1.2


def paved_map(folder, width, height):
    """A six-lane road that winds down the map, with a tree for every 25 cells."""
    rows = range(8, height - 8, 20)
    rows = rows[: len(rows) // 2 * 2]
    points = []
    for index, y in enumerate(rows):
        left = 8 if index in (0, len(rows) - 1) else 28
        points += [(left, y), (width - 8, y)][:: -1 if index % 2 else 1]
    dice = random.Random(1)
    trees = "".join(
        f'<object id="{n + 2}" gid="{dice.randint(281, 284)}" x="{dice.randrange(width * TILE)}" '
        f'y="{dice.choice(rows) * TILE + dice.randint(7 * TILE, 14 * TILE)}" '
        f'width="{(side := dice.choice((96, 112, 128)))}" height="{side}"/>'
        for n in range(min(4000, width * height // 25))
    )
    tilesets = "".join(
        f'<tileset firstgid="{first}" source="{(TRACKS / "tiles" / name).as_posix()}.tsx"/>'
        for first, name in ((1, "road"), (121, "ground"), (281, "scenery"))
    )
    grass = ",".join(str(dice.randint(121, 124)) for _ in range(width * height))
    size = f'width="{width}" height="{height}"'
    path = folder / "winding.tmx"
    path.write_text(
        f'<map version="1.8" orientation="orthogonal" {size} tilewidth="64" tileheight="64" '
        f'nextlayerid="4" nextobjectid="9999">{tilesets}'
        f'<layer id="1" name="Ground" {size}><data encoding="csv">{grass}</data></layer>'
        f'<objectgroup id="2" name="Scenery">{trees}</objectgroup>'
        '<objectgroup id="3" name="Roads"><object id="1" type="road" x="0" y="0">'
        '<properties><property name="lanes" type="int" value="6"/></properties>'
        f'<polygon points="{" ".join(f"{x * TILE},{y * TILE}" for x, y in points)}"/>'
        "</object></objectgroup></map>",
        encoding="utf-8",
    )
    pave(path)
    return path


def turns(track, cars):
    """Races of brawling autopilots, one after another for ever."""
    designs = list(bundled_designs().values())
    for race in itertools.count():
        state = new_race(track, bundled_house())
        for index in range(cars):
            state = add_car(state, f"Driver {index + 1}", designs[index % len(designs)])
        while len(state.racing) > cars // 2 and state.position.turn < 40:
            orders = {car.name: brawl(state, car.name, "careful") for car in state.racing}
            after, events = resolve(state, orders, (), SecretDice(str(race)))
            yield Playback(public_view(state, after, events))
            state = after


class Window:
    def __init__(self, renderer, size, scale):
        self.renderer, self.scale = renderer, scale
        self.surface = pygame.Surface(size, depth=32)
        self.camera = Camera(renderer.track, inside_rulers(self.surface.get_rect(), scale))
        self.minimap = Minimap(renderer.track)
        self.card = pygame.Rect((50, size[1] - 220), self.minimap.size(240, 180))
        self.memory = Memory(live=True)
        self.settled = False

    def draw(self, playback, seconds):
        """Milliseconds for one frame."""
        start = time.perf_counter()
        surface, camera, moment = self.surface, self.camera, playback.at(seconds)
        camera.tick(FRAME)
        frame = self.renderer.draw(
            surface,
            camera,
            moment,
            translator("en"),
            scale=self.scale,
            avoid=[self.card],
            memory=self.memory,
        )
        self.settled = frame.settled
        draw_rulers(surface, camera, self.scale)
        self.minimap.draw(surface, self.card, moment, camera, self.scale)
        drawn = time.perf_counter()
        while self.memory.sharpen() and time.perf_counter() - start < CHORES_UNTIL:
            pass
        return 1000 * (drawn - start)


def animating(camera, playbacks):
    for playback in playbacks:
        camera.frame([car.cell for car in playback.view.cars[:8]], margin=8, glide=True)
        for frame in range(math.ceil(playback.duration / FRAME)):
            yield playback, frame * FRAME


def panning(camera, playbacks):
    camera.look_at(playbacks[-1].end.tokens[0].point, 40)
    for frame in range(480):
        camera.pan(14 * math.cos(frame / 40), 9 * math.sin(frame / 30))
        yield playbacks[-1], math.inf


def zooming(camera, playbacks):
    camera.fit()
    at = camera.to_pixel(playbacks[-1].end.tokens[0].point)
    for frame in range(480):
        if frame % 10 == 0:
            camera.zoom(1.2 if frame % 160 < 80 else 1 / 1.2, at, glide=True)
        yield playbacks[-1], math.inf


def measure(frames, main, stream):
    backdrop = main.surface.copy()
    blits, alone, both = [], [], []
    for playback, seconds in frames:
        start = time.perf_counter()
        main.surface.blit(backdrop, (0, 0))
        blits.append(1000 * (time.perf_counter() - start))
        alone.append(main.draw(playback, seconds))
        stream.camera.frame([t.point for t in playback.at(seconds).tokens[:3]], glide=True)
        both.append(alone[-1] + stream.draw(playback, seconds))
    return statistics.median(blits), statistics.median(alone), statistics.quantiles(both, n=100)[98]


def peak_memory():
    try:
        import resource
    except ImportError:
        return "not known on this system"
    unit = 1 if sys.platform == "darwin" else 1024
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("size", nargs="?", choices=SIZES, default="usual")
    parser.add_argument("--minutes", type=int, default=0, help="then animate this much racing")
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    args = parser.parse_args()
    if args.cpu_time:
        time.perf_counter = time.thread_time
    size, cars = SIZES[args.size]
    with tempfile.TemporaryDirectory() as folder:
        loaded = load_track(paved_map(Path(folder), *size) if size else find_track("eight"))
    racing = turns(loaded.track, cars)
    playbacks = list(itertools.islice(racing, 8))[3:]

    start = time.perf_counter()
    renderer = BoardRenderer(loaded.track, loaded.art)
    window = Window(renderer, (1920, 1080), SCALE)
    window.draw(playbacks[0], 0)
    print(f"first frame  {1000 * (time.perf_counter() - start):.0f} ms")
    while not window.settled:
        window.draw(playbacks[0], 0)
    print(f"idle after   {1000 * (time.perf_counter() - start):.0f} ms")
    stream = Window(renderer, (1280, 720), 1)
    stream.draw(playbacks[0], 0)
    for action in (animating, panning, zooming):
        blit, median, worst = measure(action(window.camera, playbacks), window, stream)
        print(
            f"{action.__name__:<12} median {median:.2f} ms = {median / blit:.1f} x a blit of "
            f"{blit:.2f} ms; 99th percentile with both {worst:.1f} ms"
        )
    print(f"peak memory  {peak_memory()}")
    frames = animating(window.camera, racing)
    for minute in range(1, args.minutes + 1):
        measure(itertools.islice(frames, round(60 / FRAME)), window, stream)
        print(f"after {minute} min  {peak_memory()}", flush=True)


if __name__ == "__main__":
    main()
