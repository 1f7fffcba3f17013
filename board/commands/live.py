"""`raceboard live`: the stream's page, with no window."""

import argparse
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.language import LANGUAGES, Language, Translator
from board.base.message import RefusedError

if TYPE_CHECKING:
    from board.publish.film.on_air import Programme

_LOOKED_AT_EVERY = 0.25  # seconds


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    def port(word: str) -> int:
        if not word.isdecimal() or int(word) > 65535:
            raise argparse.ArgumentTypeError(tr("a port from 0 to 65535 is needed"))
        return int(word)

    add = parser.add_argument
    add("race", type=Path, metavar="RACE", help=tr("a race file"))
    add("--port", type=port, metavar="N", help=tr("by default the board's own; 0 takes a free one"))
    add("--lang", choices=LANGUAGES, help=tr("of the stream; by default the system's"))


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.publish.live.address import Address, listen
    from board.publish.live.server import serve

    programmes = _follow(args.race, args.lang or tr.language, tr)
    first, address = next(programmes), Address.kept()
    with listen(address.port if args.port is None else args.port) as listener:
        address = address.but(port=listener.getsockname()[1])
        print(address.url, flush=True)
        serve(address, listener, chain([first], programmes))
    return 0


def _follow(path: Path, language: Language, tr: Translator) -> Iterator["Programme"]:
    """A file that can no longer be read leaves the stream as it was, until it can."""
    version, programme, told = _version(path), _read(path, language, None), None
    yield programme
    while True:
        time.sleep(_LOOKED_AT_EVERY)
        if (latest := _version(path)) == version:
            continue
        try:
            programme, version, told = _read(path, language, programme), latest, None
        except RefusedError as error:
            if error.message != told:
                print(tr(told := error.message), file=sys.stderr)
            time.sleep(1)
        else:
            yield programme


def _version(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _read(path: Path, language: Language, before: "Programme | None") -> "Programme":
    from board.publish.film.clip import OnAir
    from board.publish.film.on_air import Programme, caught_up, is_news
    from board.race.race import Race

    with Race.open(path, read_only=True) as race:
        if before and (before.art, before.views[0].track.plan) == (race.art, race.track.plan):
            views, air = caught_up(before.views, race), before.air
            if views is not before.views:
                air = air.restarted(time.monotonic(), is_news(before.views[-1], views[-1]))
        else:
            views, air = caught_up((), race), OnAir(language, time.monotonic())
        air = replace(air, waiting=race.waiting)
        return Programme(race.art, views, air)
