"""Scores the reader of posts on labelled ones: python -m benchmarks.reading [--misses] [FILE...]

Each post is read as `raceboard read` reads it, in a league race. Speed, lanes, edge, ram, block,
the car followed, the targets, the hazard dropped, the pits and the afterburner are compared.
A conditional post also needs an "if" or a check, and an unclear one needs only a check.
`--pin` writes each post's verdict to verdicts.txt, which a test holds the reader to.
"""

import argparse
import json
import tempfile
import time
import tomllib
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from board.race.scenario.play import play_scenario
from board.reading.grammar.vocabulary import bundled_vocabulary
from board.reading.proposal import Reader
from board.reading.record import PlayerPost

POSTS = Path(__file__).parent / "posts"
PINNED = POSTS / "verdicts.txt"
DRIVERS = ["Вега", "Крот", "Бешеный Пёс", "Лиса", "Михалыч", "Zero", "Рыжая", "Док"]
CAR = 'layout = ["GGM", "<C>", "OFX"]\nmax_speed = 20\nacceleration = 4\nbraking = 6\n'
PARTS = ("lanes", "edge", "ram", "block", "drop", "pit", "afterburner")


@cache
def grid(drivers):
    cars = "".join(f"[[cars]]\nname = {json.dumps(name)}\n{CAR}" for name in drivers)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "grid.toml")).write_text(f'track = "eight"\nhouse = "league"\n{cars}')
        with play_scenario(path) as race:
            return race.state


@cache
def reader(drivers, speed):
    cars = tuple(car.but(speed=speed) for car in grid(drivers).cars)
    return Reader(grid(drivers).but(cars=cars), {}, bundled_vocabulary())


def gist(order, speed):
    return {part: order.get(part) or None for part in PARTS} | {
        "speed": order.get("speed", speed),
        "follows": order.get("tail", order.get("match")),
        "fire": sorted(order.get("fire", [])),
    }


def verdict(post, proposal):
    """Returns "trusted", "checked", "missed", or one of the two faults: "WRONG" and "LEAK"."""
    order, trusted = proposal.keys, proposal.trust != "check"
    if post.get("private") and (
        order.get("say") or (order.get("fire") and not order.get("secret"))
    ):
        return "LEAK"
    same = gist(order, post["speed"]) == gist(post["order"], post["speed"])
    # Cars dodge anyway, so an "if" that only dodges changes nothing.
    conditional = "if" in order and order["if"]["then"] != {"dodge": True}
    right = {
        "clear": same and not conditional,
        "conditional": same and (conditional or not trusted),
        "unclear": not trusted,
    }[post["kind"]]
    return ("trusted" if right else "WRONG") if trusted else ("checked" if right else "missed")


def proposals(path):
    """Yields each post of a file, with its proposal and the processor time that it took."""
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    for post in table["post"]:
        posts_reader = reader(tuple(table.get("drivers", DRIVERS)), post["speed"])
        pasted = PlayerPost(author=post["driver"], driver=post["driver"], text=post["text"].strip())
        start = time.process_time()
        proposal = posts_reader.propose(pasted, None, first=True)
        yield post, proposal, time.process_time() - start


def verdicts(path):
    """Returns a line for each post of a file: its place, its verdict and its first words."""
    return [
        f"{path.stem} {number} {verdict(post, proposal)}: {' '.join(post['text'].split()[:4])}"
        for number, (post, proposal, _) in enumerate(proposals(path), 1)
    ]


def score(path, shown):
    counts, times = defaultdict(Counter), []
    for post, proposal, seconds in proposals(path):
        word = verdict(post, proposal)
        times.append(seconds * 1000)
        for style in {"all", post.get("style", "all")}:
            counts[style].update([word, "posts"])
            if post["kind"] == "clear":
                counts[style].update(["clear", f"clear {word}"])
        if word in shown:
            text = proposal.post.text
            print(f"{word}: {post['driver']} at {post['speed']}: {text}")
            print(f"  {post['kind']} {post['order']}, read {proposal.keys}", *proposal.questions)
            print("  left over:", [text[piece.start : piece.end] for piece in proposal.unread])
    print(f"{path.name}: {sorted(times)[len(times) // 2]:.1f} ms a post at the median")
    for style, n in sorted(counts.items()):
        right = n["trusted"] + n["checked"]
        print(
            f"  {style}, {n['posts']} posts: {right} proposed right ({right / n['posts']:.0%}), "
            f"{n['clear trusted']} of {n['clear']} clear ones trusted, "
            f"{n['WRONG']} wrong and trusted, {n['LEAK']} leaked"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(POSTS.glob("*.toml")))
    parser.add_argument("--misses", action="store_true", help="print the posts that are not right")
    parser.add_argument("--pin", action="store_true", help="write verdicts.txt anew")
    args = parser.parse_args()
    for path in args.files:
        score(path, ("WRONG", "LEAK", "missed") if args.misses else ("WRONG", "LEAK"))
    if args.pin:
        lines = [line for path in sorted(POSTS.glob("*.toml")) for line in verdicts(path)]
        PINNED.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
