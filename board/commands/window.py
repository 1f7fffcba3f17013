"""`raceboard [FILE]`: opens the window."""

import argparse
from pathlib import Path

from board.base.language import Translator


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help=tr("a race, a scenario or a track")
    )


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.ui.router import Router, launch
    from board.ui.shell.app import App

    app = App(Router)
    try:
        launch(app, args.file)
        app.run()
    finally:
        app.close()
    return 0
