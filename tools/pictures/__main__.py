"""`python -m tools.pictures [NAME…]` retakes those whose file names contain a NAME, or else all."""

import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from board.base.language import LANGUAGES
from tools.pictures import exports, planner, windows

IMAGES = Path(__file__).parents[2] / "docs" / "images"
IN_EACH_LANGUAGE = {
    "gm-roster": windows.roster,
    "gm-posts": windows.posts,
    "gm-orders": windows.orders,
    "gm-foresight": windows.foresight,
    "gm-review": windows.review,
    "gm-export": windows.export,
    "gm-garage": windows.garage,
    "gm-season": windows.season,
    "gm-stream": exports.stream,
    "planner": planner.planner,
}
PICTURES = {
    "picture.webp": exports.picture_and_card,
    "turn.gif": exports.animation,
    "tracks.jpg": exports.circuits,
    "heat-map.png": exports.heat_map,
    **{
        f"{name}.{language}.webp": partial(take, language)
        for name, take in IN_EACH_LANGUAGE.items()
        for language in LANGUAGES
    },
}

if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LANGUAGE="en")
    for name, take in PICTURES.items():
        if any(wanted in name for wanted in sys.argv[1:] or [""]):
            with TemporaryDirectory() as home:
                os.environ["RACEBOARD_HOME"] = home
                take(IMAGES / name)
            print(name)
