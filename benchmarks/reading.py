"""Scores the reader of posts on labelled ones: python -m benchmarks.reading [--misses] [FILE...]

Speed, lanes, edge, ram, block, the car followed and the targets are compared. A question on a
clear post is not right. A conditional post needs an "if" or a question, an unclear one a question.
"""

import argparse
import time
import tomllib
from collections import Counter
from pathlib import Path

from board.reading.claims.claim import Writer
from board.reading.grammar.vocabulary import bundled_vocabulary
from board.reading.post import read_post

POSTS = Path(__file__).parent / "posts"


def gist(order, speed):
    return (
        order.get("speed", speed),
        order.get("lanes", 0),
        *(order.get(key) for key in ("edge", "ram", "block")),
        order.get("tail", order.get("match")),
        sorted(order.get("fire", [])),
    )


def verdict(post, reading):
    same = gist(reading.keys, post["speed"]) == gist(post["order"], post["speed"])
    asked, conditional = bool(reading.questions), "if" in reading.keys
    right = {
        "clear": same and not asked and not conditional,
        "conditional": same and (asked or conditional),
        "unclear": asked,
    }[post["kind"]]
    return "right" if right else "asked" if asked else "wrong"


def readings(path):
    """Each post of a file, with its reading and the processor time that it took."""
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    for post in table["post"]:
        writer = Writer(post["driver"], dict.fromkeys(table["drivers"], post["speed"]))
        start = time.process_time()
        reading = read_post(post["text"], writer, bundled_vocabulary())
        yield post, reading, time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(POSTS.glob("*.toml")))
    parser.add_argument("--misses", action="store_true", help="print the posts that are not right")
    args = parser.parse_args()
    for path in args.files:
        counts, times = Counter(), []
        for post, reading, seconds in readings(path):
            word = verdict(post, reading)
            counts[word] += 1
            times.append(seconds * 1000)
            if args.misses and word != "right":
                print(f"{word}: {post['driver']} at {post['speed']}: {post['text'].strip()}")
                print(f"  {post['kind']} {post['order']}, read {reading.keys}", *reading.questions)
        shares = ", ".join(
            f"{counts[word]} {word} ({counts[word] / len(times):.1%})"
            for word in ("right", "asked", "wrong")
        )
        middle, most = sorted(times)[len(times) // 2], max(times[1:])
        print(f"{path.name}: {shares}; {middle:.1f} ms a post, at most {most:.0f} after the first")


if __name__ == "__main__":
    main()
