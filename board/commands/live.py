"""`raceboard live`: the stream's page, with no window."""

import argparse
import sys
from itertools import chain
from pathlib import Path

from board.base.language import LANGUAGES, Translator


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
    from board.publish.live.address import PageAddress, listen
    from board.publish.live.server import serve
    from board.workflow.broadcast import follow_file

    language = args.lang or tr.language
    programmes = follow_file(args.race, language, lambda cause: print(tr(cause), file=sys.stderr))
    first, address = next(programmes), PageAddress.kept()
    with listen(address.port if args.port is None else args.port) as listener:
        address = address.but(port=listener.getsockname()[1])
        print(address.url, flush=True)
        serve(address, listener, chain([first], programmes))
    return 0
